// Puts a page's rows in reading order: down each column of prose, and across each row of a table.

import { kindOf, leadsToDate } from '../tables/figures.ts';
import type { Row } from './rows.ts';
import { median, right } from './sheet.ts';

const MAX_DEPTH = 3;
/** A column of prose has lines of at least this many type sizes, that fill most of it. */
const LEAST_EMS = 9;
/** A few lines make a column only if one is this long. */
const LONG_EMS = 13;
const LEAST_FILL = 0.55;
const LEAST_ROWS = 2;
const MANY_ROWS = 8;

function split(rows: readonly Row[], gutter: number): [Row[], Row[]] {
  const side = (left: boolean): Row[] =>
    rows.map((row) => row.filter(({ x }) => x < gutter === left)).filter((row) => row.length > 0);
  return [side(true), side(false)];
}

function isProse(rows: readonly Row[], least: number): boolean {
  const runs = rows.flat();
  const lines = rows.map((row) => row.reduce((sum, run) => sum + run.width, 0));
  const extent =
    runs.reduce((a, run) => Math.max(a, right(run)), 0) -
    runs.reduce((a, run) => Math.min(a, run.x), Infinity);
  const longest = rows.map((row) => Math.max(...row.map((run) => run.width / run.size)));
  return rows.length >= least && median(lines) > LEAST_FILL * extent && median(longest) > LEAST_EMS;
}

/** Whether they are the figures or dates of a table whose labels are on the other side. */
function areValues(rows: readonly Row[]): boolean {
  const values = rows.filter(
    ([run]) => run!.text.length < 32 && (kindOf(run!.text) !== 'text' || leadsToDate(run!.text)),
  );
  return 2 * values.length >= rows.length;
}

/** The rows in bands, parted by those that cross the gutter, and whether each band has columns. */
function bands(rows: readonly Row[], gutter: number): { rows: Row[]; columns: boolean }[] {
  const found: { rows: Row[]; crosses: boolean }[] = [];
  for (const row of rows) {
    const crosses = row.some((run) => run.x < gutter && right(run) > gutter);
    if (found.at(-1)?.crosses === crosses) found.at(-1)!.rows.push(row);
    else found.push({ rows: [row], crosses });
  }
  return found.map((band) => {
    const [first, second] = split(band.rows, gutter);
    // The last column may be only begun, or hold a picture.
    const columns =
      second.length > 0 &&
      !areValues(second) &&
      // A few lines with several gaps are a table's headers under its title.
      (band.rows.length >= MANY_ROWS || band.rows.every((row) => row.length < 3)) &&
      (second.length >= MANY_ROWS ||
        first.length >= MANY_ROWS ||
        second.some(([run]) => run!.width > LONG_EMS * run!.size)) &&
      ((isProse(first, LEAST_ROWS) && isProse(second, 1)) ||
        (isProse(first, MANY_ROWS) && 3 * second.length < first.length) ||
        (isProse(second, MANY_ROWS) && isProse(first, 0)));
    return { rows: band.rows, columns: !band.crosses && columns };
  });
}

/** Blocks of rows, each to be read from top to bottom. */
export function inReadingOrder(rows: readonly Row[], depth = 0): Row[][] {
  const starts = new Map<number, number>();
  for (const { x } of rows.flat()) starts.set(Math.floor(x), (starts.get(Math.floor(x)) ?? 0) + 1);
  const gutters = [...starts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 12)
    .map(([x]) => x - 1);
  const tried = gutters
    .sort((a, b) => a - b)
    .map((gutter) => {
      const found = bands(rows, gutter);
      return {
        gutter,
        found,
        covered: found.reduce((sum, band) => sum + (band.columns ? band.rows.length : 0), 0),
      };
    });
  const best = tried.reduce((a, b) => (b.covered > a.covered ? b : a), {
    gutter: 0,
    found: [],
    covered: 0,
  });
  if (best.covered === 0 || depth === MAX_DEPTH) return [[...rows]];

  const blocks: Row[][] = [];
  let across: Row[] = [];
  const flush = (): void => {
    if (across.length > 0) blocks.push(...inReadingOrder(across, depth + 1));
    across = [];
  };
  for (const band of best.found) {
    if (!band.columns) {
      across = across.concat(band.rows);
      continue;
    }
    flush();
    for (const side of split(band.rows, best.gutter))
      blocks.push(...inReadingOrder(side, depth + 1));
  }
  flush();
  return blocks;
}
