// Turns the flags that choose models into ports. Flags are checked before any loading.

import { isProblem, Problem } from '../core/errors.ts';
import type { Embedder, LanguageModel, Reranker, Verifier } from '../core/ports.ts';
import { overlapVerifier } from '../core/verify/overlap.ts';
import {
  CHAT_MODELS,
  EMBEDDER,
  embedderOf,
  EMBEDDERS,
  findModel,
  judgeFor,
  MULTILINGUAL_EMBEDDER,
  PROFILES,
  raisedContext,
  RERANKER,
  VERIFIERS,
  withoutHeads,
  type EmbedderModel,
} from '../models/catalogue.ts';
import { endpointBase } from '../models/endpoint/address.ts';
import { openEndpoint } from '../models/endpoint/chat.ts';
import { defaultModelFolder, type FetchOptions } from '../models/node/folder.ts';
import {
  loadChat,
  loadEmbedder,
  loadOwnChat,
  loadReranker,
  loadVerifier,
} from '../models/node/load.ts';
import { isFolder } from '../models/node/own.ts';
import type { Arguments, Flag } from './arguments.ts';
import { note, progressLine } from './output.ts';

export const MODEL_FLAGS = {
  profile: { value: 'NAME', help: 'default, or small: the models that the tests use' },
  models: { value: 'DIR', help: 'Keep model files in this folder; missing ones are downloaded' },
} satisfies Record<string, Flag>;

export const VERIFIER_FLAG: Flag = { value: 'ID', help: 'The NLI model, or "overlap" for none' };

export const JUDGE_FLAG: Flag = {
  value: 'ID',
  help: 'The NLI model that scores citations, or "overlap"',
};

export const GENERATOR_FLAGS = {
  model: {
    value: 'ID',
    help: 'The language model or its folder; with --endpoint, its name on the server',
  },
  endpoint: { value: 'URL', help: 'An OpenAI-compatible server (…/v1); key from OPENAI_API_KEY' },
  context: { value: 'N', help: 'The context in tokens, if the server does not tell' },
  timeout: { value: 'SECONDS', help: 'How long the server may stay silent (300)' },
} satisfies Record<string, Flag>;

/** Those that choose everything which answering takes. */
export const ANSWER_FLAGS = { ...MODEL_FLAGS, ...GENERATOR_FLAGS, verifier: VERIFIER_FLAG };

export function profile(args: Arguments): (typeof PROFILES)[keyof typeof PROFILES] {
  return PROFILES[args.choice('profile', ['default', 'small']) ?? 'default'];
}

export function fetching(args: Arguments, name: string): FetchOptions {
  return { folder: args.text('models') ?? defaultModelFolder(), onProgress: progressLine(name) };
}

function orSmall(args: Arguments): (error: unknown) => never {
  return (error) => {
    if (!isProblem(error, 'download') || profile(args) === PROFILES.small) throw error;
    throw new Problem('download', `${error.message} Other models come with --profile small.`);
  };
}

/** A name in the catalogue wins over a folder of that name, as in a folder of models. */
export function isOwnModel(id: string): boolean {
  return !CHAT_MODELS.some((model) => model.id === id) && isFolder(id);
}

/** The loader takes the context that the work needs. A local model's is raised to it, if it can be. */
export function chooseGenerator(
  args: Arguments,
  id = args.text('model'),
): (needed?: number) => Promise<LanguageModel> {
  const url = args.text('endpoint');
  const contextTokens = args.number('context', [256, 10_000_000]);
  const timeout = args.number('timeout', [0.1, 86_400], false);
  const fallback = profile(args).cpuChat;
  if (url) {
    const options = { url: endpointBase(url), model: id, key: process.env.OPENAI_API_KEY };
    let told = false;
    const onSilence = (): void => {
      if (!told) note(`${options.url} has not answered yet. Still waiting; Ctrl-C stops.`);
      told = true;
    };
    const timeoutMs = timeout && timeout * 1000;
    return () => openEndpoint({ ...options, contextTokens, timeoutMs, onSilence });
  }
  if (id && isOwnModel(id)) return () => loadOwnChat(id, fetching(args, id), contextTokens);
  const model = findModel(CHAT_MODELS, id ?? fallback);
  if (model.runtime === 'webllm') {
    throw args.misuse(`${model.id} runs only in a browser. Here, serve it and pass --endpoint`);
  }
  return (needed) => {
    const row = { ...model, contextTokens: contextTokens ?? raisedContext(model, needed) };
    return loadChat(row, fetching(args, model.name)).catch(orSmall(args));
  };
}

export function chooseVerifier(
  args: Arguments,
  id = args.text('verifier') ?? profile(args).verifier,
): () => Promise<Verifier> {
  profile(args);
  if (id === overlapVerifier.id) return () => Promise.resolve(overlapVerifier);
  const model = findModel(VERIFIERS, id);
  return () => loadVerifier(model, fetching(args, model.name)).catch(orSmall(args));
}

/** It has no heads, so that what steered a strategy does not also score it. */
export function chooseJudge(args: Arguments): () => Promise<Verifier> {
  const { judge } = profile(args);
  const taken = args.text('verifier')?.toLowerCase() === judge.toLowerCase();
  const load = chooseVerifier(args, args.text('judge') ?? (taken ? judgeFor(judge) : judge));
  return async () => withoutHeads(await load());
}

export function chooseReranker(args: Arguments): () => Promise<Reranker> {
  return () => loadReranker(fetching(args, RERANKER.name));
}

export const EMBEDDER_FLAG: Flag = {
  value: 'ID',
  help: '"multilingual" lets a question find passages in another language',
};

export function chosenEmbedder(args: Arguments): EmbedderModel {
  const id = args.text('embedder') ?? EMBEDDER.id;
  return id.toLowerCase() === 'multilingual' ? MULTILINGUAL_EMBEDDER : findModel(EMBEDDERS, id);
}

/** Null, with a warning, if the embedder cannot be downloaded: keywords still work. */
export async function embedderIfAny(args: Arguments, id?: string): Promise<Embedder | null> {
  profile(args);
  const model = embedderOf(id);
  try {
    return await loadEmbedder(fetching(args, model.name), model);
  } catch (error) {
    if (!isProblem(error, 'download')) throw error;
    note(`Warning: ${error.message} Going on with keywords only.`);
    return null;
  }
}
