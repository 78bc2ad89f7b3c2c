// Follows the instructions that draw a PDF's page, and lists what they put where. The text that
// pdf.js offers has no colours and no lines, and turns Arabic ligatures round.

import { AnnotationMode, OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFPageProxy } from 'pdfjs-dist';
import type { Rectangle } from '../layout/sheet.ts';
import {
  around,
  at,
  holds,
  IDENTITY,
  isLine,
  outlines,
  THIN,
  times,
  within,
  type Matrix,
  type Point,
} from './geometry.ts';

/** Positions are the PDF's own: in points, with y upwards. A rectangle's `top` is its lesser y. */
export interface Glyph {
  text: string;
  start: Point;
  end: Point;
  /** The middle of a small letter. */
  centre: Point;
  size: number;
  /** Of its baseline, in degrees. */
  angle: number;
  /** Whether its line runs down the page, as Japanese may. */
  vertical: boolean;
  font: string;
  /** "#rrggbb", or empty for a pattern. */
  colour: string;
  /** Drawn with no ink, as the text behind a scan is. */
  inkless: boolean;
  /** On a layer that is switched off, or outside what is clipped. */
  concealed: boolean;
  /** How many areas were painted before it. */
  above: number;
}

/** Something painted. Its colour is empty unless it is a plain, solid rectangle. */
export type Area = Rectangle & { colour: string; picture?: true };

export interface Drawing {
  glyphs: Glyph[];
  rules: Rectangle[];
  areas: Area[];
}

interface Font {
  name?: string;
  fontMatrix?: Matrix;
  vertical?: boolean;
  isType3Font?: boolean;
}

interface Shown {
  unicode: string;
  width: number;
  isSpace: boolean;
  vmetric?: number[];
}

const STROKES = new Set<number>([
  OPS.stroke,
  OPS.closeStroke,
  OPS.fillStroke,
  OPS.eoFillStroke,
  OPS.closeFillStroke,
  OPS.closeEOFillStroke,
]);
const PICTURES = new Set<number>([
  OPS.paintImageXObject,
  OPS.paintInlineImageXObject,
  OPS.paintImageMaskXObject,
]);
/** Instructions that only set one number. */
const SETTINGS: Record<number, 'charSpacing' | 'wordSpacing' | 'rise' | 'leading' | 'mode'> = {
  [OPS.setCharSpacing]: 'charSpacing',
  [OPS.setWordSpacing]: 'wordSpacing',
  [OPS.setTextRise]: 'rise',
  [OPS.setLeading]: 'leading',
  [OPS.setTextRenderingMode]: 'mode',
};
class Pen {
  readonly drawing: Drawing = { glyphs: [], rules: [], areas: [] };
  state = {
    matrix: IDENTITY,
    clip: { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity },
    /** Whether paint covers what is under it, and all of its shape. */
    solid: true,
    clear: false,
    colour: '#000000',
    font: {} as Font,
    size: 1,
    mode: 0,
    ...{ charSpacing: 0, wordSpacing: 0, stretch: 1, rise: 0, leading: 0 },
    text: IDENTITY,
    line: IDENTITY,
  };
  readonly saved: Pen['state'][] = [];
  /** For each open layer, whether it is switched off. */
  readonly layers: boolean[] = [];
  clipping = false;

  move(x: number, y: number): void {
    this.state.text = this.state.line = times(this.state.line, [1, 0, 0, 1, x, y]);
  }

  show(glyphs: readonly (Shown | number)[]): void {
    const { font, size, stretch, charSpacing, wordSpacing, rise, mode, colour, clear, clip } =
      this.state;
    const matrix = times(this.state.matrix, this.state.text);
    const [unit, vertical] = [size * (font.fontMatrix?.[0] ?? 0.001), font.vertical === true];
    // A font of drawn shapes may use any scale, so its size is taken from its letters.
    const widest = font.isType3Font
      ? Math.max(...glyphs.map((one) => (typeof one === 'number' ? 0 : Math.abs(one.width * unit))))
      : 0;
    const em =
      widest > 2 * Math.abs(size) || (widest > 0 && widest < 0.1 * Math.abs(size))
        ? 1.5 * widest
        : Math.abs(size);
    const height = em * Math.hypot(matrix[2], matrix[3]);
    const turn = Math.atan2(matrix[1] * size, matrix[0] * size);
    const [angle, name, above] = [
      (turn * 180) / Math.PI,
      font.name ?? '',
      this.drawing.areas.length,
    ];
    const [ink, inkless] = [mode % 4 === 0 ? colour : '', mode === 3 || (clear && mode === 0)];
    const [offLayer, reach] = [
      this.layers.includes(true),
      {
        left: clip.left - height,
        right: clip.right + height,
        top: clip.top - height,
        bottom: clip.bottom + height,
      },
    ];
    const [liftX, liftY] = [-0.3 * height * Math.sin(turn), 0.3 * height * Math.cos(turn)];
    const point = (along: number): Point =>
      vertical ? at(matrix, 0, -along) : at(matrix, along * stretch, rise);
    let along = 0;
    for (const glyph of glyphs) {
      if (typeof glyph === 'number') {
        along += ((vertical ? glyph : -glyph) * size) / 1000;
        continue;
      }
      const width = vertical ? -(glyph.vmetric?.[0] ?? -1000) * unit : glyph.width * unit;
      // A little space between letters belongs to them. More than that parts columns.
      const start = point(along);
      const end = point(along + width + (charSpacing < 0.4 * em ? charSpacing : 0));
      const centre: Point = [(start[0] + end[0]) / 2 + liftX, (start[1] + end[1]) / 2 + liftY];
      const concealed = offLayer || !holds(reach, start);
      this.drawing.glyphs.push({
        text: glyph.unicode,
        start,
        end,
        centre,
        size: height,
        angle,
        vertical,
        font: name,
        colour: ink,
        inkless,
        concealed,
        above,
      });
      along += width + charSpacing + (glyph.isSpace ? wordSpacing : 0);
    }
    this.state.text = times(
      this.state.text,
      vertical ? [1, 0, 0, 1, 0, -along] : [1, 0, 0, 1, along * stretch, 0],
    );
  }

  path(painting: number, steps: Float32Array | null): void {
    const { state, drawing } = this;
    const parts = steps ? outlines(steps, state.matrix) : [];
    const isPlain = ({ points, curved }: (typeof parts)[number]): boolean =>
      !curved &&
      points.length <= 6 &&
      points.every(
        ([x, y], i) =>
          i === 0 ||
          Math.min(Math.abs(x - points[i - 1]![0]), Math.abs(y - points[i - 1]![1])) < 0.1,
      );
    if (painting !== OPS.endPath && !this.layers.includes(true)) {
      for (const part of parts) {
        const box = within(around(part.points), state.clip);
        if (box.left > box.right + THIN || box.top > box.bottom + THIN) continue;
        const sides = part.points.slice(1).map((point, i) => around([part.points[i]!, point]));
        if (isLine(box)) drawing.rules.push(box);
        else if (STROKES.has(painting) && !part.curved)
          drawing.rules.push(...sides.filter(isLine).slice(0, 100));
        const filled =
          painting !== OPS.stroke && painting !== OPS.closeStroke && !isLine(box) && !state.clear;
        if (filled)
          drawing.areas.push({
            ...box,
            colour: state.solid && parts.length === 1 && isPlain(part) ? state.colour : '',
          });
      }
    }
    if (this.clipping && parts.length > 0) {
      state.clip = within(state.clip, around(parts.flatMap(({ points }) => points)));
      state.solid &&= parts.length === 1 && isPlain(parts[0]!);
    }
    this.clipping = false;
  }
}

/** `isShown` says whether a layer is switched on. */
export async function drawingOf(
  page: PDFPageProxy,
  isShown: (layer: unknown) => boolean,
): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({
    annotationMode: AnnotationMode.DISABLE,
  });
  const pen = new Pen();
  const setFont = async ([name, size]: [string, number]): Promise<void> => {
    const font = await new Promise<Font>((resolve) => page.commonObjs.get(name, resolve));
    // Each of these is decoded anew whenever it is read.
    pen.state.font = {
      name: font.name,
      fontMatrix: font.fontMatrix,
      vertical: font.vertical,
      isType3Font: font.isType3Font,
    };
    pen.state.size = size;
  };

  for (const [i, operation] of fnArray.entries()) {
    const [args, { state }] = [argsArray[i], pen];
    switch (operation) {
      case OPS.save:
      case OPS.beginGroup:
        pen.saved.push({ ...state });
        break;
      case OPS.paintFormXObjectBegin:
        pen.saved.push({ ...state });
        state.matrix = times(state.matrix, args[0] ?? IDENTITY);
        break;
      case OPS.restore:
      case OPS.endGroup:
      case OPS.paintFormXObjectEnd:
        pen.state = pen.saved.pop() ?? state;
        break;
      case OPS.transform:
        state.matrix = times(state.matrix, args);
        break;
      case OPS.setGState:
        for (const [key, value] of args[0]) {
          if (key === 'Font') await setFont(value);
          if (key === 'ca') state.clear = value === 0;
          if (
            (key === 'ca' && value < 1) ||
            (key === 'BM' && value !== 'source-over') ||
            (key === 'SMask' && value)
          )
            state.solid = false;
        }
        break;
      case OPS.setFillRGBColor:
      case OPS.setFillColorN:
        state.colour = operation === OPS.setFillRGBColor ? args[0] : '';
        break;
      case OPS.beginText:
      case OPS.setTextMatrix:
        state.text = state.line = args?.[0] ?? IDENTITY;
        break;
      case OPS.setFont:
        await setFont(args);
        break;
      case OPS.setLeadingMoveText:
        state.leading = -args[1];
        pen.move(args[0], args[1]);
        break;
      case OPS.moveText:
        pen.move(args[0], args[1]);
        break;
      case OPS.nextLine:
        pen.move(0, -state.leading);
        break;
      case OPS.setHScale:
        state.stretch = args[0] / 100;
        break;
      case OPS.showText:
        pen.show(args[0]);
        break;
      case OPS.clip:
      case OPS.eoClip:
        pen.clipping = true;
        break;
      case OPS.constructPath:
        pen.path(args[0], args[1][0]);
        break;
      case OPS.shadingFill:
        pen.drawing.areas.push({ ...state.clip, colour: '' });
        break;
      case OPS.beginMarkedContent:
      case OPS.beginMarkedContentProps:
        pen.layers.push(args[0] === 'OC' && !isShown(args[1]));
        break;
      case OPS.endMarkedContent:
        pen.layers.pop();
        break;
      default:
        if (operation in SETTINGS) state[SETTINGS[operation]!] = args[0];
        else if (PICTURES.has(operation))
          pen.drawing.areas.push({
            ...within(around([at(state.matrix, 0, 0), at(state.matrix, 1, 1)]), state.clip),
            colour: '',
            picture: true,
          });
    }
  }
  return pen.drawing;
}
