// The sizes and options of a Qwen3 or Llama model, from Hugging Face's configuration or WebLLM's.

import * as z from 'zod/mini';

const Size = z.int().check(z.gte(1), z.lte(2 ** 24));
const Positive = z.number().check(z.gt(0));

const Stretch = z.object({
  rope_type: z.literal('llama3'),
  factor: Positive,
  low_freq_factor: Positive,
  high_freq_factor: Positive,
  original_max_position_embeddings: Positive,
});
const Rope = z.intersection(
  z.union([Stretch, z.object({ rope_type: z.literal('default') })]),
  z.object({ rope_theta: z.optional(Positive) }),
);

/** Options that the graphs do not implement are refused. */
export const Sizes = z
  .object({
    hidden_size: Size,
    intermediate_size: Size,
    num_hidden_layers: z.int().check(z.gte(1), z.lte(256)),
    num_attention_heads: Size,
    num_key_value_heads: z.nullish(Size),
    head_dim: z.nullish(Size),
    vocab_size: Size,
    rms_norm_eps: Positive,
    tie_word_embeddings: z.optional(z.boolean()),
    max_position_embeddings: z.optional(Size),
    // The base has three names: Hugging Face's, its newer one, and WebLLM's for Llama.
    rope_theta: z.optional(Positive),
    rope_parameters: z.nullish(Rope),
    position_embedding_base: z.optional(Positive),
    rope_scaling: z.nullish(Rope),
    hidden_act: z.optional(z.literal('silu')),
    attention_bias: z.optional(z.literal(false)),
    mlp_bias: z.optional(z.literal(false)),
    use_sliding_window: z.optional(z.literal(false)),
  })
  .check(
    z.refine((sizes) => sizes.num_attention_heads % (sizes.num_key_value_heads ?? 1) === 0, {
      path: ['num_key_value_heads'],
    }),
  );

export const Family = z.enum(['qwen3', 'llama']);

export interface Architecture {
  family: z.infer<typeof Family>;
  layers: number;
  width: number;
  inner: number;
  heads: number;
  /** Each serves `heads / keyHeads` query heads. */
  keyHeads: number;
  headSize: number;
  vocabulary: number;
  epsilon: number;
  /** Whether the output head is the embedding. */
  tied: boolean;
  positions: number;
  /** Radians a position, for each pair of a head's dimensions. */
  frequencies: number[];
}

/** Llama 3 slows the long waves down by `factor`, keeps the short ones, and blends those between. */
function stretched(frequency: number, stretch: z.infer<typeof Stretch>): number {
  const { factor, low_freq_factor: low, high_freq_factor: high } = stretch;
  const turns = (stretch.original_max_position_embeddings * frequency) / (2 * Math.PI);
  const kept = Math.min(1, Math.max(0, (turns - low) / (high - low)));
  return frequency * (kept + (1 - kept) / factor);
}

export function architectureOf(
  family: Architecture['family'],
  sizes: z.infer<typeof Sizes>,
): Architecture {
  const heads = sizes.num_attention_heads;
  const headSize = sizes.head_dim ?? sizes.hidden_size / heads;
  const rope = sizes.rope_scaling ?? sizes.rope_parameters;
  const base = rope?.rope_theta ?? sizes.rope_theta ?? sizes.position_embedding_base ?? 10_000;
  return {
    family,
    layers: sizes.num_hidden_layers,
    width: sizes.hidden_size,
    inner: sizes.intermediate_size,
    heads,
    keyHeads: sizes.num_key_value_heads ?? heads,
    headSize,
    vocabulary: sizes.vocab_size,
    epsilon: sizes.rms_norm_eps,
    tied: sizes.tie_word_embeddings ?? false,
    positions: sizes.max_position_embeddings ?? Infinity,
    frequencies: Array.from({ length: headSize / 2 }, (_, i) => {
      const plain = base ** ((-2 * i) / headSize);
      return rope?.rope_type === 'llama3' ? stretched(plain, rope) : plain;
    }),
  };
}

/** The shape of each tensor of a layer, by Hugging Face's name for it. A matrix is [out, in]. */
export function layerTensors(model: Architecture): Record<string, number[]> {
  const { width, inner, headSize } = model;
  const [queries, keys] = [model.heads * headSize, model.keyHeads * headSize];
  return {
    input_layernorm: [width],
    'self_attn.q_proj': [queries, width],
    'self_attn.k_proj': [keys, width],
    'self_attn.v_proj': [keys, width],
    'self_attn.o_proj': [width, queries],
    ...(model.family === 'qwen3' && {
      'self_attn.q_norm': [headSize],
      'self_attn.k_norm': [headSize],
    }),
    post_attention_layernorm: [width],
    'mlp.gate_proj': [inner, width],
    'mlp.up_proj': [inner, width],
    'mlp.down_proj': [width, inner],
  };
}

export const EMBEDDING = 'model.embed_tokens';
export const FINAL_NORM = 'model.norm';

export function outputHead({ tied }: Architecture): string {
  return tied ? EMBEDDING : 'lm_head';
}

export function allTensors(model: Architecture): [name: string, shape: number[]][] {
  const layers = Array.from({ length: model.layers }, (_, layer) =>
    Object.entries(layerTensors(model)).map(([part, shape]): [string, number[]] => [
      `model.layers.${layer}.${part}`,
      shape,
    ]),
  );
  const table = [model.vocabulary, model.width];
  const ends = { [EMBEDDING]: table, [FINAL_NORM]: [model.width], [outputHead(model)]: table };
  return [...Object.entries(ends), ...layers.flat()];
}
