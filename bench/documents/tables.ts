// How many of 100 cells of financial statements come out with the right row, period, sign and unit.
//
// The cells were drawn at random from the statements of five companies that the reader was not tuned
// on, and model-labelled from Poppler's layout of each page. The filings may not be copied, so
// cells.jsonl has only a digest of each label: "row|column|value", as `labelsOf` writes it.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readDocument } from '../../src/core/documents/read.ts';
import type { Passage } from '../../src/core/ports.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { DATA_FLAG, dataFile, each, printTable, rowsOf, runBench, share } from '../shared/bench.ts';

interface Labelled {
  file: string;
  page: number;
  digest: string;
}

function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\([a-z]\)/g, '')
      .match(/[a-z\d]+/g) ?? []
  );
}

/** A column with a year goes by that, and by how many months it covers. */
function columnKey(headers: readonly string[]): string {
  const words = wordsOf(headers.join(' '));
  const period = words.filter((word) => /^(?:20\d\d|three|six|nine|twelve)$/.test(word));
  return (period.length > 0 ? period : words).join(' ');
}

/** The label of each of the passage's cells. */
function labelsOf({ text, table }: Passage): string[] {
  return (table?.rows ?? []).flatMap(({ cells: [first, ...others] }) => {
    const row = first?.column === 0 ? wordsOf(text.slice(first.start, first.end)).join(' ') : '';
    return others.map(({ column, start, end, unit = '' }) => {
      const figure = text.slice(start, end).replace(/[^\d.-]/g, '');
      const value = [figure, /thousand|[mb]illion/.exec(unit)?.[0]].filter(Boolean).join(' ');
      return `${row}|${columnKey(table!.columns[column]!)}|${value}`;
    });
  });
}

async function measure(args: Arguments): Promise<void> {
  const cells = await rowsOf<Labelled>(path.join(import.meta.dirname, 'cells.jsonl'));
  const digest = (label: string): string =>
    createHash('sha256').update(label).digest('hex').slice(0, 16);
  const rows = await each('Filings', [...new Set(cells.map(({ file }) => file))], async (file) => {
    const [bytes, started] = [
      readFileSync(dataFile(args, `financebench/pdfs/${file}`)),
      performance.now(),
    ];
    const { passages } = await readDocument(bytes, file, nodeReaders());
    const seconds = (performance.now() - started) / 1000 / passages.at(-1)!.page!;
    const found = new Set(
      passages.flatMap((passage) =>
        labelsOf(passage).map((label) => `${passage.page} ${digest(label)}`),
      ),
    );
    const own = cells.filter((cell) => cell.file === file);
    const right = own.map((cell) => found.has(`${cell.page} ${cell.digest}`));
    const missed = own
      .filter((_, i) => !right[i])
      .map((cell) => `${cell.page} (${cell.digest.slice(0, 6)})`);
    return { right, row: [file, share(right), missed.join(', '), seconds.toFixed(2)] };
  });
  printTable([
    ['Filing', 'Right', 'Missed, by page', 'Seconds a page'],
    ...rows.map(({ row }) => row),
    ['All', share(rows.flatMap(({ right }) => right)), '', ''],
  ]);
}

await runBench({
  summary: 'Measure how cells of financial statements are read',
  flags: { data: DATA_FLAG },
  run: measure,
});
