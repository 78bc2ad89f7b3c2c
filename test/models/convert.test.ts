import fc from 'fast-check';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { Problem } from '../../src/core/errors.ts';
import { seeded } from '../../src/core/random.ts';
import { toGraph } from '../../src/models/convert/convert.ts';
import { DataType, Graph } from '../../src/tensor/graph.ts';
import { linear } from '../../src/tensor/layers.ts';
import { openSafetensors } from '../../src/tensor/safetensors.ts';

test.each([
  ['fp32', 1e-6],
  ['q8', 0.02],
  ['q4', 0.12],
])('a %s layer gives the plain product, even with an outlier', async (precision, tolerance) => {
  const random = seeded(1);
  const [outputs, inputs] = [48, 128];
  const weight = Float32Array.from({ length: outputs * inputs }, () => random() - 0.5);
  const x = Float32Array.from({ length: inputs }, (_, i) => (i === 5 ? 60 : random() - 0.5));
  const g = new Graph();
  const layer = linear(g, { shape: [outputs, inputs], data: weight }, precision);
  g.op('Identity', [layer(g.input('x', DataType.FLOAT, [1, 1, inputs]))], {}, [
    g.output('y', [1, 1, outputs]),
  ]);

  const session = await InferenceSession.create(g.serialise());
  const { y } = await session.run({ x: new Tensor(x, [1, 1, inputs]) });
  const exact = Array.from({ length: outputs }, (_, row) =>
    x.reduce((sum, value, i) => sum + value * weight[row * inputs + i], 0),
  );
  const error = Math.hypot(...exact.map((value, i) => value - y.data[i])) / Math.hypot(...exact);
  expect(error).toBeLessThan(tolerance);
});

const open = (file: Uint8Array) =>
  openSafetensors(async (offset, length) => new Uint8Array(file.subarray(offset, offset + length)));

function safetensors(dtype: string, hex: string) {
  const data = Buffer.from(hex, 'hex');
  const header = Buffer.from(
    JSON.stringify({ w: { dtype, shape: [2], data_offsets: [0, data.length] } }),
  );
  return Buffer.concat([
    new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    data,
  ]);
}

test.each([
  ['F32', '0000c03f000000c0'],
  ['F16', '003e00c0'],
  ['BF16', 'c03f00c0'],
])('%s weights are read, and refused when cut anywhere', async (dtype, hex) => {
  const file = safetensors(dtype, hex);
  expect([...(await (await open(file)).read('w')).data]).toEqual([1.5, -2]);
  await fc.assert(
    fc.asyncProperty(fc.nat(file.length - 1), async (length) => {
      const read = open(file.subarray(0, length)).then((weights) => weights.read('w'));
      await expect(read).rejects.toBeInstanceOf(Problem);
    }),
  );
});

test('an architecture that is not implemented is refused', async () => {
  const weights = await open(safetensors('F32', '0000000000000000'));
  await expect(toGraph({ model_type: 'gpt2' }, weights, 'q8')).rejects.toThrow(/model_type/);
});

test('constants that are too large go to a file of their own, and give the same product', async () => {
  const products = [];
  for (const limit of [Infinity, 0]) {
    const random = seeded(2);
    const g = new Graph();
    const layers = [0, 1].map(() =>
      linear(
        g,
        { shape: [130, 130], data: Float32Array.from({ length: 130 * 130 }, random) },
        'fp32',
      ),
    );
    g.give('y', layers[1](layers[0](g.input('x', DataType.FLOAT, [1, 1, 130]))), [1, 1, 130]);
    const data = Buffer.concat(g.spill('weights', limit));
    expect(data.length > 0).toBe(limit === 0);
    const session = await InferenceSession.create(g.serialise(), {
      externalData: [{ path: 'weights', data }],
    });
    products.push(
      (await session.run({ x: new Tensor(new Float32Array(130).fill(1), [1, 1, 130]) })).y.data,
    );
  }
  expect(products[1]).toEqual(products[0]);
});
