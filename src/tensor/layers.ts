// Linear and embedding layers at each precision. This is the only file that quantises.

import { Problem } from '../core/errors.ts';
import { toFloat32 } from './floats.ts';
import { DataType, type Graph } from './graph.ts';
import type { Matrix, Weights } from './safetensors.ts';

/** `q8` suits CPUs, `q4` suits WebGPU, and `fp32` is exact. */
export type Precision = 'q8' | 'q4' | 'fp32';

/**
 * Maps a [batch, tokens, inputs] value to a [batch, tokens, outputs] one.
 * `fixed` says that the value is the same for every input, so its product can be worked out once.
 */
export type Linear = (value: string, fixed?: boolean) => string;

const ROTATION = 64;
const GROUP = 32;
/** Rows of an embedding table that are widened at once. The whole table would take up to 800 MB. */
const BAND = 4096;

/**
 * Applies an orthogonal Hadamard transform to every run of 64 values, in place.
 *
 * Transformers have a few activations far larger than the rest, which leave 8 bits no room for the
 * others. Rotating weights and activations alike spreads them out and leaves the product as it was.
 */
function rotate(data: Float32Array): Float32Array {
  for (let run = 0; run < data.length; run += ROTATION) {
    for (let half = 1; half < ROTATION; half *= 2) {
      for (let start = run; start < run + ROTATION; start += 2 * half) {
        for (let i = start; i < start + half; i++) {
          const a = data[i]!;
          const b = data[i + half]!;
          data[i] = (a + b) * Math.SQRT1_2;
          data[i + half] = (a - b) * Math.SQRT1_2;
        }
      }
    }
  }
  return data;
}

/** The value of greatest magnitude, with its sign. */
function extreme(data: Float32Array, start: number, length: number): number {
  let best = 0;
  for (let i = start; i < start + length; i++) {
    if (Math.abs(data[i]!) > Math.abs(best)) best = data[i]!;
  }
  return best;
}

/** Whole numbers from -`most` to `most`, with one scale a row. */
function quantiseRows(data: Float32Array, rows: number, most: number): [Int8Array, Float32Array] {
  const width = data.length / rows;
  const bytes = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const scale = Math.abs(extreme(data, row * width, width)) / most || 1;
    scales[row] = scale;
    for (let i = row * width; i < (row + 1) * width; i++)
      bytes[i] = Math.floor(data[i]! / scale + 0.5);
  }
  return [bytes, scales];
}

function transposeInto<T extends Int8Array | Float32Array>(to: T, from: T, rows: number): T {
  const width = from.length / rows;
  // Bands of rows keep both arrays in the processor's cache.
  for (let band = 0; band < rows; band += 64) {
    const end = Math.min(rows, band + 64);
    for (let column = 0; column < width; column++) {
      for (let row = band; row < end; row++) to[column * rows + row] = from[row * width + column]!;
    }
  }
  return to;
}

/**
 * 8-bit weights and activations, with a scale for each output and each token. Signed weights take
 * the fast kernels, but must stay within 64, or pairs of products overflow on x86 without VNNI.
 */
function linear8(g: Graph, data: Float32Array, outputs: number, inputs: number): Linear {
  const [bytes, scales] = quantiseRows(rotate(data.slice()), outputs, 64);
  const columns = transposeInto(new Int8Array(bytes.length), bytes, outputs);
  const weight = g.constant(columns, [inputs, outputs]);
  const weightScale = g.constant(scales);
  const zero = g.once('zero', () => g.constant(Uint8Array.of(128), []));
  const rotation = g.once('rotation', () => {
    const identity = new Float32Array(ROTATION * ROTATION);
    for (let i = 0; i < ROTATION; i++) identity[i * (ROTATION + 1)] = 1;
    return g.constant(rotate(identity), [ROTATION, ROTATION]);
  });
  return (value, fixed) => {
    const rotated = g.once(`rotated ${value}`, () => {
      const blocks = g.reshape(value, 0, 0, inputs / ROTATION, ROTATION);
      return g.reshape(g.op('MatMul', [blocks, rotation]), 0, 0, inputs);
    });
    const peak = g.once(`peak ${value}`, () =>
      g.op('Add', [g.op('ReduceMax', [g.op('Abs', [rotated]), g.ints(-1)]), g.float(1e-12)]),
    );
    const step = g.float(1 / 127);
    const quantised = g.once(`quantised ${value}`, () =>
      g.op('QuantizeLinear', [g.op('Div', [rotated, peak]), step, zero]),
    );
    if (fixed) {
      // ONNX Runtime folds constants at load through standard operators only.
      const whole = g.op('MatMulInteger', [quantised, weight, zero]);
      const product = g.op('Cast', [whole], { to: DataType.FLOAT });
      return g.op('Mul', [g.op('Mul', [product, weightScale]), g.op('Mul', [peak, step])]);
    }
    const operands = [quantised, weight, step, weightScale, zero];
    return g.op('Mul', [g.op('ms.MatMulIntegerToFloat', operands), peak]);
  };
}

/** 4-bit weights centred on 8, with one scale for each 32 inputs. */
function linear4(g: Graph, data: Float32Array, outputs: number, inputs: number): Linear {
  const packed = new Uint8Array(data.length / 2);
  const scales = new Float32Array(data.length / GROUP);
  for (let group = 0; group < scales.length; group++) {
    const scale = extreme(data, group * GROUP, GROUP) / -8 || 1;
    scales[group] = scale;
    for (let i = group * GROUP; i < (group + 1) * GROUP; i++) {
      packed[i >> 1]! |= Math.min(15, Math.round(data[i]! / scale) + 8) << (4 * (i & 1));
    }
  }
  const operands = [g.constant(packed, [outputs, inputs / GROUP, GROUP / 2]), g.constant(scales)];
  const attributes = { K: inputs, N: outputs, bits: 4, block_size: GROUP };
  return (value) => g.op('ms.MatMulNBits', [value, ...operands], attributes);
}

/** `weight` is [outputs, inputs], as PyTorch stores it. */
export function linear(g: Graph, weight: Matrix, precision: Precision): Linear {
  const [outputs = 0, inputs = 0] = weight.shape;
  if (precision === 'fp32') {
    const columns = transposeInto(new Float32Array(weight.data.length), weight.data, outputs);
    const constant = g.constant(columns, [inputs, outputs]);
    return (value) => g.op('MatMul', [value, constant]);
  }
  if (inputs % ROTATION) {
    throw new Problem('input', `Layers ${inputs} wide cannot be quantised. Export as fp32.`);
  }
  return (precision === 'q8' ? linear8 : linear4)(g, weight.data, outputs, inputs);
}

/** Looks up `ids` in the [vocabulary, width] table of this name, kept in 8 bits unless `fp32` is asked for. */
export async function embedding(
  g: Graph,
  weights: Weights,
  name: string,
  ids: string,
  precision: Precision,
): Promise<string> {
  const shape = weights.shapeOf(name);
  // Reading a table that is missing gives the message for that.
  if (precision === 'fp32' || !shape) {
    const table = await weights.read(name);
    return g.op('Gather', [g.constant(table.data, table.shape), ids]);
  }
  const [rows = 0, width = 0] = shape;
  const [bytes, scales] = [new Int8Array(rows * width), new Float32Array(rows)];
  for (let from = 0; from < rows; from += BAND) {
    const to = Math.min(rows, from + BAND);
    const band = toFloat32(await weights.stored(name, [from, to]));
    const [bandBytes, bandScales] = quantiseRows(band, to - from, 127);
    bytes.set(bandBytes, from * width);
    scales.set(bandScales, from);
  }
  const found = g.op('Gather', [g.constant(bytes, shape), ids]);
  const scale = g.op('Gather', [g.constant(scales, [rows, 1]), ids]);
  return g.op('Mul', [g.op('Cast', [found], { to: DataType.FLOAT }), scale]);
}
