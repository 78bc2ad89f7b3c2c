// Reads a CSV or TSV file as a grid, whatever its columns are called. table.ts reads known ones.

import Papa from 'papaparse';
import { Problem } from '../errors.ts';
import { filled, MAX_PREAMBLE, type Grid } from './grid.ts';
import { checkLines } from './limits.ts';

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

export function readCsv(saved: string, name: string): Grid {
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
  const rows = (literal ? text.split('\n').map((line) => line.split(delimiter)) : data)
    .map((row) => row.map((cell) => cell.trim()))
    .filter((row) => filled(row) > 0);
  // Under a lone header such as "text", a comma is part of the text.
  const single = rows[0]?.length === 1 && /^(?:text|contents?|body)$/i.test(rows[0][0]!);
  return single && delimiter !== '\0' ? readCsv(`sep=\0\n${text}`, name) : rows;
}
