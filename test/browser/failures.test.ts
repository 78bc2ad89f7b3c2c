// What goes wrong in getting a model and starting it, in the built site. Lower layers test the rest: an
// oversize prompt, think tags and Stop (test/models/webllm), and a verifier that answers at chance (test/core/verify).

import { expect, test } from 'vitest';
import { expectUsable, openPage, openSite, serveSite } from '../support/browser.ts';
import { adapter } from '../support/gpu.ts';
import { agree, askQuestion, go, preferEndpoint, QUESTION, RIGHT } from '../support/page.ts';
import { scriptedEndpoint } from '../support/server.ts';
import { webLlmFiles } from '../support/shards.ts';
import { prefixed, scriptedWorker, VERIFIES } from '../support/workers.ts';

const gpu = (options) =>
  `Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => (${adapter})(${JSON.stringify(options)}) } });`;

const REFUSES_FILES = `Cache.prototype.put = async () => { throw new DOMException('Unexpected internal error.', 'UnknownError'); };`;
const writer = (generate: string) =>
  scriptedWorker(
    `{ load: () => ({ id: 'Qwen3-4B', runtime: 'test', contextTokens: 4096 }), countTokens: () => 9, ${generate} }`,
  );

/** The site is its own mirror of WebLLM's files, has no embedder, and scripts the verifier's worker. */
async function askWithWebLlm({ spoil = () => false, generator = gpu({ f16: false }) } = {}) {
  const files = webLlmFiles('Qwen3-4B');
  const site = await serveSite({
    before(request, response) {
      const hub = site.url.slice(0, -1);
      if (request.url === '/models/index.json')
        return response.end(JSON.stringify({ version: 1, hub, libraries: hub }));
      if (request.url.includes('MiniLM')) return response.writeHead(404).end();
      if (files.has(request.url))
        return spoil(request, response) || response.end(files.get(request.url));
      return (
        prefixed(request, response, 'generate', generator) ||
        prefixed(request, response, 'verify', VERIFIES)
      );
    },
  });
  const { page, outside } = await openPage();
  await page.addInitScript(gpu({ f16: false }));
  await page.goto(site.url);
  await page.getByText(/The best fit for this device is Qwen3 4B.*about 2\.\d GB/s).waitFor();
  await askQuestion(page);
  await page.getByRole('heading', { name: /about 2\.\d GB/ }).waitFor();
  expect(site.requests.filter((file) => files.has(file))).toEqual([]);
  await agree(page);
  const fetched = () =>
    site.requests
      .filter((file) => file.includes('params_shard'))
      .map((file) => Number(/(\d)\.bin/.exec(file)[1]))
      .sort();
  return { page, outside, fetched, failure: page.locator('.failure'), requests: site.requests };
}

test('without f16 it fetches q4f32 from the mirror, and a dropped shard alone is fetched again', async () => {
  let dropped = false;
  const { failure, fetched, outside } = await askWithWebLlm({
    spoil: (request, response) =>
      request.url.endsWith('_3.bin') &&
      !dropped &&
      (dropped = true) &&
      (response.writeHead(200, { 'content-length': 5000 }).write('part', () => response.destroy()),
      true),
  });
  // WebLLM itself found every file in its caches, and failed only on the empty library.
  expect(await failure.innerText()).toMatch(/Qwen3 4B failed.*Switch to Llama 3\.2 3B/s);
  expect(fetched()).toEqual([0, 1, 2, 3, 3, 4, 5]);
  expect(outside).toEqual([]);
});

test('text that is served as a shard is named and not kept, and a second try gets past it', async () => {
  let broken = true;
  const { page, failure, fetched } = await askWithWebLlm({
    spoil: (request, response) =>
      broken && request.url.endsWith('_5.bin') && response.end('x'.repeat(5000)),
  });
  expect(await failure.innerText()).toMatch(/params_shard_5\.bin is damaged/);
  broken = false;
  await page.getByRole('button', { name: 'Try again' }).click();
  await agree(page);
  await page.getByText('Qwen3 4B failed').waitFor();
  expect(fetched()).toEqual([0, 1, 2, 3, 4, 5, 5]);

  await page.evaluate(async () => {
    const cache = await caches.open('webllm/model');
    await cache.put(
      (await cache.keys()).find(({ url }) => url.endsWith('_2.bin')),
      new Response('spoilt on disk'),
    );
  });
  await page.getByRole('button', { name: 'Try again' }).click();

  await page.getByText('params_shard_2.bin is damaged').waitFor();
});

test('when its worker has no adapter, WebLLM downloads nothing, and the processor takes over', async () => {
  const { page, requests } = await askWithWebLlm({ generator: '' });
  await page
    .getByText(/(?:no usable GPU|no WebGPU).*SmolLM2 360M takes over, on the processor/)
    .waitFor();
  expect(await page.getByRole('region', { name: /download/ }).innerText()).toContain(
    'SmolLM2 360M',
  );
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(requests.filter((file) => file.includes('mlc'))).toEqual([]);

  await page.reload();
  await go(page, 'Models');
  await page.getByRole('button', { name: 'Try the GPU again' }).click();
  expect(await page.getByRole('radio', { name: /Qwen3 4B/ }).isChecked()).toBe(true);
});

test('where the hub lacks the GPU’s model, the one that the tab can build takes over', async () => {
  const { page } = await askWithWebLlm({ spoil: (_, response) => response.writeHead(404).end() });
  await page.getByText(/answered 404\. SmolLM2 360M takes over/).waitFor();
  await page.getByRole('heading', { name: 'A one-time download of about 726 MB' }).waitFor();
});

test('WebLLM finds files that could only be held in memory', async () => {
  const { page, failure, fetched, outside } = await askWithWebLlm({
    generator: gpu({ f16: false }) + REFUSES_FILES,
  });
  // As above, it gets as far as the empty library.
  expect(await failure.innerText()).toMatch(/Qwen3 4B failed/);
  await page.getByText(/would not store Qwen3 4B/).waitFor();
  expect([fetched(), outside]).toEqual([[0, 1, 2, 3, 4, 5], []]);
});

test('a worker that dies in the middle of an answer leaves the question, and a smaller model is offered', async () => {
  const { page, failure } = await askWithWebLlm({
    generator: writer(`generate() { throw new Error('Device was lost'); }`),
  });
  expect(await failure.innerText()).toMatch(/Device was lost/);
  expect(await page.getByLabel('Question').inputValue()).toBe(QUESTION);
  await page.getByRole('button', { name: 'Switch to Llama 3.2 3B' }).click();
  await page
    .getByRole('region', { name: /download/ })
    .getByText('Llama 3.2 3B')
    .waitFor();
});

test('after a tab is killed under a writer, the next tab offers a smaller one, but not while that tab lives', async () => {
  const { page } = await askWithWebLlm({ generator: writer('generate() {}') });
  await page.getByText('Reading the passages').waitFor();
  const proposal = async () => {
    const tab = await page.context().newPage();
    await tab.addInitScript(gpu({ f16: false }));
    await tab.goto(page.url());
    return tab
      .locator('.proposal')
      .innerText()
      .finally(() => tab.close());
  };
  expect(await proposal()).not.toContain('too much');
  void (await page.context().newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');
  await expect.poll(proposal).toMatch(/Qwen3 4B was too much for this device.*Llama 3\.2 3B/s);
});

test('a writer that is measured as slow stays in use, with its time and a quicker one on offer', async () => {
  const { page, failure } = await askWithWebLlm();
  await failure.waitFor();
  const slow = { speed: { reads: 30, writes: 5 }, chunksAgree: false };
  await page.evaluate(
    (record) => (localStorage['citeloop.device.Test GPU'] = JSON.stringify(record)),
    { measured: { 'Qwen3-4B q4f32_1': slow } },
  );
  await page.reload();
  expect(await page.locator('.pace').innerText()).toMatch(
    /Qwen3 4B takes about 57 s.*prompts are kept short/s,
  );
  await page.getByRole('button', { name: 'Use Qwen3 1.7B: about 26 s' }).click();
  await page.getByText('Settings: Qwen3 1.7B').waitFor();
});

test('after the whole tab dies, the question is back with the same offer', async () => {
  const { page } = await openPage();
  await page.addInitScript(gpu({}));
  await page.addInitScript(
    (question) => (sessionStorage['citeloop.answering'] = question),
    QUESTION,
  );
  await page.goto((await serveSite()).url);
  expect(await page.getByRole('alert').innerText()).toMatch(/stopped while answering/);
  await page.getByRole('button', { name: 'Switch to Llama 3.2 3B' }).click();
  await page.getByRole('button', { name: /^Download and/ }).waitFor();
  expect(await page.getByLabel('Question').inputValue()).toBe(QUESTION);
});

test.each([
  [gpu({ maxComputeWorkgroupStorageSize: 16384 }), /limits are too low \(16384 bytes/],
  [gpu({ maxStorageBuffersPerShaderStage: 8 }), /8 storage buffers/],
  ['delete Navigator.prototype.gpu;', /has no WebGPU/],
  ["Object.defineProperty(window, 'isSecureContext', { value: false });", /HTTPS or on localhost/],
])('the first screen says why WebLLM cannot run, and what can: %#', async (stub, reason) => {
  const { page } = await openPage();
  await page.addInitScript(stub);
  await page.goto((await serveSite()).url);
  expect(await page.locator('.proposal').innerText()).toMatch(reason);
  expect(
    await page.locator('.proposal a').evaluateAll((links) => links.map((a) => a.hash)),
  ).toEqual(['#/check', '#/models']);
  await page.locator('[data-run="recorded"] [data-verdict]').first().waitFor();
});

test('too little room is said first, and what cannot be stored is held in memory for the visit', async () => {
  const { url, requests, page } = await openSite({
    before: (request, response) =>
      prefixed(request, response, '(?:verify|retrieve)', REFUSES_FILES),
  });
  await page.addInitScript(() => {
    navigator.storage.estimate = async () => ({ quota: 100e6, usage: 0 });
    navigator.storage.persist = async () => (window.persisted = true);
    window.Worker = class extends Worker {
      constructor(address, options) {
        super(address, options);
        if (/verify-/.test(address))
          window.crashVerifier = () => this.dispatchEvent(new ErrorEvent('error'));
      }
    };
  });
  await preferEndpoint(page, (await scriptedEndpoint(RIGHT)).url);
  await page.goto(url);
  await askQuestion(page);
  await page.getByText('room for only 100 MB').waitFor();
  await expectUsable(page);
  await agree(page);
  const answer = page.locator('[data-run="live"] [data-verdict="supported"]');
  await answer.waitFor();
  await page.getByText(/would not store DeBERTa-v3 small and MiniLM-L6.*in memory/s).waitFor();
  expect(await page.evaluate(() => window.persisted)).toBe(true);

  // The files outlive the worker that fetched them.
  await page.evaluate(() => window.crashVerifier());
  await askQuestion(page);
  await answer.waitFor({ state: 'detached' });
  await answer.waitFor();
  expect(requests.filter((file) => file.endsWith('.onnx'))).toHaveLength(2);
});

test('a listing with a slip in it is named, and the page goes on without it', async () => {
  const { page, errors } = await openSite({
    at: '#/models',
    before: (request, response) =>
      request.url === '/models/index.json' && response.end('{ "hub": "mirror.example" }'),
  });
  expect(await page.locator('.problem').innerText()).toMatch(
    /models\/index\.json is not a listing/,
  );
  expect(errors).toEqual([]);
});

test('a download shows its bytes, speed and time left', async () => {
  const { page } = await openSite({
    at: '',
    before(request, response) {
      if (!request.url.endsWith('.onnx')) return false;
      const timer = setInterval(() => response.write(Buffer.alloc(100_000)), 100);
      return response.on('close', () => clearInterval(timer));
    },
  });
  await askQuestion(page);
  await agree(page);
  expect(await page.getByText(/ left$/).innerText()).toMatch(
    /^\d+ [kM]B of \d+ MB, [\d.]+ MB\/s, \d+ (?:s|min) left$/,
  );
  await expectUsable(page);
});

test('a fallback page, a corrupt file and a start that hangs are each named, and each is got past', async () => {
  const faults = [
    [
      /config\.json is a web page/,
      (request, response) =>
        request.url.endsWith('small/config.json') && response.end('<!doctype html><p>Home'),
    ],
    [
      /model_quantized\.onnx is damaged/,
      (request, response) =>
        /small.*\.onnx$/.test(request.url) && response.end('Service unavailable'),
    ],
    [
      /hung while starting/,
      (request, response) =>
        prefixed(
          request,
          response,
          'verify',
          'WebAssembly.instantiate = () => new Promise(() => {});',
        ),
    ],
  ];
  let at = 0;
  const { url, requests, page } = await openSite({
    onDisk: true,
    before: (request, response) => faults[at]?.[1](request, response),
  });
  await page.clock.install();
  await preferEndpoint(page, (await scriptedEndpoint(RIGHT)).url);
  await page.goto(url);
  await askQuestion(page);
  const failure = page.locator('.failure');
  for (const [message] of faults) {
    await agree(page);
    if (at === 2)
      await expect
        .poll(() => page.clock.fastForward(200_000).then(() => failure.count()), {
          interval: 500,
        })
        .toBe(1);
    expect(await failure.innerText()).toMatch(message);
    at++;
    await page.getByRole('button', { name: 'Try again' }).click();
  }
  await page.locator('[data-run="live"] [data-verdict="supported"]').waitFor();
  expect(requests.filter((file) => file.endsWith('small/tokenizer.json'))).toHaveLength(1);
});
