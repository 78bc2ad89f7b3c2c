// Holds the bundled index and one collection. Keyword search needs no model; the embedder joins in
// when it is loaded, and makes the vectors that a query needs if they are still missing.

import { Problem } from '../src/core/errors.ts';
import type { Embedder, Passage, Retrieval, SearchScope } from '../src/core/ports.ts';
import { openIndex, revisionOf } from '../src/core/retrieval/format.ts';
import type { Search } from '../src/core/retrieval/search.ts';
import type { Vectors } from '../src/core/retrieval/vectors.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import { embedderOf } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import { fetchIndexFile } from '../src/platform/browser/index-file.ts';
import { expose } from '../src/platform/browser/rpc.ts';

/** The address of an index, or the id of a collection in the Library. */
export type Place = { url: string } | { id: string };

export interface IndexInfo {
  name: string;
  revision: string;
  passages: number;
  /** Whether every passage has one. */
  vectors: boolean;
  embedded: number;
  /** The id of the model that makes them. */
  embedder: string;
}

interface Held {
  search: Search;
  vectors(): Promise<Vectors | null>;
  /** `as` says which embedder and how many vectors. */
  attached?: { as: string; done: Promise<void> };
}

interface Bundled extends Pick<Held, 'vectors'> {
  info: IndexInfo;
  passages: Passage[];
  held?: Promise<Held>;
}

/** The first screen only describes the index, and does without this code. */
async function searchOf(passages: Passage[]): Promise<Search> {
  return new (await import('../src/core/retrieval/search.ts')).Search(passages);
}

const store = async (): Promise<
  typeof import('../src/platform/browser/collection-store.ts').collectionStore
> => (await import('../src/platform/browser/collection-store.ts')).collectionStore;

let bundled: Promise<Bundled> | undefined;
let own: { key: string; held: Promise<Held> } | undefined;
let embedder: Embedder | undefined;

async function openBundled(url: string): Promise<Bundled> {
  const { manifest, passages, vectors } = await openIndex(url, (file) =>
    fetchIndexFile(`${url}/${file}`),
  );
  const info = {
    name: manifest.name,
    revision: revisionOf(manifest),
    passages: passages.length,
    vectors: manifest.vectors !== null,
    embedded: manifest.vectors ? passages.length : 0,
    embedder: embedderOf(manifest.vectors?.embedder).id,
  };
  return { info, vectors, passages };
}

async function openOwn(id: string): Promise<Held> {
  const { head, passages } = await (await store()).passages(id);
  return {
    search: await searchOf(passages),
    vectors: async () =>
      (await import('../src/platform/browser/vector-store.ts')).vectorStore.soFar(
        id,
        head.revision,
      ),
  };
}

async function holdBundled(): Promise<Held> {
  const index = await bundled!;
  index.held ??= searchOf(index.passages).then((search) => ({ search, vectors: index.vectors }));
  index.held.catch(() => (index.held = undefined));
  return index.held;
}

/** A collection is read again whenever it has changed, in this tab or another. */
function hold(place: Place, { revision }: IndexInfo): Promise<Held> {
  if ('url' in place) return holdBundled();
  const key = `${place.id} ${revision}`;
  if (own?.key !== key) {
    own = { key, held: openOwn(place.id) };
    own.held.catch(() => (own = undefined));
  }
  return own.held;
}

function attach(held: Held, { embedded }: IndexInfo, by: Embedder): Promise<void> {
  const as = `${by.id} ${embedded}`;
  if (held.attached?.as !== as) {
    held.attached = { as, done: held.vectors().then((vectors) => held.search.attach(vectors, by)) };
    held.attached.done.catch(() => (held.attached = undefined));
  }
  return held.attached.done;
}

async function describe(place: Place): Promise<IndexInfo> {
  if ('url' in place) {
    bundled ??= openBundled(place.url);
    bundled.catch(() => (bundled = undefined));
    return (await bundled).info;
  }
  const { name, revision, passages, embedded, embedder } = await (await store()).head(place.id);
  const vectors = passages > 0 && embedded === passages;
  return { name, revision, passages, vectors, embedded, embedder: embedderOf(embedder).id };
}

async function prepare(place: Place): Promise<IndexInfo & { search: Search; byMeaning: boolean }> {
  const info = await describe(place);
  const held = await hold(place, info);
  const byMeaning = embedder?.id === info.embedder && (info.vectors || 'id' in place);
  if (byMeaning) await attach(held, info, embedder!);
  return { ...info, search: held.search, byMeaning };
}

const api = {
  describe,

  async addEmbedder(place: Place, plan: OnnxPlan, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openEmbedder } = await import('../src/models/onnx/embed.ts');
    embedder = await loadInWorker(plan, onProgress, openEmbedder);
    await prepare(place).catch((error: unknown) => {
      embedder = undefined;
      throw error;
    });
  },

  /** Does ahead of time what the first search would have to. */
  warm: async (place: Place): Promise<void> => void (await prepare(place)),

  /** `as` holds an experiment to the passages and the kind of search that it began with. */
  async search(
    place: Place,
    query: string,
    k: number,
    scope?: SearchScope,
    as?: IndexInfo,
  ): Promise<Retrieval> {
    const { search, revision, name, byMeaning } = await prepare(place);
    if (as && as.revision !== revision)
      throw new Problem(
        'device',
        `The files of ${name} changed during the experiment. Change them back, or start a new one.`,
      );
    return search.search(query, k, { ...scope, byMeaning: byMeaning && as?.vectors !== false });
  },

  files: async (place: Place): Promise<string[]> => (await prepare(place)).search.files(),
  read: async (place: Place, files: readonly string[]): Promise<Passage[]> =>
    (await prepare(place)).search.read(files),
};

export type RetrieveApi = typeof api;
expose(api);
