// The graph that WebGPU is given, for a published 8-bit file and for one of ours.

import { toBinary } from '@bufbuild/protobuf';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ModelProtoSchema } from 'onnx-buf';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { EMBEDDER, ONNX_FILES, RERANKER } from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { detachWeights } from '../../src/models/onnx/detach.ts';
import { withFloatProducts } from '../../src/models/onnx/floats.ts';

const IDS = [101, 1996, 2958, 2441, 102];
const row = (values) => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, IDS.length]);
const INPUTS = {
  input_ids: row(IDS),
  attention_mask: row(IDS.map(() => 1)),
  token_type_ids: row(IDS.map(() => 0)),
};

test.each([EMBEDDER, RERANKER])('$name gives the same with no 8-bit product', async ({ id }) => {
  const file = readFileSync(path.join(defaultModelFolder(), id, ONNX_FILES.q8));
  const { model, weights } = detachWeights(file);
  withFloatProducts(model);
  expect(
    model.graph.node.filter(
      ({ opType }) => /Integer|Quantize/.test(opType) && opType !== 'DequantizeLinear',
    ),
  ).toEqual([]);

  const outputOf = async (session) => Object.values(await (await session).run(INPUTS))[0].data;
  const before = await outputOf(InferenceSession.create(file));
  const graph = toBinary(ModelProtoSchema, model);
  const after = await outputOf(InferenceSession.create(graph, { externalData: weights }));
  expect(Math.hypot(...after.map((value, i) => value - before[i]))).toBeLessThan(
    0.2 * Math.hypot(...before),
  );
});
