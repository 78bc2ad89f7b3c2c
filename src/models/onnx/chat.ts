// The language model port on transformers.js: WebGPU, WebAssembly, or native in Node.

import { AutoModelForCausalLM, AutoTokenizer } from '@huggingface/transformers';
import type { Completion, LanguageModel, Message } from '../../ports.ts';
import { seeded } from '../../random.ts';
import type { OnnxChatModel } from '../catalogue.ts';
import { oneAtATime, tooLong, withoutThinking } from '../wrappers.ts';
import { cacheFor } from './caches.ts';
import { Decoder } from './decoder.ts';
import { sample } from './sample.ts';
import { loadOptions, type OnnxSource } from './source.ts';

export async function openChat(
  { id, contextTokens, passages }: OnnxChatModel,
  source: OnnxSource,
): Promise<LanguageModel> {
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const model = await AutoModelForCausalLM.from_pretrained(source.path, loadOptions(source));
  const decoder = new Decoder(cacheFor(model, source.device === 'webgpu'));
  const stops = [model.generation_config?.eos_token_id, tokenizer.eos_token_id].flat();

  const encode = (messages: Message[]): number[] => {
    const options = {
      add_generation_prompt: true,
      tokenize: false,
      enable_thinking: false,
    } as const;
    const prompt = tokenizer.apply_chat_template(messages, options);
    return tokenizer.encode(prompt, { add_special_tokens: false });
  };

  const adapter: LanguageModel = {
    id,
    runtime: `transformers.js (${source.device}, ${source.dtype})`,
    contextTokens,
    passages,
    countTokens: (messages) => Promise.resolve(encode(messages).length),

    async generate({ messages, maxTokens, temperature, seed }, { onText, signal }) {
      const prompt = encode(messages);
      if (prompt.length >= contextTokens) throw tooLong(id);
      const random = seeded(seed);
      const reply: number[] = [];
      let shown = 0;
      let finish: Completion['finish'] = 'length';
      while (reply.length < Math.min(maxTokens, contextTokens - prompt.length)) {
        const logits = await (reply.length === 0
          ? decoder.start(prompt, signal)
          : decoder.next(reply.slice(-1), signal));
        const token = logits && sample(logits, temperature, random);
        if (token === null || stops.includes(token)) {
          finish = token === null ? 'aborted' : 'stop';
          break;
        }
        reply.push(token);
        // A character may span tokens; its first part decodes as U+FFFD until the rest arrives.
        const text = tokenizer
          .decode(reply, { skip_special_tokens: true, clean_up_tokenization_spaces: false })
          .replace(/\uFFFD+$/, '');
        if (text.length > shown) onText(text.slice(shown));
        shown = Math.max(shown, text.length);
      }
      return { finish, promptTokens: prompt.length, completionTokens: reply.length };
    },
  };
  return withoutThinking(oneAtATime(adapter));
}
