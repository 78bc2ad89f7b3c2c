// Presents the worker that holds the NLI model as a verifier.

import type { Heads, Verifier } from '../src/core/ports.ts';
import type { OnnxPlan } from '../src/models/browser/onnx-runtime.ts';
import type { VerifierModel } from '../src/models/catalogue.ts';
import type { OnProgress } from '../src/models/download.ts';
import { proxy, type Connection } from '../src/platform/browser/rpc.ts';
import type { VerifyApi } from './verify.ts';

export async function startVerifier(
  worker: Connection<VerifyApi>,
  plan: OnnxPlan<VerifierModel>,
  onProgress: OnProgress,
): Promise<Verifier> {
  const fitted = await worker.call((api) => api.load(plan, proxy(onProgress)));
  // Fetched now, so that a verifier that has loaded works with no network.
  await import('../src/core/verify/support.ts');
  const { id, threshold, languages, version } = { ...plan.model, ...fitted };
  const judge: Verifier['judge'] = (pairs) => worker.call((api) => api.judge(pairs));
  const heads: Heads | undefined = version
    ? {
        version,
        weigh: (pair) => worker.call((api) => api.weigh(pair)),
        isClaim: (...asked) => worker.call((api) => api.isClaim(...asked)),
        answers: (...asked) => worker.call((api) => api.answers(...asked)),
      }
    : undefined;
  return { id, threshold, languages, nli: true, judge, heads };
}
