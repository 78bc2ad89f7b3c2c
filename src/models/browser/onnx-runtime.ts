// Points transformers.js, inside a worker, at our own copy of ONNX Runtime and at stored files.

import { toBinary } from '@bufbuild/protobuf';
import { env, LogLevel } from '@huggingface/transformers';
import { ModelProtoSchema } from 'onnx-buf';
import { InferenceSession, Tensor } from 'onnxruntime-web/webgpu';
import { isProblem, messageOf, Problem } from '../../core/errors.ts';
import { isBuilt, type OnnxModel } from '../catalogue.ts';
import { damaged, type OnProgress } from '../download.ts';
import { namedFiles, type ModelFile } from '../files.ts';
import { gpuFailed, type Placement } from '../gpu.ts';
import { detachWeights, foldConstants, type Detached } from '../onnx/detach.ts';
import { withFloatProducts } from '../onnx/floats.ts';
import { openSession } from '../onnx/session.ts';
import type { OnnxSource } from '../onnx/source.ts';
import { evictDamaged, fetchModel } from './fetch.ts';
import type { Origin } from './origin.ts';
import { evict, stored, storedFile } from './store.ts';
import { wasmSettings } from './wasm.ts';

export interface OnnxPlan<M extends OnnxModel = OnnxModel> extends Placement {
  model: M;
  origin: Origin;
  threaded: boolean;
}

async function readGraph(model: OnnxModel, file: ModelFile): Promise<Detached> {
  const bytes = new Uint8Array(await (await stored(model, file))!.arrayBuffer());
  try {
    return detachWeights(bytes);
  } catch (error) {
    throw new Error(`protobuf: ${messageOf(error)}`, { cause: error });
  }
}

/** The library's settings are global, so a worker holds one model. */
export async function loadInWorker<M extends OnnxModel, T>(
  { model, dtype, device, origin, threaded }: OnnxPlan<M>,
  onProgress: OnProgress,
  open: (model: M, source: OnnxSource) => Promise<T>,
): Promise<T> {
  await fetchModel(model, dtype, origin, onProgress);
  onProgress({ stage: 'start', loaded: 0, total: 0 });

  Object.assign(env.backends.onnx.wasm!, await wasmSettings(device, threaded));
  // Its error log would print the prompt.
  env.logLevel = LogLevel.NONE;
  env.useBrowserCache = false;
  env.useWasmCache = false;
  const graphFile = namedFiles(model, dtype).at(-1)!;
  let graph: Blob | undefined;
  env.fetch = async (url: string | URL) => {
    const file = String(url).split('/resolve/main/')[1] ?? '';
    const content =
      file === graphFile.name ? graph : await (await storedFile(model.id, file))?.blob();
    if (!content) return new Response(null, { status: 404 });
    return new Response(content, { headers: { 'content-length': String(content.size) } });
  };

  let externalData: Detached['weights'] = [];
  try {
    const detached = await foldConstants(await readGraph(model, graphFile), InferenceSession);
    if (device === 'webgpu' && dtype === 'q8') withFloatProducts(detached.model);
    graph = new Blob([toBinary(ModelProtoSchema, detached.model)]);
    externalData = detached.weights;
    const openGraph: OnnxSource['openGraph'] = (edit) => {
      edit(detached.model);
      return openSession(detached, { InferenceSession, Tensor }, { executionProviders: [device] });
    };
    return await open(model, { path: model.id, dtype, device, externalData, openGraph });
  } catch (error) {
    const damage = await evictDamaged(model, dtype);
    if (damage) throw damage;
    // Damage inside the graph shows only when it is parsed, or in what it answers.
    const unparsed = /protobuf|INVALID_GRAPH/i.test(messageOf(error));
    if (unparsed || isProblem(error, 'model')) await evict(model, graphFile);
    if (unparsed) throw damaged(graphFile.path, 'the runtime cannot read it');
    if (error instanceof Problem) throw error;
    if (device === 'webgpu') throw gpuFailed(model, messageOf(error));
    throw new Problem(
      'device',
      `${model.name} did not start (${messageOf(error)}). Close other tabs and try again, ` +
        'or delete it under Models and download it afresh.',
      isBuilt(model) ? undefined : 'model',
    );
  } finally {
    // The library keeps its options, and would keep the whole file with them.
    externalData.length = 0;
  }
}
