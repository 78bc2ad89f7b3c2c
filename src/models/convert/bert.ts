// The BERT architecture as an ONNX graph: with a classification head for cross-encoders, and bare for embedders.

import { z } from 'zod';
import { DataType, type Graph } from '../../tensor/graph.ts';
import { embedding, type Precision } from '../../tensor/layers.ts';
import type { Weights } from '../../tensor/safetensors.ts';
import { encoderParts } from './encoder.ts';

export const BertConfig = z.object({
  model_type: z.literal('bert'),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  layer_norm_eps: z.number(),
  id2label: z.record(z.string(), z.string()).optional(),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
});

export async function bertGraph(
  config: z.infer<typeof BertConfig>,
  weights: Weights,
  precision: Precision,
): Promise<Graph> {
  const parts = encoderParts(config, weights, precision);
  const { g, ids, headSize, dense, normalise, byHead, dot, finishLayer } = parts;
  const base = config.id2label ? 'bert.' : '';
  const types = g.input('token_type_ids', DataType.INT64, ['batch_size', 'sequence_length']);
  const length = g.op('Gather', [g.op('Shape', [ids]), g.int(1)]);
  const positions = g.op('Range', [g.int(0), length, g.int(1)]);
  const look = (table: string, rows: string, at: Precision): Promise<string> =>
    embedding(g, weights, `${base}embeddings.${table}_embeddings.weight`, rows, at);

  const placed = g.op('Add', [
    await look('word', ids, precision),
    await look('position', positions, 'fp32'),
  ]);
  const typed = g.op('Add', [placed, await look('token_type', types, 'fp32')]);
  let x = await normalise(`${base}embeddings`, typed);
  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `${base}encoder.layer.${i}`;
    const project = async (part: string): Promise<string> =>
      byHead((await dense(`${layer}.attention.self.${part}`))(x));
    const products = dot(await project('query'), await project('key'));
    const scores = g.op('Mul', [products, g.float(headSize ** -0.5)]);
    x = await finishLayer(layer, x, scores, await project('value'));
  }

  if (config.id2label) return parts.classify(x, 'bert.pooler.dense', 'Tanh');
  g.give('last_hidden_state', x, ['batch_size', 'sequence_length', config.hidden_size]);
  return g;
}
