// Decides which paragraphs are headings, and how they rank, from their type.

import { withoutCalls } from '../inline.ts';
import { isUnitLine } from '../tables/units.ts';
import type { Paragraph } from './paragraphs.ts';

const NUMBERED = /^(\d{1,2}(?:\.\d{1,2})+)\.? \p{Lu}.{0,70}[^.,;:\d]$/u;
/** In a document of this many pages, a style of heading is one that comes again. */
const LONG_PAGES = 4;
/** A first page with more headings in large type is a cover, whose lines head nothing. */
const MAX_ON_FIRST_PAGE = 4;

/** Higher is more prominent: larger, then bold, then only numbered. 0 is no heading. */
function rankOf(
  { text: marked, size, lines, listed }: Paragraph,
  body: number,
  boldBody: boolean,
): number {
  const text = withoutCalls(marked);
  const worded = (text.match(/\p{L}/gu)?.length ?? 0) >= 2 && !/^\p{Ll}+\b|[,;]$|; /u.test(text);
  if (!worded || (listed && !/^\d/.test(text)) || text.length > 200 || isUnitLine(text)) return 0;
  const depth = NUMBERED.exec(text)?.[1]!.split('.').length ?? 0;
  if (size > 1.12 * body) return 10 * Math.round(size);
  const bold = !boldBody && lines.every((line) => line.bold) && size > 0.9 * body;
  const isSentence = /[.!?]$/.test(text) && text.split(' ').length > 6;
  if (bold && lines.length <= 2 && text.length <= 150 && !isSentence) return 9 - Math.min(3, depth);
  return lines.length === 1 && depth > 0 ? Math.max(1, 6 - depth) : 0;
}

/** Sets the `level` of each heading. */
export function findHeadings(paragraphs: readonly Paragraph[], body: number): void {
  const letters = (some: readonly Paragraph[]): number =>
    some.reduce((sum, { text }) => sum + text.length, 0);
  const boldBody =
    2 * letters(paragraphs.filter(({ lines }) => lines[0]!.bold)) > letters(paragraphs);
  const headings = paragraphs
    .map((paragraph) => ({ paragraph, rank: rankOf(paragraph, body, boldBody) }))
    .filter(({ rank }) => rank > 0);
  const pagesOf = (some: readonly Paragraph[]): Set<number> =>
    new Set(some.map(({ sheet }) => sheet.number));
  const ranks = [...new Set(headings.map(({ rank }) => rank))].sort((a, b) => b - a);

  // A line in a style of its own, such as a quotation in large type, would head all the rest. Only the title may.
  const opening = headings.filter(
    ({ paragraph, rank }) => paragraph.sheet === paragraphs[0]!.sheet && rank >= 10,
  );
  const title =
    opening.length <= MAX_ON_FIRST_PAGE ? Math.max(...opening.map(({ rank }) => rank)) : 0;
  const levels = ranks.filter(
    (rank) =>
      rank === title ||
      pagesOf(paragraphs).size < LONG_PAGES ||
      pagesOf(headings.filter((one) => one.rank === rank).map(({ paragraph }) => paragraph)).size >
        1,
  );
  const lowest = Math.max(levels.length, levels.at(-1) === title ? 2 : 1);
  for (const { paragraph, rank } of headings) paragraph.level = levels.indexOf(rank) + 1 || lowest;
}
