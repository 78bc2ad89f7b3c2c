import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, test } from 'vitest';
import { expectedMs, FALLBACK, recommend, smallerThan } from '../../src/models/advice.ts';
import { CHAT_MODELS, findModel, PROFILES } from '../../src/models/catalogue.ts';
import { NO_RECORD, parseDeviceRecord } from '../../src/models/device-record.ts';
import { namedFiles } from '../../src/models/files.ts';
import { obstacle, probeDevice, usableVariants } from '../../src/models/gpu.ts';
import { fixture } from '../support/files.ts';
import { adapter } from '../support/gpu.ts';

const qwen = findModel(CHAT_MODELS, 'Qwen3-4B');
const device = (options?, navigator = { deviceMemory: 8 }) =>
  probeDevice({
    isSecureContext: true,
    navigator: { ...navigator, gpu: { requestAdapter: async () => adapter(options) } },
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

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 26_0 like Mac OS X) AppleWebKit/605.1.15';
const MAC = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15';

test.each([
  ['an iPhone', {}, { userAgent: IPHONE }, 'Llama-3.2-1B-Instruct'],
  ['an iPad', {}, { userAgent: MAC, maxTouchPoints: 5 }, 'Llama-3.2-1B-Instruct'],
  [
    'a phone with 8 GB',
    {},
    { userAgent: 'Linux; Android 10; K', deviceMemory: 8 },
    'Llama-3.2-1B-Instruct',
  ],
  [
    'a phone below WebLLM’s limits',
    { maxStorageBuffersPerShaderStage: 8 },
    { userAgent: IPHONE },
    FALLBACK.id,
  ],
  ['a Mac that does not tell its memory', {}, { userAgent: MAC, maxTouchPoints: 0 }, 'Qwen3-1.7B'],
  ['a laptop with 2 GB', {}, { deviceMemory: 2 }, 'Llama-3.2-1B-Instruct'],
  ['a laptop with 1 GB', {}, { deviceMemory: 1 }, FALLBACK.id],
  [
    'Intel’s built-in graphics',
    { info: { vendor: 'intel', architecture: 'gen-12lp' } },
    undefined,
    'Qwen3-1.7B',
  ],
  [
    'an Intel Arc card',
    { info: { vendor: 'intel', architecture: 'gen-12hp' } },
    undefined,
    'Qwen3-4B',
  ],
])('the advice for %s', async (_, options, navigator, advised) => {
  expect(recommend(await device(options, navigator)).chat).toBe(advised);
});

test.each([
  [{ reads: 2000, writes: 60 }, 'Qwen3-4B'],
  [{ reads: 90, writes: 12 }, 'Qwen3-1.7B'],
  [{ reads: 12, writes: 3 }, 'Qwen3-0.6B'],
  [{ reads: 4, writes: 1 }, FALLBACK.id],
])('once Qwen3 1.7B is measured at %j, the advice is %s', async (speed, advised) => {
  const record = { ...NO_RECORD, measured: { 'Qwen3-1.7B q4f16_1': { speed } } };
  const basic = await device({ info: { vendor: 'intel', architecture: 'gen-9' } });
  expect(recommend(basic, undefined, record).chat).toBe(advised);
});

test('each failure leads to a smaller writer, and at last to the processor', async () => {
  const [found, tooLarge] = [await device(), []];
  for (let model = qwen; model; model = smallerThan(model, () => true)) {
    expect(recommend(found, undefined, { ...NO_RECORD, tooLarge }).chat).toBe(model.id);
    tooLarge.push(model.id);
  }
  expect(tooLarge).toEqual([
    'Qwen3-4B',
    'Llama-3.2-3B-Instruct',
    'Llama-3.2-1B-Instruct',
    FALLBACK.id,
  ]);
  expect(usableVariants(FALLBACK, found)[0]).toBe('q8');
});

test('a device record of version 1 opens whole, and a spoilt one counts as none', () => {
  const record = parseDeviceRecord(fixture('device-v1.json'));
  expect(record).toEqual(JSON.parse(fixture('device-v1.json')));
  expect(expectedMs(qwen, 'q4f16_1', record)).toBe(14_000);
  for (const spoilt of ['{', '[]', '{"measured":7,"tooLarge":"all"}'])
    expect(parseDeviceRecord(spoilt)).toEqual(NO_RECORD);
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
