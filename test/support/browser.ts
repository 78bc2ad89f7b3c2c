// The built site on loopback, with the local model folder beside it, in a real Chromium.

import axe from 'axe-core';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { serveModels } from '../../src/hosting/server/models.ts';
import { findModel, MODELS } from '../../src/models/catalogue.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { browserOptions } from '../../tools/browsers.ts';
import { staticHost } from '../../tools/static-host.ts';
import { ROOT, scratch } from './files.ts';
import { listen } from './server.ts';

const TYPES = {
  html: 'text/html',
  js: 'text/javascript',
  mjs: 'text/javascript',
  css: 'text/css',
  wasm: 'application/wasm',
  svg: 'image/svg+xml',
};

/** `before` may answer a request itself. Like many hosts, it sends the page for any unknown path. */
export async function serveSite({ base = '', isolated = true, before = () => false } = {}) {
  const requests: string[] = [];
  const origin = await listen(async (request, response) => {
    request.url = request.url.slice(base.length).split('?')[0];
    requests.push(request.url);
    if (isolated) {
      response.setHeader('cross-origin-opener-policy', 'same-origin');
      response.setHeader('cross-origin-embedder-policy', 'require-corp');
    }
    if (before(request, response)) return;
    if (await serveModels(request, response, { folder: defaultModelFolder() })) return;
    const wanted = path.join(ROOT, 'dist', request.url);
    const file =
      path.extname(wanted) && existsSync(wanted) ? wanted : path.join(ROOT, 'dist/index.html');
    response.setHeader(
      'content-type',
      TYPES[path.extname(file).slice(1)] ?? 'application/octet-stream',
    );
    response.end(readFileSync(file));
  });
  return { url: `${origin}${base}/`, requests };
}

let shared: Promise<Browser> | undefined;
afterAll(async () => (await shared)?.close());

/**
 * A page in a new profile. Requests that would leave this machine are refused and listed in
 * `outside`. `onDisk` gives the profile room for a language model, which a private one lacks;
 * with it, `softwareGpu` gives the page WebGPU, run on the processor. The service worker is off unless
 * `offline` asks for it. A breach of the content security policy counts among the `errors`.
 */
export async function openPage({ onDisk = false, softwareGpu = false, offline = false } = {}) {
  const own = { serviceWorkers: offline ? 'allow' : 'block' };
  const options = { ...browserOptions(), ...own };
  if (softwareGpu) options.args = [...options.args, '--enable-unsafe-webgpu'];
  const context = onDisk
    ? await chromium.launchPersistentContext(scratch(), options)
    : await (await (shared ??= chromium.launch(browserOptions()))).newContext(own);
  onTestFinished(() => context.close());
  context.setDefaultTimeout(400_000);
  const outside: string[] = [];
  const errors: Error[] = [];
  await context.route(
    (url) => url.protocol.startsWith('http') && url.hostname !== '127.0.0.1',
    (route) => (
      outside.push(route.request().url()),
      route.fulfill({ status: 404, headers: { 'access-control-allow-origin': '*' } })
    ),
  );
  const page = await context.newPage();
  page.on('pageerror', (error) => errors.push(error));
  page.on(
    'console',
    (line) => /Content Security Policy/i.test(line.text()) && errors.push(new Error(line.text())),
  );
  return { page, outside, errors };
}

/** Both of the above. With `at`, the page has opened that address within the site. */
export async function openSite({ at = undefined, ...options } = {}) {
  const opened = { ...(await serveSite(options)), ...(await openPage(options)) };
  if (at !== undefined) await opened.page.goto(opened.url + at);
  return opened;
}

/** The site on a plain static host, with a hub of these models' original files. `asked` lists what the hub was asked for. */
export async function serveStatic(ids: string[], onHub = () => false) {
  const asked: string[] = [];
  const host = await staticHost(
    ids.map((id) => findModel(MODELS, id)),
    (request, response) => (
      asked.push(`${request.url} ${request.headers.range ?? ''}`.trim()),
      onHub(request, response)
    ),
  );
  onTestFinished(host.close);
  return { url: host.url, asked };
}

/** Controls that are smaller than a finger. A box counts with its label, and a link within a sentence is exempt. */
function smallTargets() {
  return [...document.querySelectorAll('a[href], button, input, select, summary, textarea')]
    .filter((one) => one.checkVisibility() && getComputedStyle(one).display !== 'inline')
    .map((one) => (/checkbox|radio/.test(one.type) && one.closest('label')) || one)
    .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map((one) => `${one.offsetWidth} by ${one.offsetHeight}: ${one.outerHTML.slice(0, 120)}`);
}

/** No accessibility finding, light or dark; and on a phone, nothing too wide and no small target. */
export async function expectUsable(page: Page) {
  // A place's code loads on first use.
  await page.locator('h1').first().waitFor({ state: 'attached' });
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ['dark', 375],
    ['light', 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    // Describing every element that passes, and sending that over, takes longer than the checks.
    const findings = await page.evaluate(async () => {
      const { violations } = await globalThis.axe.run({ resultTypes: ['violations'] });
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    });
    expect(findings.join('\n')).toBe('');
    if (width === 375) expect((await page.evaluate(smallTargets)).join('\n')).toBe('');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
}
