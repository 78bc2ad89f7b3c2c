// The Lab in the built page: a scripted endpoint writes, and real models verify and judge.

import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectUsable, openPage, openSite, serveSite } from '../support/browser.ts';
import { citeloop } from '../support/command.ts';
import { fixture, fixturePath } from '../support/files.ts';
import { lines, townEndpoint, towns } from '../support/lab.ts';
import { agree, button, chooseEndpoint, go, pick, save, seedDatabase } from '../support/page.ts';
import { scriptedEndpoint } from '../support/server.ts';

const scores = (page: Page) =>
  page
    .getByRole('region', { name: /^Scores/ })
    .locator('tbody tr')
    .allInnerTexts();

async function openLab(page: Page, site: string, endpoint: string) {
  await chooseEndpoint(page, site, endpoint);
  await go(page, 'Lab');
  await button(page, 'New experiment').click();
  await page.getByText('More settings').click();
}

test('a study is paused, survives a closed tab, and gives the report that the command line gives', async () => {
  const HELD = [3, 7];
  const { url: endpoint, calls } = await townEndpoint((_, __, call) => HELD.includes(call));
  const { url, page: first, outside } = await openSite({ onDisk: true, base: '/repo' });
  await openLab(first, url, endpoint);
  await expectUsable(first);

  const file = (text) => ({ 'towns.jsonl': text });
  await pick(first, 'Open a data file', file('{"question": "A?"}\n{"answer": "b"}'));
  expect(await first.getByRole('alert').innerText()).toMatch(
    /towns.jsonl, line 2: there is no "question"/,
  );
  const rows = towns(6).map(({ question, ...row }) => ({
    ...row,
    frage: `<img src=x> ${question}`,
  }));
  await pick(first, 'Open a data file', file(lines(rows)));
  await first.getByText(/it has: .*frage/).waitFor();
  await first.getByRole('combobox', { name: 'Questions' }).selectOption('frage');
  await first.getByText('6 items, read as questions').waitFor();
  await pick(first, 'Open a data file', { 'empty.jsonl': ' ' });
  await first
    .getByRole('alert')
    .getByText(/empty\.jsonl/)
    .waitFor();
  expect(await first.getByRole('checkbox', { name: /^towns/ }).isChecked()).toBe(true);
  await first.getByRole('textbox', { name: 'Strategies' }).fill('baseline, auto');
  await first.getByRole('checkbox', { name: /^Chance in place of nli/ }).check();
  await first.getByText('24 runs: one for each').waitFor();
  await first.getByRole('checkbox', { name: /^Revise when the checker objects/ }).uncheck();
  await first.getByText('12 runs: one for each').waitFor();
  await button(first, 'Run').click();
  // It is stored before any download, and only once.
  await first.getByText(/^0 of 12 runs ·/).waitFor();
  await button(first, 'Not now').click();
  await button(first, 'Run').click();
  await agree(first);

  await first.getByText(/4 of 12 runs\.\s+About/).waitFor();
  await expect.poll(() => calls.length).toBe(3);
  await button(first, 'Pause').click();
  await first.getByRole('button', { name: /^Resume/ }).click();
  await expect.poll(() => calls.length).toBe(7);

  const page = await first.context().newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(`${url}#/lab`);
  await page.getByRole('button', { name: /^Resume/ }).click();
  expect(await page.getByRole('alert').innerText()).toMatch(/running in another tab/);
  await first.close();
  await page.getByRole('button', { name: /^Resume/ }).click();
  await page.getByText(/^12 runs ·/).waitFor();
  await expect
    .poll(() => scores(page))
    .toEqual([
      expect.stringMatching(/^baseline\s+6\s+50\.0/),
      expect.stringMatching(/^auto\s+6\s+100\.0/),
    ]);
  expect(calls).toHaveLength(6 + HELD.length);
  await page.getByText('No winner yet').waitFor();
  await expectUsable(page);

  await page.getByLabel(/Items to show/).selectOption('helped');
  expect(await page.locator('td button.helped').count()).toBe(3);
  await page.locator('td button.helped').first().click();
  await page.locator('[data-run="recorded"] [data-verdict="supported"]').waitFor();
  await page.getByText('now cites [1] in place of [2]').waitFor();
  await expectUsable(page);
  await page.goBack();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(page.url()).toMatch(/#\/lab$/);
  await page.getByText('Good citations. Sentences backed').waitFor();
  expect(await page.locator('main img').count()).toBe(0);

  const { out } = await citeloop(['report', (await save(page, 'All runs')).file, '--json']);
  expect(JSON.parse(out).strategies).toMatchObject([
    { items: 6, citation_f1: 50 },
    { items: 6, citation_f1: 100 },
  ]);
  expect((await save(page, 'HTML')).text).toContain('opened in 1905');
  expect({ outside, errors }).toEqual({ outside: [], errors: [] });
});

test('Self-Refine on generated graphs needs no model but the writer', async () => {
  const endpoint = await scriptedEndpoint('I cannot tell.', 'Try again.', 'Answer: 0 -> 0');
  const { url, requests, page, errors } = await openSite();
  await openLab(page, url, endpoint.url);
  await page.getByRole('radio', { name: /Self-Refine on reasoning/ }).check();
  await page.getByLabel('Items from each set').fill('2');
  await page.getByLabel('Rounds').fill('1');
  const { text: usual } = await save(page, 'Save them to edit');
  await pick(page, 'Load prompts', { 'p.yaml': usual.replace('Check your answer', 'Inspect it') });
  await page.getByText('Prompts: p.yaml').waitFor();
  await button(page, 'Run').click();
  await page.getByText(/^4 runs ·/).waitFor();
  await page.getByRole('img', { name: 'Accuracy by iteration' }).waitFor();
  expect(endpoint.requests[1].messages.at(-1).content).toMatch(/^Inspect it step by step/);
  expect((await save(page, 'Save as SVG: Accuracy by iteration')).text).toMatch(
    /graphs.*Accuracy, %/s,
  );
  await page.getByLabel('Compare with').selectOption('cfg2');
  await page.getByText('temperatures: 0.7/1/1.5 (0.1/1/0.7)').waitFor();
  await page.getByRole('button', { name: '? ✗' }).click();
  await page.getByText('No answer could be read').waitFor();
  await expectUsable(page);
  expect(endpoint.requests.slice(0, 6).map(({ temperature }) => temperature)).toEqual([
    0.7, 1, 1.5, 0.1, 1, 0.7,
  ]);
  await page.goBack();
  await page.getByRole('button', { name: /^Run again/ }).click();
  await expect.poll(() => page.getByText(/^4 runs ·/).count()).toBe(2);
  expect(endpoint.requests.at(-2).messages.at(-1).content).toMatch(/^Inspect it step by step/);
  expect([requests.filter((file) => file.endsWith('.onnx')), errors]).toEqual([[], []]);
});

test('a folder from the command line opens, stays after a reload, and can be deleted', async () => {
  const { page, errors } = await openSite({ at: '#/lab' });
  await pick(page, 'Open saved runs', fixturePath('run-v1.json'));
  expect(await page.getByRole('alert').innerText()).toMatch(/run-v1.json, line 1/);
  const names = ['runs.jsonl', 'failures.jsonl', 'drafts.jsonl', 'experiment.json'];
  await pick(
    page,
    'Open saved runs',
    names.map((name) => fixturePath(`experiment-v1/towns/${name}`)),
  );
  await page.getByText('2 runs failed, and score 0 here').waitFor();
  await page.reload();
  await button(page, 'Failed').first().click();
  await page.getByText(/This run failed: .*400/).waitFor();
  await button(page, 'Close').click();
  await page.getByRole('button', { name: /^Delete towns/ }).click();
  await button(page, 'Delete its runs for good').click();
  await page.getByRole('heading', { name: 'factbook-clean', exact: true }).waitFor();
  expect([await page.getByText(/towns/).count(), errors]).toEqual([0, []]);
});

test('a browser’s store of version 1 opens and resumes', async () => {
  const endpoint = await scriptedEndpoint('Answer: 0 -> 1');
  const { page } = await openPage();
  await chooseEndpoint(page, (await serveSite()).url, endpoint.url);
  const stores = fixture('lab-store-v1.json');
  await seedDatabase(page, `{ "name": "citeloop-lab", "version": 1, "stores": ${stores} }`);
  await go(page, 'Lab');
  await page.getByText(/^1 of 2 runs ·/).waitFor();
  await page.getByRole('button', { name: /^Resume/ }).click();
  await page.getByText(/^2 runs ·/).waitFor();
  // The second item's draft was stored, so only its feedback and refinement were left.
  expect(endpoint.requests).toHaveLength(2);
});
