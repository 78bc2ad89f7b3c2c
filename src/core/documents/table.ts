// Reads a CSV or TSV file as records, as spreadsheets really save them.

import Papa from 'papaparse';
import { Problem } from '../errors.ts';
import { MAX_PREAMBLE } from './limits.ts';
import type { Row } from './records.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** The column names, if this row is the header or the first row of a table that has none. */
export type Heading = (cells: string[]) => { names: string[]; isData?: boolean } | undefined;

/** `wanted` names a column for the message, if no row passes for a header. */
export function readTable(text: string, name: string, heading: Heading, wanted: string): Row[] {
  // The delimiter is the one under which a header turns up with the most columns.
  const [best] = DELIMITERS.flatMap((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: MAX_PREAMBLE });
    const at = data.findIndex((cells) => heading(cells));
    return at < 0 ? [] : [{ delimiter, at, ...heading(data[at]!)! }];
  }).sort((a, b) => b.names.length - a.names.length || a.at - b.at);
  if (!best) {
    throw new Problem(
      'input',
      `${name}, line 1: no column is headed "${wanted}". Add a header row, or rename the column.`,
    );
  }

  const { delimiter, at, names, isData } = best;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  // In a table of tabs, a quotation mark that opens a cell is often just that.
  const literal = errors.length > 0 && (delimiter === '\t' || names.length === 1);
  const table = literal ? text.split('\n').map((line) => line.split(delimiter)) : data;
  const broken = literal ? undefined : errors[0]?.row;
  let next = 1;
  return table.flatMap((row, i) => {
    const place = `${name}, line ${next}`;
    next += row.join().split('\n').length;
    if (i === broken) {
      throw new Problem(
        'input',
        `${place}: a quotation mark is not closed. Close it, or double it.`,
      );
    }
    // With one column, a comma is part of the text.
    const cells = (names.length === 1 ? [row.join(delimiter)] : row).map((cell) => cell.trim());
    const repeatsHeader = !isData && cells.join() === table[at]!.map((cell) => cell.trim()).join();
    if (i < at || repeatsHeader || /^(?:```\w*)?$/.test(cells.join(''))) return [];
    if (cells.slice(names.length).some(Boolean)) {
      throw new Problem(
        'input',
        `${place}: there are more cells than columns. Put any text that holds "${delimiter}" in double quotes.`,
      );
    }
    const filled = names.map((column, n) => [column, cells[n]] as const).filter(([, cell]) => cell);
    return [{ place, fields: Object.fromEntries(filled) }];
  });
}
