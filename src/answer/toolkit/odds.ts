// Turns a model's token probabilities into Self-RAG's scores. Nothing here reads a reply's words
// for a verdict: they only say where to look.

import type { Choice, Token } from '../../core/ports.ts';
import { squeezed } from '../../core/text/reflection.ts';

/** Over one family of labels. They add up to 1. */
export type Odds<Label extends PropertyKey> = Record<Label, number>;
export type Gate = Odds<'yes' | 'no' | 'continue'>;
export type Support = Odds<'full' | 'partial' | 'none'>;
export type Ratings = Odds<'1' | '2' | '3' | '4' | '5'>;

/** Labels that together have less than this were not what the model was choosing among. */
const LEAST_MASS = 0.01;

function total(masses: Record<string, number>): number {
  return Object.values(masses).reduce((a, b) => a + b, 0);
}

function normalised<L extends string>(masses: Odds<L>, least: number): Odds<L> | null {
  const sum = total(masses);
  if (!(sum > least)) return null;
  const shares = Object.entries<number>(masses).map(([label, mass]) => [label, mass / sum]);
  return Object.fromEntries(shares) as Odds<L>;
}

function choicesAt({ text, probability, likeliest }: Token): Choice[] {
  return likeliest.some((choice) => choice.text === text || choice.probability === probability)
    ? likeliest
    : [{ text, probability }, ...likeliest];
}

/**
 * For a reply of one word: its odds in the first place where the labels are what the model is
 * choosing among. "yes", " Yes" and "Part" for "Partly" all count.
 */
export function wordOdds<L extends string>(
  tokens: readonly Token[],
  words: Record<L, string>,
): Odds<L> | null {
  const places = tokens.map((token) => {
    const masses = Object.entries<string>(words).map(([label, word]) => {
      const meant = choicesAt(token).filter(({ text }) => {
        const said = squeezed(text).replace(/[^a-z\d]/g, '');
        return said === squeezed(word) || (said.length > 2 && squeezed(word).startsWith(said));
      });
      return [label, meant.reduce((sum, { probability }) => sum + probability, 0)];
    });
    return Object.fromEntries(masses) as Odds<L>;
  });
  const place =
    places.find((masses) => total(masses) > 0.5) ??
    places.find((masses) => total(masses) > LEAST_MASS);
  return place ? normalised(place, LEAST_MASS) : null;
}

/**
 * The odds of one family of reflection tokens, from the place `from`. A reflection token may be
 * several of the model's: the reply is followed for as long as it could still be more than one label.
 */
export function tokenOdds<L extends string>(
  tokens: readonly Token[],
  family: Record<L, readonly string[]>,
  from: number,
): Odds<L> | null {
  const labels = Object.keys(family) as L[];
  const masses = Object.fromEntries(labels.map((label) => [label, 0])) as Odds<L>;
  const fitting = (written: string): L[] => {
    const text = squeezed(written).replace(/^[^[]*/, '');
    const fits = (token: string): boolean => token.startsWith(text) || text.startsWith(token);
    return text ? labels.filter((label) => family[label].map(squeezed).some(fits)) : [];
  };
  let [written, reach] = ['', 1];
  for (const token of tokens.slice(from)) {
    for (const { text, probability } of choicesAt(token)) {
      const [label, ...others] = fitting(written + text);
      if (label && others.length === 0) masses[label] += reach * probability;
    }
    written += token.text;
    if (written.trim() && fitting(written).length < 2) break;
    reach *= token.probability;
  }
  return normalised(masses, 0);
}

/** The place of the token in which one of the family first begins, or -1. */
export function placeOf(
  tokens: readonly Token[],
  family: Record<string, readonly string[]>,
): number {
  const pieces = tokens.map(({ text }) => squeezed(text));
  const starts = Object.values(family)
    .flat()
    .map((token) => pieces.join('').indexOf(squeezed(token)));
  let left = Math.min(...starts.filter((start) => start >= 0));
  return pieces.findIndex((piece) => (left -= piece.length) < 0);
}

export function retrieveScore({ yes, no }: Gate): number | null {
  return yes + no > 0 ? yes / (yes + no) : null;
}

export function supportScore({ full, partial }: Support): number {
  return Math.min(1, full + partial / 2);
}

/** The expected rating, with 1 to 5 mapped to -1 to 1. */
export function utilityScore(ratings: Ratings): number {
  return ratings[5] - ratings[1] + (ratings[4] - ratings[2]) / 2;
}

export function likeliestOf<L extends string>(odds: Odds<L>): L {
  return (Object.keys(odds) as L[]).reduce((a, b) => (odds[b] > odds[a] ? b : a));
}
