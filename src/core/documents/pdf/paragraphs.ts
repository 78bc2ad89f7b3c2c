// Joins a PDF's lines into paragraphs and headings, across columns and pages, and mends broken words.

import { sentenceSpans } from '../../text/sentences.ts';
import { unspacedCharacters } from '../../text/words.ts';
import type { Section } from '../chunk.ts';
import { Outline } from '../outline.ts';
import { joined, median, right, type Row } from './rows.ts';

/** Rows that are read from top to bottom: a column, or a stretch across the page. */
export interface Block {
  page: number;
  rows: Row[];
}

interface Paragraph {
  page: number;
  size: number;
  lines: string[];
  /** A row of a table, which nothing continues. */
  cells: boolean;
  /** Whether its last line reaches the right edge, and so was wrapped. */
  full: boolean;
}

const BULLET = /^(?:[•◦▪●○■‣∙·\uf0a7\uf0b7]\s*|[-–*]\s+)/;
const NUMBERED = /^(?:\(?\d{1,3}[.)]|\([a-z]\))\s/;
const NUMBERED_HEADING = /^(\d{1,2}(?:\.\d{1,2})+)\.? \p{Lu}.{0,70}[^.,;:\d]$/u;
const ENDED = /[.!?:。！？]["'”’)\]]*$/;
/** These seldom end a syllable of one word. */
const COMPOUND =
  /^(?:well|self|non|long|short|high|low|half|full|cross|anti|one|two|three|four|five|third|large|small|open|real)$/i;
const WORD = /\p{L}+(?:-\p{L}+)*/gu;

function paragraphsOf({ page, rows }: Block): Paragraph[] {
  const lines = rows.map((row) => {
    const cells =
      row.length > 1 &&
      !BULLET.test(`${row[0]!.text} `) &&
      !/^\(?[\d.a-z]{1,5}[.)]?$/.test(row[0]!.text);
    const wide = row.some((run, i) => i > 0 && run.x - right(row[i - 1]!) > 1.5 * run.size);
    const line = row.reduce(joined);
    const text =
      (cells || row.length > 2) && wide ? row.map((run) => run.text).join('; ') : line.text;
    return { ...line, text: text.trim(), cells: text !== line.text };
  });
  const edge = lines.reduce((most, line) => Math.max(most, right(line)), 0);
  const gaps = lines.slice(1).map((line, i) => (line.y - lines[i]!.y) / line.size);
  const leading = Math.min(2.5, median(gaps.filter((gap) => gap <= median(gaps))));

  const found: Paragraph[] = [];
  lines.forEach((line, i) => {
    const last = found.at(-1);
    const { text, size, cells } = line;
    const lower = /^\p{Ll}/u.test(text);
    const ended = ENDED.test(last?.lines.at(-1) ?? '');
    const listed = BULLET.test(text) || (NUMBERED.test(text) && (ended || !last?.full));
    const alike = last && !last.cells && !cells && Math.abs(size - last.size) < 0.08 * size;
    const close = gaps[i - 1]! < (lower && !ended ? 2 : 1.3) * leading;
    const full = right(line) > edge - Math.max(6 * size, 0.25 * (edge - line.x));
    if (alike && close && !listed && (last.full || lower))
      Object.assign(last, { full }).lines.push(text);
    else found.push({ page, size, cells, full, lines: [text.replace(BULLET, '')] });
  });
  return found;
}

/** A hyphen at the end of a line stays if the document has that spelling elsewhere, and not the other. */
function joiner(paragraphs: readonly Paragraph[]): (a: string, b: string) => string {
  const known = new Set(
    paragraphs.flatMap(({ lines }) =>
      lines.flatMap((line) => line.toLowerCase().match(WORD) ?? []),
    ),
  );
  return (a, b) => {
    const end = a.slice(-40);
    if (end.endsWith('\u00ad')) return a.slice(0, -1) + b;
    if (!/[\p{L}\p{N}][-‐]$/u.test(end)) {
      const unspaced = [end.at(-1) ?? '', b[0] ?? ''].every(
        (c) =>
          /[、。，]/.test(c) || (unspacedCharacters(c).length > 0 && !/\p{sc=Hangul}/u.test(c)),
      );
      return a + (unspaced ? '' : ' ') + b;
    }
    const [head, tail] = [
      /[\p{L}-]*(?=.$)/u.exec(end)![0].toLowerCase(),
      /^\p{Ll}[\p{L}-]*/u.exec(b)?.[0],
    ];
    if (tail === 'and' || tail === 'or')
      return known.has(head + tail) ? a.slice(0, -1) + b : `${a} ${b}`;
    const compound = !head || !tail || known.has(`${head}-${tail}`) || COMPOUND.test(head);
    return (compound && !(head && tail && known.has(head + tail)) ? a : a.slice(0, -1)) + b;
  };
}

export function sectionsOf(blocks: readonly Block[], body: number): Section[] {
  const byBlock = blocks.map(paragraphsOf);
  const join = joiner(byBlock.flat());
  const all = byBlock.flatMap((paragraphs) =>
    paragraphs.map((paragraph, i) => ({
      ...paragraph,
      first: i === 0,
      text: paragraph.lines.reduce(join),
    })),
  );
  const isLarge = ({ size, text, cells }: (typeof all)[number]): boolean =>
    size > 1.12 * body && text.length < 200 && /\p{L}/u.test(text) && !cells;
  const sizes = [...new Set(all.filter(isLarge).map(({ size }) => Math.round(size)))].sort(
    (a, b) => b - a,
  );

  // A sentence that runs on into the next column or page is finished where it began.
  let open: (typeof all)[number] | undefined;
  for (const paragraph of all) {
    const alike =
      open && Math.abs(paragraph.size - open.size) < 0.08 * open.size && !paragraph.cells;
    const runsOn =
      /^\p{Ll}/u.test(paragraph.text) || (paragraph.first && open?.full && open.lines.length > 1);
    if (open && alike && runsOn && !ENDED.test(open.text) && !isLarge(paragraph)) {
      const end = sentenceSpans(paragraph.text)[0]?.end ?? 0;
      open.text = join(open.text, paragraph.text.slice(0, end));
      paragraph.text = paragraph.text.slice(end).trim();
    }
    // Footnotes and captions, in smaller type, may stand between its two parts.
    if (paragraph.text && paragraph.size > 0.92 * body)
      open = paragraph.cells || isLarge(paragraph) ? undefined : paragraph;
  }

  const outline = new Outline();
  for (const paragraph of all) {
    const { size, page, lines, cells } = paragraph;
    const text = paragraph.text.replaceAll('\u00ad', '');
    const numbering = lines.length === 1 && !cells && NUMBERED_HEADING.exec(text)?.[1];
    if (isLarge(paragraph)) outline.heading(sizes.indexOf(Math.round(size)) + 1, text, page);
    else if (numbering) outline.heading(sizes.length + numbering.split('.').length, text, page);
    else outline.paragraph(cells && !ENDED.test(text) ? `${text}.` : text, page);
  }
  return outline.sections();
}
