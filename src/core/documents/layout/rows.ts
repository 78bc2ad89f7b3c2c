// Joins the pieces of a page into rows, and a row's pieces into runs with no wide gap in them.

import { called, pointsToReferences, raised, withoutCalls } from '../inline.ts';
import { figureOf } from '../tables/figures.ts';
import type { Row as GridRow } from '../tables/grid.ts';
import { inOrderOfReading, readsFromRight, RIGHT_TO_LEFT } from './direction.ts';
import { right, type Column, type Piece } from './sheet.ts';
import { tightCellStarts } from './tight-columns.ts';

/** A table, with the parts of the page that it was made from. */
export interface FoundTable {
  caption?: string;
  grid: GridRow[];
  headerRows: number;
  pieces: Piece[];
  /** Where its columns stand, if no lines are ruled between them. */
  columns?: Column[];
}

/** Its text is in the order of reading. A ruled table stands among the rows as one run with no text. */
export type Run = Piece & { table?: FoundTable };
/** The runs on one baseline, from the left. */
export type Row = Run[];

/** In units of the type size. */
const WORD_GAP = 0.15;
const CELL_GAP = 0.55;
const COLUMN_GAP = 0.9;
/** It may call a footnote. That is known only once the page has been read. */
const MARK = /^(?:\(?(?:\d{1,3}|[a-z])\)?|[*†‡§]{1,3})$/;

function isAbove(mark: Piece, line: Piece): boolean {
  return mark.size < 0.9 * line.size && line.y - mark.y > 0.15 * line.size;
}

/** Its size and baseline are those of the longer part, and not of a raised or lowered mark. */
export function joined(a: Piece, b: Piece): Piece {
  const gap = (b.x - right(a)) / Math.min(a.size, b.size);
  const space =
    (a.spaced || gap > WORD_GAP) &&
    !(/^[,.](?!\w|\.)/.test(b.text) && gap < 0.4 && !RIGHT_TO_LEFT.test(a.text + b.text))
      ? ' '
      : '';
  const marks = (text: string): string[] => text.split(/,|(?<=\))(?=\()/).filter(Boolean);
  const asCalls = ({ text }: Piece): string | false =>
    marks(text).every((mark) => MARK.test(mark)) && marks(text).map(called).join('');
  const asRaised = ({ text }: Piece): string =>
    pointsToReferences(text, a.text) ? called(text) : space + raised(text, a.text);
  let [text, main] = [a.text + space + b.text, withoutCalls(b.text).length > a.text.length ? b : a];
  if (isAbove(b, a) && b.text.length < 12) [text, main] = [a.text + (asCalls(b) || asRaised(b)), a];
  else if (isAbove(a, b) && asCalls(a)) [text, main] = [asCalls(a) + b.text, b];
  const worded = [a, b].filter(
    (piece) => /[\p{L}\p{N}]/u.test(piece.text) && !isAbove(piece, main),
  );
  return {
    text,
    x: a.x,
    y: main.y,
    size: main.size,
    width: Math.max(right(a), right(b)) - a.x,
    bold: worded.every(({ bold }) => bold),
    spaced: b.spaced,
    ...((a.doubtful ?? b.doubtful) && { doubtful: [...(a.doubtful ?? []), ...(b.doubtful ?? [])] }),
  };
}

/** Whether `next` goes on from the run that ends with `last`. Reports set signs apart from their figures. */
function goesOn(
  run: Piece,
  last: Piece,
  next: Piece,
  writesSpaces: boolean,
  startsCell: boolean,
): boolean {
  const gap = (next.x - right(run)) / Math.max(0.8 * run.size, Math.min(run.size, next.size));
  if (/^\p{Sc}$/u.test(run.text) && /^[-–—(\d.]/.test(next.text) && gap < 14) return true;
  if (/^(?:\)|\)?%\)?)$/.test(next.text) && /[\d)]$/.test(last.text) && gap < 1.5) return true;
  if (startsCell) return false;
  const figures = figureOf(run.text) && (figureOf(next.text) || /^\p{Sc}$/u.test(next.text));
  if (figures && !last.spaced && gap > 0.2 && /^\p{Sc}/u.test(next.text)) return false;
  return gap < (figures || (writesSpaces && !last.spaced) ? CELL_GAP : COLUMN_GAP);
}

/** Without the dots that lead the eye from a label to its figure, and the blanks of a form. */
function withoutLeaders(pieces: readonly Run[]): Run[] {
  const isDot = (i: number): boolean => /^[.·…]+$/.test(pieces[i]?.text ?? '');
  return pieces.flatMap((piece, i) => {
    if ([-3, -2, -1, 0].some((from) => [0, 1, 2, 3].every((step) => isDot(i + from + step))))
      return [];
    const text = piece.text.replace(/[.·…_]{4,}$/, '');
    if (text === piece.text) return piece;
    return text
      ? { ...piece, text, width: Math.min(piece.width, 0.5 * piece.size * text.length) }
      : [];
  });
}

function runsOf(pieces: readonly Run[], cellStarts: ReadonlySet<Piece>): Row {
  const runs: Row = [];
  const writesSpaces = pieces.some(({ spaced }) => spaced);
  let before: Piece | undefined;
  for (const piece of withoutLeaders(pieces)) {
    // Bold is sometimes made by printing twice.
    if (
      before?.text === piece.text &&
      piece.x - before.x < 0.15 * Math.min(piece.size, 2 * piece.width)
    )
      continue;
    const last = runs.at(-1);
    if (
      last &&
      !last.table &&
      !piece.table &&
      goesOn(last, before!, piece, writesSpaces, cellStarts.has(piece))
    )
      runs[runs.length - 1] = joined(last, piece);
    else runs.push(piece);
    before = piece;
  }
  return runs;
}

/** From the top. */
export function rowsOf(pieces: readonly Run[], fromRight = readsFromRight(pieces)): Row[] {
  const rows: { lead: Piece; pieces: Run[] }[] = [];
  for (const piece of pieces.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    const [small, large] = [
      Math.min(piece.size, row?.lead.size ?? 0),
      Math.max(piece.size, row?.lead.size ?? 0),
    ];
    const reach = small < 0.9 * large ? Math.min(0.6 * large, 0.85 * small) : 0.5 * large;
    if (row && piece.y - row.lead.y < reach) {
      row.pieces.push(piece);
      if (piece.size > row.lead.size) row.lead = piece;
    } else {
      rows.push({ lead: piece, pieces: [piece] });
    }
  }
  const lines = rows.map((row) => row.pieces.sort((a, b) => a.x - b.x));
  const cellStarts = tightCellStarts(lines);
  return lines
    .map((line) =>
      runsOf(line, cellStarts).map((run) => ({
        ...run,
        text: inOrderOfReading(run.text, fromRight || readsFromRight([run])),
      })),
    )
    .filter((row) => row.length > 0);
}

/** The row's runs as one, in the order that they stand in. */
export function lineOf(row: Row): Piece {
  return { ...row.reduce(joined), text: row.map(({ text }) => text).join(' ') };
}

/** The baseline of its main text. */
export function baseOf(row: Row): number {
  return row.reduce((a, b) => (b.size > a.size ? b : a)).y;
}
