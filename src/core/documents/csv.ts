// Reads a CSV or TSV file as a sheet, whatever its columns are called. table.ts reads known ones.

import Papa from 'papaparse';
import { Problem } from '../errors.ts';
import { checkLines, MAX_PREAMBLE } from './limits.ts';
import type { Outline } from './outline.ts';
import { plainRow, widthOf } from './tables/grid.ts';
import { addSheet } from './tables/sheet.ts';

/** Of equals the first wins, since a comma is the likeliest to be part of the text. */
const DELIMITERS = ['\t', ';', '|', ','];

/** The one under which most rows have the same number of cells. */
function delimiterOf(text: string): string | undefined {
  const fits = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 1e6), {
      delimiter,
      preview: 3 * MAX_PREAMBLE,
      skipEmptyLines: 'greedy',
    });
    const widths = data.map((row) => row.length);
    const alike = (width: number): number => widths.filter((other) => other === width).length;
    const rows = Math.max(0, ...widths.filter((width) => width > 1).map(alike));
    return rows >= Math.min(2, widths.length) ? rows : 0;
  });
  const best = Math.max(...fits);
  return best > 0 ? DELIMITERS[fits.indexOf(best)] : undefined;
}

export function rowsOfCsv(saved: string, name: string): string[][] {
  // The fence around a table that was copied from a chat.
  const file = saved.startsWith('```') ? saved.replace(/^```.*$/gm, '') : saved;
  // Excel's own line, which names the delimiter.
  const declared = /^"?sep=(.)"?\n/i.exec(file);
  const text = declared ? file.slice(declared[0].length - 1) : file;
  if (!text.includes('"')) checkLines(text, name, /^.*[^\s,;|]/);
  const delimiter = declared?.[1] ?? delimiterOf(text) ?? '\0';
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  // In a table of tabs, or of one column, a quotation mark that opens a cell is often just that.
  const literal = errors.length > 0 && (delimiter === '\t' || delimiter === '\0');
  if (errors.length > 0 && !literal) {
    const line = text.slice(0, errors[0]!.index).split('\n').length;
    throw new Problem(
      'input',
      `${name}, line ${line}: a quotation mark is not closed. Close it, or double it.`,
    );
  }
  const rows = literal ? text.split('\n').map((line) => line.split(delimiter)) : data;
  const first = rows.find((row) => row.join('').trim());
  // Under a lone header such as "text", a comma is part of the text.
  const single = first?.length === 1 && /^(?:text|contents?|body)$/i.test(first[0]!.trim());
  return single && delimiter !== '\0' ? rowsOfCsv(`sep=\0\n${text}`, name) : rows;
}

export function readCsv(text: string, outline: Outline): void {
  const rows = rowsOfCsv(text, outline.name).map(plainRow);
  const columnNumbers = Array.from({ length: widthOf(rows) }, (_, i) => i);
  addSheet(outline, { rows, rowNumbers: rows.map((_, i) => i), columnNumbers });
}
