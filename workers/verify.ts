// Holds the NLI model.

import type { Judgement, Pair, Verifier } from '../src/core/ports.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import type { VerifierModel } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import { expose } from '../src/platform/browser/rpc.ts';

let verifier: Verifier;

const api = {
  async load(plan: OnnxPlan<VerifierModel>, onProgress: OnProgress): Promise<void> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openVerifier } = await import('../src/models/onnx/nli.ts');
    verifier = await loadInWorker(plan, onProgress, openVerifier);
  },

  judge: (pairs: Pair[]): Promise<Judgement[]> => verifier.judge(pairs),
};

export type VerifyApi = typeof api;
expose(api);
