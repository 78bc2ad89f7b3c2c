// A folder of models as something to hand on to browsers: what it holds whole, and filling it.

import { readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { writeWhole } from '../../platform/node/files.ts';
import { INDEX_FILE } from '../../tensor/webllm-files.ts';
import { MODELS, type Dtype, type Model, type Variant } from '../catalogue.ts';
import { download } from '../download.ts';
import { addressOf, allFiles, namedFiles, wholeIn, type ModelFile } from '../files.ts';
import type { Sizes } from '../listing.ts';
import { ensureModel, type FetchOptions } from './folder.ts';
import { ensureWeights } from './weights.ts';

async function sizeOf(file: string): Promise<number | undefined> {
  return (await stat(file).catch(() => undefined))?.size;
}

export function filesIn(folder: string, model: Model, variant: Variant): Promise<ModelFile[]> {
  return allFiles(model, variant, (file) => readFile(path.join(folder, file.path), 'utf8'));
}

/** Only files that are `trusted` count. */
export async function readyIn(
  folder: string,
  trusted: (file: string) => boolean = () => true,
): Promise<Sizes> {
  const ready: Sizes = {};
  for (const model of MODELS) {
    const whole = await wholeIn(model, async (name) => {
      const file = path.join(folder, name);
      const size = await sizeOf(file);
      return size && trusted(name) ? { size, text: () => readFile(file, 'utf8') } : null;
    });
    if (Object.keys(whole).length > 0) ready[model.id] = whole;
  }
  return ready;
}

async function fetchFiles(files: ModelFile[], total: number, options: FetchOptions): Promise<void> {
  const { folder, signal, onProgress, hub = process.env.HF_ENDPOINT } = options;
  const mirrors = { hub, libraries: process.env.CITELOOP_WEBLLM_LIBRARIES };
  let before = 0;
  for (const file of files) {
    const target = path.join(folder, file.path);
    const size = await sizeOf(target);
    if (!size || size !== (file.bytes ?? size)) {
      await download(addressOf(file, mirrors), (body) => writeWhole(target, body), {
        expected: file,
        signal,
        onBytes(bytes) {
          const loaded = before + bytes;
          onProgress?.({ stage: 'download', loaded, total: Math.max(loaded, total) });
        },
      });
    }
    before += (await sizeOf(target))!;
  }
}

/** Makes sure that the folder holds one of a model's downloads, and lists its files. */
export async function ensureFiles(
  model: Model,
  variant: Variant,
  options: FetchOptions,
): Promise<ModelFile[]> {
  const named = namedFiles(model, variant);
  if (model.runtime !== 'webllm') {
    await (model.runtime === 'onnx'
      ? ensureModel(model, variant as Dtype, options)
      : ensureWeights(model, options));
    return named;
  }
  await fetchFiles(named, 1e6 * model.downloadMB, options);
  const files = await filesIn(options.folder, model, variant).catch(async (error: unknown) => {
    await rm(path.join(options.folder, named.find(({ name }) => name === INDEX_FILE)!.path));
    throw error;
  });
  await fetchFiles(files, 1e6 * model.downloadMB, options);
  return files;
}
