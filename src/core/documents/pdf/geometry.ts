// The points, matrices and paths of a PDF's page.

import { Util } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Rectangle } from '../layout/sheet.ts';

export type Matrix = [number, number, number, number, number, number];
export type Point = [x: number, y: number];

/** A filled shape this thin, in points, is a line. */
export const THIN = 2.2;
export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** How many numbers follow each step of a path: move, line, two kinds of curve, and close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

export function times(outer: Matrix, inner: Matrix): Matrix {
  return Util.transform(outer, inner) as Matrix;
}

export function at(matrix: Matrix, x: number, y: number): Point {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

export function around(points: readonly (readonly number[])[]): Rectangle {
  const [xs, ys] = [points.map(([x]) => x!), points.map(([, y]) => y!)];
  const [least, most] = [
    (a: number, b: number): number => Math.min(a, b),
    (a: number, b: number): number => Math.max(a, b),
  ];
  return {
    left: xs.reduce(least),
    top: ys.reduce(least),
    right: xs.reduce(most),
    bottom: ys.reduce(most),
  };
}

export function holds({ left, top, right, bottom }: Rectangle, point: Point): boolean {
  return point[0] >= left && point[0] <= right && point[1] >= top && point[1] <= bottom;
}

export function within(a: Rectangle, b: Rectangle): Rectangle {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** Each connected part of a path, as its corners. */
export function outlines(
  steps: Float32Array,
  matrix: Matrix,
): { points: Point[]; curved: boolean }[] {
  const parts: { points: Point[]; curved: boolean }[] = [];
  for (let i = 0; i < steps.length;) {
    const step = steps[i]!;
    i += 1 + (STEP_LENGTHS[step] ?? 0);
    if (step === 0 || parts.length === 0) parts.push({ points: [], curved: false });
    const part = parts.at(-1)!;
    const point = step === 4 ? part.points[0] : at(matrix, steps[i - 2]!, steps[i - 1]!);
    if (point) part.points.push(point);
    part.curved ||= step === 2 || step === 3;
  }
  return parts.filter(({ points }) => points.length > 1);
}

export function isLine({ left, top, right, bottom }: Rectangle): boolean {
  return (
    Math.min(right - left, bottom - top) <= THIN && Math.max(right - left, bottom - top) > THIN
  );
}
