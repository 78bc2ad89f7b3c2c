// Feeds tokens to a decoder, reusing the key-value cache of whatever prefix it has already seen.
// Every prompt opens with the same instructions, and a revision repeats the passages too, so on a
// CPU this saves most of the reading.

import type { Cache } from './caches.ts';

/** Tokens read in one step: it bounds both the memory for logits and the wait after Stop. */
const STEP = 64;

/** WebAssembly inference never leaves the microtask queue, so a Stop message would wait for ever. */
function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

export class Decoder {
  readonly #seen: number[] = [];

  constructor(private readonly cache: Cache) {}

  /** The logits of the token that follows `tokens`, or null if the signal fired first. */
  async next(tokens: readonly number[], signal?: AbortSignal): Promise<Float32Array | null> {
    const seen = this.#seen;
    let shared = 0;
    while (shared < tokens.length - 1 && seen[shared] === tokens[shared]) shared++;
    if (shared < seen.length) seen.length = await this.cache.rewind(shared);
    let logits: Float32Array | null = null;
    while (seen.length < tokens.length) {
      await yieldToEvents();
      if (signal?.aborted) return null;
      const step = tokens.slice(seen.length, seen.length + STEP);
      logits = await this.cache.feed(step, seen.length);
      seen.push(...step);
    }
    return logits;
  }
}
