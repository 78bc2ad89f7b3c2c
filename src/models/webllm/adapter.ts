// The language model port on a loaded WebLLM engine. It must run on the engine's own thread.

import type { ChatCompletionChunk, Completion as TextChunk } from '@mlc-ai/web-llm';
import type {
  Completion,
  GenerationHooks,
  GenerationRequest,
  LanguageModel,
  Token,
} from '../../core/ports.ts';
import { mixSeed } from '../../core/random.ts';
import { queue } from '../../core/waiting.ts';
import { WEBLLM_CONTEXT, type WebLlmModel } from '../catalogue.ts';
import { sampling, tokensOf, type Logprobs } from '../logprobs.ts';
import { ReplyStream } from '../reply-stream.ts';
import { explainWebLlm } from './errors.ts';
import type { Pipeline } from './pipeline.ts';

/** What the engine puts before a reply to turn thinking off. It counts against the limit on the reply. */
const EMPTY_THOUGHT = '<think>\n\n</think>\n\n';
/** The marks around each message of a chat. */
const TOKENS_A_MESSAGE = 5;
/** The most that WebLLM lists in each place. */
const TOP_LOGPROBS = 5;

export interface AdapterOptions {
  contextTokens?: number;
  /** Fires, with a Problem, when the GPU fails. The engine itself would go on, with empty replies. */
  gpuFailure?: AbortSignal;
}

/** A character of several tokens is as likely as all of them together. */
function asOneToken(content: Logprobs['content'], text: string): Token[] {
  const parts = tokensOf({ content }, '');
  const probability = parts.reduce((product, part) => product * part.probability, 1);
  return parts.slice(0, 1).map(({ likeliest }) => ({ text, probability, likeliest }));
}

/** The stop string is left to ReplyStream: the engine would leak its start, and look for it in the empty thought. */
async function send(
  pipeline: Pipeline,
  { thinks }: WebLlmModel,
  request: GenerationRequest,
): Promise<AsyncIterable<ChatCompletionChunk | TextChunk>> {
  const { engine } = pipeline;
  const { messages, prompt, maxTokens, seed, probabilities } = request;
  const common = {
    stream: true,
    stream_options: { include_usage: true },
    // Whatever is left unset would come from the model's own configuration.
    top_p: 1,
    ...sampling(request),
    frequency_penalty: 0,
    presence_penalty: 0,
    repetition_penalty: 1,
    seed: mixSeed(seed),
    ...(probabilities && { logprobs: true, top_logprobs: TOP_LOGPROBS }),
  } as const;
  // Going on from an earlier chat would skip its end mark, and would read the new turn as a second chunk.
  await engine.resetChat();
  if (prompt !== undefined)
    return engine.completions.create({ ...common, prompt, max_tokens: maxTokens });
  return engine.chat.completions.create({
    ...common,
    // It fills in the system's message by String.replace, to which `$` starts a command.
    messages: messages.map(({ role, content }) => ({
      role,
      content: role === 'system' ? content.split('$').join('$$') : content,
    })),
    max_tokens: maxTokens + (thinks ? pipeline.countTokens(EMPTY_THOUGHT) : 0),
    // The engine would add the empty block for Llama too.
    ...(thinks && { extra_body: { enable_thinking: false } }),
  });
}

export function webLlmAdapter(
  pipeline: Pipeline,
  model: WebLlmModel,
  precision: string,
  { contextTokens = WEBLLM_CONTEXT, gpuFailure }: AdapterOptions = {},
): LanguageModel {
  const inTurn = queue();
  const stoppedEarly = (): Completion => ({
    finish: 'aborted',
    promptTokens: 0,
    completionTokens: 0,
  });

  async function write(
    request: GenerationRequest,
    hooks: GenerationHooks,
    onRead: () => void,
  ): Promise<Completion> {
    const { signal } = hooks;
    const result = stoppedEarly();
    if (signal?.aborted) return result;
    const reply = new ReplyStream(hooks, request.stop);
    let [begun, reading, weighed] = [false, true, 0];
    pipeline.beforeWork = () => {
      begun = true;
      if (reading) signal?.throwIfAborted();
    };
    try {
      for await (const { choices, usage } of await send(pipeline, model, request)) {
        gpuFailure?.throwIfAborted();
        reading = false;
        onRead();
        const [choice] = choices;
        const piece = (choice && ('delta' in choice ? choice.delta.content : choice.text)) ?? '';
        const entries = pipeline.logprobs.slice(weighed);
        weighed += entries.length;
        reply.push(piece, asOneToken(entries, piece.replace(EMPTY_THOUGHT, '')));
        // Checked here because the engine forgets an interrupt sent before the first read.
        if (signal?.aborted || reply.stopped) pipeline.engine.interruptGenerate();
        const reason = choice?.finish_reason;
        if (reason === 'stop' || reason === 'length') result.finish = reason;
        if (usage) {
          result.promptTokens = usage.prompt_tokens;
          result.completionTokens = usage.completion_tokens;
        }
      }
    } catch (error) {
      if (signal?.aborted && error === signal.reason) return result;
      throw explainWebLlm(gpuFailure?.reason ?? error, model, !begun);
    }
    reply.end();
    if (reply.stopped) result.finish = 'stop';
    // The token that ends a reply is no part of it.
    if (result.finish === 'stop') result.completionTokens--;
    if (signal?.aborted) result.finish = 'aborted';
    return { ...result, ...(request.probabilities && { tokens: reply.tokens }) };
  }

  return {
    id: model.id,
    runtime: `WebLLM (${precision})`,
    contextTokens,
    strong: model.strong,
    countTokens: (messages) =>
      Promise.resolve(
        messages.reduce(
          (sum, { content }) => sum + pipeline.countTokens(content) + TOKENS_A_MESSAGE,
          TOKENS_A_MESSAGE,
        ),
      ),

    // A chunk that the GPU has begun cannot be stopped. The next request waits for it, but the caller need not.
    generate: (request, hooks) =>
      new Promise((resolve, reject) => {
        const leave = (): void => resolve(stoppedEarly());
        const stay = (): void => hooks.signal?.removeEventListener('abort', leave);
        hooks.signal?.addEventListener('abort', leave);
        inTurn(() => write(request, hooks, stay))
          .finally(stay)
          .then(resolve, reject);
      }),
  };
}
