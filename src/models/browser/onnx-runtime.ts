// Points transformers.js, inside a worker, at our own copy of ONNX Runtime and at stored files.

import { env, LogLevel } from '@huggingface/transformers';
import { isProblem, messageOf, Problem } from '../../errors.ts';
import { isBuilt, type OnnxModel } from '../catalogue.ts';
import { damaged, type OnProgress } from '../download.ts';
import { namedFiles } from '../files.ts';
import { gpuFailed, type Placement } from '../gpu.ts';
import type { OnnxSource } from '../onnx/source.ts';
import { evictDamaged, fetchModel } from './fetch.ts';
import type { Origin } from './origin.ts';
import { evict, storedFile } from './store.ts';
import { wasmSettings } from './wasm.ts';

export interface OnnxPlan<M extends OnnxModel = OnnxModel> extends Placement {
  model: M;
  origin: Origin;
  threaded: boolean;
}

/** The library's settings are global, so a worker holds one model. */
export async function loadInWorker<T>(
  { model, dtype, device, origin, threaded }: OnnxPlan,
  onProgress: OnProgress,
  open: (source: OnnxSource) => Promise<T>,
): Promise<T> {
  await fetchModel(model, dtype, origin, onProgress);
  onProgress({ stage: 'start', loaded: 0, total: 0 });

  Object.assign(env.backends.onnx.wasm!, await wasmSettings(device, threaded));
  // Its error log would print the prompt.
  env.logLevel = LogLevel.NONE;
  env.useBrowserCache = false;
  env.useWasmCache = false;
  env.fetch = async (url: string | URL) => {
    const file = String(url).split('/resolve/main/')[1] ?? '';
    const stored = await (await storedFile(model.id, file))?.blob();
    if (!stored) return new Response(null, { status: 404 });
    return new Response(stored, { headers: { 'content-length': String(stored.size) } });
  };

  try {
    return await open({ path: model.id, dtype, device });
  } catch (error) {
    const damage = await evictDamaged(model, dtype);
    if (damage) throw damage;
    // Damage inside the graph shows only when it is parsed, or in what it answers.
    const unparsed = /protobuf|INVALID_GRAPH/i.test(messageOf(error));
    const graph = namedFiles(model, dtype).at(-1)!;
    if (unparsed || isProblem(error, 'model')) await evict(model, graph);
    if (unparsed) throw damaged(graph.path, 'the runtime cannot read it');
    if (error instanceof Problem) throw error;
    if (device === 'webgpu') throw gpuFailed(model, messageOf(error));
    throw new Problem(
      'device',
      `${model.name} did not start (${messageOf(error)}). Close other tabs and try again, ` +
        'or delete it under Models and download it afresh.',
      isBuilt(model) ? undefined : 'model',
    );
  }
}
