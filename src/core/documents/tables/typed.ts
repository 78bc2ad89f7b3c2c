// Finds a table in plain text, where only spaces, tabs or bars line up its columns.

import { isMarker } from './figures.ts';
import { cellsOf, plainRow, type Row } from './grid.ts';

/** A line that is drawn with dashes or the like. */
const RULE = /^[\s+|]*[-=_]{2,}[-=_\s+|]*$/;
const WIDEST_LINE = 300;

/** Cuts the lines wherever every one of them has two spaces. */
function cutAtGaps(lines: readonly string[]): string[][] {
  const width = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const inked = Array.from({ length: width }, (_, at) =>
    lines.some((line) => (line[at] ?? ' ') !== ' ') ? 'x' : ' ',
  );
  const columns = [...inked.join('').matchAll(/x+(?: x+)*/g)];
  return lines.map((line) =>
    columns.map(({ 0: column, index }) => line.slice(index, index + column.length)),
  );
}

/** The grid that these lines make, if they make one. Wrapped prose and numbered clauses do not. */
export function typedGrid(paragraph: readonly string[]): Row[] | undefined {
  if (paragraph.some((line) => line.length > WIDEST_LINE)) return undefined;
  const lines = paragraph.filter((line) => !RULE.test(line));
  if (lines.length < 2) return undefined;
  // The first line may be a title.
  const sign = ['|', '\t'].find((one) =>
    lines
      .slice(1)
      .every(
        (line) => line.includes(one) && line.split(one).length === lines[1]!.split(one).length,
      ),
  );
  const texts = sign
    ? lines.map((line) => line.replace(/^\s*\|/, '').split(sign))
    : cutAtGaps(lines);
  const grid = texts.map(plainRow);
  const cells = grid.map(cellsOf);
  const full = cells.filter(([first, second]) => second && !isMarker(first!.text));
  const isWrapped = cells.some(([first, second]) => !second && /^\p{Ll}/u.test(first?.text ?? ''));
  return full.length >= Math.max(2, lines.length / 2) && !isWrapped ? grid : undefined;
}
