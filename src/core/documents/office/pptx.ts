// Reads a PowerPoint file: each slide under its title, with its tables, charts and speaker notes.

import { numeral, raised } from '../inline.ts';
import { child, childrenOf, descendants, isOn, textIn, type Element } from '../markup/tree.ts';
import { mathText } from '../math.ts';
import type { Outline } from '../outline.ts';
import { gridOf, type Spanning } from '../tables/grid.ts';
import { addTable } from '../tables/shape.ts';
import { Zipped } from '../zipped.ts';
import { addGraphics } from './graphics.ts';

const PRESENTATION = 'ppt/presentation.xml';
/** Placeholders that repeat on every slide. */
const RUNNING = /^(?:sldNum|dt|ftr|hdr|sldImg)$/;
const TITLES = /^(?:title|ctrTitle)$/;

/** "title", "body" and so on, if the shape fills a place of the slide's layout. */
function roleOf(shape: Element): string {
  const [place] = descendants(childrenOf(shape)[0], 'ph');
  return place ? (place.attributes.type ?? 'body') : '';
}

/** From the top, and then from the left. Shapes that the layout places keep their order, and come first. */
function shapesIn(group: Element | undefined, outline: Outline): Element[] {
  const placed = childrenOf(group).flatMap((element) => {
    const shape =
      element.name === 'AlternateContent' ? childrenOf(child(element, 'Choice'))[0] : element;
    if (!shape || !/^(?:sp|grpSp|graphicFrame)$/.test(shape.name) || RUNNING.test(roleOf(shape)))
      return [];
    if (isOn(descendants(shape, 'cNvPr')[0]?.attributes.hidden)) {
      outline.leaveOut('hidden', Number(descendants(shape, 't').length > 0));
      return [];
    }
    const { x = 0, y = 0 } = descendants(shape, 'off')[0]?.attributes ?? {};
    // Tops within about a centimetre are level.
    return [{ shape, x: Number(x), band: Math.round(Number(y) / 360_000) }];
  });
  return placed
    .sort((a, b) => a.band - b.band || a.x - b.x)
    .flatMap(({ shape }) => (shape.name === 'grpSp' ? shapesIn(shape, outline) : shape));
}

function lineOf(paragraph: Element, outline: Outline): string {
  return childrenOf(paragraph).reduce((line, element) => {
    if (element.name === 'br') return `${line} `;
    const [equation] = descendants(element, 'oMath');
    const text = equation ? mathText(equation) : textIn(child(element, 't'));
    const { strike = 'noStrike', baseline } = child(element, 'rPr')?.attributes ?? {};
    if (strike === 'noStrike')
      return line + (parseInt(baseline ?? '') > 0 ? raised(text, line) : text);
    outline.leaveOut('struck');
    return line;
  }, '');
}

function wordsOf(shape: Element, outline: Outline): string {
  return descendants(child(shape, 'txBody'), 'p')
    .map((paragraph) => lineOf(paragraph, outline))
    .join(' ');
}

/** `scheme` is a name such as "romanLcParenR". */
function markerOf(scheme: string, number: number): string {
  const letter = scheme.startsWith('alpha') ? 'a' : scheme.startsWith('roman') ? 'i' : '1';
  const text = numeral(number, scheme.includes('Uc') ? letter.toUpperCase() : letter);
  return scheme.endsWith('ParenBoth')
    ? `(${text})`
    : scheme.endsWith('ParenR')
      ? `${text})`
      : `${text}.`;
}

function addText(shape: Element, outline: Outline): void {
  const counts: (number | undefined)[] = [];
  for (const paragraph of descendants(child(shape, 'txBody'), 'p')) {
    const [settings, line] = [child(paragraph, 'pPr'), lineOf(paragraph, outline)];
    if (!line.trim()) continue;
    const depth = Math.min(8, Math.abs(parseInt(settings?.attributes.lvl ?? '') || 0));
    const { type, startAt = 1 } = child(settings, 'buAutoNum')?.attributes ?? {};
    counts.length = depth + 1;
    counts[depth] = type ? (counts[depth] ?? Number(startAt) - 1) + 1 : undefined;
    const bulleted =
      child(settings, 'buChar') ?? (roleOf(shape) === 'body' && !child(settings, 'buNone'));
    if (type || bulleted) outline.item(line, depth, type && markerOf(type, counts[depth]!));
    else outline.paragraph(line);
  }
}

function addSlideTable(table: Element, outline: Outline): void {
  const listed = childrenOf(table, 'tr').map((row) =>
    childrenOf(row, 'tc')
      .filter(({ attributes }) => !isOn(attributes.hMerge) && !isOn(attributes.vMerge))
      .map((cell): Spanning => ({
        text: wordsOf(cell, outline).trim(),
        strong: descendants(cell, 'r').every((run) => isOn(child(run, 'rPr')?.attributes.b)),
        rows: Number(cell.attributes.rowSpan) || 1,
        columns: Number(cell.attributes.gridSpan) || 1,
      })),
  );
  // Every new table says that its first row is a header, so that counts for nothing.
  addTable(outline, gridOf(listed, outline.name));
}

function addSlide(file: Zipped, path: string, outline: Outline): void {
  const slide = file.xml(path);
  if (/^(?:0|false)$/.test(slide.attributes.show ?? '')) return outline.leaveOut('slides');
  const shapes = shapesIn(child(slide, 'cSld', 'spTree'), outline);
  const titles = shapes.filter((shape) => TITLES.test(roleOf(shape)));
  const title = titles
    .map((shape) => wordsOf(shape, outline))
    .join(' ')
    .trim();
  const before = outline.blocks.length;
  outline.heading(1, title || `Slide ${outline.place.slide}`);

  for (const shape of shapes.filter((one) => !titles.includes(one))) {
    addText(shape, outline);
    for (const table of descendants(shape, 'tbl')) addSlideTable(table, outline);
    addGraphics(shape, file, path, outline);
  }
  const notes = file.linked(path, 'notesSlide');
  const spoken = notes ? shapesIn(child(file.xml(notes), 'cSld', 'spTree'), outline) : [];
  outline.note('Speaker notes', spoken.map((shape) => wordsOf(shape, outline)).join(' '));
  if (!title && outline.blocks.length === before + 1) outline.blocks.pop();
}

export function readPptx(bytes: Uint8Array, outline: Outline): void {
  const file = new Zipped(bytes, outline, 'pptx');
  const links = file.links(PRESENTATION);
  childrenOf(child(file.xml(PRESENTATION), 'sldIdLst')).forEach(({ attributes }, i) => {
    outline.place = { slide: i + 1 };
    addSlide(file, links.get(attributes.id!)?.path ?? `slide ${i + 1}`, outline);
  });
}
