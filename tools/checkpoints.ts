// Writes checkpoints for tests and benchmarks: seeded random weights of any size, as safetensors or
// packed into WebLLM's shards. It shares no arithmetic with the readers that it is there to test.

import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { allTensors, architectureOf, Sizes } from '../src/attribution/weights/architecture.ts';
import { mixSeed } from '../src/core/random.ts';

export type Config = { model_type: 'qwen3' | 'llama' } & Record<string, unknown>;
/** By Hugging Face's name, less `.weight`. */
export type Source = (name: string, shape: number[]) => Float32Array | Promise<Float32Array>;

const TINY = {
  hidden_size: 64,
  intermediate_size: 96,
  num_hidden_layers: 3,
  num_attention_heads: 6,
  num_key_value_heads: 2,
  head_dim: 16,
  vocab_size: 300,
  rms_norm_eps: 1e-6,
  max_position_embeddings: 4096,
  tie_word_embeddings: true,
};

export const CONFIGS = {
  qwen3: { ...TINY, model_type: 'qwen3', rope_theta: 1e6 },
  llama: {
    ...TINY,
    model_type: 'llama',
    rope_theta: 500,
    // Short, so that a few tokens meet stretched, blended and kept waves.
    rope_scaling: {
      rope_type: 'llama3',
      factor: 32,
      low_freq_factor: 1,
      high_freq_factor: 4,
      original_max_position_embeddings: 64,
    },
  },
  untied: { ...TINY, model_type: 'qwen3', rope_theta: 1e4, tie_word_embeddings: false },
  /** The sizes of Qwen3-0.6B. */
  'qwen3-0.6b': {
    ...TINY,
    model_type: 'qwen3',
    rope_theta: 1e6,
    hidden_size: 1024,
    intermediate_size: 3072,
    num_hidden_layers: 28,
    num_attention_heads: 16,
    num_key_value_heads: 8,
    head_dim: 128,
    vocab_size: 151_936,
  },
} satisfies Record<string, Config>;

/** Norms are near 1, and matrices keep the size of what they multiply. */
export const randomWeights: Source = (name, [rows = 0, columns]) => {
  let state = mixSeed(name);
  const [centre, spread] = columns ? [0, Math.sqrt(3 / columns)] : [1, 0.5];
  const weights = new Float32Array(rows * (columns ?? 1));
  for (let i = 0; i < weights.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    weights[i] = centre + (spread * state) / 2 ** 31;
  }
  return weights;
};

function tensorsOf(config: Config): [string, number[]][] {
  return allTensors(architectureOf(config.model_type, Sizes.parse(config)));
}

/** Cut, not rounded. As float16, what is too small to be normal becomes zero. */
function narrowed(floats: Float32Array, to: 'bfloat16' | 'float16'): Uint8Array {
  const bits = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
  const halves = new Uint16Array(floats.length);
  bits.forEach((word, i) => {
    const exponent = ((word >>> 23) & 0xff) - 112;
    const half = ((word >>> 16) & 0x8000) | (exponent << 10) | ((word >>> 13) & 0x3ff);
    halves[i] = to === 'bfloat16' ? word >>> 16 : exponent > 0 ? half : 0;
  });
  return new Uint8Array(halves.buffer);
}

export async function writeSafetensors(
  folder: string,
  config: Config,
  source = randomWeights,
): Promise<void> {
  let end = 0;
  const entries = tensorsOf(config).map(([name, shape]) => {
    const data_offsets = [end, (end += shape.reduce((a, b) => a * b, 2))];
    return [`${name}.weight`, { dtype: 'BF16', shape, data_offsets }] as const;
  });
  const header = Buffer.from(
    JSON.stringify({ __metadata__: { format: 'pt' }, ...Object.fromEntries(entries) }),
  );
  const file = path.join(folder, 'model.safetensors');
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, 'config.json'), JSON.stringify(config));
  await writeFile(file, [new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer), header]);
  for (const [name, shape] of tensorsOf(config)) {
    await appendFile(file, narrowed(await source(name, shape), 'bfloat16'));
  }
}

function quantized(floats: Float32Array): { words: Uint8Array; scales: Float32Array } {
  const words = new Uint32Array(floats.length / 8);
  const scales = new Float32Array(floats.length / 32).map((_, group) => {
    const own = floats.subarray(32 * group, 32 * group + 32);
    const scale = own.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-30) / 7;
    own.forEach((weight, k) => {
      words[4 * group + (k >> 3)]! |= (Math.round(weight / scale) + 7) << (4 * (k % 8));
    });
    return scale;
  });
  return { words: new Uint8Array(words.buffer), scales };
}

/** ChatML, which Qwen3 and SmolLM2 share. */
export const CONVERSATION = {
  system_template: '<|im_start|>system\n{system_message}<|im_end|>\n',
  roles: { user: '<|im_start|>user', assistant: '<|im_start|>assistant' },
  role_content_sep: '\n',
  role_empty_sep: '\n',
  seps: ['<|im_end|>\n'],
};

/** One shard a layer. */
export async function writeShards(
  folder: string,
  config: Config,
  quantization: 'q4f16_1' | 'q4f32_1',
  source = randomWeights,
): Promise<void> {
  const qwen = config.model_type === 'qwen3';
  const stacks = new Map<string, [string, number[]][]>();
  for (const tensor of tensorsOf(config)) {
    const name = tensor[0]
      .replace(/[qkv]_proj$/, qwen ? 'c_attn' : 'qkv_proj')
      .replace(/(?:gate|up)_proj$/, 'gate_up_proj');
    stacks.set(name, [...(stacks.get(name) ?? []), tensor]);
  }

  await mkdir(folder, { recursive: true });
  const shards = new Map<string, { dataPath: string; nbytes: number; records: object[] }>();
  const put = async (
    name: string,
    shape: number[],
    data: Uint8Array | Float32Array,
  ): Promise<void> => {
    const key = /layers\.\d+/.exec(name)?.[0] ?? 'ends';
    const dataPath = `params_shard_${shards.size}.bin`;
    const shard = shards.get(key) ?? { dataPath, nbytes: 0, records: [] };
    const half = quantization === 'q4f16_1';
    const packed = data instanceof Uint8Array;
    const bytes = packed ? data : narrowed(data, half ? 'float16' : 'bfloat16');
    const dtype = packed ? 'uint32' : half ? 'float16' : 'float32';
    const place = { nbytes: bytes.length, byteOffset: shard.nbytes };
    await (shard.nbytes ? appendFile : writeFile)(path.join(folder, shard.dataPath), bytes);
    shard.records.push({ name, shape, dtype, format: 'f32-to-bf16', ...place });
    shard.nbytes += bytes.length;
    shards.set(key, shard);
  };
  for (const [name, parts] of stacks) {
    const rows = parts.reduce((sum, [, [height = 0]]) => sum + height, 0);
    const columns = parts[0]![1][1];
    const floats = new Float32Array(rows * (columns ?? 1));
    let at = 0;
    for (const part of parts) {
      const own = await source(...part);
      floats.set(own, (at += own.length) - own.length);
    }
    if (!columns) {
      await put(`${name}.weight`, [rows], floats);
      continue;
    }
    const { words, scales } = quantized(floats);
    await put(`${name}.q_weight`, [rows, columns / 8], words);
    await put(`${name}.q_scale`, [rows, columns / 32], scales);
  }

  const { model_type, rope_theta, ...sizes } = config;
  const model_config = { ...sizes, [qwen ? 'rope_theta' : 'position_embedding_base']: rope_theta };
  const files = {
    'tensor-cache.json': { records: [...shards.values()] },
    'mlc-chat-config.json': { model_type, quantization, model_config, conv_template: CONVERSATION },
  };
  for (const [name, value] of Object.entries(files)) {
    await writeFile(path.join(folder, name), JSON.stringify(value));
  }
}

export const TINY_MODELS: Record<string, (folder: string) => Promise<void>> = {
  'Qwen3, safetensors': (folder) => writeSafetensors(folder, CONFIGS.qwen3),
  'Llama, safetensors': (folder) => writeSafetensors(folder, CONFIGS.llama),
  'Qwen3, q4f16_1': (folder) => writeShards(folder, CONFIGS.qwen3, 'q4f16_1'),
  'Llama, q4f16_1': (folder) => writeShards(folder, CONFIGS.llama, 'q4f16_1'),
  'Qwen3 with its own head, q4f32_1': (folder) => writeShards(folder, CONFIGS.untied, 'q4f32_1'),
};
