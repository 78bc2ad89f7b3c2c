// A chat model in a folder of the user's, such as one that they trained.

import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { ONNX_FILES, supportFiles } from '../catalogue.ts';
import { exportCheckpoint, type FetchOptions } from './folder.ts';

/** The exporter's limit. */
const MAX_CONTEXT = 8192;

export function isFolder(name: string): boolean {
  return existsSync(name) && statSync(name).isDirectory();
}

/** Exports its safetensors if they are newer than its ONNX file. */
export async function prepareOwn(
  directory: string,
  { onProgress }: Pick<FetchOptions, 'onProgress'>,
): Promise<{ contextTokens: number; template?: string }> {
  const changed = (file: string): number =>
    statSync(path.join(directory, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const [weights, graph] = [changed('model.safetensors'), changed(ONNX_FILES.q8)];
  const needed = supportFiles({ role: 'chat' }).filter((file) => file !== 'generation_config.json');
  const lacking = needed.filter((file) => !changed(file));
  if (!weights && !graph) lacking.push(`model.safetensors or ${ONNX_FILES.q8}`);
  if (lacking.length > 0) {
    throw new Problem(
      'input',
      `${directory} is not a whole model: it lacks ${lacking.join(', ')}. Name the folder that a ` +
        'model and its tokenizer were saved to, with any adapter merged.',
    );
  }
  const file = path.join(directory, 'config.json');
  let config: { max_position_embeddings?: number } | null;
  try {
    config = JSON.parse(await readFile(file, 'utf8')) as typeof config;
  } catch {
    throw new Problem('input', `${file} is not valid JSON. Save the model again.`);
  }
  if (weights > graph) {
    onProgress?.({ stage: 'convert', loaded: 0, total: 0 });
    await exportCheckpoint(directory, 'q8');
  }
  return {
    contextTokens: Math.min(MAX_CONTEXT, config?.max_position_embeddings ?? 2048),
    template: await readFile(path.join(directory, 'chat_template.jinja'), 'utf8').catch(
      () => undefined,
    ),
  };
}
