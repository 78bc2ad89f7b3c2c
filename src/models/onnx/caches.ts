// Two ways to run a decoder one step at a time while keeping its key-value cache.

import { DynamicCache, Tensor, type PreTrainedModel } from '@huggingface/transformers';

export interface Cache {
  /** Whether `feed` takes `kept`, and may be given a `seen` that is short of what it has read. */
  takesGuesses?: true;
  /** Reads `tokens`, which follow `seen` earlier ones, and returns the logits after each of the last `kept`, in a row. */
  feed(tokens: number[], seen: number, kept?: number): Promise<Float32Array>;
  /** Forgets all but the first `length` tokens, or more if it must. Returns how many it kept. */
  rewind(length: number): Promise<number>;
}

/** `room` is the length of the cache's tensors, of which the first `seen` positions are in use. */
function stepInputs(tokens: number[], seen: number, room = seen, kept = 1): Record<string, Tensor> {
  const row = (values: BigInt64Array): Tensor => new Tensor('int64', values, [1, values.length]);
  return {
    input_ids: row(BigInt64Array.from(tokens, BigInt)),
    position_ids: row(BigInt64Array.from(tokens, (_, i) => BigInt(seen + i))),
    attention_mask: row(new BigInt64Array(room + tokens.length).fill(1n).fill(0n, seen, room)),
    num_logits_to_keep: new Tensor('int64', [BigInt(kept)], []),
  };
}

/** Copies the first `length` positions of each head between [1, heads, positions, size] tensors. */
function copyPositions(
  from: Pick<Tensor, 'dims' | 'data'>,
  to: Tensor,
  length: number,
  at = 0,
): Tensor {
  const [, heads = 0, stride = 0, size = 0] = from.dims;
  for (let head = 0; head < heads; head++) {
    const rows = (from.data as Float32Array).subarray(
      head * stride * size,
      (head * stride + length) * size,
    );
    (to.data as Float32Array).set(rows, (head * to.dims[2]! + at) * size);
  }
  return to;
}

/** A copy of a float32 cache tensor with room for this many positions. */
function resized(tensor: Tensor, positions: number): Tensor {
  const [, heads = 0, held = 0, size = 0] = tensor.dims;
  const room = new Tensor('float32', new Float32Array(heads * positions * size), [
    1,
    heads,
    positions,
    size,
  ]);
  return copyPositions(tensor, room, Math.min(held, positions));
}

/** For any published export: each step returns the whole cache. */
function wholeCache(model: PreTrainedModel): Cache {
  let cache = new DynamicCache();
  return {
    async feed(tokens, seen) {
      const inputs = { ...stepInputs(tokens, seen), past_key_values: cache };
      const outputs = (await model.forward(inputs)) as Record<string, Tensor> & { logits: Tensor };
      const present = Object.entries(outputs).filter(([name]) => name.startsWith('present'));
      cache.update(
        Object.fromEntries(
          present.map(([name, t]) => [name.replace('present', 'past_key_values'), t]),
        ),
      );
      const { logits } = outputs;
      return (logits.to('float32').data as Float32Array).slice(-logits.dims.at(-1)!);
    },

    async rewind(length) {
      const entries = Object.entries(cache) as [string, Tensor][];
      // A cache on the GPU cannot be cut, and is quick to fill again.
      const cuttable = entries.every(([, t]) => t.location === 'cpu' && t.type === 'float32');
      const kept = cuttable ? length : 0;
      await cache.dispose();
      cache = new DynamicCache(
        Object.fromEntries(kept ? entries.map(([name, t]) => [name, resized(t, kept)]) : []),
      );
      return kept;
    },
  };
}

interface Session {
  inputMetadata: { name: string; shape: (number | string)[] }[];
  outputNames: string[];
  run(inputs: object, outputs: string[]): Promise<Record<string, Pick<Tensor, 'dims' | 'data'>>>;
}

const GROWTH = 64;

/**
 * As `resized`, but within the tensor's own memory where that fits, and so with leftovers in the
 * new positions. New memory at each step would keep the garbage collector busy.
 */
function respaced(tensor: Tensor, positions: number): Tensor {
  const [, heads = 0, held = 0, size = 0] = tensor.dims;
  const length = heads * positions * size;
  let memory = new Float32Array((tensor.data as Float32Array).buffer);
  if (memory.length < length) {
    memory = new Float32Array(Math.ceil(1.25 * length));
    memory.set(tensor.data as Float32Array);
  }
  const order = [...Array(heads).keys()];
  for (const head of positions > held ? order.reverse() : order) {
    const start = head * held * size;
    memory.copyWithin(head * positions * size, start, start + Math.min(held, positions) * size);
  }
  return new Tensor('float32', memory.subarray(0, length), [1, heads, positions, size]);
}

/**
 * For our own exports on a CPU: each step returns only the positions that it added. Handing back
 * the whole cache takes longer than the step itself once a prompt has a few hundred tokens.
 */
function appendingCache(session: Session): Cache {
  const parts = session.inputMetadata
    .filter(({ name }) => name.startsWith('past_key_values'))
    .map(({ name, shape }) => ({
      input: name,
      output: name.replace('past_key_values', 'appended'),
      tensor: new Tensor('float32', new Float32Array(0), [
        1,
        Number(shape[1]),
        0,
        Number(shape[3]),
      ]),
    }));
  return {
    takesGuesses: true,

    async feed(tokens, seen, kept) {
      const room = Math.ceil((seen + tokens.length) / GROWTH) * GROWTH;
      const inputs = stepInputs(tokens, seen, room, kept);
      for (const part of parts) {
        if (part.tensor.dims[2] !== room) part.tensor = respaced(part.tensor, room);
        inputs[part.input] = part.tensor;
      }
      const outputs = await session.run(
        Object.fromEntries(Object.entries(inputs).map(([name, t]) => [name, t.ort_tensor])),
        ['logits', ...parts.map(({ output }) => output)],
      );
      for (const { output, tensor } of parts)
        copyPositions(outputs[output]!, tensor, tokens.length, seen);
      return outputs.logits!.data as Float32Array;
    },

    // The attention mask hides whatever lies beyond.
    rewind: (length) => Promise.resolve(length),
  };
}

export function cacheFor(model: PreTrainedModel, onGpu: boolean): Cache {
  const session = (model.sessions as { model: Session }).model;
  const appends = !onGpu && session.outputNames.includes('appended.0.key');
  return appends ? appendingCache(session) : wholeCache(model);
}
