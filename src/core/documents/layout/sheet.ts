// A page as words and lines at positions, whether they came from a PDF's own text or from a scan.

import type { Box } from '../../passage.ts';

/** A word, or several. In points from the top left, where `y` is the baseline. */
export interface Piece {
  /** From left to right, even in a script that is read the other way. */
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  bold?: boolean;
  /** Whether a space was written after it. A gap with none is more likely to part two columns. */
  spaced?: boolean;
  /** Its figures that recognition was unsure of. */
  doubtful?: string[];
}

export type Rectangle = Record<'left' | 'top' | 'right' | 'bottom', number>;

export type Column = Record<'left' | 'right', number>;

/** The text of a page that runs in one direction, turned so that it reads across. */
export interface Sheet {
  /** The page's, from 1. */
  number: number;
  width: number;
  height: number;
  pieces: Piece[];
  /** Ruled lines, across or down. */
  rules: Rectangle[];
  /** How many quarter turns clockwise it is from the page as that is shown. */
  turns: number;
  recognised?: boolean;
}

export function right({ x, width }: Piece): number {
  return x + width;
}

export function middle({ x, width }: Piece): number {
  return x + width / 2;
}

/** Whether they start, end or are centred alike, to within this many of the first one's type sizes. */
export function linesUp(a: Piece, b: Piece, within: number): boolean {
  return [a.x - b.x, right(a) - right(b), middle(a) - middle(b)].some(
    (off) => Math.abs(off) < within * a.size,
  );
}

export function isAcross(rule: Rectangle): boolean {
  return rule.right - rule.left > rule.bottom - rule.top;
}

export function extentOf(pieces: readonly Piece[]): Rectangle {
  return pieces.reduce(
    (all, piece) => ({
      left: Math.min(all.left, piece.x),
      top: Math.min(all.top, piece.y - 0.9 * piece.size),
      right: Math.max(all.right, right(piece)),
      bottom: Math.max(all.bottom, piece.y + 0.3 * piece.size),
    }),
    { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity },
  );
}

/** Where a box comes to lie when its page is turned clockwise. */
export function turned(box: Box, quarters: number): Box {
  for (let left = ((quarters % 4) + 4) % 4; left > 0; left--)
    box = { x: 1 - box.y - box.height, y: box.x, width: box.height, height: box.width };
  return box;
}

/** Where a part of the sheet lies on the page as that is shown. */
export function boxOn({ width, height, turns }: Sheet, part: Rectangle): Box {
  const shares = {
    x: part.left / width,
    y: part.top / height,
    width: (part.right - part.left) / width,
    height: (part.bottom - part.top) / height,
  };
  const box = turned(shares, -turns);
  const round = (share: number): number => Math.round(share * 1e4) / 1e4;
  return { x: round(box.x), y: round(box.y), width: round(box.width), height: round(box.height) };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** The size that most characters have. */
export function usualSize(pieces: readonly Piece[]): number {
  const characters = new Map<number, number>();
  for (const { size, text } of pieces) {
    const rounded = Math.round(2 * size) / 2;
    characters.set(rounded, (characters.get(rounded) ?? 0) + text.length);
  }
  return [...characters].reduce((a, b) => (b[1] > a[1] ? b : a), [1, 0])[0];
}
