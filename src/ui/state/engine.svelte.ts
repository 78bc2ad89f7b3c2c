// Loads the chosen models into their workers.

import type { IndexInfo, Place } from '../../../workers/retrieve.ts';
import type { Ports } from '../../answer/ask.ts';
import { causeOf, isProblem, messageOf, Problem } from '../../core/errors.ts';
import type { Attributor, Reranker, Retrieval, Retriever, Verifier } from '../../core/ports.ts';
import { identify } from '../../core/retrieval/format.ts';
import { deleteModel } from '../../models/browser/store.ts';
import {
  EMBEDDER,
  RERANKER,
  STAND_IN,
  type ChatModel,
  type Model,
  type OpenModel,
  type VerifierModel,
} from '../../models/catalogue.ts';
import type { LocalModel } from '../../models/speed.ts';
import { proxy, type Connection } from '../../platform/browser/rpc.ts';
import { INDEX_FOLDER } from './addresses.ts';
import { inventory } from './inventory.svelte.ts';
import { library } from './library.svelte.ts';
import { loading } from './loading.svelte.ts';
import { Slot } from './slot.ts';
import { supply } from './supply.svelte.ts';
import {
  connect,
  startAttributor,
  startReranker,
  startVerifier,
  type AttributeApi,
  type RerankApi,
  type RetrieveApi,
  type VerifyApi,
} from './workers.ts';
import { Writer } from './writer.svelte.ts';

interface Searcher {
  worker: Connection<RetrieveApi>;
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
  /** Puts something else in the place of what failed, if it can, and returns what to tell the visitor. */
  fallBack?(error: unknown): string | undefined;
}

/** The models that a piece of work names. */
export interface ModelSet {
  /** Null for the visitor's endpoint. */
  chat: ChatModel | null;
  /** The context that it needs, if that may be more than usual. */
  context?: number;
  verifier?: VerifierModel;
  judge?: VerifierModel;
  attributor?: OpenModel;
  /** Whether it searches the collection. */
  searches: boolean;
  /** Which of the Library's, if not the bundled passages. */
  collection?: string;
  reranks?: boolean;
}

/** What the next answer needs beside the usual models. */
export interface Extras {
  attributes?: boolean;
  reranks?: boolean;
  collection?: string;
}

function placeOf(collection?: string): Place {
  return collection ? { id: collection } : { url: INDEX_FOLDER };
}

function answering({ attributes, reranks, collection }: Extras): ModelSet {
  const { chat, verifier } = inventory;
  return {
    chat,
    verifier,
    searches: true,
    reranks,
    collection,
    ...(attributes && { attributor: inventory.openModel(chat) }),
  };
}

class Engine {
  /** Why search is by keyword alone, when the embedder failed to load. */
  keywordOnly: string = $state('');
  /** True while a question, a check, an experiment or a self-test has the models. */
  busy: boolean = $state(false);

  readonly writer = new Writer();
  readonly #verifier = new Slot<VerifyApi, Verifier>(connect.verify);
  readonly #judge = new Slot<VerifyApi, Verifier>(connect.verify);
  readonly #attributor = new Slot<AttributeApi, Attributor>(connect.attribute);
  readonly #reranker = new Slot<RerankApi, Reranker>(connect.rerank);
  readonly #index = new Slot<RetrieveApi, Searcher>(connect.retrieve);

  #searcher(): Promise<Searcher> {
    return this.#index.get('search', (worker) => Promise.resolve({ worker, fused: false }));
  }

  /** Here and below, `collection` is one of the Library's, or else the bundled passages are meant. */
  async indexInfo(collection?: string): Promise<IndexInfo> {
    return (await this.#searcher()).worker.call((api) => api.describe(placeOf(collection)));
  }

  /** Gets its index ready for a first search, which will report any failure. */
  warm(collection?: string): void {
    this.#searcher()
      .then(({ worker }) => worker.call((api) => api.warm(placeOf(collection))))
      .catch(() => undefined);
  }

  /** A search outside any job. It is by meaning too if that takes no download. */
  async find(collection: string, query: string, k: number): Promise<Retrieval> {
    await inventory.probed;
    if (inventory.stored[EMBEDDER.id] === 'whole')
      await this.#addVectors(collection, new AbortController().signal);
    return this.retrieverFor(collection).search(query, k);
  }

  retrieverFor(collection?: string, as?: IndexInfo): Retriever {
    return {
      search: async (query, k) =>
        (await this.#searcher()).worker.call((api) =>
          api.search(placeOf(collection), query, k, as),
        ),
    };
  }

  /** A retriever that keeps to the collection as it is now, and its name in an experiment's record. */
  async pinned(collection?: string): Promise<{ retriever: Retriever; identity: string }> {
    const [info, { fused }] = [await this.indexInfo(collection), await this.#searcher()];
    const as = { ...info, vectors: info.vectors && fused };
    return { retriever: this.retrieverFor(collection, as), identity: identify(as, as.vectors) };
  }

  forAnswers(extras = (): Extras => ({})): Needs<Ports & { model: LocalModel }> {
    const models = (): Model[] => this.modelsOf(answering(extras()));
    return {
      models,
      missing: () => this.missing(models, extras().collection),
      fallBack: (error) => this.writer.fallBack(error),
      load: async (signal) => {
        const { verifier, ...loaded } = await this.load(answering(extras()), signal);
        return {
          ...loaded,
          retriever: this.retrieverFor(extras().collection),
          verifier: verifier!,
        };
      },
    };
  }

  forAttribution(model: () => OpenModel): Needs<Attributor> {
    return {
      models: () => [model()],
      missing: () => this.missing(() => [model()]),
      load: (signal) => this.#loading(() => this.#loadAttributor(model(), signal)),
      fallBack(error) {
        const onGpu = inventory.attributorPlan(model(), false).device === 'webgpu';
        if (!onGpu || !isProblem(error, 'device')) return undefined;
        inventory.attributesOnGpu = false;
        return `${causeOf(error)} The processor takes over.`;
      },
    };
  }

  readonly forChecks: Needs<Verifier> = {
    models: () => [inventory.verifier],
    missing: () => this.missing(this.forChecks.models),
    load: (signal) =>
      this.#loading(() => this.#loadVerifier(this.#verifier, inventory.verifier, signal)),
  };

  /** The embedder is left out once it has failed, and for a collection that lacks vectors. */
  modelsOf({
    chat,
    verifier,
    judge,
    attributor,
    searches,
    reranks,
    collection,
  }: ModelSet): Model[] {
    const own = library.find(collection);
    const embeds = searches && !this.keywordOnly && (!own || own.embedded === own.passages);
    const all = [attributor, chat, verifier, judge, reranks && RERANKER, embeds && EMBEDDER];
    return [...new Set(all)].filter((model): model is Model => Boolean(model));
  }

  /** `wanted` is asked only once the device is known, since that decides which models are. */
  async missing(wanted: () => Model[], collection?: string): Promise<Model[]> {
    await inventory.probed;
    await supply.refresh();
    const models = [...new Set(wanted())];
    const embeds = models.includes(EMBEDDER) && (await this.indexInfo(collection)).vectors;
    return models
      .filter((model) => (model !== EMBEDDER || embeds) && inventory.downloadBytes(model) > 0)
      .filter(({ id }) => inventory.stored[id] !== 'whole' && loading.progress[id] !== 'ready');
  }

  /** Smallest first, so that a host or network at fault shows before the long download. */
  load(
    modelSet: ModelSet,
    signal: AbortSignal,
  ): Promise<{
    model: LocalModel;
    verifier?: Verifier;
    judge?: Verifier;
    attributor?: Attributor;
    reranker?: Reranker;
  }> {
    return this.#loading(async () => {
      if (modelSet.searches) await this.#addVectors(modelSet.collection, signal);
      const reranker = modelSet.reranks ? await this.#loadReranker(signal) : undefined;
      const verifier =
        modelSet.verifier && (await this.#loadVerifier(this.#verifier, modelSet.verifier, signal));
      const own = modelSet.judge !== modelSet.verifier && modelSet.judge;
      if (!own) this.#judge.release();
      const judge = own
        ? await this.#loadVerifier(this.#judge, own, signal)
        : modelSet.judge && verifier;
      const model = await this.writer.load(modelSet.chat, modelSet.context, signal);
      // Last, since it may read the writer's own files.
      const attributor =
        modelSet.attributor && (await this.#loadAttributor(modelSet.attributor, signal));
      return { verifier, judge, model, attributor, reranker };
    });
  }

  async #loading<T>(load: () => Promise<T>): Promise<T> {
    try {
      return await load();
    } finally {
      void supply.refresh();
    }
  }

  /** After a lost GPU or a crash the workers cannot be trusted; the next `load` starts new ones. */
  recover(error: unknown): void {
    if (!(error instanceof Problem) || error.kind === 'device') this.#release();
  }

  #release(id?: string): void {
    const slots = [this.writer, this.#verifier, this.#judge, this.#attributor, this.#reranker];
    for (const slot of slots) slot.release(id);
  }

  async remove(model: Model): Promise<void> {
    this.#release(model.id);
    if (model === EMBEDDER) this.#index.release();
    delete loading.progress[model.id];
    await deleteModel(model);
    await supply.refresh();
  }

  #loadAttributor(model: OpenModel, signal: AbortSignal): Promise<Attributor> {
    const start = (worker: Connection<AttributeApi>): Promise<Attributor> =>
      loading.track(model, signal, (onProgress) =>
        startAttributor(worker, inventory.attributorPlan(model, model === STAND_IN), onProgress),
      );
    return this.#attributor.get(model.id, start, signal);
  }

  async #addVectors(collection: string | undefined, signal: AbortSignal): Promise<void> {
    const [index, { vectors }] = [await this.#searcher(), await this.indexInfo(collection)];
    if (index.fused || !vectors || this.keywordOnly) return;
    const end = (): void => index.worker.end();
    signal.addEventListener('abort', end);
    try {
      await loading.track(EMBEDDER, signal, (onProgress) =>
        index.worker.call((api) =>
          api.addEmbedder(placeOf(collection), inventory.plan(EMBEDDER), proxy(onProgress)),
        ),
      );
      index.fused = true;
    } catch (error) {
      signal.throwIfAborted();
      this.keywordOnly = messageOf(error);
      if (isProblem(error, 'device')) end();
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
      loading.track(model, signal, (onProgress) =>
        startVerifier(worker, inventory.plan(model), onProgress),
      );
    return slot.get(model.id, start, signal);
  }

  #loadReranker(signal: AbortSignal): Promise<Reranker> {
    const start = (worker: Connection<RerankApi>): Promise<Reranker> =>
      loading.track(RERANKER, signal, (onProgress) =>
        startReranker(worker, inventory.plan(RERANKER), onProgress),
      );
    return this.#reranker.get(RERANKER.id, start, signal);
  }
}

export const engine = new Engine();
