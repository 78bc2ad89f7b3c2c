// Reads a chat or text completion, streamed or whole.

import { EventSourceParserStream } from 'eventsource-parser/stream';
import { messageOf, Problem } from '../../errors.ts';
import type { Completion, GenerationHooks } from '../../ports.ts';
import { tokensOf, type Logprobs } from '../logprobs.ts';
import { tooLong } from '../wrappers.ts';
import { OVERFLOW } from './server.ts';

interface Chunk {
  choices?: {
    delta?: { content?: string | null };
    text?: string;
    logprobs?: Logprobs | null;
    finish_reason?: string | null;
  }[];
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
  error?: { message?: string } | string;
}

async function* chunks(response: Response, alive: () => void): AsyncGenerator<Chunk | 'done'> {
  if (response.headers.get('content-type')?.includes('application/json')) {
    // A server that cannot stream sends the whole reply at once.
    const whole = (await response.json()) as Chunk & { choices?: { message?: object }[] };
    const choices = whole.choices?.map((c) => ({ ...c, delta: 'message' in c ? c.message : {} }));
    yield { ...whole, choices } as Chunk;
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

/** A reply is asked for again only while none of it has been passed on. */
export async function readReply(
  response: Response,
  alive: () => void,
  { onText, signal }: GenerationHooks,
  result: Completion,
): Promise<void> {
  let started = false;
  let finished = false;
  result.tokens &&= [];
  try {
    for await (const chunk of chunks(response, alive)) {
      signal?.throwIfAborted();
      if (chunk === 'done') return;
      if (chunk.error) {
        const said = typeof chunk.error === 'string' ? chunk.error : (chunk.error.message ?? '');
        throw !started && OVERFLOW.test(said) ? tooLong('the server') : new Error(said);
      }
      const choice = chunk.choices?.[0];
      const piece = choice?.delta?.content ?? choice?.text ?? '';
      result.tokens?.push(...tokensOf(choice?.logprobs, piece));
      if (piece) {
        started = true;
        result.completionTokens++;
        onText(piece);
      }
      if (choice?.finish_reason) finished = true;
      if (choice?.finish_reason === 'length') result.finish = 'length';
      if (chunk.usage) {
        result.promptTokens = chunk.usage.prompt_tokens;
        result.completionTokens = chunk.usage.completion_tokens;
      }
    }
    if (!finished) throw new Error('the reply ended early');
  } catch (error) {
    if (!started || signal?.aborted) throw error;
    throw new Problem('model', `The server broke off its answer (${messageOf(error)}). Ask again.`);
  }
}
