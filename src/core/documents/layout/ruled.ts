// Finds the tables that are drawn as a full grid of lines. Their lines say where cells end, and which are merged.

import { kindOf } from '../tables/figures.ts';
import type { Cell } from '../tables/grid.ts';
import { lineOf, rowsOf, type FoundTable, type Run } from './rows.ts';
import { isAcross, middle, usualSize, type Piece, type Rectangle, type Sheet } from './sheet.ts';
import { joinLines } from './wrapping.ts';

/** In points: lines that come this near are one line, or meet. */
const NEAR = 2.5;
/** More lines than this are a drawing. */
const MAX_RULES = 3000;
/** Of its cells. A chart's grid is emptier. */
const LEAST_FILLED = 0.3;

function touch(a: Rectangle, b: Rectangle): boolean {
  return (
    a.left < b.right + NEAR &&
    b.left < a.right + NEAR &&
    a.top < b.bottom + NEAR &&
    b.top < a.bottom + NEAR
  );
}

/** Sets of lines that are joined to one another. */
function lattices(rules: readonly Rectangle[]): Rectangle[][] {
  let rest = [...rules];
  const found: Rectangle[][] = [];
  for (let seed; (seed = rest.find((rule) => !isAcross(rule)));) {
    const lattice = [seed];
    rest = rest.filter((rule) => rule !== lattice[0]);
    for (const rule of lattice)
      rest = rest.filter((other) => !touch(rule, other) || !lattice.push(other));
    found.push(lattice);
  }
  return found;
}

function distinct(positions: number[]): number[] {
  return positions
    .sort((a, b) => a - b)
    .filter((position, i) => i === 0 || position - positions[i - 1]! > 2 * NEAR);
}

function tableIn(
  lattice: readonly Rectangle[],
  pieces: readonly Piece[],
  fromRight: boolean,
): FoundTable | undefined {
  const [across, down] = [lattice.filter(isAcross), lattice.filter((rule) => !isAcross(rule))];
  if (across.length < 2) return undefined;
  // The outer border may be missing.
  const xs = distinct([
    ...down.map(({ left }) => left),
    Math.min(...across.map(({ left }) => left)),
    Math.max(...across.map(({ right }) => right)),
  ]);
  const ys = distinct([
    ...across.map(({ top }) => top),
    Math.min(...down.map(({ top }) => top)),
    Math.max(...down.map(({ bottom }) => bottom)),
  ]);
  if (xs.length < 3 || ys.length < 3 || xs.length * ys.length > 10 * MAX_RULES) return undefined;

  const ruledAt = (rules: Rectangle[], x: number, y: number): boolean =>
    rules.some((rule) =>
      touch(rule, { left: x - NEAR, right: x + NEAR, top: y - NEAR, bottom: y + NEAR }),
    );
  const places: Piece[][][] = [];
  for (let row = 0; row < ys.length - 1; row++) {
    places.push([]);
    for (let column = 0; column < xs.length - 1; column++) {
      const [x, y] = [(xs[column]! + xs[column + 1]!) / 2, (ys[row]! + ys[row + 1]!) / 2];
      const left = !ruledAt(down, xs[column]!, y) && places[row]![column - 1];
      const above = !ruledAt(across, x, ys[row]!) && places[row - 1]?.[column];
      places[row]!.push(left || above || []);
    }
  }
  const held = pieces.filter((piece) => {
    const [row, column] = [
      ys.findIndex((y) => y > piece.y - 0.3 * piece.size) - 1,
      xs.findIndex((x) => x > middle(piece)) - 1,
    ];
    return places[row]?.[column]?.push(piece);
  });

  const lines = new Map(
    [...new Set(places.flat())].map((place) => [place, rowsOf(place, fromRight)]),
  );
  const filled = [...lines.values()].filter((rows) => rows.length > 0);
  // Several figures in one cell mean that some rows or columns have no line between them.
  const crowded = filled.filter(
    (rows) => rows.flat().filter(({ text }) => kindOf(text) === 'number').length > 1,
  );
  if (
    filled.length < Math.max(3, LEAST_FILLED * lines.size) ||
    crowded.length > 0.1 * filled.length
  )
    return undefined;
  const cells = new Map<Piece[], Cell>();
  for (const [place, rows] of lines) {
    const own = rows.map((row) => lineOf(fromRight ? row.toReversed() : row));
    if (own.length > 0)
      cells.set(place, {
        text: joinLines(own.map(({ text }) => text)),
        strong: own.every(({ bold }) => bold),
      });
  }
  const grid = places.map((row) =>
    (fromRight ? row.toReversed() : row).map((place) => cells.get(place)),
  );
  return { grid, headerRows: 0, pieces: held };
}

/** The sheet's pieces, with one run in place of those of each ruled table. */
export function withRuledTables({ pieces, rules }: Sheet, fromRight: boolean): Run[] {
  let runs: Run[] = pieces;
  for (const lattice of rules.length > MAX_RULES ? [] : lattices(rules)) {
    const table = tableIn(
      lattice,
      runs.filter((run) => !run.table),
      fromRight,
    );
    if (!table) continue;
    const taken = new Set(table.pieces);
    const [x, end] = [
      Math.min(...lattice.map(({ left }) => left)),
      Math.max(...lattice.map(({ right }) => right)),
    ];
    const y = table.pieces.reduce((top, piece) => Math.min(top, piece.y), Infinity);
    runs = [
      ...runs.filter((run) => !taken.has(run)),
      { text: '', x, y, width: end - x, size: usualSize(table.pieces), table },
    ];
  }
  return runs;
}
