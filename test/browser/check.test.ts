// The Check place, with the real verifier and no GPU.

import { expect, test } from 'vitest';
import { expectUsable, openSite } from '../support/browser.ts';
import { agree, save } from '../support/page.ts';

test('a pasted answer is checked, re-cited and reported with the verifier alone', async () => {
  const { url, requests, page, outside, errors } = await openSite({ onDisk: true });
  const check = () => page.getByRole('button', { name: 'Check', exact: true }).click();
  const verdicts = async () => {
    await page.locator('[data-run="live"]').waitFor();
    return page.locator('[data-verdict]').evaluateAll((all) => all.map((p) => p.dataset.verdict));
  };
  await page.goto(`${url}?profile=small#/check`);

  const answer =
    'The Velmar bridge opened in 1974 [1]. It opened in 1947 [1]. The café serves leek soup [1]. ' +
    'The café has <img src=x> tables.';
  await page.getByLabel('Answer').fill(answer);
  await check();
  expect(await page.getByRole('alert').innerText()).toMatch(/no sources/);
  expect(await page.getByLabel('Answer').inputValue()).toBe(answer);

  await page
    .getByLabel('Sources')
    .fill('[1] The Velmar bridge opened in 1974.\n[2] It is cold. The café serves leek soup.');
  await check();
  await agree(page);
  expect(await verdicts()).toEqual(['supported', 'contradicted', 'unconfirmed', 'uncited']);
  expect(await page.locator('mark').last().innerText()).toBe('The café serves leek soup.');
  expect(await page.locator('main img').count()).toBe(0);
  await expectUsable(page);

  await page.getByRole('button', { name: 'Accept the suggestion for sentence 3' }).click();
  expect((await verdicts())[2]).toBe('supported');
  expect((await save(page, 'Download report')).text).toMatch(
    /2 of 4 sentences supported.*3\. Supported: The café serves leek soup \[2\]/s,
  );
  await page.getByRole('button', { name: 'Undo the suggestion for sentence 3' }).click();
  expect((await verdicts())[2]).toBe('unconfirmed');

  expect(await page.locator('[data-verdict]').last().innerText()).toMatch(
    /Not found in the sources/,
  );
  expect(await page.locator('[data-verdict="contradicted"] .unbacked').innerText()).toMatch(
    /1947$/,
  );

  await page.getByLabel('Answer').fill('Net sales rose by $294 million in 2019 [1].');
  await page
    .getByLabel('Sources')
    .fill(
      '| ($ in millions) | 2019 | 2018 |\n|---|---|---|\n| Net sales | 1,496 | 1,202 |\n| Fuel | 7 | 5 |',
    );
  await check();
  await page.getByText('$1,496 million − $1,202 million = $294 million').waitFor();
  expect(await verdicts()).toEqual(['supported']);

  await page.getByLabel('The collection').check();
  await page.getByLabel('Answer').fill('The capital of Mongolia is Ulaanbaatar.');
  await check();
  await page.locator('[data-passage="factbook/mg/capital"]').waitFor();
  await page.getByRole('button', { name: 'Accept all that confirm' }).click();
  expect(await verdicts()).toEqual(['supported']);

  expect(requests.filter((file) => file.endsWith('.onnx'))).toEqual([
    expect.stringContaining('nli-deberta-v3-small'),
  ]);
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});
