// The package's readers and verifier for someone else's web app. They bring their own workers and
// WebAssembly, so a bundler needs no settings. docs/using/package.md describes them.

import type { VerifyApi } from '../workers/verify.ts';
import { startVerifier } from '../workers/verifier-port.ts';
import type { Read } from './core/documents/blocks.ts';
import type { ReadOptions } from './core/documents/reading.ts';
import type { Verifier } from './core/ports.ts';
import type { Draft } from './core/report/given.ts';
import { findModel, PROFILES, publishedMB, VERIFIERS } from './models/catalogue.ts';
import type { OnProgress } from './models/download.ts';
import { placementOf } from './models/gpu.ts';
import { Connection } from './platform/browser/rpc.ts';

export interface LoadOptions {
  /** The address of a folder of models, as in a kit. Without it, the model comes from its publisher. */
  models?: string;
  /** A mirror of Hugging Face. */
  hub?: string;
  onProgress?: OnProgress;
  /** Stops a download. */
  signal?: AbortSignal;
}

export interface ReadingOptions {
  /** Where the app serves the package's `dist/pdf` and `dist/ocr`, which scans and some fonts need. */
  assets?: string;
}

function folderAt(address: string): string {
  return new URL(address.replace(/\/*$/, '/'), location.href).href;
}

/** `id` is one of the catalogue's. It runs in a worker until `close`, and the browser keeps its files. */
export async function loadVerifier(
  id: string = PROFILES.default.verifier,
  { models, hub, onProgress = () => undefined, signal }: LoadOptions = {},
): Promise<Verifier & { close(): void }> {
  const model = findModel(VERIFIERS, id);
  const { default: VerifyWorker } = await import('../workers/verify.ts?worker&inline');
  signal?.throwIfAborted();
  const worker = new Connection<VerifyApi>(new VerifyWorker());
  const close = (): void => worker.end();
  const origin = {
    folder: models ? folderAt(models) : null,
    hub,
    bytes: 1e6 * publishedMB(model, 'q8'),
  };
  signal?.addEventListener('abort', close);
  try {
    const plan = { model, ...placementOf('q8'), origin, threaded: true };
    return { ...(await startVerifier(worker, plan, onProgress)), close };
  } catch (error) {
    close();
    throw error;
  } finally {
    signal?.removeEventListener('abort', close);
  }
}

/** By their folder, so that pdf.js starts once. */
const readers = new Map<string, ReadOptions>();

async function readersFor({ assets = '.' }: ReadingOptions): Promise<ReadOptions> {
  const [{ browserReaders }, site] = [
    await import('./platform/browser/readers.ts'),
    folderAt(assets),
  ];
  if (!readers.has(site)) readers.set(site, browserReaders(site));
  return readers.get(site)!;
}

/** Reads a source into blocks and passages. `name` is the file's, and its extension says what it is. */
export async function readDocument(
  bytes: Uint8Array,
  name: string,
  options: ReadingOptions = {},
): Promise<Read> {
  return (await import('./core/documents/read.ts')).readDocument(
    bytes,
    name,
    await readersFor(options),
  );
}

/** Reads a Markdown, text, HTML, Word or PDF file for `checkReport`. */
export async function readReport(
  bytes: Uint8Array,
  name: string,
  options: ReadingOptions = {},
): Promise<Draft> {
  return (await import('./core/report/draft.ts')).draftOf(bytes, name, await readersFor(options));
}
