// Starts an ONNX writer in a worker, and makes sure of whatever has not been tested: a published
// file, or this device's WebGPU.

import { messageOf, Problem } from '../../core/errors.ts';
import type { LanguageModel } from '../../core/ports.ts';
import { isOurExport } from '../../tensor/producer.ts';
import { ONNX_FILES, type OnnxChatModel } from '../catalogue.ts';
import type { OnProgress } from '../download.ts';
import { gpuFailed } from '../gpu.ts';
import { givesKnownAnswers } from '../known-answers.ts';
import { openChat } from '../onnx/chat.ts';
import { warmUp, type LocalModel, type Measured } from '../speed.ts';
import { watchGpu } from './gpu-watch.ts';
import { loadInWorker, type OnnxPlan } from './onnx-runtime.ts';
import { storedFile } from './store.ts';

/** Whatever goes wrong on the GPU rules it out. There is no smaller model to run there. */
function onGpu(writer: LanguageModel, model: OnnxChatModel, failure: AbortSignal): LanguageModel {
  return {
    ...writer,
    async generate(request, hooks) {
      const signal = AbortSignal.any([failure, ...(hooks.signal ? [hooks.signal] : [])]);
      const completion = await writer
        .generate(request, { ...hooks, signal })
        .catch((error: unknown) => {
          throw error instanceof Problem ? error : gpuFailed(model, messageOf(error));
        });
      if (!failure.aborted) return completion;
      throw new Problem('device', messageOf(failure.reason), 'gpu');
    },
  };
}

export async function loadOnnxWriter(
  plan: OnnxPlan<OnnxChatModel>,
  known: Measured,
  onProgress: OnProgress,
): Promise<LocalModel> {
  const { model, dtype, device } = plan;
  const failure = device === 'webgpu' && watchGpu(model);
  return loadInWorker(plan, onProgress, async (_, source) => {
    const opened = await openChat(model, source);
    const writer = failure ? onGpu(opened, model, failure) : opened;
    onProgress({ stage: 'warm-up', loaded: 0, total: 0 });
    const tested =
      !failure && (await isOurExport((await storedFile(model.id, ONNX_FILES[dtype]))!));
    if (!tested && !(await givesKnownAnswers(writer))) {
      if (failure) throw gpuFailed(model, 'it got simple test questions wrong');
      throw new Problem(
        'model',
        `The published file of ${model.name} got simple test questions wrong, and was deleted. Choose another model.`,
        'model',
      );
    }
    return { ...writer, measured: { speed: known.speed ?? (await warmUp(writer)).speed } };
  });
}
