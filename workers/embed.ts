// Makes the vectors of the Library's passages, apart from the worker that searches them.

import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import { expose } from '../src/models/browser/rpc.ts';
import type { OnProgress } from '../src/models/download.ts';
import type { Embedder } from '../src/ports.ts';
import { embedPassages } from '../src/retrieval/vectors.ts';
import { collectionStore } from '../src/storage/collection-store.ts';
import type { PartKey } from '../src/storage/library-db.ts';

/** WebAssembly never gives memory back, so it gets small batches. */
const BATCH = 4;

let embedder: Embedder;

const api = {
  async load(plan: OnnxPlan, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openEmbedder } = await import('../src/models/onnx/embed.ts');
    embedder = await loadInWorker(plan, onProgress, (source) =>
      openEmbedder(plan.model.id, source),
    );
  },

  embed: (key: PartKey): Promise<void> =>
    collectionStore.embed(key, (passages) => embedPassages(passages, embedder, undefined, BATCH)),
};

export type EmbedApi = typeof api;
expose(api);
