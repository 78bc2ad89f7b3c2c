// The language model port on an OpenAI-compatible server, such as llama.cpp, Ollama or vLLM.

import { messageOf } from '../../errors.ts';
import type { Completion, LanguageModel } from '../../ports.ts';
import { estimateTokens, withoutThinking } from '../wrappers.ts';
import { readReply } from './reply.ts';
import { Server, type EndpointOptions } from './server.ts';

interface Listed {
  id: string;
  /** The context, from vLLM. */
  max_model_len?: number;
  /** The context, from llama.cpp, which cuts a reply short rather than refuse a tight prompt. */
  meta?: { n_ctx?: number };
}

export async function openEndpoint(options: EndpointOptions): Promise<LanguageModel> {
  const server = new Server(options);
  let listed: Listed | undefined;
  if (!options.model) {
    listed = await server
      .request('/models', undefined, async (response) => {
        const list = (await response.json().catch(() => null)) as { data?: Listed[] } | null;
        return list?.data?.[0];
      })
      .catch((error: unknown) => {
        // A server with one model may have no list, and then ignores the name.
        if (messageOf(error).includes('it answered 404')) return undefined;
        throw error;
      });
  }
  const id = options.model || listed?.id || 'default';
  let turnOffThinking = true;

  return withoutThinking({
    id,
    runtime: 'endpoint',
    contextTokens:
      options.contextTokens ?? listed?.max_model_len ?? listed?.meta?.n_ctx ?? Infinity,
    countTokens: (messages) => Promise.resolve(estimateTokens(messages)),

    async generate({ messages, maxTokens, temperature, seed }, hooks) {
      const promptTokens = estimateTokens(messages);
      const result: Completion = { finish: 'stop', promptTokens, completionTokens: 0 };
      const send = (): Promise<void> =>
        server.request(
          '/chat/completions',
          {
            model: id,
            messages,
            max_tokens: maxTokens,
            temperature,
            seed,
            stream: true,
            stream_options: { include_usage: true },
            ...(turnOffThinking && { chat_template_kwargs: { enable_thinking: false } }),
          },
          (response, alive) => readReply(response, alive, hooks, result),
          hooks.signal,
        );
      try {
        await send().catch((error: unknown) => {
          // Strict servers reject the field that turns thinking off on the others.
          if (!messageOf(error).includes('chat_template_kwargs')) throw error;
          turnOffThinking = false;
          return send();
        });
      } catch (error) {
        if (!hooks.signal?.aborted) throw error;
        result.finish = 'aborted';
      }
      return result;
    },
  });
}
