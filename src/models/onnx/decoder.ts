// Feeds tokens to a decoder, reusing the key-value cache of whatever prefix it has already seen.
// Every prompt opens with the same instructions, and a revision repeats the passages too, so on a
// CPU this saves most of the reading.

import { DynamicCache, ones, Tensor, type PreTrainedModel } from '@huggingface/transformers';

/** Tokens read in one step: it bounds both the memory for logits and the wait after Stop. */
const STEP = 64;

export class Decoder {
  #seen: number[] = [];
  #cache = new DynamicCache();

  constructor(private readonly model: PreTrainedModel) {}

  /** The logits of the token that follows `tokens`, or null if the signal fired first. */
  async next(tokens: readonly number[], signal?: AbortSignal): Promise<Float32Array | null> {
    let shared = 0;
    while (shared < tokens.length - 1 && this.#seen[shared] === tokens[shared]) shared++;
    if (shared < this.#seen.length) await this.#rewind(shared);
    let logits: Float32Array | null = null;
    while (this.#seen.length < tokens.length) {
      await yieldToEvents();
      if (signal?.aborted) return null;
      logits = await this.#feed(tokens.slice(this.#seen.length, this.#seen.length + STEP));
    }
    return logits;
  }

  async #rewind(length: number): Promise<void> {
    const entries = Object.entries(this.#cache).filter(
      (entry): entry is [string, Tensor] => entry[1] instanceof Tensor,
    );
    // A cache on the GPU cannot be cut, and is quick to fill again.
    const kept = entries.some(([, tensor]) => tensor.location === 'gpu-buffer') ? 0 : length;
    await this.#cache.dispose();
    this.#cache = new DynamicCache(
      Object.fromEntries(kept ? entries.map(([name, tensor]) => [name, cut(tensor, kept)]) : []),
    );
    this.#seen.length = kept;
  }

  async #feed(tokens: number[]): Promise<Float32Array> {
    const outputs = (await this.model.forward({
      input_ids: new Tensor('int64', BigInt64Array.from(tokens, BigInt), [1, tokens.length]),
      attention_mask: ones([1, this.#seen.length + tokens.length]),
      past_key_values: this.#cache,
      num_logits_to_keep: new Tensor('int64', [1n], []),
    })) as Record<string, Tensor> & { logits: Tensor };
    const { logits, ...present } = outputs;
    this.#cache.update(
      Object.fromEntries(
        Object.entries(present).map(([name, t]) => [name.replace('present', 'past_key_values'), t]),
      ),
    );
    this.#seen.push(...tokens);
    return (logits.to('float32').data as Float32Array).slice(-logits.dims.at(-1)!);
  }
}

/** The first `length` positions of a [1, heads, positions, size] tensor. */
function cut(tensor: Tensor, length: number): Tensor {
  const [, heads = 0, positions = 0, size = 0] = tensor.dims;
  const data = tensor.data as Float32Array;
  for (let head = 1; head < heads; head++) {
    const from = head * positions * size;
    data.copyWithin(head * length * size, from, from + length * size);
  }
  return new Tensor(tensor.type, data.slice(0, heads * length * size), [1, heads, length, size]);
}

/** WebAssembly inference never leaves the microtask queue, so a Stop message would wait for ever. */
function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
