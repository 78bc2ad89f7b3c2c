// What a server's refusal means, in the server's own words.

import { Problem } from '../../core/errors.ts';
import { tooLong } from '../wrappers.ts';

export const OVERFLOW =
  /context (?:size|length|window)|context_length|too many tokens|prompt is too long/i;

const MAX_WORDS = 300;

/** An answer that is not the one asked for. */
export class Refusal extends Problem {
  constructor(
    message: string,
    readonly status: number,
    /** As the server sent it. */
    readonly body: string,
    /** How long the server asked to be left alone. */
    readonly waitMs = 0,
  ) {
    super('model', message);
  }

  /** Whether the same request may succeed later. */
  get passing(): boolean {
    return this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** Servers nest the reason under one of a few names, or give a list of them. */
export function reasonIn(value: unknown): string {
  if (Array.isArray(value)) return value.map(reasonIn).join('; ');
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const { error, message, detail, msg } = value as Record<string, unknown>;
  return reasonIn(error ?? message ?? detail ?? msg);
}

export function isWebPage(body: string): boolean {
  return /^\s*</.test(body);
}

function wordsOf(body: string): string {
  if (isWebPage(body)) return /<title>([^<]*)/i.exec(body)?.[1] ?? '';
  try {
    return reasonIn(JSON.parse(body));
  } catch {
    return body;
  }
}

/** The cause and the remedy. */
function meaningOf(status: number, body: string): [string, string] {
  if (status === 401 || status === 403) return ['refused the request', 'Check the API key.'];
  if (status === 429)
    return ['is turning requests away', 'Wait and try again, or look at your plan’s limits.'];
  if (status === 408 || status >= 500)
    return ['failed', 'The fault is in the server: try again, or look at its log.'];
  if (isWebPage(body))
    return [
      'serves a web page, not a model',
      'Give the address of the server’s API, which usually ends in /v1.',
    ];
  return ['refused the request', 'Check the model’s name, and that the address ends in /v1.'];
}

export function refusalOf(base: string, { status, headers }: Response, body: string): Problem {
  if (status !== 429 && !isWebPage(body) && OVERFLOW.test(body)) return tooLong(base);
  const [cause, remedy] = meaningOf(status, body);
  const words = wordsOf(body).replace(/\s+/g, ' ').trim().slice(0, MAX_WORDS);
  const message = `${base} ${cause}: it answered ${status}${words && ` (${words})`}. ${remedy}`;
  return new Refusal(message, status, body, Number(headers.get('retry-after')) * 1000 || 0);
}
