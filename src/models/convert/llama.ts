// The Llama architecture (SmolLM2 among others) as the decoder graph that transformers.js expects.

import { z } from 'zod';
import { DataType, Graph } from './graph.ts';
import { embedding, linear, type Precision } from './layers.ts';
import type { Weights } from './safetensors.ts';

export const LlamaConfig = z.object({
  model_type: z.literal('llama'),
  hidden_size: z.int(),
  head_dim: z.int().optional(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  max_position_embeddings: z.int(),
  vocab_size: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  rope_scaling: z.null().optional(),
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

export async function llamaGraph(
  config: z.infer<typeof LlamaConfig>,
  weights: Weights,
  precision: Precision,
): Promise<Graph> {
  const g = new Graph();
  const headSize = config.head_dim ?? config.hidden_size / config.num_attention_heads;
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
  const keep = g.input('num_logits_to_keep', DataType.INT64, []);
  const logits = g.output('logits', ['batch_size', 'kept_length', config.vocab_size]);

  const toInt32 = (value: string): string => g.op('Cast', [value], { to: DataType.INT32 });
  const lengths = g.op('ReduceSum', [mask, g.ints(1)], { keepdims: 0 });
  const lastPositions = toInt32(g.op('Sub', [lengths, g.int(1)]));
  const width = (value: string): string => g.op('Gather', [g.op('Shape', [value]), g.ints(1)]);
  const end = width(mask);
  const start = g.op('Sub', [end, width(ids)]);
  const total = toInt32(g.op('Squeeze', [end]));
  const positions = Math.min(config.max_position_embeddings, MAX_POSITIONS);
  const rotary = rotaryTables(g, positions, headSize, config.rope_theta);
  const cacheShape = (length: string): (string | number)[] => [
    'batch_size',
    config.num_key_value_heads,
    length,
    headSize,
  ];

  let x = embedding(g, await weights.read('model.embed_tokens.weight'), ids, precision);
  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `model.layers.${i}`;
    const past = ['key', 'value'].map((part) =>
      g.input(`past_key_values.${i}.${part}`, DataType.FLOAT, cacheShape('past_sequence_length')),
    );
    const present = ['key', 'value'].map((part) =>
      g.output(`present.${i}.${part}`, cacheShape('total_sequence_length')),
    );
    const before = await normalise(`${layer}.input_layernorm`, x);
    const qkv: string[] = [];
    for (const part of 'qkv') qkv.push(await apply(`${layer}.self_attn.${part}_proj`, before));
    const attended = g.op(
      'ms.GroupQueryAttention',
      [...qkv, ...past, lastPositions, total, ...rotary],
      {
        num_heads: config.num_attention_heads,
        kv_num_heads: config.num_key_value_heads,
        do_rotary: 1,
      },
      [g.fresh(), ...present],
    );
    // Only the positions that this step added: see onnx/caches.ts.
    for (const whole of present) {
      const added = g.output(whole.replace('present', 'appended'), cacheShape('sequence_length'));
      g.op('Slice', [whole, start, end, g.ints(2)], {}, [added]);
    }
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
