// Reads the lines above a table's body as its headers: which columns each name stands over, and
// which lines are one name that was wrapped.

import { kindOf, leadsToDate } from '../tables/figures.ts';
import type { Cell, Row as GridRow } from '../tables/grid.ts';
import { isUnitLine } from '../tables/units.ts';
import { baseOf, type Row, type Run } from './rows.ts';
import { isAcross, linesUp, middle, right, type Column, type Rectangle } from './sheet.ts';
import { columnOf, columnsUnder } from './table-columns.ts';
import { joinLines } from './wrapping.ts';

/** The first and last column. */
type Span = [number, number];

interface Name {
  run: Run;
  span: Span;
}

/** The unbroken line that is ruled right under the run, if there is one. */
export function underline(run: Run, rules: readonly Rectangle[]): Column | undefined {
  const under = rules
    .filter((rule) => isAcross(rule) && rule.top > run.y && rule.top < run.y + 1.1 * run.size)
    .sort((a, b) => a.left - b.left);
  const lines: Column[] = [];
  for (const { left, right: end } of under) {
    const last = lines.at(-1);
    if (last && left < last.right + 1.5) last.right = Math.max(last.right, end);
    else lines.push({ left, right: end });
  }
  return lines.find((line) => line.left < middle(run) && middle(run) < line.right);
}

/** The widest range of columns within `room` that the run is centred over. */
function centredOver(
  run: Run,
  columns: readonly Column[],
  room: Span,
  below: readonly Name[],
): Span | undefined {
  const starts = below.map(({ span }) => span[0]).filter((column) => column >= room[0]);
  const ends = below.map(({ span }) => span[1]).filter((column) => column <= room[1]);
  const fits = starts.flatMap((first) =>
    ends.flatMap((last) => {
      if (last < first) return [];
      const width = columns[last]!.right - columns[first]!.left;
      const off = Math.abs(columns[first]!.left + width / 2 - middle(run));
      return off < Math.max(run.size, (0.3 * width) / (last - first + 1))
        ? [{ span: [first, last] as Span, width }]
        : [];
    }),
  );
  return fits.sort((a, b) => b.width - a.width)[0]?.span;
}

/** Names that come round again, as "2023 2022 2023 2022" do, make groups of columns. */
function repeatingGroups(below: readonly Name[]): Span[] {
  const starts = below.filter(({ run }) => run.text === below[0]!.run.text);
  const even =
    starts.length > 1 && starts.length < below.length && below.length % starts.length === 0;
  return even
    ? starts.map(({ span }, i) => [
        span[0],
        (starts[i + 1]?.span[0] ?? below.at(-1)!.span[1] + 1) - 1,
      ])
    : [];
}

/** The columns that a line is ruled over, if it is ruled for this name alone. */
function ruledSpan(run: Run, row: Row, columns: readonly Column[], line: Column): Span | undefined {
  const isOver = (x: number): boolean => line.left < x && x < line.right;
  const shared =
    row.some((other) => other !== run && isOver(middle(other))) || isOver(columns[0]!.left + 1);
  const offsets = [
    middle(run) - (line.left + line.right) / 2,
    run.x - line.left,
    right(run) - line.right,
  ];
  const placed = offsets.some(
    (off) => Math.abs(off) < Math.max(1.5 * run.size, 0.06 * (line.right - line.left)),
  );
  const ruled = columns.flatMap(({ left, right: end }, i) => (isOver((left + end) / 2) ? [i] : []));
  return !shared && placed && ruled.length > 0 ? [ruled[0]!, ruled.at(-1)!] : undefined;
}

/** Whether the run is the line above in one wrapped name. */
function isWrapped(run: Run, under: Run): boolean {
  return under.y - run.y < 1.8 * run.size && linesUp(run, under, 0.6);
}

/** `below` has the nearest name under each column of values, from the left. */
function namesIn(
  row: Row,
  columns: readonly Column[],
  below: readonly Name[],
  rules: readonly Rectangle[],
): Name[] {
  const corner = columnOf(columns, row[0]!) === 0 ? row.slice(0, 1) : [];
  const runs = row.slice(corner.length);
  const groups = repeatingGroups(below);

  /** `taken` is the last column of the name before it. */
  const spanOf = (run: Run, i: number, taken: number): Span => {
    if (runs.length === columns.length - 1 && row.length > 1) return [i + 1, i + 1];
    const line = underline(run, rules);
    const ruled = line && ruledSpan(run, row, columns, line);
    if (ruled) return ruled;
    const own = columnsUnder(columns, run).filter((column) => column > taken);
    const alone: Span = [own[0] ?? columnOf(columns, run), own.at(-1) ?? columnOf(columns, run)];
    if (below.length === 0) return alone;

    const under = below.find(({ span }) => span[0] <= alone[0] && alone[1] <= span[1]);
    const isDate = kindOf(run.text) === 'period' || leadsToDate(run.text);
    // A few dates above many names are each over several, even if they happen to line up with one.
    const heads = isDate && under?.span[0] === under?.span[1] && 2 * runs.length <= below.length;
    // So is a name at the start of each group of columns, unless it is set close, as wrapped lines are.
    const startsGroup =
      groups.length === runs.length &&
      groups[i]![0] === alone[0] &&
      under &&
      under.run.y - run.y > 1.4 * run.size;
    if (under && !line && !heads && !startsGroup && isWrapped(run, under.run)) return under.span;
    if (groups.length === runs.length) return groups[i]!;
    const dates = below.filter((name) => kindOf(name.run.text) === 'period');
    if (runs.length === 1 && leadsToDate(run.text) && dates.length === below.length)
      return [dates[0]!.span[0], dates.at(-1)!.span[1]];
    const next = runs[i + 1]
      ? (columnsUnder(columns, runs[i + 1]!)[0] ?? columnOf(columns, runs[i + 1]!))
      : columns.length;
    return centredOver(run, columns, [taken + 1, next - 1], below) ?? alone;
  };
  const names = corner.map((run): Name => ({ run, span: [0, 0] }));
  runs.forEach((run, i) => names.push({ run, span: spanOf(run, i, names.at(-1)?.span[1] ?? 0) }));
  return names;
}

/** The header rows of a grid. A name over several columns is one cell in all of them. */
export function headerGrid(
  rows: readonly Row[],
  columns: readonly Column[],
  rules: readonly Rectangle[],
): GridRow[] {
  /** For each column, its names from the lowest up. */
  const stacks = columns.map((): (Name & { cell: Cell })[] => []);
  for (const row of rows.toSorted((a, b) => baseOf(b) - baseOf(a))) {
    const below = [...new Set(stacks.slice(1).flatMap((stack) => stack.at(-1) ?? []))];
    for (const { run, span } of namesIn(row, columns, below, rules)) {
      const under = stacks[span[0]]!.at(-1);
      if (
        under?.span.join() === span.join() &&
        !isUnitLine(run.text) &&
        !isUnitLine(under.cell.text)
      ) {
        under.cell.text = joinLines(
          under.run.y - run.y < 0.5 * run.size
            ? [under.cell.text, run.text]
            : [run.text, under.cell.text],
        );
        under.run = run;
        continue;
      }
      const name = { run, span, cell: { text: run.text, strong: true } };
      for (const stack of stacks.slice(span[0], span[1] + 1)) stack.push(name);
    }
  }
  const depth = Math.max(...stacks.map((stack) => stack.length));
  // A short stack's lowest name reaches down to the body.
  return Array.from({ length: depth }, (_, level) =>
    stacks.map((stack) => stack[Math.max(0, stack.length - 1 - level)]?.cell),
  );
}
