// Holds the cross-encoder.

import type { Reranker } from '../src/core/ports.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import type { RerankerModel } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import { expose } from '../src/platform/browser/rpc.ts';

let reranker: Reranker;

const api = {
  async load(plan: OnnxPlan<RerankerModel>, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openReranker } = await import('../src/models/onnx/rerank.ts');
    reranker = await loadInWorker(plan, onProgress, openReranker);
  },

  score: (...asked: Parameters<Reranker['score']>): Promise<number[]> => reranker.score(...asked),
};

export type RerankApi = typeof api;
expose(api);
