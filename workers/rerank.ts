// Holds the cross-encoder.

import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import { expose } from '../src/models/browser/rpc.ts';
import type { RerankerModel } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import type { Reranker } from '../src/ports.ts';

let reranker: Reranker;

const api = {
  async load(plan: OnnxPlan<RerankerModel>, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openReranker } = await import('../src/models/onnx/rerank.ts');
    reranker = await loadInWorker(plan, onProgress, (source) =>
      openReranker(plan.model.id, source),
    );
  },

  score: (...asked: Parameters<Reranker['score']>): Promise<number[]> => reranker.score(...asked),
};

export type RerankApi = typeof api;
expose(api);
