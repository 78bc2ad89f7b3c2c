// The browser's copy of model files. It loads no runtime, so the page can use it freely.

import { inMemory } from '../../platform/browser/memory.ts';
import { isOurExport } from '../../tensor/producer.ts';
import { WEBLLM_CONFIG } from '../../tensor/webllm-files.ts';
import { isBuilt, ONNX_FILES, type Model, type Variant } from '../catalogue.ts';
import { allFiles, variantsOf, type ModelFile } from '../files.ts';
import { find, isMarked, keysIn, put, remove } from './cache.ts';

export const CACHE = 'citeloop-models-v1';
/** WebLLM looks for its files in these, under their published addresses, before it fetches any. */
const WEBLLM_CACHES = ['webllm/model', 'webllm/config', 'webllm/wasm'] as const;

type Place = [cache: string, key: string];

/** A file's name in the cache. It is the same whichever host the file came from. */
export function keyOf(id: string, file: string): string {
  return `https://models.invalid/${id}/${file}`;
}

function placeOf(model: Model, { name, home }: ModelFile): Place {
  if (model.runtime !== 'webllm') return [CACHE, keyOf(model.id, name)];
  const [weights, config, library] = WEBLLM_CACHES;
  return [name === WEBLLM_CONFIG ? config : name.endsWith('.wasm') ? library : weights, home];
}

/** Of a model that is not WebLLM's. */
export function storedFile(id: string, file: string): Promise<Response | undefined> {
  return find(CACHE, keyOf(id, file));
}

export function stored(model: Model, file: ModelFile): Promise<Response | undefined> {
  return find(...placeOf(model, file));
}

/** Resolves to false if the file could only be held in memory. */
export function store(model: Model, file: ModelFile, content: Blob): Promise<boolean> {
  return put(...placeOf(model, file), content);
}

export function evict(model: Model, file: ModelFile): Promise<void> {
  return remove(...placeOf(model, file));
}

/** Throws if a WebLLM model's index is not stored. */
export function filesOf(model: Model, variant: Variant): Promise<ModelFile[]> {
  return allFiles(model, variant, async (file) => (await stored(model, file))?.text() ?? '');
}

async function placesWhere(
  caches: readonly string[],
  test: (key: string) => boolean,
): Promise<Place[]> {
  const places: Place[] = [];
  for (const cache of caches)
    for (const key of await keysIn(cache)) if (test(key)) places.push([cache, key]);
  return places;
}

/** One of the files that WebLLM keeps for a model. */
export async function webLlmFile(webLlmId: string, file: string): Promise<Response | undefined> {
  const [place] = await placesWhere(
    WEBLLM_CACHES,
    (key) => key.includes(`/${webLlmId}/`) && key.endsWith(`/${file}`),
  );
  return place && find(...place);
}

function placesOf(model: Model): Promise<Place[]> {
  return model.runtime === 'webllm'
    ? placesWhere(WEBLLM_CACHES, (key) => key.includes(`/${model.id}-q4f`))
    : placesWhere([CACHE], (key) => key.startsWith(keyOf(model.id, '')));
}

/**
 * Whether this is a published file of a verifier or the reranker, which an earlier release fetched.
 * Some of those misjudge, and none is what the thresholds were measured on.
 */
export async function isOutdated(model: Model): Promise<boolean> {
  if (!isBuilt(model) || model.role === 'chat') return false;
  const graph = await storedFile(model.id, ONNX_FILES.q8);
  return graph !== undefined && !isMarked(graph) && !(await isOurExport(graph));
}

/** What the browser has of a model. */
export interface Holding {
  /** The variants that are ready to run. */
  whole: Variant[];
  outdated: boolean;
  /** Whether some of it is in memory alone, and so lasts only for this visit. */
  temporary: boolean;
}

/** Null if the model takes up no space at all. */
export async function holdingOf(model: Model): Promise<Holding | null> {
  const held = new Set((await placesOf(model)).map(([, key]) => key));
  if (held.size === 0) return null;
  const outdated = await isOutdated(model);
  const whole: Variant[] = [];
  for (const variant of outdated ? [] : variantsOf(model)) {
    const files = await filesOf(model, variant).catch(() => null);
    if (files?.every((file) => held.has(placeOf(model, file)[1]))) whole.push(variant);
  }
  return { whole, outdated, temporary: [...held].some((key) => inMemory.has(key)) };
}

export async function deleteModel(model: Model): Promise<void> {
  for (const place of await placesOf(model)) await remove(...place);
}
