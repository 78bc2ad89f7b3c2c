// Gives the Library's passages their vectors, in the background. Each part is stored as it is done.

import { explained, messageOf } from '../../core/errors.ts';
import { pause } from '../../core/waiting.ts';
import { EMBEDDER } from '../../models/catalogue.ts';
import { proxy } from '../../platform/browser/rpc.ts';
import type { Session } from '../session/session.ts';
import { connect } from '../session/workers.ts';

const LOCK = 'citeloop-embedding';
const WAIT_MS = 500;

export class Embedding {
  running: boolean = $state(false);
  /** By the visitor, or by a failure. It lasts for the visit. */
  paused: boolean = $state(false);
  problem: string = $state('');
  #stop = new AbortController();

  constructor(private readonly session: Session) {}

  get #lacking(): string[] {
    const { library } = this.session;
    const ids = library.collections
      .filter(({ embedded, passages }) => embedded < passages)
      .map(({ id }) => id);
    return ids.sort((a, b) => Number(b === library.chosen?.id) - Number(a === library.chosen?.id));
  }

  /** Whether it should start by itself, which it never does if that would take a download. */
  get due(): boolean {
    return (
      !this.running &&
      !this.paused &&
      this.session.inventory.stored[EMBEDDER.id] === 'whole' &&
      this.#lacking.length > 0
    );
  }

  async start(): Promise<void> {
    if (this.running) return;
    [this.running, this.paused, this.problem] = [true, false, ''];
    const { signal } = (this.#stop = new AbortController());
    try {
      // One tab at a time. Plain HTTP has no locks, and two tabs then only repeat work.
      await (navigator.locks?.request(LOCK, { signal }, () => this.#work(signal)) ??
        this.#work(signal));
    } catch (error) {
      this.paused = true;
      if (!signal.aborted) this.problem = messageOf(explained(error));
    } finally {
      await this.session.library.refresh();
      this.running = false;
    }
  }

  pause(): void {
    this.paused = true;
    this.#stop.abort();
  }

  async #work(signal: AbortSignal): Promise<void> {
    const { inventory, loaded } = this.session;
    const { collectionStore } = await import('../../platform/browser/collection-store.ts');
    signal.throwIfAborted();
    const worker = connect.embed();
    signal.addEventListener('abort', () => worker.end());
    try {
      await worker.call((api) =>
        api.load(
          inventory.plan(EMBEDDER),
          proxy(() => undefined),
        ),
      );
      await inventory.supply.refresh();
      for (const id of this.#lacking) {
        for (const key of await collectionStore.unembedded(id)) {
          // An answer needs the processor more.
          while (loaded.busy && !signal.aborted) await pause(WAIT_MS);
          await worker.call((api) => api.embed(key));
        }
      }
    } finally {
      worker.end();
    }
  }
}
