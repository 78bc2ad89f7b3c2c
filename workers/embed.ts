// Makes the vectors of the Library's passages, apart from the worker that searches them.

import { Problem } from '../src/core/errors.ts';
import type { Embedder } from '../src/core/ports.ts';
import { SMALL_BATCH } from '../src/core/retrieval/meaning.ts';
import { embedPassages } from '../src/core/retrieval/vectors.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import { embedderOf } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import { gpuFailed } from '../src/models/gpu.ts';
import { givesKnownVectors } from '../src/models/known-answers.ts';
import type { PartKey } from '../src/platform/browser/library-db.ts';
import { expose } from '../src/platform/browser/rpc.ts';
import { vectorStore } from '../src/platform/browser/vector-store.ts';

/** Its attention scores just fit the smallest buffers that WebGPU allows. */
const GPU_BATCH = 32;

let embedder: Embedder;
let batch = SMALL_BATCH;

const api = {
  async load(plan: OnnxPlan, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openEmbedder } = await import('../src/models/onnx/embed.ts');
    embedder = await loadInWorker(plan, onProgress, openEmbedder);
    if (plan.device !== 'webgpu') return;
    batch = GPU_BATCH;
    if (!(await givesKnownVectors(embedder))) throw gpuFailed(plan.model, 'its vectors were wrong');
  },

  /** `whenFree` is waited for before each batch. */
  embed: (key: PartKey, whenFree: () => Promise<void>): Promise<void> =>
    vectorStore.embed(key, (passages, chosen) => {
      if (embedderOf(chosen).id !== embedder.id)
        throw new Problem(
          'input',
          'The collection’s language setting changed in another tab. Resume to go on.',
        );
      const patient: Embedder = {
        id: embedder.id,
        embed: (texts) => whenFree().then(() => embedder.embed(texts)),
      };
      return embedPassages(passages, patient, undefined, batch);
    }),
};

export type EmbedApi = typeof api;
expose(api);
