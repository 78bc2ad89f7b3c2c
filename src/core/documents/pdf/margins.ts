// Removes running headers, footers and page numbers.

import type { Row } from './rows.ts';

export interface Sheet {
  number: number;
  height: number;
  rows: Row[];
}

/** The share of a page's height, at each end, in which they may stand. */
const MARGIN = 0.15;
const MAX_ROWS = 3;
const PAGE_NUMBER =
  /^[-–—\s]*(?:(?:page|p\.)\s*)?(?:\d{1,4}|[ivx]{1,6})(?:\s*(?:of|\/)\s*\d{1,4})?[-–—\s]*$/i;

function textOf(row: Row): string {
  return row.map(({ text }) => text).join(' ');
}

/** The rows at each end of a page, from the outside in, that stand apart from the rest. */
function outerRows({ rows, height }: Sheet, body: number): Row[] {
  return [rows, rows.toReversed()].flatMap((from, end) => {
    const depth = (row: Row): number => (end ? height - row[0]!.y : row[0]!.y);
    const outer = from
      .slice(0, MAX_ROWS)
      .filter((row) => depth(row) < MARGIN * height && row[0]!.size < 1.3 * body);
    const apart = (row: Row, i: number): boolean =>
      from[i + 1] !== undefined &&
      (depth(from[i + 1]!) - depth(row) > 1.5 * body || row[0]!.size < 0.95 * body);
    return outer.slice(0, outer.findLastIndex(apart) + 1);
  });
}

/** Rows that share a key are the same header: at one height, with the same words, and any number in step with the page. */
function keysOf(row: Row, page: number): string[] {
  const text = textOf(row).replace(/\s+/g, ' ');
  const counted = [...text.matchAll(/\d+/g)]
    .slice(0, 8)
    .map(
      ({ 0: digits, index }) =>
        `${text.slice(0, index)}{${Number(digits) - page}}${text.slice(index + digits.length)}`,
    );
  // A whole sentence with a number in it is more likely the text.
  const sentence = /\p{Ll}[.!?]$/u.test(text) && !/\bpage\b|©/i.test(text);
  return [text, ...(sentence ? [] : counted)].map((key) => `${Math.round(row[0]!.y / 6)} ${key}`);
}

export function withoutMargins(sheets: readonly Sheet[], body: number): Sheet[] {
  const outer = sheets.map((sheet) => outerRows(sheet, body));
  const pages = new Map<string, number>();
  outer.forEach((rows, i) => {
    for (const key of new Set(rows.flatMap((row) => keysOf(row, sheets[i]!.number))))
      pages.set(key, (pages.get(key) ?? 0) + 1);
  });
  const enough = sheets.length > 5 ? 3 : 2;
  return sheets.map((sheet, i) => {
    const running = outer[i]!.filter(
      (row) =>
        (row.length === 1 && PAGE_NUMBER.test(textOf(row)) && !/^\d{4}$/.test(textOf(row))) ||
        keysOf(row, sheet.number).some((key) => pages.get(key)! >= enough),
    );
    const rows = sheet.rows.filter((row) => !running.includes(row));
    return rows.length > 0 ? { ...sheet, rows } : sheet;
  });
}
