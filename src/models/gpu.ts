// What this device's GPU can run, found out before anything is downloaded.

import {
  CHAT_MODELS,
  PROFILES,
  STAND_IN,
  weightsOf,
  type ChatModel,
  type Dtype,
  type OpenModel,
  type OnnxModel,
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

export function webLlmPrecision(device: Device): 'q4f16_1' | 'q4f32_1' {
  return device.gpu?.f16 ? 'q4f16_1' : 'q4f32_1';
}

/** The id in WebLLM's own list. It would download f16 weights before finding that it cannot run them. */
export function webLlmId(model: WebLlmModel, device: Device): string {
  return `${model.id}-${webLlmPrecision(device)}-MLC`;
}

export interface Placement {
  device: 'wasm' | 'webgpu';
  dtype: Dtype;
}

/** Chat models take a real GPU if there is one. The others are quick on the CPU and leave it free. */
export function onnxPlacement(model: OnnxModel, { gpu }: Device): Placement {
  if (model.role !== 'chat' || !gpu || gpu.software) return { device: 'wasm', dtype: 'q8' };
  return { device: 'webgpu', dtype: gpu.f16 && model.downloadMB.q4f16 ? 'q4f16' : 'q4' };
}

/** Looking into a larger model takes over a gigabyte, beside what its writer holds. */
const LARGE = { downloadMB: 1000, deviceGB: 8 };

/** The writer's own weights, unless it is an endpoint or they are too large for the device's memory. */
export function recommendOpenModel(writer: ChatModel | null, deviceGB = Infinity): OpenModel {
  const own = writer && weightsOf(writer);
  return own && (own.downloadMB < LARGE.downloadMB || deviceGB >= LARGE.deviceGB) ? own : STAND_IN;
}

/** The strongest models that this device can be expected to run. */
export function recommend(device: Device): { chat: string; verifier: string } {
  const fitting = CHAT_MODELS.find((row) => row.runtime === 'webllm' && !obstacle(row, device));
  // A verifier runs on the processor, so a device without a GPU gets the best one too.
  const { cpuChat, verifier } = PROFILES.default;
  if (!device.gpu || device.gpu.software) return { chat: PROFILES.small.chat, verifier };
  return { chat: fitting?.id ?? cpuChat, verifier };
}
