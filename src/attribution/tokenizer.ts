// Turns a conversation into the tokens that the model read, and says where in the text each one lies.

import { Template } from '@huggingface/jinja';
import { Tokenizer } from '@huggingface/tokenizers';
import * as z from 'zod/mini';
import { messageOf, Problem } from '../core/errors.ts';
import type { Message } from '../core/ports.ts';
import type { Span } from '../core/text/sentences.ts';
import { WEBLLM_CONFIG } from '../tensor/webllm-files.ts';
import type { Checkpoint } from './weights/checkpoint.ts';
import { readJson, readText, unreadable, type Folder } from './weights/folder.ts';

export interface Encoder {
  /** The whole prompt, up to where the reply starts. It begins with a system message. */
  render(messages: readonly Message[]): string;
  /** Each token's span takes in every character that it has a byte of, so neighbours may overlap. */
  encode(text: string): { tokens: number[]; spans: Span[] };
}

const Conversation = z.object({
  conv_template: z.object({
    system_template: z.string(),
    system_prefix_token_ids: z.nullish(z.array(z.int())),
    roles: z.object({ user: z.string(), assistant: z.string() }),
    role_content_sep: z.nullish(z.string()),
    role_empty_sep: z.nullish(z.string()),
    seps: z.array(z.string()).check(z.minLength(1)),
  }),
});
const Special = z.nullish(z.union([z.string(), z.object({ content: z.string() })]));
const Settings = z.object({
  chat_template: z.nullish(z.string()),
  bos_token: Special,
  eos_token: Special,
});
/** Qwen3 and Llama 3 spell every token in bytes, a character each, which is what gives the offsets. */
const ByteLevel = z.looseObject({ decoder: z.looseObject({ type: z.literal('ByteLevel') }) });

const TEMPLATE_FILE = 'chat_template.jinja';
/** What WebLLM puts at the start of a reply to turn Qwen3's thinking off. */
const NO_THOUGHT = '<think>\n\n</think>\n\n';

async function webLlmPrompts(
  folder: Folder,
  tokenizer: Tokenizer,
  thinks: boolean,
): Promise<Encoder['render']> {
  const template = (await readJson(folder, WEBLLM_CONFIG, Conversation)).conv_template;
  const { roles, seps } = template;
  const [joint, blank] = [template.role_content_sep ?? ': ', template.role_empty_sep ?? ': '];
  const prefix = (template.system_prefix_token_ids ?? []).map((id) => tokenizer.id_to_token(id));
  return ([system, ...turns]) =>
    [
      ...prefix,
      template.system_template.replace('{system_message}', () => system!.content),
      ...turns.map(
        ({ role, content }, i) =>
          roles[role as keyof typeof roles] + joint + content + seps[i % seps.length],
      ),
      roles.assistant + (thinks ? joint + NO_THOUGHT : blank),
    ].join('');
}

async function hubPrompts(folder: Folder): Promise<Encoder['render']> {
  const settings = await readJson(folder, 'tokenizer_config.json', Settings);
  const source = (await folder.open(TEMPLATE_FILE))
    ? await readText(folder, TEMPLATE_FILE)
    : settings.chat_template;
  if (!source) {
    throw new Problem(
      'input',
      `${folder.name} has no chat template. Choose a model made for chat.`,
    );
  }
  const [bos_token, eos_token] = [settings.bos_token, settings.eos_token].map((token) =>
    typeof token === 'string' ? token : (token?.content ?? ''),
  );
  const options = { bos_token, eos_token, add_generation_prompt: true, enable_thinking: false };
  return (messages) => {
    try {
      return new Template(source).render({ messages, ...options });
    } catch (error) {
      throw unreadable(folder, `its chat template failed (${messageOf(error)})`);
    }
  };
}

function utf8Length(character: string): number {
  const point = character.codePointAt(0)!;
  return point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
}

export async function openEncoder(folder: Folder, { model }: Checkpoint): Promise<Encoder> {
  const described = await readJson(folder, 'tokenizer.json', ByteLevel);
  let tokenizer: Tokenizer;
  try {
    tokenizer = new Tokenizer(described, {});
  } catch (error) {
    throw unreadable(folder, `tokenizer.json is not a tokenizer (${messageOf(error)})`);
  }
  const added = tokenizer.get_added_tokens_decoder();
  const bytesOf = (id: number): number =>
    added.has(id)
      ? new TextEncoder().encode(added.get(id)!.content).length
      : (tokenizer.id_to_token(id)?.length ?? NaN);

  return {
    render: (await folder.open(WEBLLM_CONFIG))
      ? await webLlmPrompts(folder, tokenizer, model.family === 'qwen3')
      : await hubPrompts(folder),

    encode(text) {
      const tokens = tokenizer.encode(text, { add_special_tokens: false }).ids;
      const characters = [...text];
      let [spare, next, at] = [0, 0, 0];
      const spans = tokens.map((id) => {
        const start = at;
        spare += bytesOf(id);
        for (; next < characters.length && utf8Length(characters[next]!) <= spare; next++) {
          spare -= utf8Length(characters[next]!);
          at += characters[next]!.length;
        }
        return { start, end: at + (spare > 0 ? (characters[next]?.length ?? 0) : 0) };
      });
      if (spare !== 0 || at !== text.length || tokens.some((id) => id >= model.vocabulary)) {
        throw new Problem(
          'model',
          `The tokenizer of ${folder.name} cannot spell this text. Remove any unusual characters ` +
            'from it, or choose another model.',
        );
      }
      return { tokens, spans };
    },
  };
}
