// Downloads and starts a WebLLM model. Imported only inside the generating worker.

import { MLCEngine, prebuiltAppConfig, type AppConfig } from '@mlc-ai/web-llm';
import { Problem } from '../../errors.ts';
import type { LanguageModel } from '../../ports.ts';
import { WEBLLM_CONTEXT, type WebLlmModel } from '../catalogue.ts';
import type { OnProgress } from '../download.ts';
import { obstacle, probeDevice, webLlmId, webLlmPrecision } from '../gpu.ts';
import { explainWebLlm, webLlmAdapter } from '../webllm.ts';

const ATTEMPTS = 3;

export async function loadWebLlm(
  model: WebLlmModel,
  onProgress: OnProgress,
  contextTokens = WEBLLM_CONTEXT,
  appConfig: AppConfig = prebuiltAppConfig,
): Promise<LanguageModel> {
  // Some browsers offer a GPU to the page but not to its workers.
  const device = await probeDevice(globalThis);
  const reason = obstacle(model, device);
  if (reason) throw new Problem('device', reason);

  const total = model.downloadMB * 1e6;
  const engine = new MLCEngine({
    appConfig,
    initProgressCallback: ({ progress, text }) =>
      onProgress(
        /fetch/i.test(text)
          ? { stage: 'download', loaded: progress * total, total }
          : { stage: 'start', loaded: 0, total: 0 },
      ),
  });
  // The engine does not retry, but it keeps finished shards, so loading again resumes.
  for (let attempt = 1; ; attempt++) {
    try {
      await engine.reload(webLlmId(model, device), { context_window_size: contextTokens });
      return webLlmAdapter(engine, model, webLlmPrecision(device), contextTokens);
    } catch (error) {
      const problem = explainWebLlm(error, model);
      if (problem.kind !== 'download' || attempt === ATTEMPTS) throw problem;
      await new Promise((resolve) => setTimeout(resolve, 500 * attempt));
    }
  }
}
