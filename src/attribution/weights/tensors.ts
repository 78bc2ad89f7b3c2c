// Tensors as they come from storage: floats, or four bits a weight.

import { toFloat32, type Floats } from '../../tensor/floats.ts';
import type { Rows } from '../../tensor/safetensors.ts';

/** This many neighbours in a row share a scale. */
export const GROUP = 32;
/** A weight is (nibble - ZERO) × scale. ONNX's own formats would take 8 or 0. */
export const ZERO = 7;

export interface Packed {
  shape: readonly number[];
  /** Two weights a byte, the low nibble first. */
  nibbles: Uint8Array;
  scales: Float32Array;
}

export type Stored = Floats | Packed;

/** Names are Hugging Face's, less `.weight`, whatever the format. */
export interface Tensors {
  shapeOf(name: string): readonly number[] | undefined;
  read(name: string, rows?: Rows): Promise<Stored>;
}

export function floatsOf(
  stored: Stored,
  allot = (length: number): Float32Array => new Float32Array(length),
): Float32Array {
  if ('bytes' in stored) return toFloat32(stored, allot);
  const { nibbles, scales } = stored;
  const floats = allot(2 * nibbles.length);
  for (let group = 0, i = 0; group < scales.length; group++) {
    const scale = scales[group]!;
    for (const end = i + GROUP / 2; i < end; i++) {
      const byte = nibbles[i]!;
      floats[2 * i] = ((byte & 15) - ZERO) * scale;
      floats[2 * i + 1] = ((byte >> 4) - ZERO) * scale;
    }
  }
  return floats;
}
