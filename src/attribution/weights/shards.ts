// Reads the quantized shards that WebLLM downloads (MLC's q4f16_1 and q4f32_1), a tensor at a time.

import * as z from 'zod/mini';
import { FLOAT_BYTES, toFloat32, type FloatType } from '../../tensor/floats.ts';
import type { Rows } from '../../tensor/safetensors.ts';
import { INDEX_FILE } from '../../tensor/webllm-files.ts';
import type { Architecture } from './architecture.ts';
import { FileName, readJson, required, unreadable, type Folder, type ModelFile } from './folder.ts';
import { GROUP, type Tensors } from './tensors.ts';

/** The index's name in older repositories. */
const OLD_INDEX_FILE = 'ndarray-cache.json';

const Count = z.int().check(z.gte(0));
const Tensor = z.object({
  name: z.string(),
  shape: z.array(Count),
  dtype: z.enum(['uint32', 'float16', 'float32', 'bfloat16']),
  format: z.string(),
  nbytes: Count,
  byteOffset: Count,
});
const Index = z.object({
  records: z.array(z.object({ dataPath: FileName, records: z.array(Tensor) })),
});
type Entry = z.infer<typeof Tensor> & { file: ModelFile };

/** The label `f32-to-bf16` is on every tensor, and applies to the float32 ones alone. */
function floatType({ dtype, format }: Entry): FloatType {
  if (dtype === 'float16') return 'F16';
  return dtype === 'bfloat16' || (dtype === 'float32' && format === 'f32-to-bf16') ? 'BF16' : 'F32';
}

function bytesOf(entry: Entry, [from, to]: Rows = [0, entry.shape[0]!]): Promise<Uint8Array> {
  const rowBytes = entry.nbytes / entry.shape[0]!;
  return entry.file.read(entry.byteOffset + from * rowBytes, (to - from) * rowBytes);
}

/** MLC stacks some matrices by rows. For each: the stack, and where in it the matrix lies. */
function stacks(model: Architecture): Map<string, { stack: string; rows: Rows; height: number }> {
  const [q, k] = [model.heads * model.headSize, model.keyHeads * model.headSize];
  const attention = {
    stack: model.family === 'qwen3' ? 'c_attn' : 'qkv_proj',
    height: q + 2 * k,
  };
  const mlp = { stack: 'gate_up_proj', height: 2 * model.inner };
  return new Map([
    ['q_proj', { ...attention, rows: [0, q] }],
    ['k_proj', { ...attention, rows: [q, q + k] }],
    ['v_proj', { ...attention, rows: [q + k, q + 2 * k] }],
    ['gate_proj', { ...mlp, rows: [0, model.inner] }],
    ['up_proj', { ...mlp, rows: [model.inner, 2 * model.inner] }],
  ]);
}

async function readIndex(folder: Folder): Promise<Map<string, Entry>> {
  const old = !(await folder.open(INDEX_FILE)) && (await folder.open(OLD_INDEX_FILE));
  const name = old ? OLD_INDEX_FILE : INDEX_FILE;
  const entries = new Map<string, Entry>();
  for (const { dataPath, records } of (await readJson(folder, name, Index)).records) {
    const file = await required(folder, dataPath);
    for (const record of records) {
      const entry = { ...record, file };
      const bytes = entry.shape.reduce((a, b) => a * b, FLOAT_BYTES[floatType(entry)]);
      if (bytes !== entry.nbytes) throw unreadable(folder, `${name} misdescribes ${entry.name}`);
      if (entry.byteOffset + bytes > file.size)
        throw unreadable(folder, `${dataPath} is cut short`);
      entries.set(entry.name, entry);
    }
  }
  return entries;
}

export async function openShards(folder: Folder, model: Architecture): Promise<Tensors> {
  const entries = await readIndex(folder);
  const stacked = stacks(model);

  const locate = (name: string): { words: Entry; scales?: Entry; rows: Rows } | undefined => {
    const place = stacked.get(name.split('.').at(-1)!);
    const stem = place ? name.replace(/\w+$/, place.stack) : name;
    const [words, scales] = [entries.get(`${stem}.q_weight`), entries.get(`${stem}.q_scale`)];
    const found = words ?? entries.get(`${stem}.weight`);
    const [height = 0, length = 0] = found?.shape ?? [];
    if (!found || (place && place.height !== height)) return undefined;
    if (words && scales?.shape.join() !== [height, (8 * length) / GROUP].join()) return undefined;
    return { words: found, scales: words && scales, rows: place?.rows ?? [0, height] };
  };
  const shapeOf = (name: string, rows?: Rows): number[] | undefined => {
    const found = locate(name);
    if (!found) return undefined;
    const [from, to] = rows ?? found.rows;
    return [to - from, ...found.words.shape.slice(1).map((n) => (found.scales ? 8 * n : n))];
  };

  return {
    shapeOf,
    async read(name, wanted) {
      const { words, scales, rows: whole } = locate(name)!;
      const rows: Rows = wanted ? [whole[0] + wanted[0], whole[0] + wanted[1]] : whole;
      const shape = shapeOf(name, rows)!;
      const bytes = await bytesOf(words, rows);
      if (!scales) return { shape, bytes, type: floatType(words) };
      return {
        shape,
        nibbles: bytes,
        scales: toFloat32({ bytes: await bytesOf(scales, rows), type: floatType(scales) }),
      };
    },
  };
}
