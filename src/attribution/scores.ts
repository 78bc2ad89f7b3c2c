// How the scores of tokens become those of words and passages. bench/attribution/accuracy.ts compares the choices.

import type { Attribution, Method } from '../core/ports.ts';
import type { Prediction } from './engine/head.ts';
import type { Relevance } from './engine/passes.ts';
import type { Layout } from './layout.ts';

type Scores = Attribution['sentences'][number];

function total(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

/** A token's score, from its input × gradient. */
export const TOKEN_SCORES = {
  signed: ({ sum }, at) => sum[at]!,
  positive: ({ sum }, at) => Math.max(0, sum[at]!),
  absolute: ({ sum }, at) => Math.abs(sum[at]!),
  squared: ({ sum }, at) => sum[at]! ** 2,
  length: ({ energy }, at) => Math.sqrt(energy[at]!),
  energy: ({ energy }, at) => energy[at]!,
} satisfies Record<string, (relevance: Relevance, at: number) => number>;

const best = (n: number) => (words: readonly number[]) =>
  total(words.toSorted((a, b) => b - a).slice(0, n));

/** A passage's score, from those of its words. */
export const POOLS = {
  sum: total,
  mean: (words) => total(words) / (words.length || 1),
  best: best(1),
  'best 3': best(3),
  'best 10': best(10),
} satisfies Record<string, (words: readonly number[]) => number>;

export type Recipe = [keyof typeof TOKEN_SCORES, keyof typeof POOLS];

/** Most others are within noise of these, but a plain signed sum finds the right passage only 61% of the time. */
export const RECIPES: Record<Exclude<Method, 'ablation'>, Recipe> = {
  gradient: ['length', 'best 10'],
  attnlrp: ['positive', 'best 3'],
};

/** Punctuation and citation markers count for nothing. */
export function relevanceScores(
  { words, passages }: Pick<Layout, 'words' | 'passages'>,
  relevance: Relevance,
  [token, pool]: Recipe,
): Scores {
  const scores = words.map(({ tokens: { start, end } }) =>
    total(Array.from({ length: end - start }, (_, i) => TOKEN_SCORES[token](relevance, start + i))),
  );
  const own = passages.map((): number[] => []);
  words.forEach(({ passage }, i) => own[passage - 1]!.push(scores[i]!));
  return { words: scores, passages: own.map((list) => POOLS[pool](list)) };
}

export function logProbability(predictions: readonly Prediction[]): number {
  return total(predictions.map((prediction) => prediction.logProbability));
}

/** The fall in the sentence's log-probability without each passage. It is negative if that rises. */
export function ablationScores(whole: Prediction[], without: readonly Prediction[][]): Scores {
  const before = logProbability(whole);
  return { words: [], passages: without.map((after) => before - logProbability(after)) };
}
