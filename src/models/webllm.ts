// The language model port on a loaded WebLLM engine. It must run on the engine's own thread.

import type { MLCEngineInterface } from '@mlc-ai/web-llm';
import { messageOf, Problem } from '../errors.ts';
import type { Completion, LanguageModel } from '../ports.ts';
import { mixSeed } from '../random.ts';
import { WEBLLM_CONTEXT, type WebLlmModel } from './catalogue.ts';
import { sampling, tokensOf } from './logprobs.ts';
import { estimateTokens, oneAtATime, tooLong, withoutThinking } from './wrappers.ts';

/** The empty think block that turns thinking off counts against the limit on the reply. */
const EMPTY_THOUGHT_TOKENS = 4;
/** The most that WebLLM lists in each place. */
const TOP_LOGPROBS = 5;

/** WebLLM exports no error classes, and throws some failures as bare strings. */
export function explainWebLlm(error: unknown, model: WebLlmModel): Problem {
  const said = error instanceof Error ? `${error.name}: ${error.message}` : messageOf(error);
  if (/ContextWindowSizeExceeded/.test(said)) return tooLong(model.name);
  if (/ModelNotLoaded|DeviceLost|device (?:was |is )?lost|disposed|out of memory/i.test(said)) {
    return new Problem(
      'device',
      `The GPU gave up on ${model.name}, most likely for lack of memory. ` +
        'Close other tabs, or choose a smaller model.',
    );
  }
  if (/fetch|network|on 'Cache'|Cannot load/i.test(said)) {
    return new Problem(
      'download',
      `Could not download ${model.name} (${messageOf(error)}). Check the connection and try again; ` +
        'finished files are kept.',
    );
  }
  return new Problem(
    'device',
    `${model.name} failed (${said}). Try again, or choose another model.`,
  );
}

export function webLlmAdapter(
  engine: Pick<MLCEngineInterface, 'chat' | 'completions' | 'interruptGenerate'>,
  model: WebLlmModel,
  precision: string,
  contextTokens = WEBLLM_CONTEXT,
): LanguageModel {
  const adapter: LanguageModel = {
    id: model.id,
    runtime: `WebLLM (${precision})`,
    contextTokens,
    countTokens: (messages) => Promise.resolve(estimateTokens(messages)),

    async generate(request, { onText, signal }) {
      const { messages, prompt, maxTokens, seed, stop, probabilities } = request;
      const result: Completion = { finish: 'aborted', promptTokens: 0, completionTokens: 0 };
      if (signal?.aborted) return result;
      if (probabilities) result.tokens = [];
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
        stop,
        ...(probabilities && { logprobs: true, top_logprobs: TOP_LOGPROBS }),
      } as const;
      try {
        const stream = await (prompt === undefined
          ? engine.chat.completions.create({
              ...common,
              // It fills its templates by String.replace, to which `$&` and `$$` are commands.
              messages: messages.map((message) => ({
                ...message,
                content: message.content.replace(/\$(?=[$&`'])/g, '$ '),
              })),
              max_tokens: maxTokens + (model.thinks ? EMPTY_THOUGHT_TOKENS : 0),
              // The engine would add the empty block for Llama too.
              ...(model.thinks && { extra_body: { enable_thinking: false } }),
            })
          : engine.completions.create({ ...common, prompt, max_tokens: maxTokens }));
        for await (const { choices, usage } of stream) {
          const [choice] = choices;
          const piece = (choice && ('delta' in choice ? choice.delta.content : choice.text)) ?? '';
          if (piece && !signal?.aborted) onText(piece);
          result.tokens?.push(...tokensOf(choice?.logprobs, piece));
          // Checked here because the engine forgets an interrupt sent before the first read.
          if (signal?.aborted) engine.interruptGenerate();
          const reason = choice?.finish_reason;
          if (reason === 'stop' || reason === 'length') result.finish = reason;
          if (usage) {
            result.promptTokens = usage.prompt_tokens;
            result.completionTokens = usage.completion_tokens;
          }
        }
      } catch (error) {
        throw explainWebLlm(error, model);
      }
      return signal?.aborted ? { ...result, finish: 'aborted' } : result;
    },
  };
  return withoutThinking(oneAtATime(adapter));
}
