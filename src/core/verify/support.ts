// Scores one claim against some passages. docs/using/verdicts.md describes the steps.

import type { Verifier } from '../ports.ts';
import { scoreByHeads } from './by-heads.ts';
import type { Source } from './evidence.ts';
import { leanExcerpt, wideExcerpt } from './excerpts.ts';
import { exhibitFor } from './exhibit.ts';
import type { Score } from './score.ts';
import { scoreWithoutHeads } from './without-heads.ts';

/**
 * Shown any figure for each of two things, a verifier passes almost any ranking that goes the same
 * way. Asked the other way round, it knows that "has more people" says nothing of growth rates.
 */
async function impliesAny(
  claim: string,
  rankings: readonly string[],
  verifier: Verifier,
): Promise<boolean> {
  const judgements = await verifier.judge(rankings.map((one) => ({ evidence: claim, claim: one })));
  return judgements.some(({ support }) => support >= 0.5);
}

/** Judges the cited passages together. `stopAtMismatch` saves a call where only passing matters. */
export async function scoreClaim(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
  verifier: Verifier,
  stopAtMismatch = false,
): Promise<Score> {
  const { heads, threshold } = verifier;
  const exhibit = exhibitFor(claim, citations, sources, heads ? leanExcerpt : wideExcerpt);
  const cited = citations.map((n) => sources[n - 1]!);
  const score = heads
    ? await scoreByHeads(claim, exhibit, cited, verifier, heads)
    : await scoreWithoutHeads(claim, exhibit, sources, verifier, stopAtMismatch);
  const { rankings } = exhibit;
  if (score.support < threshold || rankings.length === 0) return score;
  return (await impliesAny(claim, rankings, verifier))
    ? score
    : { ...score, support: 0, mismatch: 'measure' };
}
