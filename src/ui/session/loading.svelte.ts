// How far each model has got with loading: bytes, speed and time left, and a limit on a start that hangs.

import { Problem } from '../../core/errors.ts';
import { keepOffline } from '../../hosting/site/register.ts';
import { buildOnHost } from '../../models/browser/host.ts';
import type { Model } from '../../models/catalogue.ts';
import type { OnProgress, Progress } from '../../models/download.ts';
import { MODEL_FOLDER } from './addresses.ts';
import type { Inventory } from './inventory.svelte.ts';

/** With no sign of life. WebLLM is silent while the GPU's driver compiles its shaders. */
const START_MS = { webllm: 600_000, other: 180_000 };
/** Speed is taken over the last stretch of this length, and not over less than the other. */
const SPEED_MS = { most: 8000, least: 700 };

export interface Paced extends Progress {
  bytesPerSecond?: number;
}

function pacer(): (progress: Progress) => Paced {
  let seen: { at: number; loaded: number }[] = [];
  return (progress) => {
    const [at, { stage, loaded }] = [performance.now(), progress];
    if (stage !== 'download' || loaded < (seen.at(-1)?.loaded ?? 0)) seen = [];
    if (stage !== 'download') return progress;
    seen = [...seen.filter((earlier) => at - earlier.at < SPEED_MS.most), { at, loaded }];
    const [ms, bytes] = [at - seen[0]!.at, loaded - seen[0]!.loaded];
    return ms < SPEED_MS.least ? progress : { ...progress, bytesPerSecond: (1000 * bytes) / ms };
  };
}

function hung({ name }: Model): Problem {
  return new Problem(
    'device',
    `${name} hung while starting. Try again, and it will start without threads; or choose a smaller model.`,
  );
}

export class Loading {
  /** By model id, for the models that are loading or loaded. */
  progress: Record<string, Paced | 'ready'> = $state({});

  constructor(private readonly inventory: Inventory) {}

  /** Has the site's host make the model's files first, where it offers to and they are not here yet. */
  async track<T>(
    model: Model,
    signal: AbortSignal,
    start: (onProgress: OnProgress) => Promise<T>,
  ): Promise<T> {
    const { inventory } = this;
    const paced = pacer();
    let [timer, over]: [ReturnType<typeof setTimeout>?, boolean?] = [];
    let giveUp = (): void => undefined;
    const stuck = new Promise<never>((_, reject) => {
      giveUp = () => {
        inventory.threaded = false;
        reject(hung(model));
      };
    });
    const onProgress: OnProgress = (progress) => {
      if (over) return;
      this.progress[model.id] = paced(progress);
      clearTimeout(timer);
      if (progress.stage === 'start' || progress.stage === 'warm-up')
        timer = setTimeout(giveUp, START_MS[model.runtime === 'webllm' ? 'webllm' : 'other']);
    };
    this.progress[model.id] = { stage: 'start', loaded: 0, total: 0 };
    try {
      if (inventory.origin(model).build && inventory.stored[model.id] !== 'whole') {
        const address = `${MODEL_FOLDER}${model.id}/${inventory.variant(model)}`;
        await buildOnHost(address, onProgress, signal);
        await inventory.supply.refresh();
      }
      const value = await Promise.race([start(onProgress), stuck]);
      this.progress[model.id] = 'ready';
      keepOffline();
      return value;
    } catch (error) {
      delete this.progress[model.id];
      throw error;
    } finally {
      over = true;
      clearTimeout(timer);
    }
  }
}
