// Loads the chosen models into their workers, and reports how far each has got.

import { isProblem, messageOf } from '../../errors.ts';
import { buildOnHost } from '../../models/browser/host.ts';
import type { OnnxPlan } from '../../models/browser/onnx-runtime.ts';
import { proxy, type Connection } from '../../models/browser/rpc.ts';
import { deleteModel } from '../../models/browser/store.ts';
import { EMBEDDER, type Model, type OnnxModel } from '../../models/catalogue.ts';
import type { OnProgress, Progress } from '../../models/download.ts';
import type { LanguageModel, Retriever, Verifier } from '../../ports.ts';
import type { Manifest } from '../../retrieval/format.ts';
import type { Ports } from '../../strategies/ask.ts';
import { INDEX_FOLDER, MODEL_FOLDER } from './addresses.ts';
import { inventory } from './inventory.svelte.ts';
import { choices } from './preferences.svelte.ts';
import { Slot } from './slot.ts';
import {
  connect,
  startGenerator,
  startVerifier,
  type GenerateApi,
  type RetrieveApi,
  type VerifyApi,
} from './workers.ts';

interface OpenIndex {
  worker: Connection<RetrieveApi>;
  manifest: Manifest;
  /** Whether the embedder has joined in. */
  fused: boolean;
}

/** The models that one kind of work runs on. */
export interface Needs<Loaded> {
  models(): Model[];
  /** Those that `load` would have to download. The visitor must agree to them first. */
  missing(): Promise<Model[]>;
  load(signal: AbortSignal): Promise<Loaded>;
}

class Engine {
  /** By model id, for the models being loaded. */
  progress: Record<string, Progress | 'ready'> = $state({});
  /** Why search is by keyword alone, when the embedder failed to load. */
  keywordOnly: string = $state('');
  /** True while a question, a check or a self-test has the models. */
  busy: boolean = $state(false);

  readonly #generator = new Slot<GenerateApi, LanguageModel>(connect.generate);
  readonly #verifier = new Slot<VerifyApi, Verifier>(connect.verify);
  readonly #index = new Slot<RetrieveApi, OpenIndex>(connect.retrieve);

  index(): Promise<OpenIndex> {
    return this.#index.get('bundled', async (worker) => ({
      worker,
      manifest: await worker.call((api) => api.open(INDEX_FOLDER)),
      fused: false,
    }));
  }

  readonly retriever: Retriever = {
    search: async (query, k) => (await this.index()).worker.call((api) => api.search(query, k)),
  };

  readonly forAnswers: Needs<Ports> = {
    // The embedder is left out once it has failed.
    models: () => inventory.inUse.filter((model) => model !== EMBEDDER || !this.keywordOnly),
    missing: async () => {
      const { vectors } = (await this.index()).manifest;
      const missing = await this.#missing(this.forAnswers);
      return missing.filter((model) => model !== EMBEDDER || vectors !== null);
    },
    // Smallest first, so that a host or network at fault shows before the long download.
    load: (signal) =>
      this.#loading(async () => {
        await this.#addVectors(signal);
        const verifier = await this.#loadVerifier(signal);
        return { retriever: this.retriever, verifier, model: await this.#loadGenerator(signal) };
      }),
  };

  readonly forChecks: Needs<Verifier> = {
    models: () => [inventory.verifier],
    missing: () => this.#missing(this.forChecks),
    load: (signal) => this.#loading(() => this.#loadVerifier(signal)),
  };

  async #missing(needs: Needs<unknown>): Promise<Model[]> {
    await inventory.probed;
    await inventory.refresh();
    return needs
      .models()
      .filter(({ id }) => inventory.stored[id] !== 'whole' && this.progress[id] !== 'ready');
  }

  async #loading<T>(load: () => Promise<T>): Promise<T> {
    try {
      return await load();
    } finally {
      for (const [id, state] of Object.entries(this.progress)) {
        if (state !== 'ready') delete this.progress[id];
      }
      void inventory.refresh();
    }
  }

  /** After a lost GPU or a crash the workers cannot be trusted; the next `load` starts new ones. */
  recover(error: unknown): void {
    if (isProblem(error, 'input') || isProblem(error, 'context') || isProblem(error, 'download'))
      return;
    this.#generator.release();
    this.#verifier.release();
  }

  async remove(model: Model): Promise<void> {
    this.#generator.release(model.id);
    this.#verifier.release(model.id);
    if (model === EMBEDDER) this.#index.release();
    delete this.progress[model.id];
    await deleteModel(model);
    await inventory.refresh();
  }

  async #tracked<T>(model: Model, start: (onProgress: OnProgress) => Promise<T>): Promise<T> {
    let loading = true;
    this.progress[model.id] = { stage: 'start', loaded: 0, total: 0 };
    const value = await start((progress) => {
      if (loading) this.progress[model.id] = progress;
    }).finally(() => (loading = false));
    this.progress[model.id] = 'ready';
    return value;
  }

  async #plan<M extends OnnxModel>(
    model: M,
    onProgress: OnProgress,
    signal: AbortSignal,
  ): Promise<OnnxPlan<M>> {
    const { build, dtype } = inventory.plan(model);
    if (build && inventory.stored[model.id] !== 'whole') {
      await buildOnHost(`${MODEL_FOLDER}${model.id}/${dtype}`, onProgress, signal);
      await inventory.refresh();
    }
    return inventory.plan(model);
  }

  async #addVectors(signal: AbortSignal): Promise<void> {
    const index = await this.index();
    if (index.fused || !index.manifest.vectors || this.keywordOnly) return;
    const end = (): void => index.worker.end();
    signal.addEventListener('abort', end);
    try {
      await this.#tracked(EMBEDDER, (onProgress) =>
        index.worker.call((api) => api.addVectors(inventory.plan(EMBEDDER), proxy(onProgress))),
      );
      index.fused = true;
    } catch (error) {
      signal.throwIfAborted();
      this.keywordOnly = messageOf(error);
      delete this.progress[EMBEDDER.id];
    } finally {
      signal.removeEventListener('abort', end);
    }
  }

  #loadVerifier(signal: AbortSignal): Promise<Verifier> {
    const model = inventory.verifier;
    const start = (worker: Connection<VerifyApi>): Promise<Verifier> =>
      this.#tracked(model, async (onProgress) =>
        startVerifier(worker, await this.#plan(model, onProgress, signal), onProgress),
      );
    return this.#verifier.get(model.id, start, signal);
  }

  #loadGenerator(signal: AbortSignal): Promise<LanguageModel> {
    const model = inventory.chat;
    const endpoint = { ...choices.saved.endpoint, key: choices.key };
    const start = (worker: Connection<GenerateApi>): Promise<LanguageModel> =>
      model
        ? this.#tracked(model, async (onProgress) => {
            const plan =
              model.runtime === 'webllm'
                ? { webllm: model }
                : { onnx: await this.#plan(model, onProgress, signal) };
            return startGenerator(worker, plan, onProgress);
          })
        : startGenerator(worker, { endpoint }, () => undefined);
    return this.#generator.get(model?.id ?? JSON.stringify(endpoint), start, signal);
  }
}

export const engine = new Engine();
