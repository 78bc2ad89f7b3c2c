// Opens the attributor in a worker, on files that the browser has stored: ours, or WebLLM's own.

import { openAttributor } from '../../attribution/attributor.ts';
import type { Runtime } from '../../attribution/engine/runner.ts';
import type { Folder } from '../../attribution/weights/folder.ts';
import { Problem } from '../../core/errors.ts';
import type { Attributor } from '../../core/ports.ts';
import { openName, type WebLlmModel, type WeightsModel } from '../catalogue.ts';
import type { OnProgress } from '../download.ts';
import type { Placement } from '../gpu.ts';
import { evictDamaged, fetchModel } from './fetch.ts';
import type { Origin } from './origin.ts';
import { storedFile, webLlmFile } from './store.ts';
import { wasmSettings } from './wasm.ts';

export type AttributorPlan = {
  standIn: boolean;
  device: Placement['device'];
  threaded?: boolean;
} & ({ model: WebLlmModel; webLlmId: string } | { model: WeightsModel; origin: Origin });

/** A layer spans this many shards at most. Some browsers copy a stored file to hand it out. */
const OPEN_FILES = 4;

function storedFolder(name: string, find: (file: string) => Promise<Response | undefined>): Folder {
  const recent = new Map<string, Promise<Blob | undefined>>();
  const blobOf = (file: string): Promise<Blob | undefined> => {
    const blob = recent.get(file) ?? find(file).then((response) => response?.blob());
    recent.delete(file);
    recent.set(file, blob);
    if (recent.size > OPEN_FILES) recent.delete(recent.keys().next().value!);
    return blob;
  };
  const read = async (file: string, offset: number, length: number): Promise<Uint8Array> => {
    const blob = await blobOf(file);
    if (blob) return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
    throw new Problem('device', `The files of ${name} were deleted meanwhile. Try again.`);
  };
  return {
    name,
    async open(file) {
      const blob = await blobOf(file);
      return blob && { size: blob.size, read: (offset, length) => read(file, offset, length) };
    },
  };
}

async function webRuntime({ device, threaded }: AttributorPlan): Promise<Runtime> {
  const ort = await import('onnxruntime-web/webgpu');
  Object.assign(ort.env.wasm, await wasmSettings(device, threaded));
  return {
    name: `ONNX Runtime (${device})`,
    ort,
    options: { executionProviders: [device] },
    ...(device === 'webgpu' && { resident: { preferredOutputLocation: 'gpu-buffer' } }),
  };
}

export async function loadAttributor(
  plan: AttributorPlan,
  onProgress: OnProgress,
): Promise<Attributor> {
  const { model, standIn } = plan;
  if ('origin' in plan) await fetchModel(plan.model, 'safetensors', plan.origin, onProgress);
  onProgress({ stage: 'start', loaded: 0, total: 0 });
  const folder = storedFolder(model.name, (file) =>
    'origin' in plan ? storedFile(model.id, file) : webLlmFile(plan.webLlmId, file),
  );
  try {
    return await openAttributor({ id: openName(model), standIn, folder }, await webRuntime(plan));
  } catch (error) {
    throw ('origin' in plan && (await evictDamaged(model, 'safetensors'))) || error;
  }
}
