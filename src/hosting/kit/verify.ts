// A kit's description and checksums, and checking its files against them. docs/developing/formats.md has the format.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { count } from '../../core/text/units.ts';
import { bytesOf, onFile } from '../../platform/node/files.ts';

export const MANIFEST = 'kit.json';
export const SUMS = 'SHA256SUMS';
const FAULTS_SHOWN = 10;

export interface Manifest {
  format: 'citeloop-kit';
  version: 1;
  /** False while it is being written. */
  complete: boolean;
  /** The release that wrote it. */
  citeloop: string;
  collections: { name: string; file: string }[];
}

/** Digests by path, with `/` between its parts. */
export type Sums = Map<string, string>;

/** Null if the file cannot be read. */
export async function sha256Of(file: string): Promise<{ digest: string; bytes: number } | null> {
  const hash = createHash('sha256');
  let bytes = 0;
  try {
    for await (const chunk of bytesOf(file)) {
      hash.update(chunk);
      bytes += chunk.length;
    }
  } catch {
    return null;
  }
  return { digest: hash.digest('hex'), bytes };
}

/** As `sha256sum` writes them. The description comes last, so that a list cut short shows. */
export function writeSums(sums: Sums): string {
  const files = [...sums.keys()].filter((file) => file !== MANIFEST).sort();
  return [...files, MANIFEST].map((file) => `${sums.get(file)}  ${file}\n`).join('');
}

export function readSums(text: string): Sums {
  const lines = text
    .trim()
    .split(/\r?\n|\r/)
    .filter((line) => line.trim());
  return new Map(
    lines.map((line, i) => {
      const [, digest, file] = /^([\da-f]{64}) [ *](.+)$/i.exec(line.trim()) ?? [];
      if (file && !/^[\\/]|:|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(file))
        return [file, digest!.toLowerCase()];
      throw new Problem(
        'input',
        `${SUMS}, line ${i + 1}: not the checksum of a file in the kit. Make the kit again.`,
      );
    }),
  );
}

export async function readManifest(kit: string): Promise<Manifest> {
  const file = path.join(kit, MANIFEST);
  const text = await onFile('read', file, () => readFile(file, 'utf8'));
  let manifest: Partial<Manifest> | null = null;
  try {
    manifest = JSON.parse(text.trim()) as Partial<Manifest> | null;
  } catch {
    // It is refused below.
  }
  if (
    manifest?.format === 'citeloop-kit' &&
    manifest.version === 1 &&
    Array.isArray(manifest.collections)
  )
    return manifest as Manifest;
  throw new Problem(
    'input',
    `${file} is not a kit’s description that this Citeloop can read. If a newer one made it, update; otherwise make the kit in a new folder.`,
  );
}

/** Throws unless every file is as it was written. */
export async function verifyKit(kit: string): Promise<{ files: number; bytes: number }> {
  const remedy = 'Copy the kit again, or repeat the "citeloop kit" command that made it.';
  if (!(await readManifest(kit)).complete)
    throw new Problem('input', `${kit} was never finished. ${remedy}`);
  const list = path.join(kit, SUMS);
  const sums = readSums(await onFile('read', list, () => readFile(list, 'utf8')));
  const faults = sums.has(MANIFEST) ? [] : [`${SUMS} is cut short`];
  let bytes = 0;
  for (const [file, digest] of sums) {
    const found = await sha256Of(path.join(kit, file));
    bytes += found?.bytes ?? 0;
    if (found?.digest !== digest) faults.push(`${file} is ${found ? 'damaged' : 'missing'}`);
  }
  if (faults.length === 0) return { files: sums.size, bytes };
  const shown = faults.slice(0, FAULTS_SHOWN).map((fault) => `  ${fault}\n`);
  throw new Problem(
    'input',
    `${kit} has ${count(faults.length, 'fault')}:\n${shown.join('')}${remedy}`,
  );
}
