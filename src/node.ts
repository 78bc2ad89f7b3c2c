// The package's readers and models for Node. Each model is downloaded on first use, and shared with the command line.

import type { Read } from './core/documents/blocks.ts';
import * as documents from './core/documents/read.ts';
import { Problem } from './core/errors.ts';
import type { LanguageModel, Verifier } from './core/ports.ts';
import type { Draft } from './core/report/given.ts';
import { CHAT_MODELS, findModel, PROFILES, VERIFIERS } from './models/catalogue.ts';
import type { OnProgress } from './models/download.ts';
import { defaultModelFolder } from './models/node/folder.ts';
import * as node from './models/node/load.ts';
import { nodeReaders } from './platform/node/readers.ts';

export interface LoadOptions {
  /** Where model files are kept. */
  folder?: string;
  onProgress?: OnProgress;
  /** Stops a download. */
  signal?: AbortSignal;
}

/** `id` is one of the catalogue's. */
export async function loadVerifier(
  id: string = PROFILES.default.verifier,
  { folder = defaultModelFolder(), ...options }: LoadOptions = {},
): Promise<Verifier> {
  return node.loadVerifier(findModel(VERIFIERS, id), { folder, ...options });
}

/** `id` is one of the catalogue's. */
export async function loadModel(
  id: string = PROFILES.default.cpuChat,
  { folder = defaultModelFolder(), ...options }: LoadOptions = {},
): Promise<LanguageModel> {
  const model = findModel(CHAT_MODELS, id);
  if (model.runtime === 'onnx') return node.loadChat(model, { folder, ...options });
  throw new Problem(
    'input',
    `${model.id} runs only in a browser. Here, serve it and use openEndpoint.`,
  );
}

/** Reads a source into blocks and passages. `name` is the file's, and its extension says what it is. */
export function readDocument(bytes: Uint8Array, name: string): Promise<Read> {
  return documents.readDocument(bytes, name, nodeReaders());
}

/** Reads a Markdown, text, HTML, Word or PDF file for `checkReport`. */
export async function readReport(bytes: Uint8Array, name: string): Promise<Draft> {
  return (await import('./core/report/draft.ts')).draftOf(bytes, name, nodeReaders());
}
