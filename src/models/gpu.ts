// What this device's GPU can run, found out before anything is downloaded.

import {
  BROWSER_CHAT_MODELS,
  PROFILES,
  STAND_IN,
  VERIFIERS,
  weightsOf,
  type ChatModel,
  type Dtype,
  type OpenModel,
  type Model,
  type Variant,
  type WebLlmModel,
} from './catalogue.ts';

export interface Gpu {
  name: string;
  f16: boolean;
  /** A CPU pretending to be a GPU. It takes tens of seconds a token. */
  software: boolean;
  bindingBytes: number;
  bufferBytes: number;
  workgroupBytes: number;
  storageBuffers: number;
}

export type Device = { gpu: Gpu } | { gpu: null; why: string };

/** The parts of a browser's global object that the probe reads. */
export interface Platform {
  isSecureContext: boolean;
  navigator: { gpu?: Pick<GPU, 'requestAdapter'> };
}

const MIB = 2 ** 20;

export async function probeDevice(platform: Platform): Promise<Device> {
  const none = (why: string): Device => ({ gpu: null, why });
  if (!platform.isSecureContext) {
    return none(
      'Browsers hide the GPU from plain HTTP pages. Open this one over HTTPS or on localhost.',
    );
  }
  if (!platform.navigator.gpu) {
    return none('This browser has no WebGPU. Recent versions of Chrome, Edge and Safari do.');
  }
  const adapter = await platform.navigator.gpu
    .requestAdapter({ powerPreference: 'high-performance' })
    .catch(() => null);
  if (!adapter) {
    return none('The browser found no usable GPU. If there is one, turn on hardware acceleration.');
  }
  const { limits, features } = adapter;
  // Browsers from before 2025 have no `info`.
  const info = adapter.info as Partial<GPUAdapterInfo> | undefined;
  return {
    gpu: {
      name: info?.description || [info?.vendor, info?.architecture].join(' ').trim() || 'GPU',
      f16: features.has('shader-f16'),
      software: info?.isFallbackAdapter ?? false,
      bindingBytes: limits.maxStorageBufferBindingSize,
      bufferBytes: limits.maxBufferSize,
      workgroupBytes: limits.maxComputeWorkgroupStorageSize,
      storageBuffers: limits.maxStorageBuffersPerShaderStage,
    },
  };
}

/** Why WebLLM cannot run the model here, or null if it can. A GPU's memory cannot be asked for. */
export function obstacle(model: WebLlmModel, device: Device): string | null {
  const { gpu } = device;
  if (!gpu) return device.why;
  if (gpu.software) return 'This browser only imitates a GPU in software, which is far too slow.';
  if (gpu.workgroupBytes < 32_768 || gpu.storageBuffers < 10) {
    return (
      `This browser’s GPU limits are too low (${gpu.workgroupBytes} bytes of workgroup storage and ` +
      `${gpu.storageBuffers} storage buffers; 32768 and 10 are needed). A recent Chrome or Edge may do.`
    );
  }
  // WebLLM asks for 1 GiB and, if refused, falls straight back to 128 MiB.
  const binding = gpu.bindingBytes >= 1024 * MIB ? 1024 : 128;
  if (gpu.bufferBytes < 256 * MIB || model.bindingMiB > binding) {
    return `This GPU’s buffers are too small for ${model.name}. Choose a smaller model.`;
  }
  return null;
}

export interface Placement {
  device: 'wasm' | 'webgpu';
  dtype: Dtype;
}

/**
 * The downloads of a model that this device can run, best first. WebLLM itself would fetch f16
 * weights before finding that it cannot run them. Of the ONNX models only writers take a real GPU:
 * the others are quick on the processor, and leave it free.
 */
export function usableVariants(model: Model, { gpu }: Device): Variant[] {
  if (model.runtime === 'safetensors') return ['safetensors'];
  if (model.runtime === 'webllm') return gpu?.f16 ? ['q4f16_1', 'q4f32_1'] : ['q4f32_1'];
  if (model.role !== 'chat' || !gpu || gpu.software) return ['q8'];
  return gpu.f16 && model.downloadMB.q4f16 ? ['q4f16', 'q4', 'q8'] : ['q4', 'q8'];
}

export function placementOf(dtype: Dtype): Placement {
  return { device: dtype === 'q8' ? 'wasm' : 'webgpu', dtype };
}

/** Looking into a larger model takes over a gigabyte, beside what its writer holds. */
const LARGE = { downloadMB: 1000, deviceGB: 8 };

/** The writer's own weights, unless it is an endpoint or they are too large for the device's memory. */
export function recommendOpenModel(writer: ChatModel | null, deviceGB = Infinity): OpenModel {
  const own = writer && weightsOf(writer);
  return own && (own.downloadMB < LARGE.downloadMB || deviceGB >= LARGE.deviceGB) ? own : STAND_IN;
}

/** The strongest models that this device can be expected to run, among those that are `offered` if any is. */
export function recommend(
  device: Device,
  offered: (model: Model) => boolean = () => true,
): { chat: string; verifier: string } {
  const runnable = BROWSER_CHAT_MODELS.filter(
    (row) => row.runtime !== 'webllm' || !obstacle(row, device),
  );
  // On the processor, only the smallest writer answers in reasonable time.
  const writers = device.gpu && !device.gpu.software ? runnable : runnable.toReversed();
  // A verifier runs on the processor, so a device without a GPU gets the best one too.
  return {
    chat: (writers.find(offered) ?? writers[0]!).id,
    verifier: VERIFIERS.find(offered)?.id ?? PROFILES.default.verifier,
  };
}
