// Makes the rows of a table from its lines, of which several may be one row whose text was wrapped.

import { withoutCalls } from '../inline.ts';
import { kindOf } from '../tables/figures.ts';
import type { Row as GridRow } from '../tables/grid.ts';
import { baseOf, lineOf, type Row, type Run } from './rows.ts';
import { median, middle, right, type Column, type Rectangle } from './sheet.ts';
import { columnOf, columnsUnder } from './table-columns.ts';
import { underline } from './table-headers.ts';
import { joinLines } from './wrapping.ts';

/** For each column, what a line has in it. */
type Line = { y: number; size: number; cells: (Run | undefined)[] };

const UNFINISHED = /(?:[,;/(–-]|\b(?:and|or|of|to|in|for|from|on|by|at|with|the|net|due|per))$/i;

function isFigure(run: Run | undefined): boolean {
  return run !== undefined && ['number', 'nothing'].includes(kindOf(run.text));
}

function lineIn(row: Row, columns: readonly Column[]): Line {
  const cells = columns.map((_, column) => {
    const runs = row.filter((run) => columnOf(columns, run) === column);
    return runs.length > 0 ? lineOf(runs) : undefined;
  });
  return { y: baseOf(row), size: row[0]!.size, cells };
}

interface Measures {
  columns: readonly Column[];
  rules: readonly Rectangle[];
  /** From one row to the next, where neither is wrapped. */
  pitch: number;
  /** Whether every row has a line under it. */
  ruled: boolean;
}

function isRuledUnder({ cells }: Line, rules: readonly Rectangle[], next: Line): boolean {
  const run = cells.find(Boolean)!;
  const gap = { ...run, size: Math.max(run.size, (next.y - run.y - 0.6 * next.size) / 0.9) };
  return (
    underline(
      gap,
      rules.filter(({ top }) => top < next.y - 0.5 * next.size),
    ) !== undefined
  );
}

/** Whether the line goes on with the row whose lines so far are `row`. */
function continues(
  row: readonly Line[],
  line: Line,
  { columns, rules, pitch, ruled }: Measures,
): boolean {
  const last = row.at(-1)!;
  const has = (column: number): Run | undefined =>
    row.findLast(({ cells }) => cells[column])?.cells[column];
  if (line.cells.some((run, column) => column > 0 && isFigure(run) && isFigure(has(column))))
    return false;
  const gap = line.y - last.y;
  if (gap < 0.9 * line.size) return true;
  if (gap > Math.max(1.1 * pitch, 1.5 * line.size) || isRuledUnder(last, rules, line)) return false;
  if (ruled) return true;

  const [label, above] = [line.cells[0], has(0)];
  const tight = gap < 0.87 * pitch;
  const lower = (run: Run | undefined): boolean =>
    /^[\p{Ll}(]/u.test(withoutCalls(run?.text ?? ''));
  if (above && withoutCalls(above.text).endsWith(':'))
    return !label && !isFigure(line.cells.find(Boolean));
  if (!columns.some((_, column) => column > 0 && has(column))) {
    if (!above || !label) return tight;
    const [firstWord = ''] = label.text.split(' ');
    const noRoom =
      right(above) + (label.width * (firstWord.length + 1)) / label.text.length >
      columns[1]!.left - 2 * line.size;
    return (
      tight || lower(label) || UNFINISHED.test(above.text) || (noRoom && above.bold === label.bold)
    );
  }
  if (line.cells.some(isFigure) && !tight) return false;
  const runs = line.cells.filter(Boolean);
  return tight || !label || (runs.length < columns.length && runs.every(lower));
}

export function bodyGrid(
  rows: readonly Row[],
  columns: readonly Column[],
  rules: readonly Rectangle[],
): GridRow[] {
  const lines = rows.map((row) => lineIn(row, columns));
  const isWhole = ({ cells }: Line): boolean => Boolean(cells[0]) && cells.slice(1).some(Boolean);
  const steps = lines
    .slice(1)
    .flatMap((line, i) =>
      isWhole(line)
        ? [{ gap: line.y - lines[i]!.y, ruled: isRuledUnder(lines[i]!, rules, line) }]
        : [],
    );
  const measures: Measures = {
    columns,
    rules,
    pitch: median(steps.map(({ gap }) => gap)),
    ruled: steps.length > 1 && steps.filter(({ ruled }) => ruled).length > 0.75 * steps.length,
  };
  const grouped: Line[][] = [];
  for (const line of lines) {
    if (grouped.length > 0 && continues(grouped.at(-1)!, line, measures))
      grouped.at(-1)!.push(line);
    else grouped.push([line]);
  }

  const margin = Math.min(...lines.flatMap(({ cells }) => cells[0]?.x ?? []));
  // Labels that are centred, or flush right, are not set in.
  const flushLeft = lines.filter(({ cells }) => cells[0] && cells[0].x < margin + 1).length > 1;
  return grouped.map((row) => {
    const cells: GridRow = columns.map((_, column) => {
      const runs = row.flatMap((line) => line.cells[column] ?? []);
      if (runs.length === 0) return undefined;
      const steps = Math.round((2 * (runs[0]!.x - margin)) / row[0]!.size);
      const centred = !row.some(isWhole) && steps > 10 && middle(runs[0]!) > columns[0]!.right / 3;
      return {
        text: joinLines(runs.map(({ text }) => text)),
        strong: runs.every(({ bold }) => bold),
        ...(column === 0 && { indent: centred || !flushLeft ? 0 : steps }),
      };
    });
    // Words that reach over empty columns are one cell in all of them.
    row[0]!.cells.forEach((run, column) => {
      if (run && column > 0 && !isFigure(run))
        for (const other of columnsUnder(columns, run))
          if (other > 0) cells[other] ??= cells[column];
    });
    return cells;
  });
}
