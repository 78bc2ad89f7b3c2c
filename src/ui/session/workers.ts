// Starts each worker and presents it as its port.

import type { AttributeApi } from '../../../workers/attribute.ts';
import AttributeWorker from '../../../workers/attribute.ts?worker';
import type { EmbedApi } from '../../../workers/embed.ts';
import EmbedWorker from '../../../workers/embed.ts?worker';
import type { GenerateApi, GeneratorPlan, OnNews } from '../../../workers/generate.ts';
import GenerateWorker from '../../../workers/generate.ts?worker';
import type { LibraryApi } from '../../../workers/library.ts';
import LibraryWorker from '../../../workers/library.ts?worker';
import type { ReportApi } from '../../../workers/report.ts';
import ReportWorker from '../../../workers/report.ts?worker';
import type { RerankApi } from '../../../workers/rerank.ts';
import RerankWorker from '../../../workers/rerank.ts?worker';
import type { RetrieveApi } from '../../../workers/retrieve.ts';
import RetrieveWorker from '../../../workers/retrieve.ts?worker';
import type { VerifyApi } from '../../../workers/verify.ts';
import VerifyWorker from '../../../workers/verify.ts?worker';
import type { Attribution, Attributor, Headway, Reranker } from '../../core/ports.ts';
import type { AttributorPlan } from '../../models/browser/attributor.ts';
import type { OnnxPlan } from '../../models/browser/onnx-runtime.ts';
import type { RerankerModel } from '../../models/catalogue.ts';
import type { OnProgress } from '../../models/download.ts';
import type { LocalModel } from '../../models/speed.ts';
import { Connection, proxy } from '../../platform/browser/rpc.ts';

function connecting<Api>(Kind: new () => Worker): () => Connection<Api> {
  return () => new Connection(new Kind());
}

export const connect = {
  generate: connecting<GenerateApi>(GenerateWorker),
  verify: connecting<VerifyApi>(VerifyWorker),
  retrieve: connecting<RetrieveApi>(RetrieveWorker),
  rerank: connecting<RerankApi>(RerankWorker),
  library: connecting<LibraryApi>(LibraryWorker),
  embed: connecting<EmbedApi>(EmbedWorker),
  attribute: connecting<AttributeApi>(AttributeWorker),
  report: connecting<ReportApi>(ReportWorker),
};

export async function startGenerator(
  worker: Connection<GenerateApi>,
  plan: GeneratorPlan,
  onNews: OnNews,
): Promise<LocalModel> {
  return {
    ...(await worker.call((api) => api.load(plan, proxy(onNews)))),
    ...('webllm' in plan && { compareChunks: () => worker.call((api) => api.compareChunks()) }),
    countTokens: (messages) => worker.call((api) => api.countTokens(messages)),

    async generate(request, { onText, onRestart, signal }) {
      if (signal?.aborted) return { finish: 'aborted', promptTokens: 0, completionTokens: 0 };
      const stop = (): void => void worker.call((api) => api.stop()).catch(() => undefined);
      let passed = '';
      let finished = false;
      const relay = (soFar: string): void => {
        if (finished) return;
        const restarted = !soFar.startsWith(passed);
        const piece = restarted ? soFar : soFar.slice(passed.length);
        passed = soFar;
        if (restarted) onRestart?.();
        if (piece) onText(piece);
      };
      signal?.addEventListener('abort', stop);
      try {
        const { text, ...completion } = await worker.call((api) =>
          api.generate(request, proxy(relay)),
        );
        relay(text);
        return completion;
      } finally {
        finished = true;
        signal?.removeEventListener('abort', stop);
      }
    },
  };
}

export async function startReranker(
  worker: Connection<RerankApi>,
  plan: OnnxPlan<RerankerModel>,
  onProgress: OnProgress,
): Promise<Reranker> {
  await worker.call((api) => api.load(plan, proxy(onProgress)));
  return { id: plan.model.id, score: (...asked) => worker.call((api) => api.score(...asked)) };
}

export async function startAttributor(
  worker: Connection<AttributeApi>,
  plan: AttributorPlan,
  onProgress: OnProgress,
): Promise<Attributor> {
  return {
    id: await worker.call((api) => api.load(plan, proxy(onProgress))),
    standIn: plan.standIn,
    estimate: (request) => worker.call((api) => api.estimate(request)),

    // The worker hears of Stop only between layers, and the page does not wait for that.
    attribute(request, { onProgress: report, signal } = {}) {
      const over = new AbortController();
      const relay = (headway: Headway): void => void (over.signal.aborted || report?.(headway));
      return new Promise<Attribution>((resolve, reject) => {
        signal?.throwIfAborted();
        const stop = (): void => {
          worker.call((api) => api.stop()).catch(() => undefined);
          reject(signal!.reason);
        };
        signal?.addEventListener('abort', stop, { signal: over.signal });
        worker.call((api) => api.attribute(request, proxy(relay))).then(resolve, reject);
      }).finally(() => over.abort());
    },
  };
}
