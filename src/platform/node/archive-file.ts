// An archive on disk.

import { open, stat } from 'node:fs/promises';
import { decodeText } from '../../core/documents/decode.ts';
import { Problem } from '../../core/errors.ts';
import type { OpenIndex } from '../../core/retrieval/format.ts';
import { ARCHIVE_FORMAT, readArchive, writeArchive, type Archive } from '../../library/archive.ts';
import { joinVectors, summarise, withOwnIds } from '../../library/collection.ts';
import { bytesOf, onFile, readPart, writeWhole } from './files.ts';

export async function isArchive(file: string): Promise<boolean> {
  const handle = await open(file).catch(() => null);
  try {
    const head = await readPart(handle!, 0, 80);
    return decodeText(head, file).includes(`"${ARCHIVE_FORMAT}"`);
  } catch {
    return false;
  } finally {
    await handle?.close();
  }
}

export function loadArchive(name: string): Promise<Archive> {
  return onFile('read', name, async () =>
    readArchive({ name, size: (await stat(name)).size, stream: () => bytesOf(name) }),
  );
}

export function saveArchive(file: string, archive: Partial<Archive>): Promise<void> {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for (const line of writeArchive(archive)) yield Buffer.from(line);
  }
  return writeWhole(file, bytes());
}

/** The collection of this name, or the only one. */
export async function indexIn(
  file: string,
  wanted?: string,
): Promise<Omit<OpenIndex, 'manifest'> & { name: string; revision: string }> {
  const { collections } = await loadArchive(file);
  const [found, other] = collections.filter(
    ({ name, id }) =>
      wanted === undefined || id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (collections.length === 0)
    throw new Problem('input', `${file} holds no collection. Export one from the Library.`);
  if (!found || other) {
    const names = collections.map(({ name, id }) => `"${name}" (${id})`).join(', ');
    throw new Problem('input', `${file} holds ${names}. Name one with --collection.`);
  }
  const parts = found.documents.flatMap((document) => document.parts);
  return {
    ...summarise(found),
    passages: withOwnIds(parts.flatMap(({ passages }) => passages)),
    vectors: () => Promise.resolve(joinVectors(parts.map(({ vectors }) => vectors))),
  };
}
