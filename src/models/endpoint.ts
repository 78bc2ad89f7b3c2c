// The language model port on an OpenAI-compatible server, such as llama.cpp, Ollama or vLLM.

import { EventSourceParserStream } from 'eventsource-parser/stream';
import { messageOf, Problem } from '../errors.ts';
import type { Completion, GenerationHooks, LanguageModel } from '../ports.ts';
import { estimateTokens, tooLong, withoutThinking } from './wrappers.ts';

export interface EndpointOptions {
  /** Ends in `/v1`. */
  url: string;
  /** Left out, the first model that the server lists. */
  model?: string;
  key?: string;
  /** Left out, what the server says, if it does. */
  contextTokens?: number;
  /** How long the server may stay silent, before its first word or between two. */
  timeoutMs?: number;
  retryMs?: number;
}

interface Chunk {
  choices?: { delta?: { content?: string | null }; finish_reason?: string | null }[];
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
  error?: { message?: string } | string;
}

const ATTEMPTS = 3;
const MAX_WAIT_MS = 30_000;
const OVERFLOW =
  /context (?:size|length|window)|context_length|too many tokens|prompt is too long/i;

/** A failure that may pass. */
class Transient extends Error {
  constructor(
    message: string,
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

/** The address without a trailing slash or a pasted route; `/v1` is added to a bare host. */
export function endpointBase(url: string): string {
  const parsed = URL.canParse(url.trim()) ? new URL(url.trim()) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password) {
    throw new Problem(
      'input',
      'The endpoint must be an http or https address without a password, such as http://127.0.0.1:8080/v1.',
    );
  }
  return parsed.origin + (parsed.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1');
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener('abort', done);
  });
}

class Server {
  readonly base: string;

  constructor(private readonly options: EndpointOptions) {
    this.base = endpointBase(options.url);
    if (/[^\x20-\x7e]/.test(options.key?.trim() ?? '')) {
      throw new Problem('input', 'The API key has characters that no key has. Copy it again.');
    }
  }

  /** `read` calls `alive` whenever data arrives. It is run again after a passing failure. */
  async request<T>(
    route: string,
    body: object | undefined,
    read: (response: Response, alive: () => void) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const { timeoutMs = 300_000, retryMs = 500 } = this.options;
    const key = this.options.key?.trim();
    for (let attempt = 1; ; attempt++) {
      const silence = new AbortController();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const alive = (): void => {
        clearTimeout(timer);
        timer = setTimeout(() => silence.abort(), timeoutMs);
      };
      try {
        alive();
        const response = await fetch(this.base + route, {
          method: body ? 'POST' : 'GET',
          headers: {
            ...(body && { 'content-type': 'application/json' }),
            ...(key && { authorization: `Bearer ${key}` }),
          },
          body: JSON.stringify(body),
          signal: AbortSignal.any(signal ? [signal, silence.signal] : [silence.signal]),
        });
        if (!response.ok) throw await this.#refusal(response);
        return await read(response, alive);
      } catch (error) {
        if (error instanceof Problem || signal?.aborted) throw error;
        const cause = silence.signal.aborted
          ? `it was silent for ${timeoutMs / 1000} s`
          : messageOf((error as Error).cause ?? error);
        if (attempt === ATTEMPTS) {
          throw new Problem(
            'model',
            `No answer from ${this.base} after ${ATTEMPTS} tries: ${cause}. ` +
              'Check that the server is running and, for a web page, that it allows this origin (CORS).',
          );
        }
        clearTimeout(timer);
        const asked = error instanceof Transient ? error.waitMs : 0;
        await pause(Math.min(MAX_WAIT_MS, Math.max(asked, retryMs * 2 ** (attempt - 1))), signal);
      } finally {
        clearTimeout(timer);
      }
    }
  }

  async #refusal(response: Response): Promise<Error> {
    const { status, headers } = response;
    const text = await response.text();
    if (status === 401 || status === 403) {
      return new Problem(
        'model',
        `${this.base} refused the request (${status}). Check the API key.`,
      );
    }
    if (status !== 429 && OVERFLOW.test(text)) return tooLong(this.base);
    const detail = (/"(?:message|error|detail)": ?"((?:[^"\\]|\\.)*)"/.exec(text)?.[1] ?? '').slice(
      0,
      300,
    );
    const said = `it answered ${status}${detail && ` (${detail})`}`;
    return status === 408 || status === 429 || status >= 500
      ? new Transient(said, Number(headers.get('retry-after')) * 1000 || 0)
      : new Problem(
          'model',
          `${this.base} refused the request: ${said}. Check the model's name, and that the address ends in /v1.`,
        );
  }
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
async function readReply(
  response: Response,
  alive: () => void,
  { onText, signal }: GenerationHooks,
  result: Completion,
): Promise<void> {
  let started = false;
  let finished = false;
  try {
    for await (const chunk of chunks(response, alive)) {
      signal?.throwIfAborted();
      if (chunk === 'done') return;
      if (chunk.error) {
        const said = typeof chunk.error === 'string' ? chunk.error : (chunk.error.message ?? '');
        throw !started && OVERFLOW.test(said) ? tooLong('the server') : new Error(said);
      }
      const choice = chunk.choices?.[0];
      if (choice?.delta?.content) {
        started = true;
        result.completionTokens++;
        onText(choice.delta.content);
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

interface Listed {
  id: string;
  max_model_len?: number;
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
    contextTokens: options.contextTokens ?? listed?.max_model_len ?? Infinity,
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
