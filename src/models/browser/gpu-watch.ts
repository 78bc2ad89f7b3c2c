// Listens to the GPU device that a runtime opens in this worker. Neither runtime passes its errors on:
// they go on computing with nothing, and replies come out empty.

import type { ChatModel } from '../catalogue.ts';
import { gpuFailed, gpuGaveOut } from '../gpu.ts';

/** Call it before the runtime starts. The signal fires at the first failure, with a Problem. */
export function watchGpu(model: ChatModel): AbortSignal {
  const failure = new AbortController();
  const adapter = (globalThis.GPUAdapter as typeof GPUAdapter | undefined)?.prototype;
  if (!adapter) return failure.signal;
  const { requestDevice } = adapter;
  adapter.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    // WebLLM destroys the device when a buffer cannot be had.
    void device.lost.then(() => failure.abort(gpuGaveOut(model)));
    device.addEventListener('uncapturederror', ({ error }) =>
      failure.abort(
        error instanceof GPUOutOfMemoryError ? gpuGaveOut(model) : gpuFailed(model, error.message),
      ),
    );
    return device;
  };
  return failure.signal;
}
