// Reads single tensors from a safetensors file, as float32, without holding the whole file.

import { Problem } from '../../errors.ts';

export interface Matrix {
  readonly shape: readonly number[];
  readonly data: Float32Array;
}

export interface Weights {
  has(name: string): boolean;
  read(name: string): Promise<Matrix>;
}

/** Returns `length` bytes from `offset` in a buffer of their own, or fewer at the end of the file. */
export type ReadBytes = (offset: number, length: number) => Promise<Uint8Array>;

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const MAX_HEADER_BYTES = 100_000_000;

function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (1024 + fraction) * 2 ** (exponent - 25);
}

const HALVES = Float32Array.from({ length: 1 << 16 }, (_, bits) => fromHalf(bits));

function toFloat32(bytes: Uint8Array, dtype: string, name: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
  if (dtype === 'F16') {
    // Float32Array.from would first copy to a plain array, which a large vocabulary overflows.
    const floats = new Float32Array(halves.length);
    for (let i = 0; i < halves.length; i++) floats[i] = HALVES[halves[i]!]!;
    return floats;
  }
  if (dtype !== 'BF16') {
    throw new Problem('input', `${name} is stored as ${dtype}. Use F32, F16 or BF16 weights.`);
  }
  const wide = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) wide[i] = halves[i]! << 16;
  return new Float32Array(wide.buffer);
}

export async function openSafetensors(readBytes: ReadBytes): Promise<Weights> {
  const damaged = new Problem(
    'input',
    'model.safetensors is cut short or is not a safetensors file. Delete it and fetch it again.',
  );
  const exactly: ReadBytes = async (offset, length) => {
    const bytes = await readBytes(offset, length);
    if (bytes.length < length) throw damaged;
    return bytes;
  };
  const prefix = await exactly(0, 8);
  const size = Number(new DataView(prefix.buffer, prefix.byteOffset).getBigUint64(0, true));
  if (size > MAX_HEADER_BYTES) throw damaged;
  let entries: Map<string, Entry>;
  try {
    const header = new TextDecoder().decode(await exactly(8, size));
    entries = new Map(Object.entries(JSON.parse(header) as Record<string, Entry>));
  } catch {
    throw damaged;
  }
  return {
    has: (name) => entries.has(name),
    async read(name) {
      const entry = entries.get(name);
      if (!entry) {
        throw new Problem(
          'input',
          `model.safetensors has no tensor ${name}. Check that it belongs with its config.json.`,
        );
      }
      const [start, end] = entry.data_offsets;
      const bytes = await exactly(8 + size + start, end - start);
      return { shape: entry.shape, data: toFloat32(bytes, entry.dtype, name) };
    },
  };
}
