// Joins lines into paragraphs, and finishes a sentence that runs on into the next column or page.

import { sentenceSpans } from '../../text/sentences.ts';
import { withoutCalls } from '../inline.ts';
import { isMarker } from '../tables/figures.ts';
import { isUnitLine } from '../tables/units.ts';
import { lineOf, type Row } from './rows.ts';
import { median, right, type Piece, type Sheet } from './sheet.ts';
import { joinLines } from './wrapping.ts';

export interface Paragraph {
  sheet: Sheet;
  lines: Piece[];
  text: string;
  size: number;
  /** Whether it is an item of a list. Its bullet is not in its text, and its number is. */
  listed: boolean;
  /** Whether it is the first of its column. */
  first: boolean;
  /** Whether its last line reaches the right edge, and so was wrapped. */
  full: boolean;
  /** Its level, if it is a heading. */
  level?: number;
}

const BULLET = /^(?:[•◦▪●○■‣∙·\uf000-\uf0ff]\s*|[-–*]\s+)/;
export const ITEM_NUMBER = /^(\(?(?:\d{1,3}|[a-z])[.)]|\d{1,2}(?:\.\d{1,2})+\.?)\s+/;

export function hasEnded(text: string): boolean {
  return /[.!?:。！？]["'”’)\]]*$/.test(withoutCalls(text));
}

/** Runs that stand far apart are separate things, unless the first labels the second. */
function lineWithGaps(row: Row): Piece & { gaps: boolean } {
  const parts = row.map((run, i) => {
    const before = row[i - 1];
    if (!before) return run.text;
    const labels =
      /[:.☐☑☒]$/.test(before.text) ||
      (i === 1 && (isMarker(withoutCalls(before.text) || '*') || /^[\d.]+$/.test(before.text)));
    return (labels || run.x - right(before) < 1.5 * run.size ? ' ' : '; ') + run.text;
  });
  return {
    ...lineOf(row),
    text: parts.join('').trim(),
    gaps: parts.some((part) => part.startsWith('; ')),
  };
}

/** `edge` is the right edge of their column, and `known` are the spellings that the document uses. */
export function paragraphsOf(
  rows: readonly Row[],
  sheet: Sheet,
  edge: number,
  known: ReadonlySet<string>,
): Paragraph[] {
  const lines = rows.map(lineWithGaps);
  const gaps = lines.slice(1).map((line, i) => (line.y - lines[i]!.y) / line.size);
  const usual = median(gaps);
  const leading = Math.min(2.5, median(gaps.filter((gap) => gap <= usual)));

  const found: Paragraph[] = [];
  lines.forEach((line, i) => {
    const [last, before] = [found.at(-1), lines[i - 1]];
    const { text, size } = line;
    const lower = /^\p{Ll}/u.test(text);
    const ended = hasEnded(before?.text ?? '');
    const listed = BULLET.test(text) || (ITEM_NUMBER.test(text) && (ended || !last?.full));
    const isFootnote = !text.startsWith(withoutCalls(text).slice(0, 1));
    // A bold line among plain ones is a heading, unless a sentence runs through it.
    const sameType =
      last &&
      Math.abs(size - last.size) < 0.08 * size &&
      (lower || Boolean(line.bold) === Boolean(before!.bold));
    const close = gaps[i - 1]! < (lower && !ended ? 2 : 1.3) * leading;
    const full = right(line) > edge - Math.max(6 * size, 0.25 * (edge - line.x));
    if (
      last &&
      sameType &&
      close &&
      !listed &&
      !isFootnote &&
      !(line.bold && isUnitLine(text)) &&
      !line.gaps &&
      !before!.gaps &&
      (last.full || lower)
    ) {
      last.lines.push(line);
      last.full = full;
    } else {
      found.push({ sheet, size, full, listed, first: i === 0, text: '', lines: [line] });
    }
  });
  for (const paragraph of found)
    paragraph.text = joinLines(
      paragraph.lines.map(({ text }) => text),
      known,
    ).replace(BULLET, '');
  return found;
}

/** Moves the end of each such sentence back to where it began. An undefined entry is a table. */
export function finishSentences(
  paragraphs: readonly (Paragraph | undefined)[],
  body: number,
  known: ReadonlySet<string>,
): void {
  let open: Paragraph | undefined;
  for (const paragraph of paragraphs) {
    if (!paragraph || paragraph.level) {
      open = undefined;
      continue;
    }
    const alike =
      open && Math.abs(paragraph.size - open.size) < 0.08 * open.size && !paragraph.listed;
    const runsOn =
      /^\p{Ll}/u.test(paragraph.text) || (paragraph.first && open?.full && open.lines.length > 1);
    if (open && alike && runsOn && !hasEnded(open.text)) {
      const end = sentenceSpans(paragraph.text)[0]?.end ?? 0;
      open.text = joinLines([open.text, paragraph.text.slice(0, end)], known);
      paragraph.text = paragraph.text.slice(end).trim();
      if (paragraph.sheet !== open.sheet)
        open.lines[0]!.doubtful = [...open.lines, ...paragraph.lines].flatMap(
          ({ doubtful = [] }) => doubtful,
        );
    }
    // Footnotes and captions, in smaller type, may stand between its two parts.
    if (paragraph.text && paragraph.size > 0.92 * body) open = paragraph;
  }
}
