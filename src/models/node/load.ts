// Loads ONNX models in Node, fetching any file that is missing.

import { isProblem, messageOf, Problem } from '../../errors.ts';
import type { Embedder, LanguageModel, Verifier } from '../../ports.ts';
import { EMBEDDER, type OnnxChatModel, type OnnxModel, type VerifierModel } from '../catalogue.ts';
import type { OnnxSource } from '../onnx/source.ts';
import { ensureModel, type FetchOptions } from './folder.ts';
import { THREADS } from './runtime.ts';

async function load<T>(
  model: OnnxModel,
  options: FetchOptions,
  open: (source: OnnxSource) => Promise<T>,
): Promise<T> {
  const path = await ensureModel(model, 'q8', options);
  options.onProgress?.({ stage: 'start', loaded: 0, total: 0 });
  const { env } = await import('@huggingface/transformers');
  env.allowRemoteModels = false;
  env.useFSCache = false;
  try {
    return await open({
      path,
      dtype: 'q8',
      device: 'cpu',
      threads: THREADS,
    });
  } catch (error) {
    if (isProblem(error, 'model')) throw error;
    throw new Problem(
      'model',
      `${model.name} did not load: ${messageOf(error)}. Delete ${path} to fetch it again.`,
    );
  }
}

export function loadChat(model: OnnxChatModel, options: FetchOptions): Promise<LanguageModel> {
  return load(model, options, async (source) =>
    (await import('../onnx/chat.ts')).openChat(model, source),
  );
}

export function loadVerifier(model: VerifierModel, options: FetchOptions): Promise<Verifier> {
  return load(model, options, async (source) =>
    (await import('../onnx/nli.ts')).openVerifier(model, source),
  );
}

export function loadEmbedder(options: FetchOptions): Promise<Embedder> {
  return load(EMBEDDER, options, async (source) =>
    (await import('../onnx/embed.ts')).openEmbedder(EMBEDDER.id, source),
  );
}
