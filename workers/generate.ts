// Holds the language model, whichever runtime it uses, and loads only that runtime.

import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import { expose } from '../src/models/browser/rpc.ts';
import type { WebLlmPlan } from '../src/models/browser/webllm-engine.ts';
import type { OnnxChatModel } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import type { EndpointOptions } from '../src/models/endpoint/server.ts';
import type { Completion, GenerationRequest, LanguageModel, Message } from '../src/ports.ts';

export type GeneratorPlan =
  { webllm: WebLlmPlan } | { onnx: OnnxPlan<OnnxChatModel> } | { endpoint: EndpointOptions };

async function open(plan: GeneratorPlan, onProgress: OnProgress): Promise<LanguageModel> {
  if ('endpoint' in plan) {
    return (await import('../src/models/endpoint/chat.ts')).openEndpoint(plan.endpoint);
  }
  if ('webllm' in plan) {
    const { loadWebLlm } = await import('../src/models/browser/webllm-engine.ts');
    return loadWebLlm(plan.webllm, onProgress);
  }
  const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
  const { openChat } = await import('../src/models/onnx/chat.ts');
  return loadInWorker(plan.onnx, onProgress, (source) => openChat(plan.onnx.model, source));
}

let model: LanguageModel;
let running = new AbortController();

const api = {
  async load(
    plan: GeneratorPlan,
    onProgress: OnProgress,
  ): Promise<Omit<LanguageModel, 'countTokens' | 'generate'>> {
    model = await open(plan, onProgress);
    const { id, runtime, contextTokens, passages, reflects } = model;
    return { id, runtime, contextTokens, passages, reflects };
  },

  countTokens: (messages: Message[]): Promise<number> => model.countTokens(messages),

  /** The pieces travel on another port than the result and may trail it, so the result has the whole text. */
  async generate(
    request: GenerationRequest,
    onText: (text: string) => void,
  ): Promise<Completion & { text: string }> {
    let text = '';
    const completion = await model.generate(request, {
      signal: running.signal,
      onText(piece) {
        text += piece;
        onText(piece);
      },
    });
    return { ...completion, text };
  },

  stop(): void {
    running.abort();
    running = new AbortController();
  },
};

export type GenerateApi = typeof api;
expose(api);
