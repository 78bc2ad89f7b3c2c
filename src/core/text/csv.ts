// CSV that a spreadsheet opens rightly: marked as UTF-8, and with no text read as a formula.

import Papa from 'papaparse';

export type Cells = Record<string, string | number | boolean | null | undefined>;

/** A plain number is no formula. The library's own pattern misses a cell of several lines, and one that starts with a space. */
const FORMULA = /^(?![+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/i;

/** A column that is empty in every row is left out, unless `columns` are named. */
export function writeCsv(rows: Cells[], columns?: string[]): string {
  columns ??= [...new Set(rows.flatMap(Object.keys))].filter((key) =>
    rows.some((row) => (row[key] ?? '') !== ''),
  );
  const round = (value: Cells[string]): Cells[string] =>
    typeof value === 'number' ? Number(value.toFixed(6)) : value;
  const data = rows.map((row) => columns.map((key) => round(row[key])));
  return `\uFEFF${Papa.unparse({ fields: columns, data }, { escapeFormulae: FORMULA })}\r\n`;
}
