// Finds the tables on a sheet of a workbook or in a CSV file. A sheet has no borders between them.

import { checkCells, checkPassages, MAX_PREAMBLE } from '../limits.ts';
import type { Outline } from '../outline.ts';
import { ID_FIELDS, TEXT_FIELDS, writeFields } from '../records.ts';
import { kindOf, usualKind } from './figures.ts';
import { cellsOf, figureColumns, SAMPLE_ROWS, textsIn, widthOf, type Row } from './grid.ts';
import { countHeaderRows, namesField, standsOut } from './headers.ts';
import { addTable } from './shape.ts';

/** Part of a sheet. An empty row stands for any number of them. */
export interface Region {
  rows: Row[];
  /** The sheet's own number of each row and column, from 0. */
  rowNumbers: number[];
  columnNumbers: number[];
}

function cellName(row: number, column: number): string {
  let letters = '';
  for (let left = column + 1; left > 0; left = Math.floor((left - 1) / 26))
    letters = String.fromCharCode(65 + ((left - 1) % 26)) + letters;
  return letters + (row + 1);
}

function isEmpty(row: Row): boolean {
  return !row.some(Boolean);
}

function isFull(row: Row): boolean {
  return cellsOf(row).length > 1;
}

/** Tables that stand side by side: each has several columns, of which the first holds labels. */
function sideBySide(region: Region): Region[] {
  const { rows, columnNumbers } = region;
  const full = rows.filter(isFull);
  const used = new Set<number>();
  for (const row of full) row.forEach((cell, column) => cell && used.add(column));
  const starts: number[] = [0];
  let columns = 0;
  for (let column = 0; column < columnNumbers.length; column++) {
    if (!used.has(column)) continue;
    const apart = !used.has(column - 1) && used.has(column + 1) && columns > 1;
    if (apart && usualKind(textsIn(full, column).slice(1)) !== 'number')
      [columns] = [0, starts.push(column)];
    columns++;
  }
  if (starts.length === 1) return [region];
  return starts.map((from, i) => ({
    ...region,
    rows: rows.map((row) => row.slice(from, starts[i + 1])),
    columnNumbers: columnNumbers.slice(from, starts[i + 1]),
  }));
}

/**
 * Whether the rows after a gap begin a table of their own, or only go on after some space. Both
 * have only their full rows. Undefined if nothing shows which.
 */
function startsAnew(earlier: readonly Row[], later: readonly Row[]): boolean | undefined {
  const [first = [], second] = later;
  const start = Math.min(...later.map((row) => row.findIndex(Boolean)));
  if (start >= widthOf(earlier) || (widthOf(later) > widthOf(earlier) && second)) return true;
  // A header alone, above the space, is waiting for these rows.
  if (earlier.length === 1) return false;

  const headerRows = countHeaderRows(earlier);
  const figures = figureColumns(earlier.slice(headerRows)).filter((column) => first[column]);
  const renamed = figures.every((column) =>
    ['text', 'period'].includes(kindOf(first[column]!.text)),
  );
  if (figures.length > 0 && renamed) return second !== undefined || headerRows === 0;
  if (!second) return false;

  const named =
    2 * cellsOf(first).filter(({ text }) => namesField(text)).length > cellsOf(first).length;
  const headed =
    (named || standsOut(first, second) || headerRows === 0) && countHeaderRows(later) > 0;
  const narrower = widthOf(later) === 2 && widthOf(earlier) > 2;
  const ownFigures = figureColumns(later.slice(1)).some(
    (column) => kindOf(first[column]?.text) === 'text',
  );
  if (headed || narrower || ownFigures) return true;
  const sharesValues = first.some(
    (cell, column) => cell && textsIn(earlier, column).includes(cell.text),
  );
  return headerRows === 0 || sharesValues || countHeaderRows(later) === 0 ? false : undefined;
}

/** Tables that stand one above another. The titles above a gap go with the table under them. */
function stacked(region: Region, outline: Outline): Region[] {
  const { rows } = region;
  const starts = [0];
  let [lastFull, doubted] = [-1, false];
  for (let i = 0; i < rows.length; i++) {
    if (!isFull(rows[i]!)) continue;
    const gap = lastFull < 0 ? -1 : rows.slice(lastFull, i).findIndex(isEmpty);
    if (gap >= 0) {
      const band = rows.slice(i, i + SAMPLE_ROWS);
      const end = band.findIndex(isEmpty);
      const before = rows.slice(
        starts.at(-1),
        Math.min(lastFull + 1, starts.at(-1)! + SAMPLE_ROWS),
      );
      const anew = startsAnew(
        before.filter(isFull),
        band.slice(0, end < 0 ? undefined : end).filter(isFull),
      );
      if (anew) starts.push(lastFull + gap);
      else if (anew === undefined && !doubted) {
        doubted = true;
        const where = [outline.place.sheet, `row ${region.rowNumbers[i]! + 1}`]
          .filter(Boolean)
          .join(', ');
        outline.warn(
          `After an empty row, ${where} is read as more of the table above. If it starts another, make it bold or give it a sheet of its own.`,
        );
      }
    }
    lastFull = i;
  }
  return starts.map((from, i) => ({
    ...region,
    rows: rows.slice(from, starts[i + 1]),
    rowNumbers: region.rowNumbers.slice(from, starts[i + 1]),
  }));
}

/** Rows with a column of text beside an id or a title are documents, and not rows of a table. */
function addRecords(outline: Outline, all: readonly Row[]): boolean {
  const texts = (row: Row): string[] => Array.from(row, (cell) => cell?.text ?? '');
  const find = (row: string[], names: string[]): number =>
    row.findIndex((text) => names.includes(text.toLowerCase()));
  const rows = all.filter((row) => !isEmpty(row));
  const at = rows
    .slice(0, MAX_PREAMBLE)
    .map(texts)
    .findIndex(
      (row, i) =>
        find(row, TEXT_FIELDS) >= 0 &&
        (find(row, [...ID_FIELDS, 'title']) >= 0 || (i === 0 && row.filter(Boolean).length === 1)),
    );
  if (at < 0) return false;
  const names = texts(rows[at]!);
  const [id, title, body] = [
    find(names, ID_FIELDS),
    find(names, ['title']),
    find(names, TEXT_FIELDS),
  ];
  for (const row of rows.slice(at + 1).map(texts)) {
    if (row.join() === names.join()) continue;
    if (id >= 0 && row.slice(names.length).some(Boolean))
      throw outline.refusal(
        `has a row, "${row.join(' ').slice(0, 40)}", with more cells than there are columns. Put its text in double quotes`,
      );
    const whole = Boolean(row[id] && row[body]);
    const others = row.map((text, i): [string, string] => [
      names[i] ?? '',
      i === body || i === title || (whole && i === id) ? '' : text,
    ]);
    const text = [row[body], writeFields(others)].filter(Boolean).join('\n');
    outline.add({
      kind: 'record',
      ...(whole && { id: row[id] }),
      title: row[title] ?? '',
      text: text || row[title]!,
    });
  }
  return true;
}

/** `sheet` is its name, if that tells a reader anything. */
export function addSheet(outline: Outline, whole: Region, sheet?: string): void {
  checkPassages(whole.rows.filter((row) => !isEmpty(row)).length - MAX_PREAMBLE, outline.name);
  checkCells(
    whole.rows.reduce((sum, row) => sum + row.length, 0),
    outline.name,
  );
  outline.place = sheet ? { sheet } : {};
  if (addRecords(outline, whole.rows)) return;
  for (const { rows, rowNumbers, columnNumbers } of sideBySide(whole)
    .flatMap((region) => stacked(region, outline))
    .flatMap(sideBySide)) {
    const top = rows.findIndex((row) => !isEmpty(row));
    if (top < 0) continue;
    outline.place = {
      ...outline.place,
      cell: cellName(rowNumbers[top]!, columnNumbers[rows[top]!.findIndex(Boolean)]!),
    };
    addTable(outline, rows);
  }
}
