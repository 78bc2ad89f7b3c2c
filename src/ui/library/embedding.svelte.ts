// Gives the Library's passages their vectors, in the background. Each part is stored as it is done.

import { explained, messageOf } from '../../core/errors.ts';
import { pause } from '../../core/waiting.ts';
import type { Collection } from '../../library/collection.ts';
import { embedderOf, type EmbedderModel } from '../../models/catalogue.ts';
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
  #gpuFailed = false;

  constructor(private readonly session: Session) {}

  /** Those that lack vectors, and whose embedder is here or has been agreed to. The chosen one is first. */
  #lacking(agreed?: EmbedderModel): Collection[] {
    const { library, inventory } = this.session;
    return library.collections
      .filter(({ embedded, passages }) => embedded < passages)
      .filter(
        ({ embedder }) =>
          embedderOf(embedder) === agreed || inventory.stored[embedderOf(embedder).id] === 'whole',
      )
      .sort((a, b) => Number(b === library.chosen) - Number(a === library.chosen));
  }

  /** Whether it should start by itself, which it never does if that would take a download. */
  get due(): boolean {
    return !this.running && !this.paused && this.#lacking().length > 0;
  }

  /** `agreed` may be downloaded. */
  async start(agreed?: EmbedderModel): Promise<void> {
    if (this.running) return;
    [this.running, this.paused, this.problem] = [true, false, ''];
    const { signal } = (this.#stop = new AbortController());
    try {
      // One tab at a time. Plain HTTP has no locks, and two tabs then only repeat work.
      await (navigator.locks?.request(LOCK, { signal }, () => this.#work(signal, agreed)) ??
        this.#work(signal, agreed));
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

  /** Another embedder for a collection. What is being made with the old one is given up. */
  async choose({ id }: Collection, model: EmbedderModel): Promise<void> {
    const { vectorStore } = await import('../../platform/browser/vector-store.ts');
    this.pause();
    while (this.running) await pause(WAIT_MS / 10);
    this.problem = await vectorStore.chooseEmbedder(id, model.id).then(() => '', messageOf);
    await this.session.library.refresh();
    this.paused = false;
  }

  async #work(signal: AbortSignal, agreed?: EmbedderModel): Promise<void> {
    const lacking = this.#lacking(agreed);
    for (const model of new Set(lacking.map(({ embedder }) => embedderOf(embedder)))) {
      const own = lacking.filter(({ embedder }) => embedderOf(embedder) === model);
      const { gpu } = this.session.inventory.device;
      if (gpu && !gpu.software && !this.#gpuFailed) {
        // Whatever failed, the processor may manage. If it does not, that failure is told.
        await this.#embed(own, model, 'webgpu', signal).catch(
          () => (this.#gpuFailed = !signal.aborted),
        );
        if (!this.#gpuFailed && !signal.aborted) continue;
      }
      await this.#embed(own, model, 'wasm', signal);
    }
  }

  async #embed(
    collections: Collection[],
    model: EmbedderModel,
    device: 'webgpu' | 'wasm',
    signal: AbortSignal,
  ): Promise<void> {
    const { inventory, loaded } = this.session;
    const { vectorStore } = await import('../../platform/browser/vector-store.ts');
    // An answer needs the processor more.
    const whenFree = async (): Promise<void> => {
      while (loaded.busy && !signal.aborted) await pause(WAIT_MS);
    };
    signal.throwIfAborted();
    const worker = connect.embed();
    signal.addEventListener('abort', () => worker.end());
    try {
      await inventory.loading.track(model, signal, (onProgress) =>
        worker.call((api) => api.load({ ...inventory.plan(model), device }, proxy(onProgress))),
      );
      await inventory.supply.refresh();
      for (const { id } of collections)
        for (const key of await vectorStore.unembedded(id))
          await worker.call((api) => api.embed(key, proxy(whenFree)));
    } finally {
      worker.end();
    }
  }
}
