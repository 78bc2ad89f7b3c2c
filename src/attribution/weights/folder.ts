// A model's files, wherever they are kept: on a disk, or in a browser's cache.

import * as z from 'zod/mini';
import { Problem } from '../../core/errors.ts';
import type { ReadBytes } from '../../tensor/safetensors.ts';

export interface ModelFile {
  size: number;
  read: ReadBytes;
}

export interface Folder {
  /** For messages. */
  name: string;
  open(file: string): Promise<ModelFile | undefined>;
}

/** The largest tokenizers are a fifth of this. */
const MAX_TEXT_BYTES = 100_000_000;

export function unreadable(folder: Folder, cause: string): Problem {
  return new Problem('input', `${folder.name}: ${cause}. Delete the model and fetch it again.`);
}

export async function required(folder: Folder, name: string): Promise<ModelFile> {
  const file = await folder.open(name);
  if (file) return file;
  throw unreadable(folder, `${name} is missing`);
}

export async function readText(folder: Folder, name: string): Promise<string> {
  const { size, read } = await required(folder, name);
  if (size > MAX_TEXT_BYTES) throw unreadable(folder, `${name} is over the limit of 100 MB`);
  return new TextDecoder().decode(await read(0, size));
}

export async function readJson<T>(
  folder: Folder,
  name: string,
  schema: z.ZodMiniType<T>,
): Promise<T> {
  const text = await readText(folder, name);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw unreadable(folder, `${name} is cut short or is not JSON`);
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const fields = error.issues.map(({ path }) => path.join('.') || 'its outer shape').slice(0, 4);
  throw new Problem(
    'input',
    `${folder.name} cannot be explained because of ${fields.join(', ')} in ${name}. ` +
      'Choose a Qwen3 or Llama model, as safetensors or as WebLLM’s q4f16_1 or q4f32_1 shards.',
  );
}

/** A file that an index names must lie beside the index. */
export const FileName = z.string().check(z.regex(/^\w[\w.-]*$/));
