// How soon the built page searches a long import by meaning, and how fast the rest is then embedded.

import path from 'node:path';
import type { Page } from 'playwright-core';
import { formatMs } from '../../src/core/text/units.ts';
import { DATA_FLAG, dataFile, printTable, runBench } from '../shared/bench.ts';
import { timeSearch, withSite } from '../shared/browser.ts';

const QUESTIONS = [
  'What does the company say about the risk of losing key suppliers?',
  'How much was spent on research and development?',
];
const EMBEDDED = 256;

async function measure(page: Page, files: string[]): Promise<string[][]> {
  const add = async (chosen: Parameters<Page['setInputFiles']>[1] & object): Promise<void> => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Add files' }).click();
    await (await chooser).setFiles(chosen);
  };
  // The embedder's download is no part of the time.
  await add({ name: 'note.txt', mimeType: '', buffer: Buffer.from('A first note.') });
  await page.getByRole('button', { name: /^Add it/ }).click();
  await page.getByText('Questions search it by keyword and meaning').waitFor();

  const start = performance.now();
  await add(files);
  await page.getByText(`${files.length} files added`).waitFor();
  const reading = performance.now() - start;
  const times: number[] = [];
  for (const question of QUESTIONS) times.push(await timeSearch(page, question, 'fused'));

  const bar = page.getByRole('progressbar', { name: 'Adding search by meaning' });
  const value = async (): Promise<number> => Number(await bar.getAttribute('value'));
  const passed = async (least: number): Promise<[number, number]> => {
    while ((await value()) <= least) await page.waitForTimeout(100);
    return [await value(), performance.now()];
  };
  const [from, began] = await passed(await value());
  const [to, ended] = await passed(from + EMBEDDED - 1);
  return [
    ['Passages', (await bar.getAttribute('max'))!],
    ['Reading the files', formatMs(reading)],
    ['From then to the first fused results', formatMs(times[0]!)],
    ['A second question', formatMs(times[1]!)],
    ['Vectors made a second, afterwards', ((1000 * (to - from)) / (ended - began)).toFixed(0)],
  ];
}

await runBench({
  summary: 'Time the first fused search of a long import, in the built page',
  usage: 'FILING… [options]',
  flags: { data: DATA_FLAG },
  examples: ['3M_2022_10K AES_2022_10K --data ~/data'],

  async run(args) {
    if (args.positionals.length < 2)
      throw args.misuse('Name two or more of FinanceBench’s filings');
    const files = args.positionals.map((name) =>
      path.resolve(dataFile(args, `financebench/pdfs/${name}.pdf`)),
    );
    printTable([
      ['Step', 'Figure'],
      ...(await withSite('#/library', (page) => measure(page, files))),
    ]);
  },
});
