// How much a sentence relied on each word, as the heat that shades it.

import type { Word } from '../../core/ports.ts';

export interface Heated extends Word {
  /** From 0 to 1, where 1 is the word that the sentence relied on most. */
  heat: number;
}

/** Below this, colour would only be noise. */
const FAINTEST = 0.15;

/** Hottest first. */
export function heatOf(words: readonly Word[], scores: readonly number[]): Heated[] {
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  return words
    .map((word, i) => ({ ...word, heat: scores[i]! / top }))
    .filter(({ heat }) => heat >= FAINTEST)
    .sort((a, b) => b.heat - a.heat);
}
