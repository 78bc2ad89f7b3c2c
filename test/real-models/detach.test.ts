// The form in which a tab keeps and loads a model, on the real small verifier.

import { create, toBinary } from '@bufbuild/protobuf';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { GraphProtoSchema, ModelProtoSchema, TensorProto_DataType as DataType } from 'onnx-buf';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { ONNX_FILES, PROFILES } from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { exposeLayers } from '../../src/models/onnx/backbone.ts';
import { detachWeights, foldConstants } from '../../src/models/onnx/detach.ts';
import { isOurExport } from '../../src/tensor/producer.ts';

const fileOf = (id) => readFileSync(path.join(defaultModelFolder(), id, ONNX_FILES.q8));
const row = (...values) =>
  new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
const INPUTS = { input_ids: row(1, 279, 3557, 2), attention_mask: row(1, 1, 1, 1) };

test('the stored file gives the same logits when detached, and takes new outputs and a head', async () => {
  const file = fileOf(PROFILES.small.verifier);
  const plain = await (await InferenceSession.create(file)).run(INPUTS);

  const { model, weights } = await foldConstants(detachWeights(file), InferenceSession);
  // Each layer ends in a normalisation, so the last of them is the top layer's output.
  const top = model.graph.node.findLast(({ opType }) => opType === 'LayerNormalization').output[0];
  const added = create(GraphProtoSchema, {
    initializer: [
      { name: 'ones', dataType: DataType.FLOAT, dims: [768n], floatData: Array(768).fill(1) },
    ],
    node: [{ opType: 'MatMul', input: [top, 'ones'], output: ['head'] }],
    output: [{ name: top }, { name: 'head' }],
  });
  for (const part of ['initializer', 'node', 'output']) model.graph[part].push(...added[part]);
  const graph = toBinary(ModelProtoSchema, model);
  const outputs = await (
    await InferenceSession.create(graph, { externalData: weights })
  ).run(INPUTS);

  expect(graph.length).toBeLessThan(file.length / 100);
  expect(outputs.logits.data).toEqual(plain.logits.data);
  expect(outputs[top].dims).toEqual([1, 4, 768]);
  expect(outputs.head.data[0]).toBeCloseTo(
    outputs[top].data.subarray(0, 768).reduce((a, b) => a + b),
    2,
  );
});

test('layers are read only from our own exports', () => {
  const { model } = detachWeights(fileOf(PROFILES.small.verifier));
  expect(exposeLayers({ ...model, producerName: 'pytorch' })).toBe(false);
  expect([exposeLayers(model), model.graph.output.length]).toEqual([true, 5]);
});

test('our exports are told from published files', async () => {
  const ours = (id) => isOurExport(new Response(fileOf(id).subarray(0, 1000)));
  expect([
    await ours('cross-encoder/ms-marco-MiniLM-L6-v2'),
    await ours('Xenova/all-MiniLM-L6-v2'),
  ]).toEqual([true, false]);
});
