// The browser's copy of model files. It loads no runtime, so the page can use it freely.

import { Problem } from '../../errors.ts';
import {
  directoryOf,
  modelFiles,
  type HostedModel,
  type Model,
  type Variant,
} from '../catalogue.ts';
import { download, hubUrl, type OnProgress } from '../download.ts';

const CACHE = 'citeloop-models-v1';
/** WebLLM keeps its own files, keyed by their addresses. */
const WEBLLM_CACHES = ['webllm/model', 'webllm/config', 'webllm/wasm'];

/** A file's name in the cache. It is the same whichever host the file came from. */
function key(id: string, file: string): string {
  return `https://models.invalid/${id}/${file}`;
}

/** Plain HTTP pages and some private windows have no cache. Files then last as long as the worker. */
const fallback = new Map<string, Blob>();

async function openCache(name = CACHE): Promise<Cache | undefined> {
  return typeof caches === 'undefined' ? undefined : caches.open(name).catch(() => undefined);
}

export async function storedFile(id: string, file: string): Promise<Response | undefined> {
  const blob = fallback.get(key(id, file));
  return blob ? new Response(blob) : (await openCache())?.match(key(id, file));
}

async function store(id: string, file: string, body: ReadableStream<Uint8Array>): Promise<void> {
  const cache = await openCache();
  if (!cache) return void fallback.set(key(id, file), await new Response(body).blob());
  try {
    await cache.put(key(id, file), new Response(body));
  } catch (error) {
    if ((error as Error).name !== 'QuotaExceededError') throw error;
    throw new Problem(
      'download',
      'The browser has no room for this model. Free some disk space, leave any private window, ' +
        'or delete a model under Models.',
    );
  }
}

/** Where to get a model that is not stored yet. */
export interface Origin {
  /** The address of a folder laid out like the command line's, or null for Hugging Face. */
  folder: string | null;
  bytes: number;
}

export async function fetchModel(
  model: HostedModel,
  variant: Variant,
  origin: Origin,
  onProgress: OnProgress,
): Promise<void> {
  let before = 0;
  let reported = 0;
  for (const file of modelFiles(model, variant)) {
    if (await storedFile(model.id, file)) continue;
    const url = origin.folder
      ? `${origin.folder}${directoryOf(model)}/${file}`
      : hubUrl(model.runtime === 'onnx' ? model.repo : model.origin, file);
    let loaded = before;
    await download(url, (body) => store(model.id, file, body), {
      onBytes(bytes) {
        loaded = before + bytes;
        if (performance.now() - reported < 100) return;
        reported = performance.now();
        onProgress({ stage: 'download', loaded, total: Math.max(loaded, origin.bytes) });
      },
    });
    before = loaded;
  }
}

export async function hasWhole(model: HostedModel, variant: Variant): Promise<boolean> {
  const found = await Promise.all(modelFiles(model, variant).map((f) => storedFile(model.id, f)));
  return found.every(Boolean);
}

/** Whether the weight index and every shard that it lists are stored. */
export async function hasWebLlm(webLlmId: string): Promise<boolean> {
  const cache = await openCache('webllm/model');
  const stored = new Set((await cache?.keys())?.map(({ url }) => url));
  const index = [...stored].find(
    (url) => url.includes(`/${webLlmId}/`) && url.endsWith('-cache.json'),
  );
  if (!index) return false;
  const listing = (await (await cache?.match(index))?.json().catch(() => null)) as {
    records?: { dataPath: string }[];
  } | null;
  return (
    listing?.records?.every(({ dataPath }) => stored.has(new URL(dataPath, index).href)) ?? false
  );
}

/** One of the files that WebLLM keeps for a model. */
export async function webLlmFile(webLlmId: string, file: string): Promise<Response | undefined> {
  for (const name of WEBLLM_CACHES) {
    const cache = await openCache(name);
    const request = (await cache?.keys())?.find(
      ({ url }) => url.includes(`/${webLlmId}/`) && url.endsWith(`/${file}`),
    );
    if (request) return cache!.match(request);
  }
  return undefined;
}

async function entriesOf(model: Model): Promise<[Cache, Request][]> {
  const entries: [Cache, Request][] = [];
  const part = model.runtime === 'webllm' ? `/${model.id}-q4f` : key(model.id, '');
  for (const name of model.runtime === 'webllm' ? WEBLLM_CACHES : [CACHE]) {
    const cache = await openCache(name);
    for (const request of (await cache?.keys()) ?? []) {
      if (request.url.includes(part)) entries.push([cache!, request]);
    }
  }
  return entries;
}

/** True also for an unfinished download, which takes up space all the same. */
export async function hasAnyFile(model: Model): Promise<boolean> {
  return (await entriesOf(model)).length > 0;
}

export async function deleteModel(model: Model): Promise<void> {
  for (const [cache, request] of await entriesOf(model)) await cache.delete(request);
}
