// Opens the data set that `--dataset` names: a file, or a bundled set.

import { stat } from 'node:fs/promises';
import { Problem } from '../core/errors.ts';
import type { Dataset } from '../lab/datasets/item.ts';
import { generatedGraphs, readDataset, type ReadOptions } from '../lab/datasets/read.ts';
import { isBundled } from '../lab/datasets/sources.ts';
import { bytesOf, onFile } from '../platform/node/files.ts';
import { bundled } from './ports.ts';

/** A bundled set's name wins over a file's, so that `--dataset graphs --out graphs` can resume. */
export async function openDataset(
  name: string,
  { seed = 0, ...options }: ReadOptions & { seed?: number },
  limit?: number,
): Promise<Dataset> {
  if (name === 'graphs') return generatedGraphs(seed, limit);
  const file = isBundled(name) ? bundled(`sets/${name}.jsonl`) : name;
  if (!file) throw new Problem('input', `The bundled set ${name} is missing. Run "npm run build".`);
  const dataset = await onFile('read', file, async () => {
    const { size } = await stat(file);
    return readDataset({ name: file, size, stream: () => bytesOf(file) }, options);
  });
  return isBundled(name) ? { ...dataset, name, columns: undefined } : dataset;
}
