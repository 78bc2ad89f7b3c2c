// Reads single tensors from a safetensors file, as float32, without holding the whole file.

import * as z from 'zod/mini';
import { Problem } from '../core/errors.ts';
import { FLOAT_BYTES, toFloat32, type Floats, type FloatType } from './floats.ts';

export interface Matrix {
  readonly shape: readonly number[];
  readonly data: Float32Array;
}

/** From the first, up to but not including the second. */
export type Rows = readonly [number, number];

export interface Weights {
  has(name: string): boolean;
  shapeOf(name: string): readonly number[] | undefined;
  read(name: string): Promise<Matrix>;
  /** The whole tensor or some of its rows, not yet widened. */
  stored(name: string, rows?: Rows): Promise<Floats>;
}

/** Returns `length` bytes from `offset` in a buffer of their own, or fewer at the end of the file. */
export type ReadBytes = (offset: number, length: number) => Promise<Uint8Array>;

const Count = z.int().check(z.gte(0));
const Entry = z.object({
  dtype: z.string(),
  shape: z.array(Count),
  data_offsets: z.tuple([Count, Count]),
});

const MAX_HEADER_BYTES = 100_000_000;

export async function openSafetensors(
  readBytes: ReadBytes,
  file = 'model.safetensors',
): Promise<Weights> {
  const damaged = new Problem(
    'input',
    `${file} is cut short or is not a safetensors file. Delete it and fetch it again.`,
  );
  const exactly: ReadBytes = async (offset, length) => {
    const bytes = await readBytes(offset, length);
    if (bytes.length < length) throw damaged;
    return bytes;
  };
  const prefix = await exactly(0, 8);
  const size = Number(new DataView(prefix.buffer, prefix.byteOffset).getBigUint64(0, true));
  if (size > MAX_HEADER_BYTES) throw damaged;
  const entries = new Map<string, z.infer<typeof Entry>>();
  try {
    const header = JSON.parse(new TextDecoder().decode(await exactly(8, size))) as object;
    for (const [name, entry] of Object.entries(header)) {
      if (name !== '__metadata__') entries.set(name, Entry.parse(entry));
    }
  } catch {
    throw damaged;
  }
  const weights: Weights = {
    has: (name) => entries.has(name),
    shapeOf: (name) => entries.get(name)?.shape,
    async read(name) {
      const stored = await weights.stored(name);
      return { shape: stored.shape, data: toFloat32(stored) };
    },
    async stored(name, rows) {
      const entry = entries.get(name);
      if (!entry) {
        throw new Problem(
          'input',
          `${file} has no tensor ${name}. Check that it belongs with its config.json.`,
        );
      }
      if (!Object.hasOwn(FLOAT_BYTES, entry.dtype)) {
        throw new Problem(
          'input',
          `${name} is stored as ${entry.dtype}. Use F32, F16 or BF16 weights.`,
        );
      }
      const type = entry.dtype as FloatType;
      const [height = 1, ...rest] = entry.shape;
      const [start, end] = entry.data_offsets;
      const rowBytes = rest.reduce((a, b) => a * b, FLOAT_BYTES[type]);
      if (end - start !== height * rowBytes) throw damaged;
      const [from, to] = rows ?? [0, height];
      const bytes = await exactly(8 + size + start + from * rowBytes, (to - from) * rowBytes);
      return { shape: rows ? [to - from, ...rest] : entry.shape, bytes, type };
    },
  };
  return weights;
}

/** The files of a checkpoint that was saved in several, as one. */
export function joinWeights(parts: readonly Weights[]): Weights {
  const holder = (name: string): Weights => parts.find((part) => part.has(name)) ?? parts[0]!;
  return {
    has: (name) => holder(name).has(name),
    shapeOf: (name) => holder(name).shapeOf(name),
    read: (name) => holder(name).read(name),
    stored: (name, rows) => holder(name).stored(name, rows),
  };
}
