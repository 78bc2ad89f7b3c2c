// Starts a WebLLM model. Its files are fetched first, into the caches that WebLLM looks in, because
// WebLLM's own downloads have no retry and keep whatever a server sends.

import { Problem } from '../../errors.ts';
import type { LanguageModel } from '../../ports.ts';
import type { Variant, WebLlmModel } from '../catalogue.ts';
import type { OnProgress } from '../download.ts';
import { webLlmId } from '../files.ts';
import { obstacle, probeDevice } from '../gpu.ts';
import { explainWebLlm, webLlmAdapter } from '../webllm.ts';
import { evictDamaged, fetchModel, type Origin } from './fetch.ts';

export interface WebLlmPlan {
  model: WebLlmModel;
  variant: Variant;
  origin: Origin;
  contextTokens: number;
}

export async function loadWebLlm(
  { model, variant, origin, contextTokens }: WebLlmPlan,
  onProgress: OnProgress,
): Promise<LanguageModel> {
  // Some browsers offer a GPU to the page but not to its workers.
  const reason = obstacle(model, await probeDevice(globalThis));
  if (reason) throw new Problem('device', reason);

  await fetchModel(model, variant, origin, onProgress);
  const starting = (): void => onProgress({ stage: 'start', loaded: 0, total: 0 });
  starting();
  const { MLCEngine } = await import('@mlc-ai/web-llm');
  const engine = new MLCEngine({ initProgressCallback: starting });
  try {
    await engine.reload(webLlmId(model, variant), { context_window_size: contextTokens });
  } catch (error) {
    throw (await evictDamaged(model, variant)) ?? explainWebLlm(error, model);
  }
  return webLlmAdapter(engine, model, variant, contextTokens);
}
