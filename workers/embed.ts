// Makes the vectors of the Library's passages, apart from the worker that searches them.

import type { Embedder } from '../src/core/ports.ts';
import { embedPassages } from '../src/core/retrieval/vectors.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import type { OnProgress } from '../src/models/download.ts';
import { collectionStore } from '../src/platform/browser/collection-store.ts';
import type { PartKey } from '../src/platform/browser/library-db.ts';
import { expose } from '../src/platform/browser/rpc.ts';

/** WebAssembly never gives memory back, so it gets small batches. */
const BATCH = 4;

let embedder: Embedder;

const api = {
  async load(plan: OnnxPlan, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openEmbedder } = await import('../src/models/onnx/embed.ts');
    embedder = await loadInWorker(plan, onProgress, openEmbedder);
  },

  embed: (key: PartKey): Promise<void> =>
    collectionStore.embed(key, (passages) => embedPassages(passages, embedder, undefined, BATCH)),
};

export type EmbedApi = typeof api;
expose(api);
