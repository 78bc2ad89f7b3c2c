// Scores one claim against some passages. docs/using/verdicts.md describes the steps.

import type { Verifier } from '../ports.ts';
import { scoreByHeads } from './by-heads.ts';
import type { Source } from './evidence.ts';
import type { Score } from './score.ts';
import { scoreWithoutHeads } from './without-heads.ts';

/** Judges the cited passages together. `stopAtMismatch` saves a call where only passing matters. */
export function scoreClaim(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
  verifier: Verifier,
  stopAtMismatch = false,
): Promise<Score> {
  return verifier.heads
    ? scoreByHeads(claim, citations, sources, verifier, verifier.heads)
    : scoreWithoutHeads(claim, citations, sources, verifier, stopAtMismatch);
}
