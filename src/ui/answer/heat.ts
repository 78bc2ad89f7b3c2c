// Cuts a passage into runs of text, each with how hot it is, so that it can be shown without markup.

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

export function heatedRuns(
  text: string,
  words: readonly Heated[],
): { text: string; heat: number }[] {
  let at = 0;
  const runs = words
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end, heat }) => [
      { text: text.slice(at, start), heat: 0 },
      { text: text.slice(start, (at = end)), heat },
    ]);
  return [...runs, { text: text.slice(at), heat: 0 }].filter((run) => run.text);
}
