// Times Check in Chromium, on a report that is drawn from a real filing.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from 'playwright-core';
import type { Passage } from '../../src/core/ports.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { sentences } from '../../src/core/text/sentences.ts';
import { readDocument } from '../../src/node.ts';
import { DATA_FLAG, dataFile, printColumns, runBench } from '../shared/bench.ts';
import { watchTasks, withSite } from '../shared/browser.ts';

const FILING = 'financebench/pdfs/MICROSOFT_2016_10K.pdf';
const FIGURE = /(?<![\d,.])(?!20\d\d)\d+(?=\D*$)/;

/** Each section has five sentences, three bullets and two rows of two figures. A third of them are made false. */
function reportOn(passages: readonly Passage[], name: string, claims: number): string {
  const random = seeded(claims);
  const falsified = (text: string): string =>
    random() < 1 / 3
      ? FIGURE.test(text)
        ? text.replace(FIGURE, (digits) => String(Number(digits) + 7))
        : `Since 1970, ${text}`
      : text;
  const prose = passages
    .flatMap(({ text, table }) => (table ? [] : sentences(text)))
    .filter((text) => /^\p{Lu}[^[|]{60,220}\.$/u.test(text));
  const rows = passages.flatMap(({ text, table }) =>
    (table?.rows ?? []).flatMap(({ cells }) => {
      const [label, ...values] = cells.slice(0, 3).map(({ start, end }) => text.slice(start, end));
      const years = cells.slice(1, 3).map(({ column }) => table!.columns[column]!.at(-1));
      return years.join() === '2016,2015' ? { label, values } : [];
    }),
  );
  const [told, tabled] = [shuffled([...new Set(prose)], random), shuffled(rows, random)];
  const sections = Array.from({ length: claims / 10 }, (_, n) => {
    const cited = told.splice(0, 8).map((text) => `${falsified(text).slice(0, -1)} [1].`);
    const table = tabled
      .splice(0, 2)
      .map(({ label, values }) => `| ${label} | ${falsified(values[0]!)} | ${values[1]} [1] |`);
    const bullets = cited.slice(5).map((text) => `- ${text}`);
    return [
      `## Part ${n + 1}`,
      cited.slice(0, 5).join(' '),
      bullets.join('\n'),
      ['| Item | 2016 | 2015 |\n|---|---|---|', ...table].join('\n'),
    ].join('\n\n');
  });
  return `${sections.join('\n\n')}\n\n## Sources\n\n1. ${name}\n`;
}

const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();
const finished = (page: Page): Promise<void> =>
  page.locator('[data-run="live"]').waitFor({ timeout: 0 });

/** The verifier is in the browser's store, and has yet to be started. */
async function time(page: Page, report: string, file: string): Promise<Record<string, string>> {
  await press(page, 'Start afresh');
  await page.reload();
  await page.getByLabel('Answer').waitFor();
  const longestTask = await watchTasks(page);
  let start = performance.now();
  const seconds = (): string => `${((performance.now() - start) / 1000).toFixed(1)} s`;
  await page
    .locator('input[type=file]:not([multiple])')
    .setInputFiles({ name: 'report.md', mimeType: '', buffer: Buffer.from(report) });
  await page.locator('input[type=file][multiple]').setInputFiles(file);
  await page.locator('.file').waitFor();
  const read = seconds();

  start = performance.now();
  await page.locator('form button.primary').click();
  await page.locator('[data-claim]').first().waitFor({ state: 'attached' });
  const first = seconds();
  await finished(page);
  return {
    'Reading the files': read,
    'First verdict, from then': first,
    'All verdicts': seconds(),
    'Longest task on the main thread': await longestTask(),
    Result: await page.locator('[data-run] h2').innerText(),
  };
}

await runBench({
  summary: 'Time Check in Chromium, with the default verifier on WebAssembly',
  usage: '[CLAIMS…] [options]',
  notes: 'Build the site first. The sizes are 50 and 500 claims unless you name others.',
  flags: { data: DATA_FLAG },
  examples: ['', '50'],

  async run(args) {
    const sizes = args.positionals.length > 0 ? args.positionals.map(Number) : [50, 500];
    const [file, name] = [dataFile(args, FILING), path.basename(FILING)];
    const { passages } = await readDocument(await readFile(file), name);
    const columns = await withSite('#/check', async (page) => {
      await press(page, 'Fill in an example');
      await press(page, 'Check');
      await press(page, /^Download and/);
      await finished(page);
      const all = [];
      for (const claims of sizes)
        all.push(await time(page, reportOn(passages, name, claims), file));
      return all;
    });
    printColumns(
      [`${passages.at(-1)!.page} pages`, ...sizes.map((claims) => `${claims} claims`)],
      columns,
    );
  },
});
