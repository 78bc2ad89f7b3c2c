// Opens a model's folder in either format, and checks that it is whole before any work starts.

import * as z from 'zod/mini';
import { openSafetensors, type Weights } from '../../tensor/safetensors.ts';
import { WEBLLM_CONFIG } from '../../tensor/webllm-files.ts';
import { allTensors, architectureOf, Family, Sizes, type Architecture } from './architecture.ts';
import { FileName, readJson, required, unreadable, type Folder } from './folder.ts';
import { openShards } from './shards.ts';
import type { Tensors } from './tensors.ts';

const SPLIT_INDEX = 'model.safetensors.index.json';

const HubConfig = z.intersection(z.object({ model_type: Family }), Sizes);
const WebLlmConfig = z.object({
  model_type: Family,
  quantization: z.enum(['q4f16_1', 'q4f32_1']),
  model_config: Sizes,
});
const SplitIndex = z.object({ weight_map: z.record(z.string(), FileName) });

export interface Checkpoint extends Tensors {
  model: Architecture;
}

async function openUnquantized(folder: Folder): Promise<Tensors> {
  const names = (await folder.open(SPLIT_INDEX))
    ? Object.values((await readJson(folder, SPLIT_INDEX, SplitIndex)).weight_map)
    : ['model.safetensors'];
  const files: Weights[] = [];
  for (const name of new Set(names)) {
    const { read } = await required(folder, name);
    files.push(await openSafetensors(read, `${folder.name}: ${name}`));
  }
  const holder = (name: string): Weights | undefined => files.find((f) => f.has(`${name}.weight`));
  return {
    shapeOf: (name) => holder(name)?.shapeOf(`${name}.weight`),
    read: (name, rows) => holder(name)!.stored(`${name}.weight`, rows),
  };
}

async function openEither(folder: Folder): Promise<Checkpoint> {
  if (await folder.open(WEBLLM_CONFIG)) {
    const config = await readJson(folder, WEBLLM_CONFIG, WebLlmConfig);
    const model = architectureOf(config.model_type, config.model_config);
    return { model, ...(await openShards(folder, model)) };
  }
  const config = await readJson(folder, 'config.json', HubConfig);
  return { model: architectureOf(config.model_type, config), ...(await openUnquantized(folder)) };
}

export async function openCheckpoint(folder: Folder): Promise<Checkpoint> {
  const checkpoint = await openEither(folder);
  for (const [name, shape] of allTensors(checkpoint.model)) {
    if (checkpoint.shapeOf(name)?.join() !== shape.join()) {
      throw unreadable(folder, `the weights have no ${name} of the size that the model needs`);
    }
    // The last row shows a file that was cut short.
    await checkpoint.read(name, [shape[0]! - 1, shape[0]!]);
  }
  return checkpoint;
}
