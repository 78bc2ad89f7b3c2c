// Requests to an OpenAI-compatible server: time-outs, bounded retries, and refusals explained.

import { messageOf, Problem } from '../../errors.ts';
import { tooLong } from '../wrappers.ts';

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

const ATTEMPTS = 3;
const MAX_WAIT_MS = 30_000;
export const OVERFLOW =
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

export class Server {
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
