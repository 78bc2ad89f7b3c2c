// Widens the 16-bit floats that weights are stored in.

export const FLOAT_BYTES = { F32: 4, F16: 2, BF16: 2 } as const;
export type FloatType = keyof typeof FLOAT_BYTES;

function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (1024 + fraction) * 2 ** (exponent - 25);
}

const HALVES = Float32Array.from({ length: 1 << 16 }, (_, bits) => fromHalf(bits));

function fromHalves(halves: Uint16Array, floats: Float32Array): void {
  const { length } = halves;
  for (let i = 0; i < length; i++) floats[i] = HALVES[halves[i]!]!;
}

/** A bfloat16 is a float's upper half. Taking two at a time is twice as quick. */
function fromBrainFloats(halves: Uint16Array, wide: Int32Array): void {
  const length = halves.length >> 1;
  const pairs = new Int32Array(halves.buffer, halves.byteOffset, length);
  for (let i = 0; i < length; i++) {
    const pair = pairs[i]!;
    wide[i << 1] = pair << 16;
    wide[(i << 1) | 1] = pair & -0x10000;
  }
  if (halves.length % 2) wide[2 * length] = halves[2 * length]! << 16;
}

/** A tensor's bytes, as they are stored. */
export interface Floats {
  readonly shape: readonly number[];
  readonly bytes: Uint8Array;
  readonly type: FloatType;
}

/** `allot` may hand out a used array, which saves most of the time. */
export function toFloat32(
  { bytes, type }: Omit<Floats, 'shape'>,
  allot = (length: number): Float32Array => new Float32Array(length),
): Float32Array {
  if (type === 'F32') return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const length = bytes.length >> 1;
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, length);
  const floats = allot(length);
  if (type === 'F16') fromHalves(halves, floats);
  else fromBrainFloats(halves, new Int32Array(floats.buffer, floats.byteOffset, length));
  return floats;
}
