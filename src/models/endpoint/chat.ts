// The language model port on an OpenAI-compatible server, such as llama.cpp, Ollama or vLLM.

import { messageOf, Problem } from '../../errors.ts';
import type { Completion, GenerationRequest, LanguageModel } from '../../ports.ts';
import { noProbabilities, sampling } from '../logprobs.ts';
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

/** How many tokens to list in each place: the usual most, and what stricter servers allow. */
const TOP_LOGPROBS = [20, 5] as const;

/** A server may repeat the key in its error, and an experiment stores and exports its failures. */
function withoutKey(error: unknown, key = ''): unknown {
  if (!(error instanceof Problem) || key.trim().length < 6) return error;
  return new Problem(error.kind, error.message.replaceAll(key.trim(), '[key]'));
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
  let top: number = TOP_LOGPROBS[0];

  const bodyOf = (request: GenerationRequest): object => {
    const { messages, prompt, maxTokens, seed, stop, probabilities } = request;
    const input =
      prompt === undefined
        ? {
            messages,
            ...(turnOffThinking && { chat_template_kwargs: { enable_thinking: false } }),
            ...(probabilities && { logprobs: true, top_logprobs: top }),
          }
        : { prompt, skip_special_tokens: false, ...(probabilities && { logprobs: top }) };
    return {
      model: id,
      ...input,
      max_tokens: maxTokens,
      ...sampling(request),
      seed,
      ...(stop && { stop: [stop] }),
      stream: true,
      stream_options: { include_usage: true },
    };
  };

  return withoutThinking({
    id,
    runtime: 'endpoint',
    contextTokens:
      options.contextTokens ?? listed?.max_model_len ?? listed?.meta?.n_ctx ?? Infinity,
    countTokens: (messages) => Promise.resolve(estimateTokens(messages)),

    async generate(request, hooks) {
      const { messages, prompt, probabilities } = request;
      const raw = prompt !== undefined;
      const result: Completion = {
        finish: 'stop',
        promptTokens: estimateTokens(raw ? [{ content: prompt }] : messages),
        completionTokens: 0,
        ...(probabilities && { tokens: [] }),
      };
      let spoke = false;
      const onText = (piece: string): void => {
        spoke = true;
        hooks.onText(piece);
      };
      const send = async (): Promise<void> => {
        const tried = { turnOffThinking, top };
        try {
          await server.request(
            raw ? '/completions' : '/chat/completions',
            bodyOf(request),
            (response, alive) => readReply(response, alive, { ...hooks, onText }, result),
            hooks.signal,
          );
        } catch (error) {
          const said = messageOf(error);
          if (tried.turnOffThinking && said.includes('chat_template_kwargs')) {
            // Strict servers reject the field that turns thinking off on the others.
            turnOffThinking = false;
          } else if (probabilities && /log.?prob/i.test(said)) {
            if (tried.top === TOP_LOGPROBS[1]) throw noProbabilities(server.base);
            top = TOP_LOGPROBS[1];
          } else if (raw && said.includes('it answered 404')) {
            throw new Problem(
              'model',
              `${server.base} has no /completions, which the native critic writes through. ` +
                'Use a server that has, such as llama.cpp or vLLM, or the prompted critic.',
            );
          } else {
            throw error;
          }
          return send();
        }
      };
      try {
        await send();
      } catch (error) {
        if (!hooks.signal?.aborted) throw withoutKey(error, options.key);
        return { ...result, finish: 'aborted' };
      }
      const bare = result.tokens?.every(({ likeliest }) => likeliest.length === 0);
      if (bare && spoke) throw noProbabilities(server.base);
      return result;
    },
  });
}
