// Reads files into the Library, and archives into and out of it. Ending it mid-way changes nothing.

import type { ReadOptions } from '../src/core/documents/reading.ts';
import { Problem } from '../src/core/errors.ts';
import type { Archive } from '../src/library/archive.ts';
import type { WholeDocument } from '../src/library/collection.ts';
import { digestOf, documentOf } from '../src/library/document.ts';
import type { Preferences } from '../src/library/preferences.ts';
import { embedderOf } from '../src/models/catalogue.ts';
import type { Restored } from '../src/platform/browser/backup.ts';
import {
  collectionStore,
  type Added,
  type AddingChoices,
} from '../src/platform/browser/collection-store.ts';
import { bytesOfFile, chunksOf } from '../src/platform/browser/files.ts';
import { browserReaders } from '../src/platform/browser/readers.ts';
import { expose } from '../src/platform/browser/rpc.ts';

/** Lines are handed to a Blob this much at a time, since the browser may keep a Blob on disk. */
const BLOB_CHARACTERS = 8e6;

export interface Adding extends AddingChoices {
  collection: string;
  name: string;
  /** Without it, the file that the collection has kept under this name is read again. */
  file?: Blob;
  /** The address of the site's folder. */
  site: string;
}

/** How many of each thing an export holds. */
export type Exported = Record<
  'collection' | 'file' | 'answer' | 'table' | 'checked report' | 'experiment',
  number
>;

let readers: ReadOptions | undefined;

async function bytesOf({ collection, name, file }: Adding): Promise<Uint8Array> {
  if (file) return bytesOfFile(file, name, 'If it has moved or changed, add it again.');
  const original = await collectionStore.original(collection, name);
  if (original) return original;
  throw new Problem('input', `${name} is no longer kept here. To read it anew, add it again.`);
}

const api = {
  async add(
    adding: Adding,
    onProgress: ReadOptions['onProgress'],
  ): Promise<Added & { digest: string }> {
    const { collection, name, site, encoding } = adding;
    const bytes = await bytesOf(adding);
    const digest = digestOf(bytes);
    const options = { ...(readers ??= browserReaders(site)), encoding, onProgress };
    const read = (): Promise<WholeDocument> => documentOf(bytes, name, digest, options);
    return { ...(await collectionStore.add(collection, name, digest, read, adding)), digest };
  },

  /** One collection, or everything with these settings. */
  async export(
    what: { collection: string } | { settings: Preferences },
  ): Promise<{ file: Blob; holds: Exported }> {
    const [{ writeArchive }, { everything }] = [
      await import('../src/library/archive.ts'),
      await import('../src/platform/browser/backup.ts'),
    ];
    const archive: Partial<Archive> =
      'settings' in what
        ? { ...(await everything()), ...what }
        : { collections: [await collectionStore.whole(what.collection)] };
    const blobs: Blob[] = [];
    let text = '';
    for (const line of writeArchive(archive)) {
      if ((text += line).length < BLOB_CHARACTERS) continue;
      blobs.push(new Blob([text]));
      text = '';
    }
    const { collections = [], runs = [], tables = [], checks = [], experiments = [] } = archive;
    const files = collections.reduce((sum, { documents }) => sum + documents.length, 0);
    const holds = {
      collection: collections.length,
      file: files,
      answer: runs.length,
      table: tables.length,
      'checked report': checks.length,
      experiment: experiments.length,
    };
    return { file: new Blob([...blobs, text]), holds };
  },

  async import(file: File): Promise<Restored> {
    const [{ readArchive }, { restore }] = [
      await import('../src/library/archive.ts'),
      await import('../src/platform/browser/backup.ts'),
    ];
    return restore(
      await readArchive({ name: file.name, size: file.size, stream: () => chunksOf(file) }),
      embedderOf,
    );
  },
};

export type LibraryApi = typeof api;
expose(api);
