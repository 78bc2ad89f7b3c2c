// The DeBERTa-v3 architecture with a classification head, as an ONNX graph.

import { z } from 'zod';
import type { Graph } from '../../tensor/graph.ts';
import { embedding, type Precision } from '../../tensor/layers.ts';
import type { Weights } from '../../tensor/safetensors.ts';
import { encoderParts } from './encoder.ts';

export const DebertaConfig = z.object({
  model_type: z.literal('deberta-v2'),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  max_position_embeddings: z.int(),
  position_buckets: z.int().positive(),
  layer_norm_eps: z.number(),
  id2label: z.record(z.string(), z.string()),
  // The options that every v3 checkpoint shares. Others would need another graph.
  hidden_act: z.literal('gelu'),
  norm_rel_ebd: z.literal('layer_norm'),
  position_biased_input: z.literal(false),
  relative_attention: z.literal(true),
  share_att_key: z.literal(true),
  type_vocab_size: z.literal(0),
  conv_kernel_size: z.literal(0).optional(),
});
type Config = z.infer<typeof DebertaConfig>;

/** For each distance from 1 - limit to limit - 1, its row of the relative embeddings. */
function bucketTable(buckets: number, limit: number): BigInt64Array {
  const near = buckets / 2;
  return BigInt64Array.from({ length: 2 * limit - 1 }, (_, i) => {
    const distance = i - (limit - 1);
    const size = Math.abs(distance);
    const far = Math.ceil((Math.log(size / near) / Math.log((limit - 1) / near)) * (near - 1));
    const bucket = size <= near ? distance : Math.sign(distance) * (far + near);
    return BigInt(Math.max(0, Math.min(2 * buckets - 1, bucket + buckets)));
  });
}

/** The row for each pair of positions, [batch, heads, tokens, tokens], and its transpose. */
function relativeRows(g: Graph, config: Config, ids: string): [string, string] {
  const limit = config.max_position_embeddings;
  const shape = g.op('Shape', [ids]);
  const range = g.op('Range', [g.int(0), g.op('Gather', [shape, g.int(1)]), g.int(1)]);
  const distances = g.op('Sub', [g.reshape(range, -1, 1), range]);
  const rows = g.op('Gather', [
    g.constant(bucketTable(config.position_buckets, limit)),
    g.op('Add', [distances, g.int(limit - 1)]),
  ]);
  const batch = g.op('Gather', [shape, g.ints(0)]);
  const full = g.op('Concat', [batch, g.ints(config.num_attention_heads, 1, 1)], { axis: 0 });
  return [g.op('Expand', [rows, full]), g.op('Expand', [g.op('Transpose', [rows]), full])];
}

export async function debertaGraph(
  config: Config,
  weights: Weights,
  precision: Precision,
): Promise<Graph> {
  const parts = encoderParts(config, weights, precision);
  const { g, ids, headSize, dense, normalise, byHead, flip, dot, finishLayer } = parts;
  const [rows, rowsFlipped] = relativeRows(g, config, ids);
  const table = await weights.read('deberta.encoder.rel_embeddings.weight');
  const relative = await normalise('deberta.encoder', g.constant(table.data, [1, ...table.shape]));

  const words = 'deberta.embeddings.word_embeddings.weight';
  let x = await normalise('deberta.embeddings', await embedding(g, weights, words, ids, precision));
  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `deberta.encoder.layer.${i}`;
    const query = await dense(`${layer}.attention.self.query_proj`);
    const key = await dense(`${layer}.attention.self.key_proj`);
    const value = await dense(`${layer}.attention.self.value_proj`);
    const [q, k] = [byHead(query(x)), byHead(key(x))];
    const [qRelative, kRelative] = [byHead(query(relative, true)), byHead(key(relative, true))];
    const toPosition = g.op('GatherElements', [dot(q, kRelative), rows], { axis: 3 });
    const fromPosition = g.op('GatherElements', [dot(k, qRelative), rowsFlipped], { axis: 3 });
    const sum = g.op('Add', [g.op('Add', [dot(q, k), toPosition]), flip(fromPosition)]);
    const scores = g.op('Mul', [sum, g.float(1 / Math.sqrt(3 * headSize))]);
    x = await finishLayer(layer, x, scores, byHead(value(x)));
  }

  return parts.classify(x, 'pooler.dense', 'ms.Gelu');
}
