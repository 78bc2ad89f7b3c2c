// A published writer that loads and then writes nonsense: a tiny Llama of random weights, under the
// name of Qwen3's ONNX. It runs for real, on the processor and on a software GPU that poses as a real one.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ONNX_FILES, PROFILES } from '../../src/models/catalogue.ts';
import { defaultModelFolder, exportCheckpoint } from '../../src/models/node/folder.ts';
import { CONFIGS, writeSafetensors } from '../../tools/checkpoints.ts';
import { openPage, serveSite } from '../support/browser.ts';
import { scratch } from '../support/files.ts';
import { agree, askQuestion } from '../support/page.ts';
import { prefixed, VERIFIES } from '../support/workers.ts';

const PUBLISHED = PROFILES.default.cpuChat;
/** Below WebLLM's limits, as Firefox on a Mac is. */
const POSES = `Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { get: () => false });
  Object.defineProperty(GPUSupportedLimits.prototype, 'maxComputeWorkgroupStorageSize', { get: () => 16384 });`;
/** Makes a validation error, which WebGPU reports only by an event. */
const MISUSES = `{ const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (wanted) {
    const device = await requestDevice.call(this, wanted);
    device.createBuffer({ size: 4, usage: 0 });
    return device;
  }; }`;

test.each([
  ['q8', /published file of Qwen3 0\.6B \(ONNX\) got simple test questions wrong/],
  ['q4', /GPU could not run Qwen3 0\.6B \(ONNX\) \(it got simple test questions wrong\)/],
  ['q4', /GPU could not run Qwen3 0\.6B \(ONNX\) \(.*usage/i, MISUSES],
])('a %s writer that fails gives way to SmolLM2: %s', async (precision, cause, inWriter = '') => {
  const folder = scratch();
  const sizes = {
    intermediate_size: 128,
    num_attention_heads: 4,
    num_hidden_layers: 1,
  };
  await writeSafetensors(folder, {
    ...CONFIGS.llama,
    ...sizes,
    rope_scaling: null,
    hidden_act: 'silu',
  });
  await exportCheckpoint(folder, precision);
  const graph = readFileSync(path.join(folder, ONNX_FILES[precision]));
  graph.write('stranger', graph.indexOf('citeloop'));
  // SmolLM2's tokenizer, cut down to its single characters.
  const smol = path.join(defaultModelFolder(), PROFILES.small.chat);
  const tokenizer = JSON.parse(readFileSync(path.join(smol, 'tokenizer.json'), 'utf8'));
  const vocab = Object.fromEntries(
    Object.entries(tokenizer.model.vocab).filter(([, id]) => id < 300),
  );
  Object.assign(tokenizer.model, { vocab, merges: [] });

  const site = await serveSite({
    before(request, response) {
      if (request.url === '/models/index.json')
        return response.end(JSON.stringify({ hub: site.url }));
      if (request.url.includes('MiniLM')) return response.writeHead(404).end();
      const [, file] = request.url.split(`${PUBLISHED}/resolve/main/`);
      if (!file)
        return (
          prefixed(request, response, 'verify', VERIFIES) ||
          prefixed(request, response, 'generate', inWriter)
        );
      if (file === 'tokenizer.json') return response.end(JSON.stringify(tokenizer));
      const home = file === 'config.json' ? folder : smol;
      return response.end(file.endsWith('.onnx') ? graph : readFileSync(path.join(home, file)));
    },
  });
  const onGpu = precision === 'q4';
  const { page } = await openPage({ onDisk: true, softwareGpu: onGpu });
  await page.addInitScript(
    onGpu ? POSES : `localStorage['citeloop.preferences'] = '{"chat":"${PUBLISHED}"}'`,
  );
  await page.goto(site.url);
  await askQuestion(page);
  await agree(page);
  expect(await page.getByText('SmolLM2 360M takes over').innerText()).toMatch(cause);
  await page.getByRole('heading', { name: 'A one-time download of about 726 MB' }).waitFor();
});
