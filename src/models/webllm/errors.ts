// What WebLLM's failures mean. It exports no error classes, and throws some failures as bare strings.

import { messageOf, Problem } from '../../core/errors.ts';
import type { WebLlmModel } from '../catalogue.ts';
import { gpuFailed, gpuGaveOut } from '../gpu.ts';
import { tooLong } from '../wrappers.ts';

/** A device that is lost in mid-reply shows as an AbortError from `mapAsync`. */
const LOST = /ModelNotLoaded|DeviceLost|device (?:was |is )?lost|mapAsync|disposed|out of memory/i;
const NO_GPU =
  /WebGPU|GPUPipelineError|compatible GPU|requestDevice|ShaderF16|ShaderModule|FeatureSupport/;

/** `refused` says that the engine threw before it had asked anything of the GPU. */
export function explainWebLlm(error: unknown, model: WebLlmModel, refused = false): Problem {
  if (error instanceof Problem) return error;
  const said = error instanceof Error ? `${error.name}: ${error.message}` : messageOf(error);
  if (/ContextWindowSizeExceeded/.test(said)) return tooLong(model.name);
  if (LOST.test(said)) return gpuGaveOut(model);
  if (NO_GPU.test(said)) return gpuFailed(model, messageOf(error));
  if (refused)
    return new Problem(
      'input',
      `${model.name} cannot take this request (${messageOf(error)}). Check its settings.`,
    );
  if (/fetch|network|on 'Cache'|Cannot load/i.test(said)) {
    return new Problem(
      'download',
      `Could not download ${model.name} (${messageOf(error)}). Check the connection and try again; ` +
        'finished files are kept.',
    );
  }
  return new Problem(
    'device',
    `${model.name} failed (${said}). Try again, or choose another model.`,
  );
}
