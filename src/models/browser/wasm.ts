// Where our own copy of ONNX Runtime is. Left alone it would fetch its WebAssembly from a public CDN.

import gpuLoader from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import gpuWasm from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import cpuLoader from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import cpuWasm from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { fetchSiteFile } from '../../platform/browser/site-file.ts';
import type { Placement } from '../gpu.ts';

const MAX_THREADS = 8;

/** Threads need cross-origin isolation. The build compresses the WebAssembly, for hosts' size limits. */
export async function wasmSettings(
  device: Placement['device'],
  threaded = true,
): Promise<{
  wasmPaths: { mjs: string; wasm: string };
  wasmBinary: ArrayBuffer;
  numThreads: number;
}> {
  const [mjs, wasm] = device === 'webgpu' ? [gpuLoader, gpuWasm] : [cpuLoader, cpuWasm];
  const wasmPaths = {
    mjs: new URL(mjs, location.href).href,
    wasm: new URL(wasm, location.href).href,
  };
  const cores = Math.min(navigator.hardwareConcurrency, MAX_THREADS);
  return {
    wasmPaths,
    wasmBinary: await (await fetchSiteFile(wasmPaths.wasm, 'the runtime')).arrayBuffer(),
    numThreads: threaded && crossOriginIsolated ? cores : 1,
  };
}
