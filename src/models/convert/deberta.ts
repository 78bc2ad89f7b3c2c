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

/**
 * Makes the function that scores each token against its distance from every other, given the tokens
 * and the relative embeddings by head. `sign` is which way distances are counted.
 *
 * It scores only the distances that occur. Each token needs those of the one before, moved by one
 * place, and cutting the scores into rows that are one shorter does that with no lookup.
 */
function byDistance(
  g: Graph,
  config: Config,
  ids: string,
  sign: 1 | -1,
): (tokens: string, relative: string) => string {
  const limit = config.max_position_embeddings;
  const length = g.op('Gather', [g.op('Shape', [ids]), g.ints(1)]);
  const size = g.op('Squeeze', [length]);
  const distances = g.op('Range', [size, g.op('Neg', [size]), g.int(-1)]);
  const signed = g.op('Mul', [distances, g.int(sign)]);
  const within = g.op('Clip', [signed, g.int(1 - limit), g.int(limit - 1)]);
  const table = g.constant(bucketTable(config.position_buckets, limit));
  const rows = g.op('Gather', [table, g.op('Add', [within, g.int(limit - 1)])]);
  const shorter = g.op('Concat', [g.ints(0, 0), length, g.ints(-1)], { axis: 0 });
  const end = g.op('Mul', [g.op('Mul', [length, length]), g.ints(2)]);
  return (tokens, relative) => {
    const needed = g.op('Gather', [relative, rows], { axis: 2 });
    const all = g.op('MatMul', [tokens, g.op('Transpose', [needed], { perm: [0, 1, 3, 2] })]);
    const run = g.op('Slice', [g.reshape(all, 0, 0, -1), length, end, g.ints(2)]);
    return g.op('Slice', [g.op('Reshape', [run, shorter]), g.ints(0), length, g.ints(3)]);
  };
}

export async function debertaGraph(
  config: Config,
  weights: Weights,
  precision: Precision,
): Promise<Graph> {
  const parts = encoderParts(config, weights, precision);
  const { g, ids, headSize, dense, normalise, byHead, flip, dot, finishLayer } = parts;
  const [forwards, backwards] = [byDistance(g, config, ids, 1), byDistance(g, config, ids, -1)];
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
    const [toPosition, fromPosition] = [forwards(q, kRelative), backwards(k, qRelative)];
    const sum = g.op('Add', [g.op('Add', [dot(q, k), toPosition]), flip(fromPosition)]);
    const scores = g.op('Mul', [sum, g.float(1 / Math.sqrt(3 * headSize))]);
    x = await finishLayer(layer, x, scores, byHead(value(x)));
  }

  return parts.classify(x, 'pooler.dense', 'ms.Gelu');
}
