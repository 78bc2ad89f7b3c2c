// Holds the NLI model.

import type { Heads, Judgement, Pair, SignalledPair, Verifier } from '../src/core/ports.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import type { VerifierModel } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import { expose } from '../src/platform/browser/rpc.ts';

let verifier: Verifier;

const api = {
  /** Says what its heads need, if it has any. */
  async load(
    plan: OnnxPlan<VerifierModel>,
    onProgress: OnProgress,
  ): Promise<{ threshold: number; version: string } | undefined> {
    const { loadInWorker } = await import('../src/models/browser/onnx-runtime.ts');
    const { openVerifier } = await import('../src/models/onnx/nli.ts');
    verifier = await loadInWorker(plan, onProgress, openVerifier);
    return verifier.heads && { threshold: verifier.threshold, version: verifier.heads.version };
  },

  judge: (pairs: Pair[]): Promise<Judgement[]> => verifier.judge(pairs),
  weigh: (pair: SignalledPair): ReturnType<Heads['weigh']> => verifier.heads!.weigh(pair),
  isClaim: (...asked: Parameters<Heads['isClaim']>): Promise<number> =>
    verifier.heads!.isClaim(...asked),
  answers: (question: string, answer: string): Promise<number> =>
    verifier.heads!.answers(question, answer),
};

export type VerifyApi = typeof api;
expose(api);
