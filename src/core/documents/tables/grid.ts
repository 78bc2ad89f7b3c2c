// A table as a reader finds it, before its headers are known.

import { checkCells } from '../limits.ts';
import { usualKind } from './figures.ts';

export interface Cell {
  text: string;
  /** Bold, or marked as a header. */
  strong?: boolean;
  /** How far its text is set in, in any unit. */
  indent?: number;
}

/** A merged cell is the same object in each place that it covers. An empty place has none. */
export type Row = (Cell | undefined)[];

/** A cell as HTML and Word list them: row by row, with no mention of the places that others cover. */
export type Spanning = Cell & { rows?: number; columns?: number };

const MAX_SPAN = 200;

export function gridOf(listed: readonly (readonly Spanning[])[], name: string): Row[] {
  const grid: Row[] = listed.map(() => []);
  let places = 0;
  listed.forEach((cells, top) => {
    let left = 0;
    for (const { rows = 1, columns = 1, ...cell } of cells) {
      while (grid[top]![left]) left++;
      const [bottom, right] = [
        Math.min(grid.length, top + rows),
        left + Math.min(MAX_SPAN, columns),
      ];
      checkCells((places += (bottom - top) * (right - left)), name);
      for (let row = top; row < bottom; row++)
        for (let column = left; column < right; column++) grid[row]![column] ??= cell;
      left = right;
    }
  });
  return grid.map((row) => Array.from(row, (cell) => (cell?.text ? cell : undefined)));
}

export function plainRow(texts: readonly string[]): Row {
  return texts.map((text) => (text.trim() ? { text: text.trim() } : undefined));
}

/** Each merged cell once. */
export function cellsOf(row: Row): Cell[] {
  return row.filter((cell, i): cell is Cell => cell !== undefined && cell !== row[i - 1]);
}

export function widthOf(rows: readonly Row[]): number {
  return rows.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
}

/** How many rows are looked at to judge a column. */
export const SAMPLE_ROWS = 50;

export function textsIn(rows: readonly Row[], column: number): string[] {
  return rows.slice(0, SAMPLE_ROWS).flatMap((row) => row[column]?.text ?? []);
}

const [OPENING, CLOSING] = [/^(?:\p{Sc}|\p{Sc}? ?\()$/u, /^(?:\)|\)? ?%|%\))$/];

/** Reports line up their currency signs, brackets and percent signs in columns of their own. */
function joinSigns(rows: readonly Row[], column: number): void {
  const own = (row: Row): boolean =>
    row[column] !== undefined && row[column] !== row[column - 1] && row[column] !== row[column + 1];
  for (const [pattern, step] of [
    [OPENING, 1],
    [CLOSING, -1],
  ] as const) {
    if (!rows.every((row) => !own(row) || (pattern.test(row[column]!.text) && row[column + step])))
      continue;
    for (const row of rows.filter(own)) {
      const [sign, figure] = [row[column]!.text, row[column + step]!];
      figure.text = step > 0 ? sign + figure.text : figure.text + sign;
      row[column] = undefined;
    }
  }
}

/** Without the rows and columns that only make space. */
export function compact(grid: readonly Row[]): Row[] {
  const rows = grid.filter((row, i) =>
    row.some((cell, column) => cell && cell !== grid[i - 1]?.[column]),
  );
  const kept = Array.from({ length: widthOf(rows) }, (_, column) => column);
  for (const column of kept) joinSigns(rows, column);
  for (let i = kept.length - 1; i >= 0; i--) {
    const [left, column, right] = [kept[i - 1] ?? -1, kept[i]!, kept[i + 1] ?? -1];
    if (
      rows.every((row) => !row[column] || row[column] === row[left] || row[column] === row[right])
    )
      kept.splice(i, 1);
  }
  return rows.map((row) => kept.map((column) => row[column]));
}

export function figureColumns(rows: readonly Row[]): number[] {
  const columns = Array.from(
    { length: widthOf(rows.slice(0, SAMPLE_ROWS)) },
    (_, column) => column,
  );
  return columns.filter((column) => column > 0 && usualKind(textsIn(rows, column)) === 'number');
}

/** Its only text starts in the first column. */
export function isLone(row: Row): boolean {
  return row[0] !== undefined && cellsOf(row).length === 1;
}
