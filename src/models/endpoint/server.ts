// Requests to an OpenAI-compatible server: time-outs, bounded retries, and word of a long wait.

import { messageOf, Problem } from '../../core/errors.ts';
import { pause } from '../../core/waiting.ts';
import { endpointBase, whyUnreachable, type Browser } from './address.ts';
import { Refusal, refusalOf } from './refusal.ts';

export interface EndpointOptions {
  /** Such as `https://host/v1`, or `localhost:11434`. */
  url: string;
  /** Left out, the first writer that the server lists. */
  model?: string;
  key?: string;
  /** Left out, what the server says, if it does. */
  contextTokens?: number;
  /** How long the server may stay silent, before its first word or between two. */
  timeoutMs?: number;
  retryMs?: number;
  /** Called with true when a request has heard nothing for `silenceMs`, and with false when that ends. */
  onSilence?: (silent: boolean) => void;
  silenceMs?: number;
}

const ATTEMPTS = 3;
const MAX_WAIT_MS = 30_000;
/** After this long with no word from the server, the caller is told. */
const SILENCE_MS = 10_000;

/** The request got no response at all. */
class Unreachable extends Error {}

/** What reads a response calls `alive` when any data comes, and `heard` when the model has written. */
export interface Signs {
  alive(): void;
  heard(): void;
}

export class Server {
  readonly base: string;

  constructor(private readonly options: EndpointOptions) {
    this.base = endpointBase(options.url);
    if (/[^\x20-\x7e]/.test(options.key?.trim() ?? '')) {
      throw new Problem('input', 'The API key has characters that no key has. Copy it again.');
    }
  }

  /** `read` is run again after a passing failure. */
  async request<T>(
    route: string,
    body: object | undefined,
    read: (response: Response, signs: Signs) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const { retryMs = 500, silenceMs = SILENCE_MS, onSilence } = this.options;
    let [timer, silent]: [ReturnType<typeof setTimeout>?, boolean?] = [];
    const endSilence = (): void => {
      clearTimeout(timer);
      if (silent) onSilence?.((silent = false));
    };
    const heard = (): void => {
      endSilence();
      timer = setTimeout(() => onSilence?.((silent = true)), silenceMs);
    };
    heard();
    try {
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.#send(
            route,
            body,
            (response, alive) => read(response, { alive, heard }),
            signal,
          );
        } catch (error) {
          const passing = error instanceof Refusal ? error.passing : !(error instanceof Problem);
          if (!passing || signal?.aborted) throw error;
          if (attempt === ATTEMPTS)
            throw error instanceof Problem ? error : await this.#explain(error);
          const asked = error instanceof Refusal ? error.waitMs : 0;
          await pause(Math.min(MAX_WAIT_MS, Math.max(asked, retryMs * 2 ** (attempt - 1))), signal);
        }
      }
    } finally {
      endSilence();
    }
  }

  /** A server may repeat the key in its error, and an experiment stores and exports its failures. */
  withoutKey(text: string): string {
    const key = this.options.key?.trim() ?? '';
    return key.length < 6 ? text : text.replaceAll(key, '[key]');
  }

  async #send<T>(
    route: string,
    body: object | undefined,
    read: (response: Response, alive: () => void) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const { timeoutMs = 300_000 } = this.options;
    const key = this.options.key?.trim();
    const late = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const alive = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => late.abort(), timeoutMs);
    };
    alive();
    try {
      const response = await fetch(this.base + route, {
        method: body ? 'POST' : 'GET',
        headers: {
          ...(body && { 'content-type': 'application/json' }),
          ...(key && { authorization: `Bearer ${key}` }),
        },
        body: JSON.stringify(body),
        signal: AbortSignal.any(signal ? [signal, late.signal] : [late.signal]),
      }).catch((error: Error) => {
        throw new Unreachable(messageOf(error.cause ?? error));
      });
      if (response.ok) return await read(response, alive);
      throw refusalOf(this.base, response, this.withoutKey(await response.text()));
    } catch (error) {
      throw late.signal.aborted && !(error instanceof Problem)
        ? new Error(`it was silent for ${timeoutMs / 1000} s`)
        : error;
    } finally {
      clearTimeout(timer);
    }
  }

  async #explain(error: unknown): Promise<Problem> {
    const failed = `No answer from ${this.base} after ${ATTEMPTS} tries`;
    const cause = this.withoutKey(messageOf(error));
    if (!(error instanceof Unreachable))
      return new Problem('model', `${failed}: ${cause}. Try again, or look at the server’s log.`);
    return new Problem(
      'model',
      typeof location === 'undefined'
        ? `${failed}: ${cause || 'no connection'}. Check that a model server is running at that address.`
        : `Could not reach ${this.base}. ${await whyUnreachable(this.base, globalThis as Browser)}`,
    );
  }
}
