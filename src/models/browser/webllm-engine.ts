// Starts a WebLLM model. Its files are fetched first, into the caches that WebLLM looks in, because
// WebLLM's own downloads have no retry and keep whatever a server sends.

import { Problem } from '../../core/errors.ts';
import type { Variant, WebLlmModel } from '../catalogue.ts';
import type { OnProgress } from '../download.ts';
import { webLlmId } from '../files.ts';
import { obstacle, probeDevice } from '../gpu.ts';
import type { LocalModel, Measured } from '../speed.ts';
import { webLlmAdapter } from '../webllm/adapter.ts';
import { fitToGpu } from '../webllm/chunks.ts';
import { explainWebLlm } from '../webllm/errors.ts';
import { Pipeline } from '../webllm/pipeline.ts';
import { lendMemory } from './cache.ts';
import { evictDamaged, fetchModel } from './fetch.ts';
import { watchGpu } from './gpu-watch.ts';
import type { Origin } from './origin.ts';

export interface WebLlmPlan {
  model: WebLlmModel;
  variant: Variant;
  origin: Origin;
  contextTokens: number;
}

export async function loadWebLlm(
  { model, variant, origin, contextTokens }: WebLlmPlan,
  known: Measured,
  onProgress: OnProgress,
): Promise<LocalModel> {
  // Some browsers offer a GPU to the page but not to its workers.
  const reason = obstacle(model, await probeDevice(globalThis));
  if (reason)
    throw new Problem('device', `${reason} Choose a model that runs on the processor.`, 'gpu');

  await fetchModel(model, variant, origin, onProgress);
  const starting = (): void => onProgress({ stage: 'start', loaded: 0, total: 0 });
  starting();
  lendMemory();
  const gpuFailure = watchGpu(model);
  const { MLCEngine } = await import('@mlc-ai/web-llm');
  const engine = new MLCEngine({ initProgressCallback: starting });
  let pipeline: Pipeline;
  try {
    await engine.reload(webLlmId(model, variant), { context_window_size: contextTokens });
    pipeline = new Pipeline(engine, model.name);
  } catch (error) {
    throw (await evictDamaged(model, variant)) ?? explainWebLlm(gpuFailure.reason ?? error, model);
  }
  onProgress({ stage: 'warm-up', loaded: 0, total: 0 });
  const writer = webLlmAdapter(pipeline, model, variant, { contextTokens, gpuFailure });
  // It is timed at every start, since a laptop's speed changes with its power supply.
  return fitToGpu(writer, pipeline, model, known.chunksAgree);
}
