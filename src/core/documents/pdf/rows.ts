// Joins the pieces of a page into rows, and a row's pieces into runs with no wide gap in them.

import type { Piece } from './pages.ts';

/** The runs on one baseline, from the left. */
export type Row = Piece[];

/** In units of the type size. */
const WORD_GAP = 0.15;
const COLUMN_GAP = 0.9;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;

export function right({ x, width }: Piece): number {
  return x + width;
}

/** Its size and baseline are those of the longer part, and not of a raised or lowered mark. */
export function joined(a: Piece, b: Piece): Piece {
  const gap = b.x - right(a);
  const raised = b.size < 0.85 * a.size && a.y - b.y > 0.2 * a.size && /^[-−]?\d/.test(b.text);
  const between = gap > WORD_GAP * Math.min(a.size, b.size) ? ' ' : raised ? '^' : '';
  const backwards = RIGHT_TO_LEFT.test(b.text) && RIGHT_TO_LEFT.test(a.text);
  // A raised number after a sentence or a word is a footnote's mark. After a figure or a unit it is a power.
  const mark = raised && /^[\d,–-]+$/.test(b.text) && /(?:[.,;:”"]|\p{L}{4})$/u.test(a.text);
  const text = mark ? a.text : backwards ? b.text + between + a.text : a.text + between + b.text;
  const { size, y } = b.text.length > a.text.length ? b : a;
  return { text, x: a.x, y, size, width: Math.max(right(a), right(b)) - a.x };
}

function runsOf(pieces: Piece[]): Row {
  const runs: Row = [];
  let before: Piece | undefined;
  for (const piece of pieces.sort((a, b) => a.x - b.x)) {
    // Bold is sometimes made by printing twice.
    if (before?.text === piece.text && piece.x - before.x < 0.15 * piece.size) continue;
    before = piece;
    const last = runs.at(-1);
    if (last && piece.x - right(last) < COLUMN_GAP * Math.min(last.size, piece.size))
      runs[runs.length - 1] = joined(last, piece);
    else runs.push(piece);
  }
  return runs;
}

/** From the top. */
export function rowsOf(pieces: readonly Piece[]): Row[] {
  const rows: { lead: Piece; pieces: Piece[] }[] = [];
  for (const piece of pieces.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    const [small, large] = [
      Math.min(piece.size, row?.lead.size ?? 0),
      Math.max(piece.size, row?.lead.size ?? 0),
    ];
    if (row && piece.y - row.lead.y < Math.min(0.5 * large, 0.7 * small)) {
      row.pieces.push(piece);
      if (piece.size > row.lead.size) row.lead = piece;
    } else {
      rows.push({ lead: piece, pieces: [piece] });
    }
  }
  return rows.map((row) => runsOf(row.pieces));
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

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}
