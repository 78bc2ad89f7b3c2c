// Finds the columns of a table that has no lines between them, from where its cells stand.

import type { Row, Run } from './rows.ts';
import { right, type Column } from './sheet.ts';

/** Negative if they are apart, by how far. */
function overlap(column: Column, run: Run): number {
  return Math.min(column.right, right(run)) - Math.max(column.left, run.x);
}

export function columnsUnder(columns: readonly Column[], run: Run): number[] {
  return columns.flatMap((column, i) => (overlap(column, run) > 0 ? [i] : []));
}

/** A long label belongs where it starts. Anything else belongs where most of it is, or to what is nearest. */
export function columnOf(columns: readonly Column[], run: Run): number {
  if (overlap(columns[0]!, run) > 0 && run.x < (columns[0]!.left + columns[0]!.right) / 2) return 0;
  return columns.reduce(
    (best, column, i) => (overlap(column, run) > overlap(columns[best]!, run) ? i : best),
    0,
  );
}

/** `names` is the lowest row of headers, which alone can show a column that is empty. */
export function findColumns(body: readonly Row[], names: Row = []): Column[] {
  const columns: Column[] = [];
  const add = (run: Run): void => {
    columns.push({ left: run.x, right: right(run) });
    columns.sort((a, b) => a.left - b.left);
  };
  // The fullest rows first, so that a cell over two columns finds them both and joins neither.
  const rows = body.filter((row) => row.length > 1).sort((a, b) => b.length - a.length);
  for (const run of rows.flat()) {
    const [under, other] = columnsUnder(columns, run).map((i) => columns[i]!);
    if (!under) add(run);
    else if (!other)
      [under.left, under.right] = [Math.min(under.left, run.x), Math.max(under.right, right(run))];
  }

  // A centred dash, or a label that is set far in, makes a column that is never used beside its neighbour.
  for (;;) {
    const used = [...rows, names].map((row) => new Set(row.map((run) => columnOf(columns, run))));
    const gap = (i: number): number => columns[i + 1]!.left - columns[i]!.right;
    const [i] = [...columns.keys()]
      .filter(
        (at) => at < columns.length - 1 && !used.some((set) => set.has(at) && set.has(at + 1)),
      )
      .sort((a, b) => gap(a) - gap(b));
    if (i === undefined) break;
    columns.splice(i, 2, {
      left: columns[i]!.left,
      right: Math.max(columns[i]!.right, columns[i + 1]!.right),
    });
  }

  if (names.length >= columns.length) {
    for (const name of names.filter((run) => columnsUnder(columns, run).length === 0)) {
      const nearest = columnOf(columns, name);
      if (
        names.some((other) => columnsUnder(columns, other).includes(nearest)) &&
        names.length > columns.length - Number(columnOf(columns, names[0]!) > 0)
      )
        add(name);
    }
  }
  return columns;
}
