// Packs sentences into pieces of limited size: passages for an index, windows for a verifier.

import { sentences } from './sentences.ts';

type Measure = (text: string) => number;

/** Halves a text until every part fits: at a semicolon, a comma or a space if one is near. */
function cut(text: string, limit: number, measure: Measure): string[] {
  if (text.length < 4 || measure(text) <= limit) return [text];
  const middle = text.length >> 1;
  const near = (gap: string): number | undefined =>
    [text.lastIndexOf(gap, middle), text.indexOf(gap, middle)]
      .filter((at) => Math.abs(at - middle) < middle / 2)
      .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))
      .map((at) => at + gap.length)[0];
  const insidePair = /[\udc00-\udfff]/.test(text[middle]!);
  const at = near('; ') ?? near(', ') ?? near(' ') ?? middle + Number(insidePair);
  return [text.slice(0, at), text.slice(at)].flatMap((half) => cut(half.trim(), limit, measure));
}

/**
 * Every sentence of the text lands in some window whose sentences measure at most `limit` together.
 * With `overlap`, a window starts with the last sentence of the one before where there is room.
 */
export function windows(text: string, limit: number, measure: Measure, overlap = false): string[] {
  const pieces = sentences(text).flatMap((sentence) => cut(sentence, limit, measure));
  const packed: string[] = [];
  let current: string[] = [];
  let used = 0;
  let lastSize = 0;
  for (const piece of pieces) {
    const size = measure(piece);
    if (used + size > limit && current.length > 0) {
      packed.push(current.join(' '));
      const carry = overlap && current.length > 1 && lastSize + size <= limit;
      current = carry ? current.slice(-1) : [];
      used = carry ? lastSize : 0;
    }
    current.push(piece);
    used += size;
    lastSize = size;
  }
  if (current.length > 0) packed.push(current.join(' '));
  return packed;
}
