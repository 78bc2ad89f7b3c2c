// What kind of device this is and what its GPU can run, found out before anything is downloaded.

import { Problem } from '../core/errors.ts';
import { isBuilt, type Dtype, type Model, type Variant, type WebLlmModel } from './catalogue.ts';

export interface Gpu {
  name: string;
  f16: boolean;
  /** A CPU pretending to be a GPU. It takes tens of seconds a token. */
  software: boolean;
  /** Of a family that is built into cheap laptops and phones. */
  basic: boolean;
  bindingBytes: number;
  bufferBytes: number;
  workgroupBytes: number;
  storageBuffers: number;
}

type Graphics = { gpu: Gpu } | { gpu: null; why: string };

export type Device = Graphics & {
  /** A phone or a tablet. */
  handheld: boolean;
  /** Safari and Firefox do not tell. Chromium rounds it, and may say 8 for any more. */
  memoryGB?: number;
};

/** The parts of a browser's global object that the probe reads. */
export interface Platform {
  isSecureContext: boolean;
  navigator: {
    gpu?: Pick<GPU, 'requestAdapter'>;
    userAgent?: string;
    maxTouchPoints?: number;
    deviceMemory?: number;
  };
}

const MIB = 2 ** 20;

/** By an adapter's vendor and architecture. Intel's from Arc on are not among them. */
const BASIC_GPU = /^(?:intel gen-(?!12hp)|qualcomm|arm|img|imagination|samsung)/i;

export async function probeDevice(platform: Platform): Promise<Device> {
  const { userAgent = '', maxTouchPoints = 0, deviceMemory } = platform.navigator;
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const handheld =
    /iPhone|iPad|Android|Mobile/.test(userAgent) ||
    (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  return { ...(await probeGpu(platform)), handheld, memoryGB: deviceMemory };
}

async function probeGpu(platform: Platform): Promise<Graphics> {
  const none = (why: string): Graphics => ({ gpu: null, why });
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
  const family = [info?.vendor, info?.architecture].join(' ').trim();
  return {
    gpu: {
      name: info?.description || family || 'GPU',
      basic: BASIC_GPU.test(family),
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
 * weights before finding that it cannot run them. Of the ONNX models only writers have a file for the
 * GPU. The writer that we build keeps to the processor, since it is what takes over when a GPU fails.
 */
export function usableVariants(model: Model, { gpu }: Device): Variant[] {
  if (model.runtime === 'safetensors') return ['safetensors'];
  if (model.runtime === 'webllm') return gpu?.f16 ? ['q4f16_1', 'q4f32_1'] : ['q4f32_1'];
  if (model.role !== 'chat' || !gpu || gpu.software) return ['q8'];
  if (isBuilt(model)) return ['q8', 'q4'];
  return gpu.f16 && model.readyMB.q4f16 ? ['q4f16', 'q4', 'q8'] : ['q4', 'q8'];
}

export function placementOf(dtype: Dtype): Placement {
  return { device: dtype === 'q8' ? 'wasm' : 'webgpu', dtype };
}

/** The device was lost. */
export function gpuGaveOut({ name }: Model): Problem {
  return new Problem(
    'device',
    `The GPU gave up on ${name}, for lack of memory or because a step took too long. ` +
      'Close other tabs, or choose a smaller model.',
    'size',
  );
}

/** WebGPU does not work here as it should. */
export function gpuFailed({ name }: Model, how: string): Problem {
  return new Problem(
    'device',
    `The GPU could not run ${name} (${how.split('\n')[0]!.slice(0, 200)}). Choose a model that runs on the processor.`,
    'gpu',
  );
}
