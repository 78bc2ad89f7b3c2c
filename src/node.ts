// The package's models for Node. Each is downloaded on first use, and shared with the command line.

import { Problem } from './core/errors.ts';
import type { LanguageModel, Verifier } from './core/ports.ts';
import { CHAT_MODELS, findModel, PROFILES, VERIFIERS } from './models/catalogue.ts';
import type { OnProgress } from './models/download.ts';
import { defaultModelFolder } from './models/node/folder.ts';
import * as node from './models/node/load.ts';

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
