// The built site with a scripted endpoint for the writer.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { ROOT } from '../support/files.ts';
import { agree, askQuestion, chooseEndpoint, go, RIGHT } from '../support/page.ts';
import { delta, scriptedEndpoint, sendEvent } from '../support/server.ts';

const MARKUP = 'It has <img src=x onerror=alert(1)> camels [2].';

async function useEndpoint(page: Page, site: string, endpoint: string) {
  await chooseEndpoint(page, site, endpoint);
  await page.getByLabel('API key').fill('sesame');
  await expectUsable(page);
  await go(page, 'Ask');
}

test('the first load is within its budget, and asks nothing of other hosts', async () => {
  const { requests, page, outside } = await openSite({ at: '' });
  await page.getByText(/Answers come from [\d,]+ passages/).waitFor();
  const scripts = requests.filter((file) => /\.m?js$/.test(file));
  const bytes = scripts.map((file) => gzipSync(readFileSync(path.join(ROOT, 'dist', file))).length);
  expect(bytes.reduce((a, b) => a + b)).toBeLessThan(150_000);
  await expectUsable(page);
  await page.getByRole('link', { name: 'Credits and licences' }).click();
  await page.getByRole('link', { name: 'Qwen/Qwen3-4B' }).waitFor();
  await expectUsable(page);
  expect(outside).toEqual([]);
});

test('under a sub-path and without isolation: revision, diff, copy, comparison and Stop', async () => {
  const endpoint = await scriptedEndpoint(
    'The capital of Mongolia is Hovd [1].',
    RIGHT,
    `${RIGHT} ${MARKUP}`,
    (response) => sendEvent(response, delta('The capital of')),
    RIGHT,
  );
  const { url, page, errors } = await openSite({ onDisk: true, base: '/repo', isolated: false });
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await useEndpoint(page, url, endpoint.url);
  await askQuestion(page);
  await agree(page);

  await page.getByText('Trigger fired').waitFor();
  expect(
    [await page.locator('del').innerText(), await page.locator('ins').innerText()].map((t) =>
      t.trim(),
    ),
  ).toEqual(['Hovd', 'Ulaanbaatar']);
  await page.getByRole('button', { name: 'Copy with references' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^The capital of Mongolia is Ulaanbaatar \[1\]\.\s+\[1\] Mongolia: capital and government\. The World Factbook, 2015 edition$/,
  );

  await page.getByLabel('Strategy to compare with').selectOption('baseline');
  await page.getByRole('button', { name: 'Compare with' }).click();
  const second = page.locator('[data-run="live"]').nth(1);
  expect(await second.locator('[data-verdict="unconfirmed"]').innerText()).toContain('<img src=x');
  expect(await page.locator('main img').count()).toBe(0);
  await expectUsable(page);

  await askQuestion(page);
  await page.getByText('The capital of', { exact: true }).waitFor();
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByText('Stopped before').waitFor();
  await askQuestion(page);
  await page.getByText('Trigger quiet').waitFor();

  expect(endpoint.requests[0].headers.authorization).toBe('Bearer sesame');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('sesame');
  expect(errors).toEqual([]);
});

test('Stop ends a download', async () => {
  let closed = false;
  const { requests, page } = await openSite({
    at: '',
    before: (request, response) =>
      request.url.endsWith('.onnx') &&
      response.on('close', () => (closed = true)).write(Buffer.alloc(100_000)) !== undefined,
  });
  await askQuestion(page);
  await agree(page);
  await page.getByText(/ of \d+ MB/).waitFor();
  // Progress already shows for the small files that come before the one that stalls.
  const stalled = () => requests.some((file) => file.endsWith('.onnx'));
  await expect.poll(stalled).toBe(true);
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByText('No answer was written').waitFor();
  await expect.poll(() => closed).toBe(true);
});
