// The main job, as a first visitor meets it: a plain static host under a sub-path, a new profile, and
// a hub that holds only the original repositories and the embedder.

import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  EMBEDDER,
  findModel,
  MODELS,
  ONNX_FILES,
  PROFILES,
  RERANKER,
} from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { HUB_FOLDER } from '../../tools/static-host.ts';
import { expectUsable, openPage, serveStatic } from '../support/browser.ts';
import { agree, askQuestion, preferEndpoint } from '../support/page.ts';
import { scriptedEndpoint } from '../support/server.ts';

const VERIFIER = PROFILES.default.verifier;
const WRITER = PROFILES.small.chat;

const onHub = (asked: string) =>
  path.join(HUB_FOLDER, asked.split(' ')[0].replace('/resolve/main', ''));
const inNode = (id) =>
  createHash('sha256')
    .update(readFileSync(path.join(defaultModelFolder(), id, ONNX_FILES.q8)))
    .digest('hex');

/** What the browser keeps: each file's name, and the digest of each ONNX file. */
const kept = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open('citeloop-models-v1');
    const files = {};
    for (const { url } of await cache.keys()) {
      const digest =
        url.endsWith('.onnx') &&
        (await crypto.subtle.digest('SHA-256', await (await cache.match(url)).arrayBuffer()));
      files[url.replace('https://models.invalid/', '')] = digest && new Uint8Array(digest).toHex();
    }
    return files;
  });

test('a first visitor sees a recorded answer, and then gets a live one from models that the tab builds', async () => {
  let stall = true;
  const { url, asked } = await serveStatic([EMBEDDER.id, VERIFIER, WRITER], (request, response) => {
    if (!stall || !/DeBERTa.*safetensors/.test(request.url)) return false;
    const file = onHub(request.url);
    const { size, mtime } = statSync(file);
    response.writeHead(200, { 'content-length': size, 'last-modified': mtime.toUTCString() });
    return createReadStream(file, { end: 100e6 }).pipe(response, { end: false });
  });
  const { page, outside, errors } = await openPage({ onDisk: true, offline: true });
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto(url);
  const recorded = page.locator('[data-run="recorded"] [data-verdict="supported"]').first();
  const { y, height } = await recorded.boundingBox();
  expect(y + height).toBeLessThan(667);

  // Declining fetches nothing, and the recordings are a click away.
  await askQuestion(page);
  await page.getByRole('heading', { name: 'A one-time download of about 1.1 GB' }).waitFor();
  await page.getByRole('button', { name: 'Not now' }).click();
  await page.getByRole('link', { name: /^See recorded answers/ }).click();
  await recorded.waitFor();
  expect(asked).toEqual([]);

  // Stop and a reload lose one piece at most, and the size that is shown is what is left.
  await askQuestion(page);
  await agree(page);
  await page.getByText(/^\d+ MB of 378 MB/).waitFor();
  // The hub stalls in the twelfth piece.
  await expect
    .poll(async () => Object.keys(await kept(page)).filter((name) => name.includes('safetensors')))
    .toHaveLength(11);
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByText('No answer was written').waitFor();
  stall = false;
  await page.reload();
  await askQuestion(page);
  const sizes = await page.getByRole('region', { name: /download/ }).innerText();
  expect(sizes).toMatch(/SmolLM2 360M.*726 MB.*DeBERTa-v3 base.*2[78]\d MB/s);
  await agree(page);

  // A reload during the build loses nothing of the download.
  await page.getByText(/^Building, once: \d+%/).waitFor();
  await page.reload();
  await askQuestion(page);
  await page.getByRole('heading', { name: 'A one-time download of about 726 MB' }).waitFor();
  await agree(page);

  const sentence = page.locator('[data-run="live"] [data-verdict]').first();
  expect(await sentence.getAttribute('data-verdict')).toBe('supported');
  expect(await sentence.innerText()).toContain('Ulaanbaatar');
  await page.getByText(/an answer from SmolLM2 360M takes about \d+ (?:s|min)/).waitFor();
  await expectUsable(page);

  const weights = asked.filter((file) => /DeBERTa.*safetensors/.test(file));
  expect(weights).toEqual([
    expect.stringMatching(/safetensors$/),
    expect.stringMatching(/ bytes=[89]\d{7}-$/),
  ]);
  const files = await kept(page);
  expect(Object.keys(files).filter((name) => name.includes('safetensors'))).toEqual([]);
  for (const id of [VERIFIER, WRITER]) {
    expect(files[`${id}/${ONNX_FILES.q8}`], id).toBe(inNode(id));
    const { origin, exportFromMB } = findModel(MODELS, id);
    const sent = new Set(asked.filter((file) => file.includes(origin)).map(onHub));
    expect(Math.round([...sent].reduce((sum, file) => sum + statSync(file).size, 0) / 1e6)).toBe(
      exportFromMB,
    );
  }
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});

test('of what an earlier release stored, a published file is replaced after asking, and an export stays', async () => {
  const own = path.join(defaultModelFolder(), PROFILES.small.verifier);
  const { url, asked } = await serveStatic(
    [EMBEDDER.id, RERANKER.id],
    (request, response) =>
      request.url.startsWith('/earlier/') &&
      createReadStream(own + request.url.slice(8)).pipe(response),
  );
  const { page, errors } = await openPage({ onDisk: true });
  await preferEndpoint(
    page,
    (await scriptedEndpoint('The capital of Mongolia is Ulaanbaatar [1].')).url,
    { rerank: true },
  );
  await page.goto(url);
  await page.evaluate(
    async ([verifier, reranker, names]) => {
      const { hub } = await (await fetch('models/index.json')).json();
      const cache = await caches.open('citeloop-models-v1');
      for (const name of names) {
        await cache.put(
          `https://models.invalid/${verifier}/${name}`,
          new Response((await fetch(`${hub}/earlier/${name}`)).body),
        );
        await cache.put(
          `https://models.invalid/${reranker}/${name}`,
          new Response('\x08\x07\x12\x0donnx.quantize'),
        );
      }
    },
    [
      PROFILES.small.verifier,
      RERANKER.id,
      ['config.json', 'tokenizer.json', 'tokenizer_config.json', ONNX_FILES.q8],
    ],
  );
  asked.length = 0;
  await askQuestion(page);
  const consent = await page.getByRole('region', { name: /download/ }).innerText();
  expect(consent).toMatch(/replaces the older copy of MS MARCO MiniLM-L6 that/);
  expect([consent.includes('DeBERTa'), asked]).toEqual([false, []]);
  await agree(page);
  await page.locator('[data-run="live"] [data-verdict="supported"]').waitFor();
  expect((await kept(page))[`${RERANKER.id}/${ONNX_FILES.q8}`]).toBe(inNode(RERANKER.id));
  expect(errors).toEqual([]);
});
