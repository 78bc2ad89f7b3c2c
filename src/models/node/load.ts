// Loads ONNX models in Node, fetching any file that is missing.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { ModelProto } from 'onnx-buf';
import { isProblem, messageOf, Problem } from '../../core/errors.ts';
import type { Embedder, LanguageModel, Reranker, Verifier } from '../../core/ports.ts';
import {
  EMBEDDER,
  isBuilt,
  ONNX_FILES,
  PROFILES,
  RERANKER,
  type OnnxChatModel,
  type OnnxModel,
  type VerifierModel,
} from '../catalogue.ts';
import { givesKnownAnswers } from '../known-answers.ts';
import type { Encode } from '../onnx/backbone.ts';
import type { OnnxSource, Session } from '../onnx/source.ts';
import { ensureModel, type FetchOptions } from './folder.ts';
import { prepareOwn } from './own.ts';
import { THREADS } from './runtime.ts';

type Open<T> = (source: OnnxSource) => Promise<T>;

async function openGraph(directory: string, edit: (model: ModelProto) => void): Promise<Session> {
  const { detachWeights } = await import('../onnx/detach.ts');
  const { openSession } = await import('../onnx/session.ts');
  const runtime = await import('onnxruntime-node');
  const detached = detachWeights(await readFile(path.join(directory, ONNX_FILES.q8)));
  edit(detached.model);
  return openSession(detached, runtime, { intraOpNumThreads: THREADS });
}

async function start<T>(path: string, name: string, remedy: string, open: Open<T>): Promise<T> {
  const { env } = await import('@huggingface/transformers');
  env.allowRemoteModels = false;
  env.useFSCache = false;
  try {
    return await open({
      path,
      dtype: 'q8',
      device: 'cpu',
      threads: THREADS,
      openGraph: (edit) => openGraph(path, edit),
    });
  } catch (error) {
    if (isProblem(error, 'model')) throw error;
    throw new Problem('model', `${name} did not load: ${messageOf(error)}. ${remedy}`);
  }
}

async function load<T>(model: OnnxModel, options: FetchOptions, open: Open<T>): Promise<T> {
  const directory = await ensureModel(model, 'q8', options);
  options.onProgress?.({ stage: 'start', loaded: 0, total: 0 });
  return start(directory, model.name, `Delete ${directory} to fetch it again.`, open);
}

/** Results name it by its folder. */
export async function loadOwnChat(
  folder: string,
  options: FetchOptions,
  context?: number,
): Promise<LanguageModel> {
  const directory = path.resolve(folder);
  const own = await prepareOwn(directory, options);
  const model = {
    ...own,
    id: path.basename(directory),
    contextTokens: context ?? own.contextTokens,
  };
  return start(directory, folder, 'Save the model again.', async (source) =>
    (await import('../onnx/chat.ts')).openChat(model, source),
  );
}

export function loadChat(model: OnnxChatModel, options: FetchOptions): Promise<LanguageModel> {
  return load(model, options, async (source) => {
    const { templateFile } = model;
    const template = templateFile && (await readFile(path.join(source.path, templateFile), 'utf8'));
    const chat = await (await import('../onnx/chat.ts')).openChat({ ...model, template }, source);
    if (isBuilt(model) || (await givesKnownAnswers(chat))) return chat;
    throw new Problem(
      'model',
      `${model.name} got simple test questions wrong, so its file cannot be trusted. ` +
        `Delete ${source.path} to fetch it again, or choose ${PROFILES.small.chat}.`,
    );
  });
}

export function loadVerifier(model: VerifierModel, options: FetchOptions): Promise<Verifier> {
  return load(model, options, async (source) =>
    (await import('../onnx/nli.ts')).openVerifier(model, source),
  );
}

/** The verifier's frozen model, for fitting heads to. */
export function loadBackbone(model: VerifierModel, options: FetchOptions): Promise<Encode> {
  return load(
    model,
    options,
    async (source) => (await (await import('../onnx/nli.ts')).openFrozen(model.id, source)).encode!,
  );
}

export function loadEmbedder(options: FetchOptions, model = EMBEDDER): Promise<Embedder> {
  return load(model, options, async (source) =>
    (await import('../onnx/embed.ts')).openEmbedder(model, source),
  );
}

export function loadReranker(options: FetchOptions): Promise<Reranker> {
  return load(RERANKER, options, async (source) =>
    (await import('../onnx/rerank.ts')).openReranker(RERANKER, source),
  );
}
