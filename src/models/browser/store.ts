// The browser's copy of model files. It loads no runtime, so the page can use it freely.

import { Problem } from '../../errors.ts';
import type { Model, Variant } from '../catalogue.ts';
import { allFiles, WEBLLM_CONFIG, type ModelFile } from '../files.ts';

const CACHE = 'citeloop-models-v1';
/** WebLLM looks for its files in these, under their published addresses, before it fetches any. */
const WEBLLM_CACHES = ['webllm/model', 'webllm/config', 'webllm/wasm'] as const;

/** A file's name in the cache. It is the same whichever host the file came from. */
function key(id: string, file: string): string {
  return `https://models.invalid/${id}/${file}`;
}

function placeOf(model: Model, { name, home }: ModelFile): [cache: string, key: string] {
  if (model.runtime !== 'webllm') return [CACHE, key(model.id, name)];
  const [weights, config, library] = WEBLLM_CACHES;
  return [name === WEBLLM_CONFIG ? config : name.endsWith('.wasm') ? library : weights, home];
}

/** Plain HTTP pages and some private windows have no cache. Files then last as long as the worker. */
const fallback = new Map<string, Blob>();

async function openCache(name: string): Promise<Cache | undefined> {
  return typeof caches === 'undefined' ? undefined : caches.open(name).catch(() => undefined);
}

async function find(cache: string, name: string): Promise<Response | undefined> {
  const blob = fallback.get(name);
  return blob ? new Response(blob) : (await openCache(cache))?.match(name);
}

/** Of a model that is not WebLLM's. */
export function storedFile(id: string, file: string): Promise<Response | undefined> {
  return find(CACHE, key(id, file));
}

export function stored(model: Model, file: ModelFile): Promise<Response | undefined> {
  return find(...placeOf(model, file));
}

export async function store(
  model: Model,
  file: ModelFile,
  body: ReadableStream<Uint8Array>,
): Promise<void> {
  const [name, request] = placeOf(model, file);
  const cache = await openCache(name);
  if (!cache) return void fallback.set(request, await new Response(body).blob());
  try {
    await cache.put(request, new Response(body));
  } catch (error) {
    if ((error as Error).name !== 'QuotaExceededError') throw error;
    throw new Problem(
      'download',
      `The browser has no room for ${model.name}. Free some disk space, leave any private window, ` +
        'or delete a model under Models.',
    );
  }
}

export async function evict(model: Model, file: ModelFile): Promise<void> {
  const [name, request] = placeOf(model, file);
  fallback.delete(request);
  await (await openCache(name))?.delete(request);
}

/** Throws if a WebLLM model's index is not stored. */
export function filesOf(model: Model, variant: Variant): Promise<ModelFile[]> {
  return allFiles(model, variant, async (file) => (await stored(model, file))?.text() ?? '');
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

/** Those of the variants that are stored whole. Null if the model takes up no space at all. */
export async function wholeVariants(model: Model, variants: Variant[]): Promise<Variant[] | null> {
  const held = new Set((await entriesOf(model)).map(([, { url }]) => url));
  if (held.size === 0) return null;
  const whole: Variant[] = [];
  for (const variant of variants) {
    const files = await filesOf(model, variant).catch(() => null);
    if (files?.every((file) => held.has(placeOf(model, file)[1]))) whole.push(variant);
  }
  return whole;
}

export async function deleteModel(model: Model): Promise<void> {
  for (const [cache, request] of await entriesOf(model)) await cache.delete(request);
}
