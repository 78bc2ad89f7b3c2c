// Attribution in the built page and its worker.

import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CHAT_MODELS, findModel, STAND_IN } from '../../src/models/catalogue.ts';
import { loadAttributor } from '../../src/models/node/weights.ts';
import { babbler, REQUEST } from '../support/attribution.ts';
import { expectUsable, openSite } from '../support/browser.ts';
import { ROOT } from '../support/files.ts';
import { agree, askQuestion, button, chooseEndpoint, go } from '../support/page.ts';
import { scriptedEndpoint } from '../support/server.ts';

test('a sentence gets a heat map from the real stand-in, after a download and an estimate', async () => {
  const endpoint = await scriptedEndpoint('The capital of Mongolia is Ulaanbaatar [3].');
  const { url, requests, page, outside, errors } = await openSite({ onDisk: true });
  await chooseEndpoint(page, url, endpoint.url);
  await go(page, 'Ask');
  await page.getByText(/^Settings:/).click();
  await page.getByLabel(/^Strategy/).selectOption('baseline');
  await askQuestion(page);
  await agree(page);

  await button(page, 'What sentence 1 relied on').click();
  const panel = page.getByRole('region', { name: 'What sentence 1 relied on' });
  await panel.getByText('SmolLM2 135M weights').waitFor();
  expect(requests.filter((file) => file.endsWith('.safetensors'))).toEqual([]);
  await agree(page);

  // A quick machine is not asked first.
  const start = async () => {
    const [asked, running] = [
      panel.getByText(/This takes about/),
      panel.getByText(/About .* left/),
    ];
    await asked.or(running).waitFor();
    if (await asked.isVisible()) await button(page, 'Start').click();
    await running.waitFor();
  };
  await start();
  await button(page, 'Cancel').click();
  await button(page, 'Start').click();
  await panel.getByText('Cited but not used: [3].').waitFor();
  const text = await panel.innerText();
  expect(text).toMatch(/Used but not cited: \[1\].*Leading words: [^\n]*Ulaanbaatar.*stand-in/s);
  const shares = (await panel.locator('[data-share]').allInnerTexts()).map(parseFloat);
  expect(shares.indexOf(Math.max(...shares))).toBe(0);
  await expectUsable(page);

  // AttnLRP shows its notice and waits; going back needs no new work.
  await panel.getByLabel('Measured by').selectOption('attnlrp');
  expect(await panel.innerText()).toMatch(/Not measured yet.*patented/s);
  expect(requests.filter((file) => file.includes('attnlrp'))).toEqual([]);
  await panel.getByLabel('Measured by').selectOption('gradient');
  expect(await panel.innerText()).toBe(text);
  await button(page, 'Close').click();
  await page.getByRole('heading', { name: 'Passages', exact: true }).waitFor();
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});

async function expectAsInNode(page, device: string, format: string, folder: string) {
  // Shards are put where WebLLM keeps them. Safetensors are fetched by the worker.
  const webLlmId = 'Qwen3-0.6B-q4f16_1-MLC';
  const source =
    format === 'shards'
      ? { model: findModel(CHAT_MODELS, 'Qwen3-0.6B'), webLlmId }
      : { model: STAND_IN, origin: { folder: `${page.url()}tiny/`, bytes: 0 } };
  const job = {
    files: format === 'shards' ? readdirSync(folder) : [],
    base: `${prebuiltAppConfig.model_list.find((row) => row.model_id === webLlmId).model}/resolve/main/`,
    script: readdirSync(path.join(ROOT, 'dist/assets')).find((name) =>
      /^attribute-.*js$/.test(name),
    ),
    plan: { ...source, standIn: false, device },
    request: REQUEST,
  };
  const found = await page.evaluate(async ({ files, base, script, plan, request }) => {
    for (const file of files) {
      const cache = await caches.open(
        file.startsWith('mlc-chat') ? 'webllm/config' : 'webllm/model',
      );
      await cache.put(base + file, await fetch(`/tiny/${file}`));
    }
    const { wrap, proxy } = globalThis.Comlink;
    const api = wrap(new Worker(`/assets/${script}`, { type: 'module' }));
    await api.load(
      plan,
      proxy(() => undefined),
    );
    return api.attribute(
      request,
      proxy(() => undefined),
    );
  }, job);

  const native = await (await loadAttributor(folder, 'tiny', false)).attribute(REQUEST);
  expect(found.runtime).toContain(device);
  expect(found.logProbability).toBeCloseTo(native.logProbability, 3);
  const [ours, theirs] = [found, native].map(({ sentences }) =>
    sentences.flatMap((s) => s.passages),
  );
  expect(ours.map((score, i) => score / theirs[i])).toEqual(Array(6).fill(expect.closeTo(1, 2)));
}

// One browser for all three, so that it compiles each shader once.
test('stored shards and safetensors give what Node gives, on WebAssembly and on WebGPU', async () => {
  let folder: string;
  const { page, outside } = await openSite({
    at: '',
    onDisk: true,
    softwareGpu: true,
    before: (request, response) =>
      request.url.startsWith('/tiny/') &&
      response.end(readFileSync(path.join(folder, path.basename(request.url)))),
  });
  await page.evaluate(
    readFileSync(path.join(ROOT, 'node_modules/comlink/dist/umd/comlink.js'), 'utf8'),
  );
  for (const pair of ['wasm shards', 'webgpu shards', 'webgpu safetensors']) {
    const [device, format] = pair.split(' ');
    folder = await babbler(format);
    await expectAsInNode(page, device, format, folder);
  }
  expect(outside).toEqual([]);
});
