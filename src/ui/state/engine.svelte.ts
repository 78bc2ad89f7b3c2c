// Loads the chosen models into their workers, and reports how far each has got.

import { isProblem, messageOf } from '../../errors.ts';
import { buildOnHost } from '../../models/browser/host.ts';
import type { OnnxPlan } from '../../models/browser/onnx-runtime.ts';
import { proxy, type Connection } from '../../models/browser/rpc.ts';
import { deleteModel } from '../../models/browser/store.ts';
import {
  EMBEDDER,
  raisedContext,
  type ChatModel,
  type Model,
  type OnnxModel,
  type VerifierModel,
} from '../../models/catalogue.ts';
import type { OnProgress, Progress } from '../../models/download.ts';
import type { LanguageModel, Retriever, Verifier } from '../../ports.ts';
import { identify, type Manifest } from '../../retrieval/format.ts';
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
  /** The one among them that only scores an experiment. */
  judge?(): Model | undefined;
  /** Those that `load` would have to download. The visitor must agree to them first. */
  missing(): Promise<Model[]>;
  load(signal: AbortSignal): Promise<Loaded>;
}

/** The models that a piece of work names. */
export interface Cast {
  /** Null for the visitor's endpoint. */
  chat: ChatModel | null;
  /** The context that it needs, if that may be more than usual. */
  context?: number;
  verifier?: VerifierModel;
  judge?: VerifierModel;
  /** Whether it searches the collection. */
  searches: boolean;
}

function answering(): Cast {
  return { chat: inventory.chat, verifier: inventory.verifier, searches: true };
}

class Engine {
  /** By model id, for the models being loaded. */
  progress: Record<string, Progress | 'ready'> = $state({});
  /** Why search is by keyword alone, when the embedder failed to load. */
  keywordOnly: string = $state('');
  /** True while a question, a check, an experiment or a self-test has the models. */
  busy: boolean = $state(false);

  readonly #generator = new Slot<GenerateApi, LanguageModel>(connect.generate);
  readonly #verifier = new Slot<VerifyApi, Verifier>(connect.verify);
  readonly #judge = new Slot<VerifyApi, Verifier>(connect.verify);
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

  /** As an experiment records it. */
  async collection(): Promise<string> {
    const { manifest, fused } = await this.index();
    return identify(manifest, fused);
  }

  readonly forAnswers: Needs<Ports> = {
    models: () => this.modelsOf(answering()),
    missing: () => this.missing(this.forAnswers.models),
    load: async (signal) => {
      const { model, verifier } = await this.load(answering(), signal);
      return { retriever: this.retriever, model, verifier: verifier! };
    },
  };

  readonly forChecks: Needs<Verifier> = {
    models: () => [inventory.verifier],
    missing: () => this.missing(this.forChecks.models),
    load: (signal) =>
      this.#loading(() => this.#loadVerifier(this.#verifier, inventory.verifier, signal)),
  };

  /** The embedder is left out once it has failed. */
  modelsOf({ chat, verifier, judge, searches }: Cast): Model[] {
    const all = [chat, verifier, judge, searches && !this.keywordOnly && EMBEDDER];
    return [...new Set(all)].filter((model): model is Model => Boolean(model));
  }

  /** `wanted` is asked only once the device is known, since that decides which models are. */
  async missing(wanted: () => Model[]): Promise<Model[]> {
    await inventory.probed;
    await inventory.refresh();
    const models = [...new Set(wanted())];
    const embeds = models.includes(EMBEDDER) && (await this.index()).manifest.vectors !== null;
    return models
      .filter((model) => model !== EMBEDDER || embeds)
      .filter(({ id }) => inventory.stored[id] !== 'whole' && this.progress[id] !== 'ready');
  }

  /** Smallest first, so that a host or network at fault shows before the long download. */
  load(
    cast: Cast,
    signal: AbortSignal,
  ): Promise<{ model: LanguageModel; verifier?: Verifier; judge?: Verifier }> {
    return this.#loading(async () => {
      if (cast.searches) await this.#addVectors(signal);
      const verifier =
        cast.verifier && (await this.#loadVerifier(this.#verifier, cast.verifier, signal));
      const own = cast.judge !== cast.verifier && cast.judge;
      if (!own) this.#judge.release();
      const judge = own
        ? await this.#loadVerifier(this.#judge, own, signal)
        : cast.judge && verifier;
      return { verifier, judge, model: await this.#loadGenerator(cast, signal) };
    });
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
    this.#judge.release();
  }

  async remove(model: Model): Promise<void> {
    this.#generator.release(model.id);
    this.#verifier.release(model.id);
    this.#judge.release(model.id);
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

  #loadVerifier(
    slot: Slot<VerifyApi, Verifier>,
    model: VerifierModel,
    signal: AbortSignal,
  ): Promise<Verifier> {
    const start = (worker: Connection<VerifyApi>): Promise<Verifier> =>
      this.#tracked(model, async (onProgress) =>
        startVerifier(worker, await this.#plan(model, onProgress, signal), onProgress),
      );
    return slot.get(model.id, start, signal);
  }

  #loadGenerator({ chat: model, context }: Cast, signal: AbortSignal): Promise<LanguageModel> {
    const contextTokens = model ? raisedContext(model, context) : 0;
    const endpoint = { ...choices.saved.endpoint, key: choices.key };
    const start = (worker: Connection<GenerateApi>): Promise<LanguageModel> =>
      model
        ? this.#tracked(model, async (onProgress) => {
            const plan =
              model.runtime === 'webllm'
                ? { webllm: model, contextTokens }
                : { onnx: await this.#plan({ ...model, contextTokens }, onProgress, signal) };
            return startGenerator(worker, plan, onProgress);
          })
        : startGenerator(worker, { endpoint }, () => undefined);
    return this.#generator.get(
      model ? `${model.id} ${contextTokens}` : JSON.stringify(endpoint),
      start,
      signal,
    );
  }
}

export const engine = new Engine();
