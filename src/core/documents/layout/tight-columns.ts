// Finds where one cell ends and the next begins in a table whose columns are no further apart than
// words are. Most files write a space between words, and none between cells.

import { isMarker } from '../tables/figures.ts';
import { right, type Piece } from './sheet.ts';

/** In type sizes. */
const LEAST_GAP = 0.15;
const WIDEST_GAP = 0.9;
const MAX_LINE_GAP = 6;
const IN_LINE = 0.05;
const CLAUSE_NUMBER = /^\d{1,2}(?:\.\d{1,2})+\.?$/;
/** What reports set a little apart from the figure that it belongs to: the rest of a range, or a note's letter. */
const ATTACHED = /^(?:[-–.]|\([a-z]\))/;

/** A narrow gap between two pieces of the line with this index. */
interface Gap {
  line: number;
  before: Piece;
  after: Piece;
}

/** Whether a cell lines up with the one after the gap, above (-1) or below (1), with no word across the way. */
function linesUp(
  lines: readonly (readonly Piece[])[],
  { line, before, after }: Gap,
  step: number,
): boolean {
  const isNear = (other?: readonly Piece[]): boolean =>
    other !== undefined && Math.abs(other[0]!.y - after.y) < MAX_LINE_GAP * after.size;
  for (let i = line + step; isNear(lines[i]); i += step) {
    const at = lines[i]!.findIndex((piece) => right(piece) > (right(before) + after.x) / 2);
    const [last, next] = [lines[i]![at - 1], lines[i]![at]];
    if (!next) continue;
    if (last?.spaced || next.x < right(before)) return false;
    const offsets = [next.x - after.x, right(next) - right(after)];
    if (offsets.some((off) => Math.abs(off) < IN_LINE * after.size)) return true;
  }
  return false;
}

/** The pieces that start a cell after a narrow gap. The lines come from the top, each from the left. */
export function tightCellStarts(lines: readonly (readonly Piece[])[]): Set<Piece> {
  const gaps = lines.flatMap((pieces, line) =>
    pieces.slice(1).flatMap((after, i): Gap[] => {
      const before = pieces[i]!;
      const width = (after.x - right(before)) / after.size;
      const numbered = i === 0 && (isMarker(before.text) || CLAUSE_NUMBER.test(before.text));
      return width > LEAST_GAP && width < WIDEST_GAP && !numbered ? [{ line, before, after }] : [];
    }),
  );
  const unspaced = gaps.filter(({ before }) => !before.spaced);
  // Some files, such as TeX's, write no spaces at all.
  if (unspaced.length > 0.8 * gaps.length) return new Set();
  const alike = unspaced.filter(
    ({ before, after }) =>
      Math.abs(before.size - after.size) < 0.05 * after.size && !ATTACHED.test(after.text),
  );
  return new Set(
    alike
      .filter((gap) => linesUp(lines, gap, -1) || linesUp(lines, gap, 1))
      .map(({ after }) => after),
  );
}
