// The Llama architecture (SmolLM2 and SmolLM3 among others) as the decoder graph that transformers.js expects.

import { z } from 'zod';
import { DataType, Graph } from '../../tensor/graph.ts';
import { embedding, linear, type Precision } from '../../tensor/layers.ts';
import type { Weights } from '../../tensor/safetensors.ts';

export const LlamaConfig = z.object({
  model_type: z.enum(['llama', 'smollm3']),
  hidden_size: z.int(),
  head_dim: z.int().optional(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  max_position_embeddings: z.int(),
  vocab_size: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number().default(10_000),
  /** Where transformers 5 keeps it. */
  rope_parameters: z
    .object({ rope_theta: z.number(), rope_type: z.literal('default').optional() })
    .nullish(),
  rope_scaling: z.null().optional(),
  /** SmolLM3 has a 0 for each layer that does without positions. */
  no_rope_layers: z.array(z.int()).nullish(),
  use_sliding_window: z.literal(false).optional(),
  hidden_act: z.literal('silu'),
  attention_bias: z.literal(false).optional(),
  mlp_bias: z.literal(false).optional(),
});

const MAX_POSITIONS = 8192;

/** The cosine and sine tables of rotary position embedding. */
function rotaryTables(g: Graph, positions: number, headSize: number, theta: number): string[] {
  const half = headSize / 2;
  const angles = Float64Array.from(
    { length: positions * half },
    (_, i) => Math.floor(i / half) / theta ** ((i % half) / half),
  );
  return [Math.cos, Math.sin].map((f) =>
    g.constant(Float32Array.from(angles, f), [positions, half]),
  );
}

/** What to add to attention scores, [batch, 1, new, all], to hide padding and later positions. */
function attentionBias(g: Graph, ids: string, mask: string): string {
  const width = (value: string): string => g.op('Gather', [g.op('Shape', [value]), g.int(1)]);
  const all = width(mask);
  const keys = g.op('Range', [g.int(0), all, g.int(1)]);
  const queries = g.op('Range', [g.op('Sub', [all, width(ids)]), all, g.int(1)]);
  const earlier = g.op('LessOrEqual', [keys, g.reshape(queries, -1, 1)]);
  const visible = [earlier, g.reshape(mask, 0, 1, 1, -1)].map((value) =>
    g.op('Cast', [value], { to: DataType.FLOAT }),
  );
  return g.op('Mul', [g.op('Sub', [g.op('Mul', visible), g.float(1)]), g.float(1e9)]);
}

/** Adds a layer's new keys or values to its cache, and returns them all. */
function cached(g: Graph, name: string, added: string, heads: number, headSize: number): string {
  const shape = (length: string): (string | number)[] => ['batch_size', heads, length, headSize];
  const past = g.input(`past_key_values.${name}`, DataType.FLOAT, shape('past_sequence_length'));
  // Published exports have no such output: see onnx/caches.ts.
  const appended = g.output(`appended.${name}`, shape('sequence_length'));
  g.op('Transpose', [g.reshape(added, 0, 0, heads, headSize)], { perm: [0, 2, 1, 3] }, [appended]);
  const present = g.output(`present.${name}`, shape('total_sequence_length'));
  return g.op('Concat', [past, appended], { axis: 2 }, [present]);
}

export async function llamaGraph(
  config: z.infer<typeof LlamaConfig>,
  weights: Weights,
  precision: Precision,
): Promise<Graph> {
  const g = new Graph();
  const { num_attention_heads: heads, num_key_value_heads: groups } = config;
  const headSize = config.head_dim ?? config.hidden_size / heads;
  const apply = async (name: string, value: string): Promise<string> =>
    linear(g, await weights.read(`${name}.weight`), precision)(value);
  const normalise = async (name: string, value: string): Promise<string> =>
    g.op(
      'SimplifiedLayerNormalization',
      [value, g.constant((await weights.read(`${name}.weight`)).data)],
      { axis: -1, epsilon: { float: config.rms_norm_eps }, stash_type: 1 },
    );

  const ids = g.input('input_ids', DataType.INT64, ['batch_size', 'sequence_length']);
  const mask = g.input('attention_mask', DataType.INT64, ['batch_size', 'total_sequence_length']);
  const positions = g.input('position_ids', DataType.INT64, ['batch_size', 'sequence_length']);
  const keep = g.input('num_logits_to_keep', DataType.INT64, []);
  const logits = g.output('logits', ['batch_size', 'kept_length', config.vocab_size]);

  const limit = Math.min(config.max_position_embeddings, MAX_POSITIONS);
  const tables = rotaryTables(g, limit, headSize, (config.rope_parameters ?? config).rope_theta);
  const bias = attentionBias(g, ids, mask);

  // Written out, because the runtime's GroupQueryAttention is many times slower on WebAssembly.
  // The query heads that share a key head are stacked as rows, so that keys are never repeated.
  const attend = (queries: string, keys: string, values: string): string => {
    const swap = { perm: [0, 2, 1, 3] };
    const scaled = g.op('Mul', [queries, g.float(headSize ** -0.5)]);
    const byHead = g.op('Transpose', [g.reshape(scaled, 0, 0, heads, headSize)], swap);
    const flipped = g.op('Transpose', [keys], { perm: [0, 1, 3, 2] });
    const scores = g.op('MatMul', [g.reshape(byHead, 0, groups, -1, headSize), flipped]);
    const biased = g.op('Add', [g.reshape(scores, 0, heads, -1, 0), bias]);
    const shares = g.reshape(g.op('Softmax', [biased], { axis: -1 }), 0, groups, -1, 0);
    const mixed = g.reshape(g.op('MatMul', [shares, values]), 0, heads, -1, headSize);
    return g.reshape(g.op('Transpose', [mixed], swap), 0, 0, heads * headSize);
  };

  let x = await embedding(g, weights, 'model.embed_tokens.weight', ids, precision);
  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `model.layers.${i}`;
    const before = await normalise(`${layer}.input_layernorm`, x);
    const project = (part: string): Promise<string> =>
      apply(`${layer}.self_attn.${part}_proj`, before);
    const rotate = (value: string): string =>
      config.no_rope_layers?.[i] === 0
        ? value
        : g.op('ms.RotaryEmbedding', [value, positions, ...tables]);
    const attended = attend(
      rotate(await project('q')),
      cached(g, `${i}.key`, rotate(await project('k')), groups, headSize),
      cached(g, `${i}.value`, await project('v'), groups, headSize),
    );
    x = g.op('Add', [x, await apply(`${layer}.self_attn.o_proj`, attended)]);

    const between = await normalise(`${layer}.post_attention_layernorm`, x);
    const gate = await apply(`${layer}.mlp.gate_proj`, between);
    const up = await apply(`${layer}.mlp.up_proj`, between);
    const mixed = g.op('Mul', [g.op('Mul', [gate, g.op('Sigmoid', [gate])]), up]);
    x = g.op('Add', [x, await apply(`${layer}.mlp.down_proj`, mixed)]);
  }

  // Keeping 0 logits means keeping all, as a slice from -0 does.
  const from = g.op('Unsqueeze', [g.op('Neg', [keep]), g.ints(0)]);
  const tail = g.op('Slice', [x, from, g.ints(2 ** 31 - 1), g.ints(1)]);
  const head = weights.has('lm_head.weight') ? 'lm_head' : 'model.embed_tokens';
  g.op('Identity', [await apply(head, await normalise('model.norm', tail))], {}, [logits]);
  return g;
}
