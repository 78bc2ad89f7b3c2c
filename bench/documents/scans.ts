// The character error rate and the speed of text recognition, on pages of filings drawn at 200 dpi.
// Each page's own text is the truth. "Worn" pages are also tilted, speckled and saved as poor JPEG files.

import { createCanvas, type Canvas } from '@napi-rs/canvas';
import { readFileSync } from 'node:fs';
import { rowsOf } from '../../src/core/documents/layout/rows.ts';
import type { Sheet } from '../../src/core/documents/layout/sheet.ts';
import { pageOf } from '../../src/core/documents/pdf/pages.ts';
import { pictureOfPage } from '../../src/core/documents/pdf/read.ts';
import { Recogniser } from '../../src/core/documents/scan/recognise.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import {
  chosenSplit,
  DATA_FLAG,
  dataFile,
  each,
  median,
  printColumns,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';

const FILINGS = {
  tune: ['AMAZON_2017_10K', 'BESTBUY_2019_10K', 'NETFLIX_2017_10K'],
  report: [
    'AMCOR_2023_10K',
    'BOEING_2022_10K',
    'COSTCO_2021_10K',
    'MGMRESORTS_2022Q4_EARNINGS',
    'MICROSOFT_2023_10K',
  ],
};
const PAGES_EACH = 4;
const DOTS_AN_INCH = 200;
const LEAST_CHARACTERS = 500;

/** Line by line. The shapes of quotation marks and dashes, and spaces beside signs, are not counted. */
function textOf(sheet: Sheet | undefined): string {
  return rowsOf(sheet?.pieces ?? [])
    .flatMap((row) => row.map(({ text }) => text))
    .join(' ')
    .replace(/[\ufff9\ufffb^]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[–—]/g, '-')
    .replace(/(?<=\$) | (?=[)%])/g, '');
}

function editDistance(a: string, b: string): number {
  const row = Int32Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]!++;
    for (let j = 1; j <= b.length; j++)
      [diagonal, row[j]] = [
        row[j]!,
        Math.min(row[j]! + 1, row[j - 1]! + 1, diagonal + Number(a[i] !== b[j - 1])),
      ];
  }
  return row[b.length]!;
}

function worn(page: Canvas, random: () => number): Buffer {
  const canvas = createCanvas(page.width, page.height);
  const context = canvas.getContext('2d');
  context.fillStyle = '#eee';
  context.fillRect(0, 0, page.width, page.height);
  context.translate(page.width / 2, page.height / 2);
  context.rotate((random() - 0.5) * 0.05);
  context.filter = 'blur(0.6px)';
  context.drawImage(page, -page.width / 2, -page.height / 2);
  context.fillStyle = '#555';
  for (let i = 0; i < 300; i++)
    context.fillRect((random() - 0.5) * page.width, (random() - 0.5) * page.height, 2, 2);
  return canvas.toBuffer('image/jpeg', 40);
}

const FIGURE = /\d(?:[\d.,]*\d)?/g;

async function measure(args: Arguments): Promise<void> {
  const { openPdf, scanner } = nodeReaders();
  const pages: { truth: string; files: Buffer[] }[] = [];
  for (const name of FILINGS[chosenSplit(args)]) {
    const pdf = await (
      await openPdf(
        new Uint8Array(readFileSync(dataFile(args, `financebench/pdfs/${name}.pdf`))),
        true,
      )
    ).promise;
    const [random, wanted] = [seeded(name), pages.length + PAGES_EACH];
    for (const number of shuffled(
      Array.from({ length: pdf.numPages }, (_, i) => i + 1),
      random,
    )) {
      if (pages.length === wanted) break;
      const [sheet] = (await pageOf(pdf, number)).sheets;
      if (textOf(sheet).length < LEAST_CHARACTERS) continue;
      const pixels = (DOTS_AN_INCH * Math.max(sheet!.width, sheet!.height)) / 72;
      const canvas = (await pictureOfPage(pdf, number, scanner, pixels)) as unknown as Canvas;
      pages.push({
        truth: textOf(sheet),
        files: [canvas.toBuffer('image/png'), worn(canvas, random)],
      });
    }
    await pdf.destroy();
  }

  const recogniser = new Recogniser(scanner);
  const columns: Record<string, string>[] = [];
  for (const kind of [0, 1]) {
    const results = await each('Pages', pages, async ({ truth, files }) => {
      const started = performance.now();
      const sheet = await recogniser.read(await scanner.decode(files[kind]!), 1);
      const [seconds, known] = [(performance.now() - started) / 1000, new Set(truth.match(FIGURE))];
      const figures = (sheet?.pieces ?? []).flatMap(({ text, doubtful }) =>
        (text.match(FIGURE) ?? []).map((figure) => ({
          right: known.has(figure),
          doubted: doubtful !== undefined,
        })),
      );
      return { seconds, figures, length: truth.length, errors: editDistance(truth, textOf(sheet)) };
    });
    const sum = (key: 'errors' | 'length'): number =>
      results.reduce((total, result) => total + result[key], 0);
    const figures = results.flatMap((result) => result.figures);
    const doubted = (right: boolean): string =>
      share(figures.filter((one) => one.right === right).map((one) => one.doubted));
    columns.push({
      'Character error rate': `${((100 * sum('errors')) / sum('length')).toFixed(2)}%`,
      'On the worst page': `${Math.max(...results.map(({ errors, length }) => (100 * errors) / length)).toFixed(1)}%`,
      'Seconds a page (median)': median(results.map(({ seconds }) => seconds)).toFixed(1),
      'Wrong figures marked as doubtful': doubted(false),
      'Right figures marked as doubtful': doubted(true),
    });
  }
  await recogniser.close();
  printColumns([`${pages.length} pages`, 'Clean', 'Worn'], columns);
}

await runBench({
  summary: 'Measure text recognition',
  flags: { data: DATA_FLAG, split: SPLIT_FLAG },
  run: measure,
});
