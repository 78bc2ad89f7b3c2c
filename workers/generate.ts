// Holds the language model, whichever runtime it uses, and loads only that runtime.

import type { GenerationRequest, Message } from '../src/core/ports.ts';
import { wholeReply, type WholeReply } from '../src/core/reply.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import type { WebLlmPlan } from '../src/models/browser/webllm-engine.ts';
import type { OnnxChatModel } from '../src/models/catalogue.ts';
import type { Progress } from '../src/models/download.ts';
import type { EndpointOptions } from '../src/models/endpoint/server.ts';
import type { ChunkCheck, LocalModel, Measured } from '../src/models/speed.ts';
import { expose } from '../src/platform/browser/rpc.ts';

export type GeneratorPlan =
  | { webllm: WebLlmPlan; known: Measured }
  | { onnx: OnnxPlan<OnnxChatModel>; known: Measured }
  | { endpoint: EndpointOptions };

/** Where a local model tells of its progress, or an endpoint of its silence. */
export type OnNews = (news: Progress | { silent: boolean }) => void;

async function open(plan: GeneratorPlan, onNews: OnNews): Promise<LocalModel> {
  if ('endpoint' in plan) {
    const { openEndpoint } = await import('../src/models/endpoint/chat.ts');
    return openEndpoint({ ...plan.endpoint, onSilence: (silent) => onNews({ silent }) });
  }
  if ('webllm' in plan) {
    const { loadWebLlm } = await import('../src/models/browser/webllm-engine.ts');
    return loadWebLlm(plan.webllm, plan.known, onNews);
  }
  const { loadOnnxWriter } = await import('../src/models/browser/onnx-writer.ts');
  return loadOnnxWriter(plan.onnx, plan.known, onNews);
}

let model: LocalModel;
let running = new AbortController();

const api = {
  async load(
    plan: GeneratorPlan,
    onNews: OnNews,
  ): Promise<Omit<LocalModel, 'countTokens' | 'generate' | 'compareChunks'>> {
    model = await open(plan, onNews);
    const { id, runtime, contextTokens, passages, strong, reflects, measured } = model;
    return { id, runtime, contextTokens, passages, strong, reflects, measured };
  },

  compareChunks: (): Promise<ChunkCheck> => model.compareChunks!(),

  countTokens: (messages: Message[]): Promise<number> => model.countTokens(messages),

  /** `onText` gets the whole text so far. That travels on another port than the result and may trail it. */
  generate: (request: GenerationRequest, onText: (text: string) => void): Promise<WholeReply> =>
    wholeReply(model, request, running.signal, onText),

  stop(): void {
    running.abort();
    running = new AbortController();
  },
};

export type GenerateApi = typeof api;
expose(api);
