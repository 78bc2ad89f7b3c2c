// The built site in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import path from 'node:path';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { findFirefox } from '../../tools/browsers.ts';
import { serveSite } from '../support/browser.ts';
import { scratch } from '../support/files.ts';

const executablePath = findFirefox();

test.skipIf(!executablePath)(
  'in Firefox, a file goes into the Library, and an answer is checked against it',
  async () => {
    const { url } = await serveSite({ base: '/repo', isolated: false });
    // With no name lookups, it can reach nothing but the loopback address.
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      extraPrefsFirefox: { 'network.dns.disabled': true },
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error)).setDefaultTimeout(200_000);
    await page.goto(`${url}?profile=small#/library`);

    const file = path.join(
      scratch({ 'bridge.md': '# Velmar\n\nThe Velmar bridge opened in 1974.' }),
      'bridge.md',
    );
    await (await page.waitForSelector('input[type=file][multiple]')).uploadFile(file);
    await page.waitForSelector('::-p-text(1 file added)');
    await page.locator('button::-p-text(Ask it)').click();

    await page.locator('nav a[href="#/check"]').click();
    await page.locator('label::-p-text(The collection)').click();
    await page
      .locator('textarea')
      .fill('The Velmar bridge opened in 1974. The Velmar bridge opened in 1947.');
    await page.locator('form button.primary').click();
    await page.locator('button::-p-text(Download and)').click();
    await page.waitForSelector('[data-run="live"]');
    const verdicts = await page.$$eval('[data-run="live"] [data-verdict]', (all) =>
      all.map((one) => one.dataset.verdict),
    );
    expect([verdicts, errors]).toEqual([['supported', 'contradicted'], []]);
  },
);
