import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, test } from 'vitest';
import { CHAT_MODELS, findModel, PROFILES } from '../../src/models/catalogue.ts';
import { obstacle, onnxPlacement, probeDevice, recommend, webLlmId } from '../../src/models/gpu.ts';
import { adapter } from '../support/gpu.ts';

const qwen = findModel(CHAT_MODELS, 'Qwen3-4B');
const device = (options?) =>
  probeDevice({
    isSecureContext: true,
    navigator: { gpu: { requestAdapter: async () => adapter(options) } },
  });

test('the precision follows the adapter', async () => {
  expect(webLlmId(qwen, await device())).toBe('Qwen3-4B-q4f16_1-MLC');
  expect(webLlmId(qwen, await device({ f16: false }))).toBe('Qwen3-4B-q4f32_1-MLC');
  const onnx = findModel(CHAT_MODELS, PROFILES.default.cpuChat);
  expect(onnxPlacement(onnx, await device())).toEqual({ device: 'webgpu', dtype: 'q4f16' });
  expect(onnxPlacement(onnx, await device({ f16: false })).dtype).toBe('q4');
  expect(onnxPlacement(onnx, await device({ software: true }))).toEqual({
    device: 'wasm',
    dtype: 'q8',
  });
});

test.each([
  [{}, null, 'Qwen3-4B'],
  [{ maxStorageBufferBindingSize: 2 ** 29 }, /too small/, 'Llama-3.2-1B-Instruct'],
  [{ maxComputeWorkgroupStorageSize: 16384 }, /16384 bytes/, PROFILES.default.cpuChat],
  [{ maxStorageBuffersPerShaderStage: 8 }, /8 storage buffers/, PROFILES.default.cpuChat],
  [{ software: true }, /software/, PROFILES.small.chat],
])('an adapter with %j', async (options, reason, advised) => {
  const found = await device(options);
  expect(obstacle(qwen, found)).toEqual(reason && expect.stringMatching(reason));
  expect(recommend(found).chat).toBe(advised);
});

test.each([
  [{ isSecureContext: false, navigator: {} }, /HTTPS or on localhost/],
  [{ isSecureContext: true, navigator: {} }, /no WebGPU/],
  [
    { isSecureContext: true, navigator: { gpu: { requestAdapter: async () => null } } },
    /no usable GPU/,
  ],
])('without a GPU the true cause is named: %#', async (platform, reason) => {
  expect(obstacle(qwen, await probeDevice(platform))).toMatch(reason);
});

test('every WebLLM row is in the pinned release’s own list, with the memory it gives', () => {
  const rows = CHAT_MODELS.filter(({ runtime }) => runtime === 'webllm');
  expect(rows).toHaveLength(5);
  for (const { id, memoryMB } of rows) {
    for (const [precision, megabytes] of Object.entries(memoryMB)) {
      const listed = prebuiltAppConfig.model_list.find(
        (m) => m.model_id === `${id}-${precision}-MLC`,
      );
      expect(Math.round(listed.vram_required_MB)).toBe(megabytes);
    }
  }
});
