// Numbers as a report writes them.

import type { Interval } from '../statistics.ts';

export function points(value: number | null | undefined): string {
  return value === null || value === undefined ? '–' : value.toFixed(1);
}

export function signed(value: number): string {
  const size = Math.abs(value).toFixed(1);
  return size === '0.0' ? size : `${value < 0 ? '−' : '+'}${size}`;
}

export function signedRange(value: number, [low, high]: Interval): string {
  return `${signed(value)} (${signed(low)} to ${signed(high)})`;
}

export function pValue(p: number): string {
  return p < 0.001 ? '< 0.001' : p.toFixed(3);
}
