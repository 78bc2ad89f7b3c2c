// The folder of model files that the command line, the tests and the local server share.
// A model lives at FOLDER/ID/, laid out like its repository on the hub.

import { existsSync } from 'node:fs';
import { open, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { cacheFolder, readPart, writeWhole } from '../../platform/node/files.ts';
import type { Precision } from '../../tensor/layers.ts';
import {
  ONNX_FILES,
  supportFiles,
  WEIGHTS_FILE,
  type Dtype,
  type OnnxModel,
} from '../catalogue.ts';
import { download, type OnProgress } from '../download.ts';
import { addressOf, hubFile, namedFiles, type ModelFile } from '../files.ts';

export function defaultModelFolder(): string {
  return path.join(cacheFolder(), 'models');
}

export interface FetchOptions {
  folder: string;
  onProgress?: OnProgress;
  hub?: string;
  signal?: AbortSignal;
}

export async function sizeOf(file: string): Promise<number | undefined> {
  return (await stat(file).catch(() => undefined))?.size;
}

/** Downloads those files that the folder lacks, or holds at the wrong size. */
export async function fetchFiles(
  files: ModelFile[],
  expectedMB: number,
  { folder, signal, onProgress, hub = process.env.HF_ENDPOINT }: FetchOptions,
): Promise<void> {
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
          onProgress?.({ stage: 'download', loaded, total: Math.max(loaded, expectedMB * 1e6) });
        },
      });
    }
    before += (await sizeOf(target))!;
  }
}

/** Writes the ONNX file of the checkpoint in `directory`, beside it. */
export async function exportCheckpoint(
  directory: string,
  precision: Precision,
  files = [WEIGHTS_FILE],
): Promise<void> {
  const { toGraph } = await import('../convert/convert.ts');
  const { joinWeights, openSafetensors } = await import('../../tensor/safetensors.ts');
  const config: unknown = JSON.parse(await readFile(path.join(directory, 'config.json'), 'utf8'));
  const handles = await Promise.all(files.map((file) => open(path.join(directory, file))));
  try {
    const parts = handles.map((handle, i) =>
      openSafetensors((offset, length) => readPart(handle, offset, length), files[i]),
    );
    const graph = await toGraph(config, joinWeights(await Promise.all(parts)), precision);
    const target = path.join(directory, ONNX_FILES[precision]);
    // The graph is written last, since it is what says that the model is whole.
    const spilled = graph.spill(`${path.basename(target)}_data`);
    if (spilled.length > 0) await writeWhole(`${target}_data`, spilled);
    await writeWhole(target, graph.parts());
  } finally {
    await Promise.all(handles.map((handle) => handle.close()));
  }
}

/** Downloads a repository's safetensors, exports them, and deletes what it no longer needs. */
export async function exportFromHub(
  model: Pick<OnnxModel, 'id' | 'origin' | 'role' | 'exportFromMB' | 'weightFiles'>,
  precision: Precision,
  options: FetchOptions,
): Promise<void> {
  const directory = path.join(options.folder, model.id);
  const { weightFiles = [WEIGHTS_FILE] } = model;
  const weights = weightFiles.map((file) => path.join(directory, file));
  const theirs = weights.every(existsSync);
  const names = [...supportFiles(model), ...weightFiles];
  const files = names.map((name) => hubFile(model.origin, name, model.id));
  await fetchFiles(files, model.exportFromMB ?? 0, options);
  options.onProgress?.({ stage: 'convert', loaded: 0, total: 0 });
  await exportCheckpoint(directory, precision, weightFiles);
  if (!theirs) for (const file of weights) await rm(file, { force: true });
}

/** Makes sure that the folder holds the model, and returns the model's own directory. */
export async function ensureModel(
  model: OnnxModel,
  dtype: Dtype,
  options: FetchOptions,
): Promise<string> {
  const directory = path.resolve(options.folder, model.id);
  const graph = ONNX_FILES[dtype];
  const expectedMB = model.readyMB[dtype];
  if (expectedMB === undefined) throw new Problem('input', `${model.id} has no ${dtype} file.`);
  if (model.exportFromMB && dtype !== 'q4f16' && !existsSync(path.join(directory, graph))) {
    await exportFromHub(model, dtype, options);
  }
  await fetchFiles(namedFiles(model, dtype), expectedMB, options);
  return directory;
}
