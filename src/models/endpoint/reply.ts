// Reads a chat or text completion, streamed or whole.

import { EventSourceParserStream } from 'eventsource-parser/stream';
import { messageOf, Problem } from '../../core/errors.ts';
import type { Completion, Token } from '../../core/ports.ts';
import { tokensOf, type Logprobs } from '../logprobs.ts';
import { tooLong } from '../wrappers.ts';
import { OVERFLOW, reasonIn, refusalOf } from './refusal.ts';
import type { Server, Signs } from './server.ts';

interface Delta {
  content?: string | { type?: string; text?: string }[] | null;
  /** Servers that part thoughts from the answer send them under one of these. */
  reasoning_content?: string | null;
  reasoning?: string | null;
}

interface Chunk {
  model?: string;
  choices?: {
    delta?: Delta;
    /** In place of `delta`, in a reply that is sent whole. */
    message?: Delta;
    text?: string;
    logprobs?: Logprobs | null;
    finish_reason?: string | null;
  }[];
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
  error?: unknown;
}

async function* chunks(
  server: Server,
  response: Response,
  { alive }: Signs,
): AsyncGenerator<Chunk | 'done'> {
  const type = response.headers.get('content-type') ?? '';
  if (type.includes('text/html')) throw refusalOf(server.base, response, await response.text());
  if (type.includes('application/json')) {
    // A server that cannot stream sends the whole reply at once.
    yield (await response.json()) as Chunk;
    return yield 'done';
  }
  const events = response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (let event = await events.read(); !event.done; event = await events.read()) {
      alive();
      if (event.value.data === '[DONE]') return yield 'done';
      yield JSON.parse(event.value.data) as Chunk;
    }
  } finally {
    await events.cancel().catch(() => undefined);
  }
}

function contentOf({ content, reasoning_content, reasoning }: Delta): {
  text: string;
  thought: boolean;
} {
  const parts = Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' }];
  const isThought = ({ type = 'text' }: { type?: string }): boolean => /think|reason/.test(type);
  return {
    text: parts.map((part) => (isThought(part) ? '' : (part.text ?? ''))).join(''),
    thought: Boolean(reasoning_content || reasoning) || parts.some(isThought),
  };
}

export interface Received extends Completion {
  /** Whether the server sent thoughts apart from the text. */
  thought?: true;
}

/**
 * Fills in `result` as the reply comes, so that it holds what came before a Stop. `onPiece` returns
 * whether to go on. A reply is asked for again only while none of it has been passed on.
 */
export async function readReply(
  server: Server,
  response: Response,
  signs: Signs,
  onPiece: (text: string, tokens: Token[]) => boolean,
  result: Received,
): Promise<void> {
  let [started, finished] = [false, false];
  try {
    for await (const chunk of chunks(server, response, signs)) {
      if (chunk === 'done') return;
      if (chunk.error) {
        const said = reasonIn(chunk.error);
        throw !started && OVERFLOW.test(said) ? tooLong('the server') : new Error(said);
      }
      if (chunk.model && typeof chunk.model === 'string') result.served = chunk.model;
      const choice = chunk.choices?.[0];
      const { text, thought } = contentOf(
        choice?.delta ?? choice?.message ?? { content: choice?.text },
      );
      if (thought) result.thought = true;
      if (text || thought) {
        signs.heard();
        result.completionTokens++;
      }
      if (chunk.usage) {
        result.promptTokens = chunk.usage.prompt_tokens;
        result.completionTokens = chunk.usage.completion_tokens;
      }
      started ||= text !== '';
      if ((text || !thought) && !onPiece(text, tokensOf(choice?.logprobs, text))) return;
      if (choice?.finish_reason) finished = true;
      if (choice?.finish_reason === 'length') result.finish = 'length';
    }
    if (!finished) throw new Error('the reply ended early');
  } catch (error) {
    if (!started) throw error;
    const cause = server.withoutKey(messageOf(error));
    throw new Problem('model', `The server broke off its answer (${cause}). Ask again.`);
  }
}
