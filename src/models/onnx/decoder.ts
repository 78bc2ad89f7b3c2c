// Feeds tokens to a decoder, reusing the key-value cache of whatever prefix it has already read.
// Every prompt opens with the same instructions, and a revision repeats the passages too, so on a
// CPU this saves most of the reading.

import type { Cache } from './caches.ts';
import { guessNext } from './lookup.ts';

/** Tokens read in one step: it bounds both the memory for logits and the wait after Stop. */
const STEP = 64;

/** WebAssembly inference never leaves the microtask queue, so a Stop message would wait for ever. */
function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Both methods return the logits of the token that comes next, or null if the signal fired first. */
export class Decoder {
  /** As much of the last prompt as was read. */
  readonly #prompt: number[] = [];
  /** That, and the reply so far. */
  #text: number[] = [];
  /** Tokens that were read on a guess, each with the logits after it. */
  #ahead: { token: number; logits: Float32Array }[] = [];

  /** It guesses no further than position `limit`. */
  constructor(
    private readonly cache: Cache,
    private readonly limit: number,
  ) {}

  get held(): number {
    return this.#prompt.length;
  }

  /**
   * Only whole steps are reused. Rounding depends on where steps fall, and this way a reply is the
   * same whatever was asked before it.
   */
  reusable(prompt: readonly number[]): number {
    let shared = 0;
    while (shared < prompt.length - 1 && this.#prompt[shared] === prompt[shared]) shared++;
    return shared - (shared % STEP);
  }

  async start(prompt: readonly number[], signal?: AbortSignal): Promise<Float32Array | null> {
    this.#prompt.length = await this.cache.rewind(this.reusable(prompt));
    [this.#text, this.#ahead] = [[...prompt], []];
    for (;;) {
      await yieldToEvents();
      if (signal?.aborted) return null;
      const seen = this.#prompt.length;
      const step = prompt.slice(seen, seen + STEP);
      const logits = await this.cache.feed(step, seen);
      if (this.#prompt.push(...step) === prompt.length) return logits;
    }
  }

  async next(token: number, signal?: AbortSignal): Promise<Float32Array | null> {
    await yieldToEvents();
    if (signal?.aborted) return null;
    const seen = this.#text.push(token) - 1;
    if (this.#ahead[0]?.token !== token) {
      const guess = this.cache.takesGuesses ? guessNext(this.#text) : [];
      const tokens = [token, ...guess.slice(0, Math.max(0, this.limit - seen - 1))];
      const all = await this.cache.feed(tokens, seen, tokens.length);
      const width = all.length / tokens.length;
      this.#ahead = tokens.map((one, i) => ({
        token: one,
        logits: all.subarray(i * width, (i + 1) * width),
      }));
    }
    return this.#ahead.shift()!.logits;
  }
}

/** The one that has read most of the prompt, or else has least to lose: a short rewrite then spares the draft's long opening. */
export function decoderFor(prompt: readonly number[], decoders: readonly Decoder[]): Decoder {
  return decoders.toSorted(
    (a, b) => b.reusable(prompt) - a.reusable(prompt) || a.held - b.held,
  )[0]!;
}
