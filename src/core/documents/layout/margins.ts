// Removes running headers, footers and page numbers.

import { isUnitLine } from '../tables/units.ts';
import type { Row } from './rows.ts';
import type { Sheet } from './sheet.ts';

export type Lined = Sheet & { rows: Row[] };

/** The share of a page's height, at each end, in which they may stand. */
const MARGIN = 0.15;
const MAX_ROWS = 3;
const PAGE_NUMBER =
  /^[-–—\s]*(?:(?:page|p\.)\s*)?(?:(?:[A-Z]-)?\d{1,4}|[ivx]{1,6})(?:\s*(?:of|\/)\s*\d{1,4})?[-–—\s]*$/i;

function textOf(row: Row): string {
  return row.map(({ text }) => text).join(' ');
}

/** A table repeats its headers and its unit on each of its pages, and needs them there. */
function isOfTable(rows: readonly Row[], i: number, body: number): boolean {
  const row = rows[i]!;
  const near = (other?: Row): boolean =>
    other !== undefined && other.length > 1 && Math.abs(other[0]!.y - row[0]!.y) < 2.5 * body;
  const inColumns = row.length > 1 || row[0]!.x > (rows[i + 1]?.[0]!.x ?? Infinity) + body;
  return (
    row[0]!.table !== undefined ||
    isUnitLine(textOf(row)) ||
    (inColumns && near(rows[i + 1])) ||
    (row.length > 1 && near(rows[i - 1]))
  );
}

/** The rows at each end of a page, from the outside in, that stand apart from the rest. */
function outerRows({ rows, height }: Lined, body: number): Row[] {
  return [rows, rows.toReversed()].flatMap((from, end) => {
    const depth = (row: Row): number => (end ? height - row[0]!.y : row[0]!.y);
    const outer = from.slice(0, MAX_ROWS).filter((row) => depth(row) < MARGIN * height);
    const apart = (row: Row, i: number): boolean =>
      from[i + 1] !== undefined &&
      (depth(from[i + 1]!) - depth(row) > 1.5 * body || row[0]!.size < 0.95 * body);
    return outer
      .slice(0, outer.findLastIndex(apart) + 1)
      .filter((row) => !isOfTable(rows, rows.indexOf(row), body));
  });
}

/** Rows that share a key are the same header: at one height, with the same words, and any number in step with the page. */
function keysOf(row: Row, page: number, body: number): string[] {
  const text = textOf(row).replace(/\s+/g, ' ');
  const counted = [...text.matchAll(/\d+/g)]
    .slice(0, 8)
    .map(
      ({ 0: digits, index }) =>
        `${text.slice(0, index)}{${Number(digits) - page}}${text.slice(index + digits.length)}`,
    );
  // A whole sentence with a number in it is more likely the text, and so is "Chapter 3" in large type.
  const own =
    (/\p{Ll}[.!?]$/u.test(text) || row[0]!.size > 1.3 * body) && !/\bpage\b|©/i.test(text);
  return [text, ...(own ? [] : counted)].map((key) => `${Math.round(row[0]!.y / 6)} ${key}`);
}

/** On a page that ends early, its number may stand right under the text. Such numbers keep in step with the pages. */
function trailingNumbers(sheets: readonly Lined[]): Set<Row> {
  const bySteps = new Map<number, Row[]>();
  for (const { rows, number } of sheets) {
    const last = rows.at(-1);
    if (last?.length !== 1 || !/^\d{1,4}$/.test(last[0]!.text)) continue;
    const step = Number(last[0]!.text) - number;
    bySteps.set(step, [...(bySteps.get(step) ?? []), last]);
  }
  return new Set([...bySteps.values()].filter((rows) => rows.length > 2).flat());
}

export function withoutMargins(sheets: readonly Lined[], body: number): Lined[] {
  const outer = sheets.map((sheet) => outerRows(sheet, body));
  const pages = new Map<string, number[]>();
  outer.forEach((rows, i) => {
    for (const key of new Set(rows.flatMap((row) => keysOf(row, sheets[i]!.number, body)))) {
      if (!pages.has(key)) pages.set(key, []);
      pages.get(key)!.push(sheets[i]!.number);
    }
  });
  const numbers = trailingNumbers(sheets);
  const enough = sheets.length > 5 ? 3 : 2;
  return sheets.map((sheet, i) => {
    const running = outer[i]!.filter((row) => {
      if (row.length === 1 && PAGE_NUMBER.test(textOf(row)) && !/^\d{4}$/.test(textOf(row)))
        return true;
      // A title that is repeated on the following pages is still the title where it first stands.
      const isTitle =
        row.length === 1 &&
        row[0]!.y < sheet.height / 2 &&
        (row[0]!.size > 1.3 * body || row[0]!.bold);
      return keysOf(row, sheet.number, body).some((key) => {
        const on = pages.get(key)!;
        return on.length >= enough && !(isTitle && on[0] === sheet.number);
      });
    });
    const rows = sheet.rows.filter((row) => !running.includes(row) && !numbers.has(row));
    return rows.length > 0 ? { ...sheet, rows } : sheet;
  });
}
