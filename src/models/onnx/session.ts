// Runs an encoder's graph on ONNX Runtime itself, since transformers.js cannot be handed a changed graph.

import { toBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema } from 'onnx-buf';
import type { InferenceSession, Tensor } from 'onnxruntime-common';
import { queue } from '../../core/waiting.ts';
import type { Detached } from './detach.ts';
import type { Session } from './source.ts';

export interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export async function openSession(
  { model, weights }: Detached,
  { InferenceSession, Tensor }: Runtime,
  options: InferenceSession.SessionOptions,
): Promise<Session> {
  // The runtime's log of errors would print the text.
  const session = await InferenceSession.create(toBinary(ModelProtoSchema, model), {
    ...options,
    externalData: weights,
    logSeverityLevel: 4,
  });
  const inTurn = queue();
  return (tokens) =>
    inTurn(async () => {
      const row = (values: readonly number[]): Tensor =>
        new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
      const types = session.inputNames.includes('token_type_ids') && {
        token_type_ids: row(tokens.map(() => 0)),
      };
      const outputs = await session.run({
        input_ids: row(tokens),
        attention_mask: row(tokens.map(() => 1)),
        ...types,
      });
      return session.outputNames.map((name) => outputs[name]!.data as Float32Array);
    });
}
