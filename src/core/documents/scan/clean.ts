// Prepares a scan for Tesseract, which reads a table's lines as brackets and specks as full stops.

import type { Rectangle } from '../layout/sheet.ts';

/** A byte a pixel, from 0 for black, row by row. */
export interface Grey {
  pixels: Uint8Array;
  width: number;
  height: number;
}

/** Darker than this is ink, once the paper has been made white. */
const INK = 170;
/** In radians: about 6 degrees, tried in steps of a twentieth of one. */
const MAX_TILT = 0.105;
const TILT_STEP = 0.0009;
/** The side of the squares in which the paper's own shade is measured, as a share of the page. */
const PATCH = 1 / 60;

/** With the paper white all over, however it was lit or shaded. Light text on dark is turned round. */
export function greyOf({ data, width, height }: ImageData): Grey {
  const pixels = new Uint8Array(width * height);
  let sum = 0;
  for (let i = 0; i < pixels.length; i++)
    sum += pixels[i] = (2 * data[4 * i]! + 5 * data[4 * i + 1]! + data[4 * i + 2]!) >> 3;
  if (sum < 80 * pixels.length)
    for (let i = 0; i < pixels.length; i++) pixels[i] = 255 - pixels[i]!;

  const side = Math.ceil(Math.max(40, PATCH * Math.max(width, height)));
  for (let top = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side) {
      const [right, bottom] = [Math.min(width, left + side), Math.min(height, top + side)];
      let paper = 100;
      for (let y = top; y < bottom; y++)
        for (let i = y * width + left; i < y * width + right; i++)
          paper = Math.max(paper, pixels[i]!);
      if (paper === 255) continue;
      for (let y = top; y < bottom; y++)
        for (let i = y * width + left; i < y * width + right; i++)
          pixels[i] = (255 * pixels[i]!) / paper;
    }
  }
  return { pixels, width, height };
}

export function hasInk({ pixels }: Grey): boolean {
  return pixels.some((shade) => shade < INK);
}

/** How far its lines are turned clockwise: the angle at which the ink falls into the sharpest rows. */
export function tiltOf({ pixels, width, height }: Grey): number {
  const ink: number[] = [];
  for (let i = 0; i < pixels.length; i += 23) if (pixels[i]! < INK) ink.push(i);
  const every = Math.ceil(ink.length / 20_000);
  const sharpness = (tilt: number): number => {
    const rows = new Int32Array(height + width);
    for (let n = 0; n < ink.length; n += every)
      rows[(ink[n]! / width - (ink[n]! % width) * tilt + width / 2) >> 1]!++;
    return rows.reduce((sum, count) => sum + count * count, 0);
  };
  let best = { tilt: 0, score: 1.02 * sharpness(0) };
  for (let tilt = -MAX_TILT; tilt <= MAX_TILT; tilt += TILT_STEP) {
    const score = sharpness(tilt);
    if (score > best.score) best = { tilt, score };
  }
  return best.tilt;
}

/** Unbroken runs of ink, across or down, of at least this length. */
function runsOf({ pixels, width, height }: Grey, across: boolean, least: number): Rectangle[] {
  const [lines, length, step, stride] = across
    ? [height, width, 1, width]
    : [width, height, width, 1];
  const found: Rectangle[] = [];
  for (let line = 0; line < lines; line++) {
    for (let at = 0, start = 0; at <= length; at++) {
      if (at < length && pixels[line * stride + at * step]! < INK + 40) continue;
      if (at - start >= least)
        found.push(
          across
            ? { left: start, right: at, top: line, bottom: line + 1 }
            : { left: line, right: line + 1, top: start, bottom: at },
        );
      start = at + 1;
    }
  }
  return found;
}

/** Joins runs that lie against one another. */
function thickened(runs: readonly Rectangle[], across: boolean): Rectangle[] {
  const lines: Rectangle[] = [];
  let open: Rectangle[] = [];
  for (const run of runs) {
    open = open.filter((line) => (across ? line.bottom >= run.top : line.right >= run.left));
    const line = open.find(
      (one) =>
        one.left <= run.right &&
        run.left <= one.right &&
        one.top <= run.bottom &&
        run.top <= one.bottom,
    );
    if (line)
      Object.assign(line, {
        left: Math.min(line.left, run.left),
        top: Math.min(line.top, run.top),
        right: Math.max(line.right, run.right),
        bottom: Math.max(line.bottom, run.bottom),
      });
    else open.push(lines[lines.push({ ...run }) - 1]!);
  }
  return lines;
}

/** Rubs out the ruled lines, and returns where they were. A thick bar may hold white words, and stays. */
export function liftRules(grey: Grey): Rectangle[] {
  const { pixels, width, height } = grey;
  const page = Math.max(2000, width, height);
  const isThin = ({ left, top, right, bottom }: Rectangle): boolean =>
    Math.min(right - left, bottom - top) < page / 250;
  const across = thickened(runsOf(grey, true, page / 32), true).filter(isThin);
  const isRuled = (x: number, y: number): boolean =>
    across.some(
      ({ left, top, right, bottom }) =>
        x > left - 3 && x < right + 3 && y > top - 3 && y < bottom + 3,
    );
  // The side of one cell may be as short as a letter, but it runs from one line to another.
  const down = runsOf(grey, false, page / 100).filter(
    ({ left, top, bottom }) =>
      bottom - top >= page / 32 || (isRuled(left, top) && isRuled(left, bottom)),
  );
  const rules = [...across, ...thickened(down, false).filter(isThin)];
  for (const { left, top, right, bottom } of rules)
    for (let y = Math.max(0, top - 1); y < Math.min(height, bottom + 1); y++)
      pixels.fill(255, y * width + Math.max(0, left - 1), y * width + Math.min(width, right + 1));
  return rules;
}

/** Rubs out small marks with nothing near them. A full stop and the dot of an i have a letter close by. */
export function removeSpecks({ pixels, width, height }: Grey): void {
  const side = Math.round(Math.max(2000, width, height) / 300);
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
  const ink = new Uint16Array(columns * rows);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (pixels[y * width + x]! < INK)
        ink[Math.floor(y / side) * columns + Math.floor(x / side)]!++;
  ink.forEach((own, square) => {
    if (own === 0) return;
    let around = 0;
    for (let down = -2; down <= 2; down++)
      for (let over = -2; over <= 2; over++) around += ink[square + down * columns + over] ?? 0;
    if (around > 0.2 * side * side) return;
    const [left, top] = [(square % columns) * side, Math.floor(square / columns) * side];
    for (let y = top; y < Math.min(height, top + side); y++)
      pixels.fill(255, y * width + left, y * width + Math.min(width, left + side));
  });
}
