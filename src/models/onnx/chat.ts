// The language model port on transformers.js: WebGPU, WebAssembly, or native in Node.

import { AutoModelForCausalLM, AutoTokenizer } from '@huggingface/transformers';
import type { Choice, Completion, LanguageModel, Message, Token } from '../../core/ports.ts';
import { seeded } from '../../core/random.ts';
import { REFLECTION_TOKENS } from '../../core/text/reflection.ts';
import type { OnnxChatModel } from '../catalogue.ts';
import { ReplyStream } from '../reply-stream.ts';
import { oneAtATime, tooLong } from '../wrappers.ts';
import { cacheFor } from './caches.ts';
import { Decoder, decoderFor } from './decoder.ts';
import { likeliest, sample, softmax } from './sample.ts';
import { loadOptions, type OnnxSource } from './source.ts';

/** For a base model, which has none of its own. */
const PLAIN_TEMPLATE =
  "{% for m in messages %}### {{ 'Response' if m.role == 'assistant' else 'Instruction' }}:\n" +
  '{{ m.content }}\n\n{% endfor %}### Response:\n';

interface Chat extends Pick<OnnxChatModel, 'id' | 'contextTokens' | 'passages' | 'strong'> {
  /** If it is kept apart from the tokenizer's settings. */
  template?: string;
}

export async function openChat(
  { id, contextTokens, passages, strong, template }: Chat,
  source: OnnxSource,
): Promise<LanguageModel> {
  const tokenizer = await AutoTokenizer.from_pretrained(source.path);
  const model = await AutoModelForCausalLM.from_pretrained(source.path, loadOptions(source));
  const onGpu = source.device === 'webgpu';
  const decoders = Array.from(
    { length: onGpu ? 1 : 2 },
    () => new Decoder(cacheFor(model, onGpu), contextTokens),
  );
  const stops = [model.generation_config?.eos_token_id, tokenizer.eos_token_id].flat();

  const encode = (messages: Message[]): number[] => {
    const options = {
      chat_template: template ?? (tokenizer.chat_template ? undefined : PLAIN_TEMPLATE),
      add_generation_prompt: true,
      tokenize: false,
      enable_thinking: false,
    } as const;
    const prompt = tokenizer.apply_chat_template(messages, options);
    return tokenizer.encode(prompt, { add_special_tokens: false });
  };

  const decode = (tokens: number[], special: boolean): string =>
    tokenizer.decode(tokens, {
      skip_special_tokens: !special,
      clean_up_tokenization_spaces: false,
    });

  const reflections = REFLECTION_TOKENS.map((text) =>
    tokenizer.encode(text, { add_special_tokens: false }),
  ).flatMap((tokens) => (tokens.length === 1 ? tokens : []));

  /** Reflection tokens are always listed, so that their scores are exact. */
  const describe = (token: number, text: string, logits: Float32Array): Token => {
    const shares = softmax(logits);
    const listed = [...new Set([...likeliest(shares), ...reflections])].map((other): Choice => ({
      text: decode([other], true),
      probability: shares[other]!,
    }));
    return { text, probability: shares[token]!, likeliest: listed };
  };

  const adapter: LanguageModel = {
    id,
    runtime: `transformers.js (${source.device}, ${source.dtype})`,
    contextTokens,
    passages,
    strong,
    reflects: reflections.length > 0,
    countTokens: (messages) => Promise.resolve(encode(messages).length),

    async generate(request, hooks) {
      const { signal } = hooks;
      const { maxTokens, temperature, seed, stop, probabilities } = request;
      const raw = request.prompt !== undefined;
      const prompt = raw ? tokenizer.encode(request.prompt!) : encode(request.messages);
      if (prompt.length >= contextTokens) throw tooLong(id);
      const decoder = decoderFor(prompt, decoders);
      const random = seeded(seed);
      const reply: number[] = [];
      const stream = new ReplyStream(hooks, stop);
      let decoded = 0;
      let finish: Completion['finish'] = 'length';
      while (reply.length < Math.min(maxTokens, contextTokens - prompt.length)) {
        const logits = await (reply.length === 0
          ? decoder.start(prompt, signal)
          : decoder.next(reply.at(-1)!, signal));
        const token = logits && sample(logits, temperature, random);
        if (token === null) {
          finish = 'aborted';
          break;
        }
        // A character may span tokens; its first part decodes as U+FFFD until the rest arrives.
        const text = stops.includes(token)
          ? ''
          : decode([...reply, token], raw).replace(/\uFFFD+$/, '');
        const piece = text.slice(decoded);
        decoded += piece.length;
        stream.push(piece, probabilities ? [describe(token, piece, logits!)] : []);
        if (stops.includes(token) || stream.stopped) {
          finish = 'stop';
          break;
        }
        reply.push(token);
      }
      stream.end();
      const usage = { promptTokens: prompt.length, completionTokens: reply.length };
      return { finish, ...usage, ...(probabilities && { tokens: stream.tokens }) };
    },
  };
  return oneAtATime(adapter);
}
