// Reads files into the Library, and archives into and out of it. Ending it mid-way changes nothing.

import { checkFileSize } from '../src/core/documents/limits.ts';
import type { OpenPdf } from '../src/core/documents/pdf/pages.ts';
import { messageOf, Problem } from '../src/core/errors.ts';
import { digestOf, documentOf } from '../src/library/document.ts';
import type { Preferences } from '../src/library/preferences.ts';
import { EMBEDDER } from '../src/models/catalogue.ts';
import type { Restored } from '../src/platform/browser/backup.ts';
import { collectionStore, type Added } from '../src/platform/browser/collection-store.ts';
import { chunksOf } from '../src/platform/browser/files.ts';
import { pdfOpener } from '../src/platform/browser/pdf.ts';
import { expose } from '../src/platform/browser/rpc.ts';

/** Lines are handed to a Blob this much at a time, since the browser may keep a Blob on disk. */
const BLOB_CHARACTERS = 8e6;

export interface Adding {
  collection: string;
  name: string;
  file: Blob;
  pdfFolder: string;
}

let openPdf: OpenPdf | undefined;

const api = {
  async add(
    { collection, name, file, pdfFolder }: Adding,
    onProgress: (done: number, total: number) => void,
  ): Promise<Added> {
    checkFileSize(file.size, name);
    const bytes = new Uint8Array(
      await file.arrayBuffer().catch((error: unknown) => {
        throw new Problem(
          'input',
          `${name} could not be opened (${messageOf(error)}). If it has moved or changed, add it again.`,
        );
      }),
    );
    const digest = digestOf(bytes);
    const reading = { openPdf: (openPdf ??= pdfOpener(pdfFolder)), onProgress };
    return collectionStore.add(collection, name, digest, () =>
      documentOf(bytes, name, digest, reading),
    );
  },

  /** One collection, or everything with these settings. */
  async export(what: { collection: string } | { settings: Preferences }): Promise<Blob> {
    const [{ writeArchive }, { everything }] = [
      await import('../src/library/archive.ts'),
      await import('../src/platform/browser/backup.ts'),
    ];
    const archive =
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
    return new Blob([...blobs, text]);
  },

  async import(file: File): Promise<Restored> {
    const [{ readArchive }, { restore }] = [
      await import('../src/library/archive.ts'),
      await import('../src/platform/browser/backup.ts'),
    ];
    return restore(
      await readArchive({ name: file.name, size: file.size, stream: () => chunksOf(file) }),
      EMBEDDER,
    );
  },
};

export type LibraryApi = typeof api;
expose(api);
