// A PDF's page as the words that its reader sees, and where each stands. Reading and marking both start here.

import type { PDFDocumentProxy } from 'pdfjs-dist';
import { symbolOf } from '../inline.ts';
import { inOrderOfReading, readsFromRight, RIGHT_TO_LEFT } from '../layout/direction.ts';
import { rowsOf } from '../layout/rows.ts';
import { right, usualSize, type Piece, type Rectangle, type Sheet } from '../layout/sheet.ts';
import { annotationsOf, type Annotated } from './annotations.ts';
import { drawingOf, type Glyph } from './drawing.ts';
import { around, holds } from './geometry.ts';
import { hiddenIn, isTextLayer, struckBy } from './visible.ts';

export interface Page {
  /** One for each direction in which its text runs, with the fullest first. */
  sheets: Sheet[];
  /** The quarter turns after which a person can read it. */
  turns: number;
  /** How many stretches of text are left out. */
  hidden: number;
  struck: number;
  comments: number;
  /** The share of it that pictures cover. 0 if the file was opened without them. */
  pictured: number;
  /** How many shapes it has, which may be letters that were turned into outlines. */
  shapes: number;
}

const BOLD = /bold|black|heavy|demi|medi(?!um)|cmbx|[-,]bd?$/i;
const ACCENTS: Record<string, string> = {
  '´': '\u0301',
  '`': '\u0300',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¸': '\u0327',
  ˇ: '\u030c',
};
/** Stands for the direction of lines that run down the page. */
const DOWN = -1;

/** In quarter turns. Text at a slant, such as a watermark, has none. */
function directionOf({ angle, vertical }: Glyph): number | undefined {
  const quarters = Math.round(angle / 90);
  return Math.abs(angle - 90 * quarters) > 9 ? undefined : vertical ? DOWN : (quarters + 4) % 4;
}

function lettersOf({ text, font }: Glyph): string {
  if (text < '\u0590' && !/wingdings/i.test(font)) return text;
  const family = /wingdings ?2|wingdings|symbol/i.exec(font)?.[0].replace(/s2/, 's 2');
  const code = text.charCodeAt(0);
  const symbol =
    family &&
    (code >> 8 === 0xf0 || (code < 0x100 && !/symbol/i.test(family))) &&
    symbolOf(family, code);
  const letters =
    symbol ||
    text.replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]/g, (ligature) =>
      ligature.normalize('NFKC'),
    );
  // A ligature's letters are given in the order of reading, and all around them in that of drawing.
  return letters.length > 1 && RIGHT_TO_LEFT.test(letters)
    ? [...letters].reverse().join('')
    : letters;
}

type Convert = (point: readonly number[]) => [number, number];

/** A letter that is left out still takes its room, or it would leave a gap like that between two columns. */
function wordsOf(glyphs: readonly Glyph[], leftOut: ReadonlySet<Glyph>, convert: Convert): Piece[] {
  const words: Piece[] = [];
  for (const glyph of glyphs) {
    const [text, last, { size }] = [lettersOf(glyph), words.at(-1), glyph];
    const [[start, y], [end]] = [convert(glyph.start), convert(glyph.end)];
    const [x, bold] = [Math.min(start, end), BOLD.test(glyph.font)];
    const gap = last && Math.abs(y - last.y) < 0.1 * size ? (x - right(last)) / size : Infinity;
    if (leftOut.has(glyph)) {
      if (gap > -0.1 && gap < 0.6)
        Object.assign(last!, { width: Math.max(start, end) - last!.x, spaced: true });
    } else if (!text.trim()) {
      if (text && Math.abs(gap) < 0.3 && Math.abs(end - start) > 0.1 * size) last!.spaced = true;
    } else if (
      last &&
      !last.spaced &&
      gap < 0.12 &&
      gap > -0.7 &&
      x >= last.x &&
      Math.abs(size - last.size) < 0.05 * size &&
      (bold === last.bold || !/[\p{L}\p{N}]/u.test(text))
    ) {
      // An accent may be drawn by itself, before its letter.
      last.text =
        last.text.at(-1)! in ACCENTS && gap < -0.2
          ? last.text.slice(0, -1) + (text + ACCENTS[last.text.at(-1)!]).normalize()
          : last.text + text;
      last.width = Math.max(right(last), start, end) - last.x;
    } else {
      words.push({ text, x, y, width: Math.abs(end - start), size, bold });
    }
  }
  return words;
}

/** Each answer of a form stands on the line of the words beside it, which are its label. */
function entriesAmong(
  words: readonly Piece[],
  { entries }: Annotated,
  place: (box: Rectangle) => Rectangle,
): Piece[] {
  const size = words.length > 0 ? usualSize(words) : 10;
  return entries.map((entry) => {
    const { left, top, right: end, bottom } = place(entry);
    const level = Math.min(bottom, top + 2 * size);
    const beside = words
      .filter(({ y }) => y > top && y < level + 0.3 * size)
      .sort((a, b) => Math.abs(a.x - left) - Math.abs(b.x - left));
    return {
      text: inOrderOfReading(entry.text, readsFromRight([entry])),
      x: left,
      y: beside[0]?.y ?? (top + level) / 2 + 0.3 * size,
      width: Math.min(end - left, 0.5 * size * entry.text.length),
      size: beside[0]?.size ?? size,
      spaced: true,
    };
  });
}

/** Column headers that were turned on their side to save room are laid flat again, over their columns. */
function laidFlat(side: Sheet, main: Sheet): Piece[] | undefined {
  const [rows, quarters] = [rowsOf(side.pieces), (side.turns - main.turns + 4) % 4];
  if (
    quarters % 2 === 0 ||
    rows.length < 2 ||
    rows.some((row) => row.length > 1 || row[0]!.text.length > 40)
  )
    return undefined;
  return rows.map(([run]) => {
    const { x, y, size } = run!;
    const foot =
      quarters === 1 ? { x: y - size, y: side.width - x } : { x: side.height - y, y: right(run!) };
    return { ...run!, ...foot, width: size, spaced: false };
  });
}

/** How many stretches of these letters there are among all of them. */
function stretches(glyphs: readonly Glyph[], chosen: ReadonlySet<Glyph>): number {
  const inked = glyphs.filter(({ text }) => text.trim());
  return inked.filter((glyph, i) => chosen.has(glyph) && !chosen.has(inked[i - 1]!)).length;
}

export async function pageOf(pdf: PDFDocumentProxy, number: number): Promise<Page> {
  const [page, layers] = [await pdf.getPage(number), await pdf.getOptionalContentConfig()];
  const [drawing, annotated] = [
    await drawingOf(page, (layer) => layers.isVisible(layer)),
    await annotationsOf(page),
  ];
  const { glyphs, rules, areas } = drawing;
  const bounds = around([page.view.slice(0, 2), page.view.slice(2)]);
  const hidden = new Set(glyphs.filter(hiddenIn(drawing, bounds)));
  const struck = struckBy(rules, glyphs);
  for (const box of annotated.struck)
    for (const glyph of glyphs) if (holds(box, glyph.centre)) struck.add(glyph);
  const leftOut = new Set([...hidden, ...struck]);

  const directions = new Map<number, Glyph[]>([[(page.rotate / 90) % 4, []]]);
  for (const glyph of glyphs) {
    const direction = directionOf(glyph);
    if (direction === undefined) continue;
    if (!directions.has(direction)) directions.set(direction, []);
    directions.get(direction)!.push(glyph);
  }
  const sheets = [...directions]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([direction, own], i): Sheet => {
      // Lines that run down, from the right, are laid on their side.
      const quarters = direction === DOWN ? 3 : direction;
      const viewport = page.getViewport({ scale: 1, rotation: 90 * quarters });
      const convert: Convert = ([x, y]) =>
        viewport.convertToViewportPoint(x!, y!) as [number, number];
      const place = (box: Rectangle): Rectangle =>
        around([convert([box.left, box.top]), convert([box.right, box.bottom])]);
      const words = wordsOf(own, leftOut, convert);
      return {
        number,
        width: viewport.width,
        height: viewport.height,
        pieces: i === 0 ? [...words, ...entriesAmong(words, annotated, place)] : words,
        rules: rules.map(place),
        turns: (quarters - page.rotate / 90 + 4) % 4,
        recognised: isTextLayer(drawing),
      };
    })
    .filter(({ pieces }) => pieces.length > 0);
  const size = ({ left, top, right: end, bottom }: Rectangle): number =>
    Math.max(0, end - left) * Math.max(0, bottom - top);
  page.cleanup();
  return {
    sheets: sheets.filter((sheet, i) => {
      const flat = i > 0 && laidFlat(sheet, sheets[0]!);
      if (flat) sheets[0]!.pieces.push(...flat);
      return !flat;
    }),
    turns: directions.has(DOWN) ? 0 : (sheets[0]?.turns ?? 0),
    hidden: stretches(glyphs, hidden),
    struck: stretches(glyphs, struck),
    comments: annotated.comments,
    pictured: areas.reduce((sum, area) => sum + (area.picture ? size(area) : 0), 0) / size(bounds),
    shapes: areas.length,
  };
}
