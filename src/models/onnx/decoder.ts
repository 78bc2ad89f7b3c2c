// Feeds tokens to a decoder, reusing the key-value cache of whatever prefix it has already read.
// Every prompt opens with the same instructions, and a revision repeats the passages too, so on a
// CPU this saves most of the reading.

import type { Cache } from './caches.ts';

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
  #length = 0;

  constructor(private readonly cache: Cache) {}

  /**
   * Only whole steps are reused. Rounding depends on where steps fall, and this way a reply is the
   * same whatever was asked before it.
   */
  async start(prompt: readonly number[], signal?: AbortSignal): Promise<Float32Array | null> {
    let shared = 0;
    while (shared < prompt.length - 1 && this.#prompt[shared] === prompt[shared]) shared++;
    this.#length = this.#prompt.length = await this.cache.rewind(shared - (shared % STEP));
    for (;;) {
      const step = prompt.slice(this.#length, this.#length + STEP);
      const logits = await this.next(step, signal);
      if (logits) this.#prompt.push(...step);
      if (!logits || this.#length === prompt.length) return logits;
    }
  }

  async next(tokens: number[], signal?: AbortSignal): Promise<Float32Array | null> {
    await yieldToEvents();
    if (signal?.aborted) return null;
    const logits = await this.cache.feed(tokens, this.#length);
    this.#length += tokens.length;
    return logits;
  }
}
