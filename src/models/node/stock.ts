// A folder of models as something to hand on to browsers: what it holds whole, and filling it.

import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { INDEX_FILE } from '../../tensor/webllm-files.ts';
import type { Dtype, Model, OpenModel, Variant } from '../catalogue.ts';
import { allFiles, namedFiles, wholeIn, type ModelFile } from '../files.ts';
import type { Sizes } from '../listing.ts';
import { ensureModel, fetchFiles, sizeOf, type FetchOptions } from './folder.ts';

export function filesIn(folder: string, model: Model, variant: Variant): Promise<ModelFile[]> {
  return allFiles(model, variant, (file) => readFile(path.join(folder, file.path), 'utf8'));
}

/** Only files that are `trusted` count. */
export function readyIn(
  folder: string,
  trusted: (file: string) => boolean = () => true,
): Promise<Sizes> {
  return wholeIn(async (name) => {
    const file = path.join(folder, name);
    const size = await sizeOf(file);
    return size && trusted(name) ? { size, text: () => readFile(file, 'utf8') } : null;
  });
}

/** Makes sure that the folder holds one of a model's downloads, and lists its files. */
export async function ensureFiles(
  model: Model,
  variant: Variant,
  options: FetchOptions,
  wanted: (file: ModelFile) => boolean = () => true,
): Promise<ModelFile[]> {
  const named = namedFiles(model, variant);
  if (model.runtime === 'onnx')
    return ensureModel(model, variant as Dtype, options).then(() => named);
  await fetchFiles(named.filter(wanted), model.downloadMB, options);
  const files = await filesIn(options.folder, model, variant).catch(async (error: unknown) => {
    await rm(path.join(options.folder, named.find(({ name }) => name === INDEX_FILE)!.path));
    throw error;
  });
  await fetchFiles(files.filter(wanted), model.downloadMB, options);
  return files;
}

/** Fetches what attribution reads, which is all but WebLLM's compiled library. Returns its directory. */
export async function ensureWeights(model: OpenModel, options: FetchOptions): Promise<string> {
  const variant = model.runtime === 'webllm' ? 'q4f16_1' : 'safetensors';
  const [first] = await ensureFiles(model, variant, options, ({ name }) => !name.endsWith('.wasm'));
  return path.resolve(options.folder, path.dirname(first!.path));
}
