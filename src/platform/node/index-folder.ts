// An index as a folder on disk.

import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import {
  encodeIndex,
  MANIFEST_FILE,
  openIndex,
  type Index,
  type OpenIndex,
} from '../../core/retrieval/format.ts';
import { onFile, removeAbandoned, writeWhole } from './files.ts';

const DATA_FILE = /^(?:passages|vectors)-[0-9a-f]{12}\.(?:jsonl|bin)$/;

export async function holdsIndex(folder: string): Promise<boolean> {
  const manifest = await readFile(path.join(folder, MANIFEST_FILE), 'utf8').catch(() => '');
  return manifest.includes('"citeloop-index"');
}

/** Refuses a folder in which writing an index would replace somebody's own file. */
export async function checkIndexTarget(folder: string): Promise<void> {
  const manifest = path.join(folder, MANIFEST_FILE);
  if (existsSync(manifest) && !(await holdsIndex(folder))) {
    throw new Problem('input', `${manifest} is not a Citeloop index. Choose another folder.`);
  }
}

/** Replaces any index in the folder, and touches no other file. */
export async function writeIndex(folder: string, index: Index): Promise<void> {
  await checkIndexTarget(folder);
  const files = new Map(await encodeIndex(index));
  for (const [name, bytes] of files) await writeWhole(path.join(folder, name), bytes);
  await removeAbandoned(folder, (name) => name === MANIFEST_FILE || DATA_FILE.test(name), true);
  for (const name of await readdir(folder)) {
    if (DATA_FILE.test(name) && !files.has(name)) await rm(path.join(folder, name));
  }
}

export async function readIndex(folder: string): Promise<OpenIndex> {
  if (!existsSync(path.join(folder, MANIFEST_FILE))) {
    throw new Problem(
      'input',
      `There is no index in ${folder}. Make one with: citeloop index FILES --out ${folder}`,
    );
  }
  return openIndex(folder, (name) => {
    const file = path.join(folder, name);
    return onFile('read', file, () => readFile(file));
  });
}
