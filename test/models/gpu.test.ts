import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, test } from 'vitest';
import { CHAT_MODELS, findModel, PROFILES } from '../../src/models/catalogue.ts';
import { namedFiles } from '../../src/models/files.ts';
import { obstacle, probeDevice, recommend, usableVariants } from '../../src/models/gpu.ts';
import { adapter } from '../support/gpu.ts';

const qwen = findModel(CHAT_MODELS, 'Qwen3-4B');
const device = (options?) =>
  probeDevice({
    isSecureContext: true,
    navigator: { gpu: { requestAdapter: async () => adapter(options) } },
  });

test('the precision follows the adapter', async () => {
  expect(usableVariants(qwen, await device())).toEqual(['q4f16_1', 'q4f32_1']);
  expect(usableVariants(qwen, await device({ f16: false }))).toEqual(['q4f32_1']);
  const onnx = findModel(CHAT_MODELS, PROFILES.default.cpuChat);
  expect(usableVariants(onnx, await device())[0]).toBe('q4f16');
  expect(usableVariants(onnx, await device({ f16: false }))[0]).toBe('q4');
  expect(usableVariants(onnx, await device({ software: true }))).toEqual(['q8']);
});

test('where only some models are offered, the best of those is advised', async () => {
  const { chat, verifier } = PROFILES.small;
  const offered = ({ id }) => [chat, verifier, 'Qwen3-1.7B'].includes(id);
  expect(recommend(await device(), offered)).toEqual({ chat: 'Qwen3-1.7B', verifier });
  expect(recommend(await device({ software: true }), offered)).toEqual({ chat, verifier });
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

test('every WebLLM row is in the pinned release’s own list, with the memory and the addresses it gives', () => {
  const rows = CHAT_MODELS.filter(({ runtime }) => runtime === 'webllm');
  expect(rows).toHaveLength(5);
  for (const row of rows) {
    const { id, memoryMB } = row;
    for (const [precision, megabytes] of Object.entries(memoryMB)) {
      const listed = prebuiltAppConfig.model_list.find(
        (m) => m.model_id === `${id}-${precision}-MLC`,
      );
      expect(Math.round(listed.vram_required_MB)).toBe(megabytes);
      expect(namedFiles(row, precision).map(({ home }) => home)).toEqual([
        ...['mlc-chat-config.json', 'tokenizer.json', 'tensor-cache.json'].map(
          (file) => `${listed.model}/resolve/main/${file}`,
        ),
        listed.model_lib,
      ]);
      expect(listed.model_manifest).toBeUndefined();
    }
  }
});
