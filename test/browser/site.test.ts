// The first visit, and the site as a static host serves it.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { parseRun } from '../../src/answer/run.ts';
import { expectUsable, openPage, openSite, serveSite } from '../support/browser.ts';
import { ROOT } from '../support/files.ts';
import { agree, askQuestion, go, preferEndpoint, RIGHT } from '../support/page.ts';
import { scriptedEndpoint, sendReply } from '../support/server.ts';

const built = (file: string) => readFileSync(path.join(ROOT, 'dist', file), 'utf8');
const kept = (run, action) =>
  run.edits.some((edit) => edit.action === action && edit.outcome === 'kept');

test('each recording is a whole Run that shows what it is said to', () => {
  const shows = {
    compared: ({ run }) => kept(run, 'recite') && run.sentences.at(-1).working.length > 0,
    quiet: ({ run }) => !run.rounds[0].reading.fired,
    recited: ({ run }) => kept(run, 'recite') && run.usage.calls === 1,
    rewritten: ({ run }) => kept(run, 'rewrite'),
    table: ({ run }) => run.sentences.some(({ place }) => place?.kind === 'cell'),
    declined: ({ run }) => run.abstained,
    attribution: ({ attribution }) => attribution.plausible && attribution.words.length > 0,
    aml: ({ run }) => run.rounds[0].kept && run.passages[0].id.startsWith('aml'),
  };
  for (const [name, holds] of Object.entries(shows)) {
    const recording = JSON.parse(built(`recordings/${name}.json`));
    expect(parseRun(recording.run)).toEqual(recording.run);
    expect(holds(recording), name).toBe(true);
  }
});

test('recordings are explored by keyboard, labelled, with no model fetched', async () => {
  const { requests, page, errors, outside } = await openSite({ at: '' });
  await page.getByRole('button', { name: 'Worked out' }).focus();
  for (const name of [
    'compared',
    'quiet',
    'recited',
    'rewritten',
    'table',
    'declined',
    'attribution',
    'aml',
  ]) {
    await page.keyboard.press('Enter');
    await page
      .getByRole('heading', { name: JSON.parse(built(`recordings/${name}.json`)).run.question })
      .waitFor();
    expect(await page.locator('.label').innerText()).toMatch(/Written by \w/);
    expect(await page.locator('h3 .badge').innerText()).toBe('Recording');
    if (name === 'attribution') await page.getByText('Leading words').waitFor();
    await expectUsable(page);
    await page.keyboard.press('Tab');
  }
  await page.reload();
  await page.getByRole('button', { name: /^Next/ }).focus();
  for (const step of [
    /writes a draft/,
    /checks each citation/,
    /is repaired/,
    /sentences? supported/,
  ]) {
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: step }).waitFor();
  }
  expect(await page.locator('[data-run="recorded"] [data-verdict]').count()).toBeGreaterThan(0);
  await expectUsable(page);
  expect(requests.filter((file) => /wasm|^\/models\/(?!index)/.test(file))).toEqual([]);
  expect([...errors, ...outside]).toEqual([]);
});

test('the build fits the usual hosts, and the policy stops a script from elsewhere', async () => {
  const sizes = readdirSync(path.join(ROOT, 'dist'), { recursive: true }).map(
    (file) => statSync(path.join(ROOT, 'dist', file)).size,
  );
  expect(Math.max(...sizes)).toBeLessThan(25 * 2 ** 20);
  expect(built('_headers')).toMatch(/^\/\*\n {2}Cross-Origin-Opener-Policy: same-origin\n/);
  const { page, errors } = await openSite({ at: '' });
  await page.addScriptTag({ content: 'window.ran = true' }).catch(() => undefined);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => errors.length).toBe(1);
});

test('on a host with no headers: threads by the worker, an update that waits, and then no network', async () => {
  let [release, down, finish] = [undefined, false, undefined];
  const { url } = await serveSite({
    base: '/repo',
    isolated: false,
    before(request, response) {
      if (down) return response.destroy();
      if (!release || request.url !== '/sw.js') return false;
      return response
        .setHeader('content-type', 'text/javascript')
        .end(built('sw.js').replace(/"id":"\w+"/, `"id":"${release}"`));
    },
  });
  const endpoint = await scriptedEndpoint(
    (response) => (finish = () => sendReply(response, RIGHT)),
    RIGHT,
  );
  const { page, errors, outside } = await openPage({ onDisk: true, offline: true });
  await preferEndpoint(page, endpoint.url);
  const until = (check) => expect.poll(() => page.evaluate(check).catch(() => false)).toBe(true);
  await page.goto(url);
  // A busy machine may miss the moment for the page's own reload.
  await until(
    () => navigator.serviceWorker.controller !== null && document.querySelector('main') !== null,
  );
  await page.reload();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  await askQuestion(page);
  await agree(page);
  await expect.poll(() => finish).toBeDefined();
  release = 'next';
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await until(async () => (await navigator.serviceWorker.ready).waiting !== null);
  finish();
  await page.locator('[data-run="live"] [data-verdict="supported"]').waitFor();

  // The browser picks its moment to swap workers, and may leave that to a later visit.
  const copies = async () =>
    (await page.evaluate(() => caches.keys()))
      .filter((name) => name.startsWith('citeloop-site'))
      .map((name) => name.split(' ')[2]);
  await vi.waitFor(
    async () => {
      await page.reload();
      await expect.poll(copies, { timeout: 15_000 }).toEqual(['next']);
    },
    { timeout: 120_000 },
  );
  down = true;
  await page.goto(`${url}?offline#/lab`);
  await page.locator('[data-report]').waitFor();
  await go(page, 'Ask');
  await askQuestion(page);
  await page.locator('[data-run="live"] [data-verdict="supported"]').waitFor();
  expect(await page.getByText('Search was by keyword only').count()).toBe(0);
  expect([...errors, ...outside]).toEqual([]);
});
