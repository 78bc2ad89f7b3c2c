// Which of a page's letters its reader sees, and which are hidden or struck out.

import type { Rectangle } from '../layout/sheet.ts';
import type { Area, Drawing, Glyph } from './drawing.ts';
import { holds } from './geometry.ts';

/** In points. */
const LEAST_SIZE = 1.5;
/** With more areas than this, a page is a drawing, and what lies under each letter is not worked out. */
const MAX_AREAS = 4000;

function isNear(a: string, b: string): boolean {
  const channel = (colour: string, i: number): number =>
    parseInt(colour.slice(1 + 2 * i, 3 + 2 * i), 16);
  return a === b ? a !== '' : [0, 1, 2].every((i) => Math.abs(channel(a, i) - channel(b, i)) < 8);
}

/** A scan with its text behind it has hardly any other. */
export function isTextLayer({ glyphs }: Drawing): boolean {
  return glyphs.filter(({ inkless }) => inkless).length > 0.6 * glyphs.length;
}

/** Makes the test for a letter in the colour of what is behind it, under a black bar, or never drawn. */
export function hiddenIn(drawing: Drawing, page: Rectangle): (glyph: Glyph) => boolean {
  const { areas } = drawing;
  const layer = isTextLayer(drawing);
  const bars = areas.flatMap((area, i) => (isNear(area.colour, '#000000') ? [{ ...area, i }] : []));
  const colours = new Set(['#ffffff', ...areas.map(({ colour }) => colour)]);
  const risky = new Map<string, boolean>();
  const behind = ({ above, centre }: Glyph): Area | undefined =>
    areas.findLast((area, i) => i < above && holds(area, centre));
  return (glyph) => {
    const { centre } = glyph;
    if (glyph.concealed || glyph.size < LEAST_SIZE || !holds(page, centre)) return true;
    if (glyph.inkless) return !layer;
    if (areas.length > MAX_AREAS) return false;
    if (bars.some((bar) => bar.i >= glyph.above && holds(bar, centre))) return true;
    if (!risky.has(glyph.colour))
      risky.set(
        glyph.colour,
        [...colours].some((colour) => isNear(colour, glyph.colour)),
      );
    return risky.get(glyph.colour)! && isNear(behind(glyph)?.colour ?? '#ffffff', glyph.colour);
  };
}

/** The letters that a line runs through. Unlike a table's or a chart's, such a line ends where they do. */
export function struckBy(rules: readonly Rectangle[], glyphs: readonly Glyph[]): Set<Glyph> {
  if (rules.length === 0) return new Set();
  const byHeight = new Map<number, Glyph[]>();
  for (const glyph of glyphs.filter(({ angle }) => Math.abs(angle) < 1)) {
    const height = Math.round(glyph.start[1] + 0.3 * glyph.size);
    if (!byHeight.has(height)) byHeight.set(height, []);
    byHeight.get(height)!.push(glyph);
  }
  return new Set(
    rules.flatMap(({ left, top, right, bottom }) => {
      const y = (top + bottom) / 2;
      const near =
        bottom - top > right - left
          ? []
          : [-3, -2, -1, 0, 1, 2, 3].flatMap((off) => byHeight.get(Math.round(y) + off) ?? []);
      const crossed = near.filter((glyph) => {
        const [x, centre] = glyph.centre;
        return x > left && x < right && Math.abs(centre - y) < 0.14 * glyph.size;
      });
      if (crossed.length === 0) return [];
      const [from, to] = [
        Math.min(...crossed.map(({ start }) => start[0])),
        Math.max(...crossed.map(({ end }) => end[0])),
      ];
      const inked = crossed.reduce((sum, { start, end }) => sum + end[0] - start[0], 0);
      const slack = 0.6 * crossed[0]!.size;
      return Math.abs(from - left) < slack &&
        Math.abs(to - right) < slack &&
        inked > 0.6 * (right - left)
        ? crossed
        : [];
    }),
  );
}
