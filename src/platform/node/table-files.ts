// A table of answers on disk: a log that grows by a line a cell, and the CSV and HTML made from it.

import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { AnswerTable, Cell } from '../../answer/table/table.ts';
import { tableAsCsv, tableAsHtml } from '../../answer/table/write.ts';
import { readRecords } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import { checkRun } from '../../library/runs.ts';
import { mendLog, onFile, writeWhole } from './files.ts';
import { whileLocked } from './lock.ts';

export interface TableFiles {
  /** Those of earlier runs. */
  cells: Cell[];
  add(cell: Cell): Promise<void>;
  /** Resolves to the files that it wrote. */
  write(table: AnswerTable): Promise<string[]>;
}

/** A Run, with the document that it was asked of. */
export function lineOf({ document, digest, run }: Cell): object {
  return { document, digest, ...run };
}

async function readLog(log: string): Promise<Cell[]> {
  const text = existsSync(log) ? await onFile('read', log, () => readFile(log, 'utf8')) : '';
  // What follows the last line break was cut short.
  const whole = text.slice(0, text.lastIndexOf('\n') + 1);
  const cells = readRecords(whole, log).map(({ place, fields }): Cell => {
    const { document, digest } = fields;
    if (typeof document === 'string' && typeof digest === 'string')
      return { document, digest, run: checkRun(fields, place) };
    throw new Problem('input', `${place} is not a cell of a table. Choose another --out.`);
  });
  if (whole !== text) await onFile('write', log, () => mendLog(log, whole.split('\n').length - 1));
  return cells;
}

/** `out` is a folder, or the name of a CSV or HTML file. The place is held while `use` runs. */
export async function withTableFiles<T>(
  out: string,
  use: (files: TableFiles) => Promise<T>,
): Promise<T> {
  const [, named, extension] = /^(.*)\.(csv|html)$/i.exec(out) ?? [];
  const stem = named ?? path.join(out, 'table');
  const log = `${stem}.jsonl`;
  const writers = extension
    ? { [out]: extension.toLowerCase() === 'csv' ? tableAsCsv : tableAsHtml }
    : { [`${stem}.csv`]: tableAsCsv, [`${stem}.html`]: tableAsHtml };
  await onFile('write', out, () => mkdir(path.dirname(stem), { recursive: true }));
  return whileLocked(path.dirname(stem), `${stem}.lock`, async () =>
    use({
      cells: await readLog(log),
      add: (cell) =>
        onFile('write', log, () =>
          appendFile(log, `${JSON.stringify(lineOf(cell))}\n`, { flush: true }),
        ),
      async write(table) {
        for (const [file, write] of Object.entries(writers))
          await writeWhole(file, Buffer.from(write(table)));
        return Object.keys(writers);
      },
    }),
  );
}
