// A kit with the small profile's real models, as a classroom uses it.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { expectUsable, openPage, openSite } from '../support/browser.ts';
import { citeloop, serving } from '../support/command.ts';
import { column, drawn, pdf } from '../support/documents.ts';
import { scratch } from '../support/files.ts';
import { agree, askQuestion, button, go, pick } from '../support/page.ts';

let kit: string;

beforeAll(async () => {
  const cwd = mkdtempSync(path.join(tmpdir(), 'citeloop-'));
  kit = path.join(cwd, 'kit');
  const row = JSON.stringify({ id: 'a', title: 'Sarn', text: 'The Sarn ferry leaves at noon.' });
  writeFileSync(path.join(cwd, 'notes.jsonl'), row);
  await citeloop(['index', 'notes.jsonl', '--out', 'Notes.citeloop', '--keyword-only'], { cwd });
  const made = await citeloop(['kit', '--out', 'kit', 'Notes.citeloop', '--profile', 'small'], {
    cwd,
  });
  expect(made).toMatchObject({ code: 0 });
  return () => rmSync(cwd, { recursive: true });
});

test('a new profile that reaches only the kit gets a verified answer, reads a scan, and passes the self-test', async () => {
  const { url } = await serving([path.join(kit, 'serve.mjs')]);
  const { page, outside, errors } = await openPage({ onDisk: true, offline: true });
  await page.goto(url);
  await page.getByRole('button', { name: 'Add Notes' }).waitFor();
  await go(page, 'Library');
  await page.getByRole('button', { name: 'Add Notes' }).click();
  await page.getByText('Imported 1 collection').waitFor();
  await page.getByRole('button', { name: 'Ask it', exact: true }).click();
  await askQuestion(page, 'When does the Sarn ferry leave?');
  await agree(page);
  expect(
    await page.locator('[data-run="live"] [data-verdict="supported"]').first().innerText(),
  ).toContain('noon');

  await go(page, 'Library');
  const scan = await drawn(
    pdf([column(['The rent is 950 pounds a month, paid on the first day.'])]),
  );
  await pick(page, 'Add files', { 'lease.png': scan.toBuffer('image/png') });
  await button(page, 'See lease.png as it was read').click();
  await page.getByRole('dialog').getByText('950 pounds').waitFor();
  await page.keyboard.press('Escape');

  await go(page, 'Models');
  await page.getByRole('button', { name: 'Run the self-test' }).click();
  await agree(page);
  await page.getByText('A report to paste').click();
  const report = await page.locator('pre').innerText();
  expect(report).toMatch(
    /Stop passed.*Writing passed.*tokens a second.*Label probabilities passed.*Checking passed.*Attribution passed/s,
  );
  await expectUsable(page);
  // The kit also holds the bundled index, which this question did not need.
  const bundled = await citeloop([
    'search',
    'capital of Mongolia',
    '--index',
    path.join(kit, 'index'),
  ]);
  expect(bundled.out).toContain('Ulaanbaatar');
  expect([...outside, ...errors]).toEqual([]);
});

test('models come from a picked folder, with no download', async () => {
  const { requests, page, outside } = await openSite({
    at: '#/models',
    onDisk: true,
    before: (request, response) => request.url === '/models/index.json' && response.end('{}'),
  });
  const picker = page.locator('input[webkitdirectory]');
  await picker.setInputFiles(scratch({ 'notes.txt': 'No model here.' }));
  await page.getByText('holds no whole model').waitFor();
  await picker.setInputFiles(path.join(kit, 'models'));
  expect(await page.getByText(/^Loaded /).innerText()).toMatch(
    /^Loaded SmolLM2 360M, DeBERTa-v3 base and MiniLM-L6\./,
  );
  await page.reload();
  await expect.poll(() => page.getByText('Downloaded', { exact: true }).count()).toBe(3);
  expect([...outside, ...requests.filter((file) => /^\/models\/(?!index)/.test(file))]).toEqual([]);
});
