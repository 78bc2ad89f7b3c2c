// Decides which paragraphs are headings, and how they rank, from their type.

import { withoutCalls } from '../inline.ts';
import { isUnitLine } from '../tables/units.ts';
import type { Paragraph } from './paragraphs.ts';

const NUMBERED = /^(\d{1,2}(?:\.\d{1,2})+)\.? \p{Lu}.{0,70}[^.,;:\d]$/u;
const PART = /^(?:\d{1,2}\b|(?:part|chapter|item|section|article|appendix) \w)/i;
const BOLD_RANK = 9;
/** In a document of this many pages, a style of heading is one that comes again. */
const LONG_PAGES = 4;
/** A first page with more headings in large type is a cover, whose lines head nothing. */
const MAX_ON_FIRST_PAGE = 4;

/** Higher is more prominent: larger, then bold, then only numbered. 0 is no heading. */
function rankOf(
  { text: marked, size, lines, listed }: Paragraph,
  body: number,
  boldBody: boolean,
  opensPage: boolean,
): number {
  const text = withoutCalls(marked);
  const worded = (text.match(/\p{L}/gu)?.length ?? 0) >= 2 && !/^\p{Ll}+\b|[,;]$|; /u.test(text);
  if (!worded || (listed && !/^\d/.test(text)) || text.length > 200 || isUnitLine(text)) return 0;
  const depth = NUMBERED.exec(text)?.[1]!.split('.').length ?? 0;
  if (size > 1.12 * body) return 10 * Math.round(size);
  // A page of tables has even its title in small type.
  const bold = !boldBody && lines.every((line) => line.bold) && (size > 0.9 * body || opensPage);
  const isSentence = /[.!?]$/.test(text) && text.split(' ').length > 6;
  if (bold && lines.length <= 2 && text.length <= 150 && !isSentence)
    return BOLD_RANK - Math.min(3, depth);
  return lines.length === 1 && depth > 0 ? Math.max(1, 6 - depth) : 0;
}

interface Heading {
  paragraph: Paragraph;
  rank: number;
}

function pagesOf(paragraphs: readonly Paragraph[]): number {
  return new Set(paragraphs.map(({ sheet }) => sheet.number)).size;
}

/** The largest line of the first page, unless that is a cover. An address is no title. */
function titleAmong(headings: readonly Heading[], first: Paragraph): Heading | undefined {
  const opening = headings.filter(
    ({ paragraph, rank }) => paragraph.sheet === first.sheet && rank >= 10,
  );
  const [largest] = opening.toSorted((a, b) => b.rank - a.rank);
  return opening.length <= MAX_ON_FIRST_PAGE && !/^\d{3}/.test(largest?.paragraph.text ?? '')
    ? largest
    : undefined;
}

/** A line in a style of its own, such as a quotation in large type, would head all the rest. */
function demoteStrays(headings: readonly Heading[], title: Heading | undefined): void {
  const comesAgain = (rank: number): boolean =>
    pagesOf(headings.filter((one) => one.rank === rank).map(({ paragraph }) => paragraph)) > 1;
  const usual = [...new Set(headings.map(({ rank }) => rank))].filter(comesAgain);
  for (const heading of headings)
    if (heading !== title && !usual.includes(heading.rank))
      heading.rank = Math.min(heading.rank, ...usual, BOLD_RANK);
}

/** Sets the `level` of each heading. */
export function findHeadings(paragraphs: readonly Paragraph[], body: number): void {
  const letters = (some: readonly Paragraph[]): number =>
    some.reduce((sum, { text }) => sum + text.length, 0);
  const boldBody =
    2 * letters(paragraphs.filter(({ lines }) => lines[0]!.bold)) > letters(paragraphs);
  const opensPage = new Set(
    paragraphs.filter(({ sheet }, i) => sheet.number !== paragraphs[i - 1]?.sheet.number),
  );
  const headings = paragraphs
    .map((paragraph) => ({
      paragraph,
      rank: rankOf(paragraph, body, boldBody, opensPage.has(paragraph)),
    }))
    .filter(({ rank }) => rank > 0);
  const title = paragraphs[0] && titleAmong(headings, paragraphs[0]);
  if (pagesOf(paragraphs) >= LONG_PAGES) demoteStrays(headings, title);

  let open: Heading[] = [];
  for (const heading of headings) {
    open = open.filter(({ rank }) => rank > heading.rank);
    // A page with a heading of its own may start something else, such as an appendix in smaller type.
    // Only the title and numbered parts are sure to go on.
    if (opensPage.has(heading.paragraph))
      open = open.filter((one) => one === title || PART.test(one.paragraph.text));
    heading.paragraph.level = open.push(heading);
  }
}
