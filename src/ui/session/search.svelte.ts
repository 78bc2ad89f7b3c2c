// Searches the bundled passages or a collection, in a worker. Below, `collection` is the id of one of
// the Library's, and without it the bundled passages are meant.

import type { IndexInfo, Place, RetrieveApi } from '../../../workers/retrieve.ts';
import { isProblem, messageOf } from '../../core/errors.ts';
import type { Retrieval, Retriever } from '../../core/ports.ts';
import { identify } from '../../core/retrieval/format.ts';
import { embedderOf } from '../../models/catalogue.ts';
import { proxy, type Connection } from '../../platform/browser/rpc.ts';
import { INDEX_FOLDER } from './addresses.ts';
import type { Inventory } from './inventory.svelte.ts';
import { Slot } from './slot.ts';
import { connect } from './workers.ts';

interface Started {
  worker: Connection<RetrieveApi>;
  /** The id of the embedder that has joined in. */
  embedder?: string;
  threaded?: boolean;
}

function placeOf(collection?: string): Place {
  return collection ? { id: collection } : { url: INDEX_FOLDER };
}

export class Searcher {
  /** Why search is by keyword alone, when the embedder failed to load. */
  keywordOnly: string = $state('');
  readonly slot = new Slot<RetrieveApi, Started>(connect.retrieve);

  constructor(private readonly inventory: Inventory) {}

  #started(): Promise<Started> {
    return this.slot.get('search', (worker) => Promise.resolve({ worker }));
  }

  async indexInfo(collection?: string): Promise<IndexInfo> {
    return (await this.#started()).worker.call((api) => api.describe(placeOf(collection)));
  }

  /** Gets its index ready for a first search, which will report any failure. */
  warm(collection?: string): void {
    this.#started()
      .then(({ worker }) => worker.call((api) => api.warm(placeOf(collection))))
      .catch(() => undefined);
  }

  /** A search outside any job. It is by meaning too if that takes no download. */
  async find(collection: string, query: string, k: number): Promise<Retrieval> {
    await this.inventory.probed;
    if (this.inventory.stored[(await this.indexInfo(collection)).embedder] === 'whole')
      await this.addVectors(collection, new AbortController().signal);
    return this.retrieverFor(collection).search(query, k);
  }

  retrieverFor(collection?: string, as?: IndexInfo): Retriever {
    const place = placeOf(collection);
    const call: Connection<RetrieveApi>['call'] = async (act) =>
      (await this.#started()).worker.call(act);
    return {
      search: (query, k, scope) => call((api) => api.search(place, query, k, scope, as)),
      files: () => call((api) => api.files(place)),
      read: (files) => call((api) => api.read(place, files)),
    };
  }

  /** A retriever that keeps to the collection as it is now, and its name in an experiment's record. */
  async pinned(collection?: string): Promise<Retriever & { identity: string }> {
    const [info, { embedder }] = [await this.indexInfo(collection), await this.#started()];
    const as = { ...info, vectors: info.vectors && embedder === info.embedder };
    return { ...this.retrieverFor(collection, as), identity: identify(as, as.vectors) };
  }

  /** Loads the passages' embedder, unless they are to have no vectors. A failure leaves search by keyword. */
  async addVectors(collection: string | undefined, signal: AbortSignal): Promise<void> {
    const { inventory } = this;
    const [index, info] = [await this.#started(), await this.indexInfo(collection)];
    const model = embedderOf(info.embedder);
    // One short query a search gains nothing by threads, but passages that lack vectors do.
    const plan = { ...inventory.plan(model), threaded: inventory.threaded && !info.vectors };
    const isReady = index.embedder === model.id && (index.threaded || !plan.threaded);
    if (isReady || !(collection || info.vectors) || this.keywordOnly) return;
    // A worker holds one model, and its threads are set once.
    if (index.embedder) {
      this.slot.release();
      return this.addVectors(collection, signal);
    }
    const end = (): void => index.worker.end();
    signal.addEventListener('abort', end);
    try {
      await inventory.loading.track(model, signal, (onProgress) =>
        index.worker.call((api) => api.addEmbedder(placeOf(collection), plan, proxy(onProgress))),
      );
      [index.embedder, index.threaded] = [model.id, plan.threaded];
    } catch (error) {
      signal.throwIfAborted();
      this.keywordOnly = messageOf(error);
      if (isProblem(error, 'device')) end();
    } finally {
      signal.removeEventListener('abort', end);
    }
  }
}
