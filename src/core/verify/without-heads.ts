// Scores a claim with a verifier that has no heads.

import type { Judgement, Verifier } from '../ports.ts';
import { overlap } from '../text/words.ts';
import type { Source } from './evidence.ts';
import { narrowExcerpts } from './excerpts.ts';
import type { Exhibit } from './exhibit.ts';
import {
  findMismatch,
  SAME_SUBJECT,
  straySpans,
  STRONG_CONTRADICTION,
  type Score,
} from './score.ts';

/** A logistic regression on the tuning splits. */
const WEIGHTS = { entailment: 0.22, overlap: 2.3, contradiction: -2.1, bias: -0.95 };
/** Shared words may tip a doubtful model. They never overrule one that is sure. */
const LEAST_ENTAILMENT = 0.05;

function blend({ support, contradiction }: Judgement, shared: number): number {
  if (support < LEAST_ENTAILMENT) return support;
  const sum =
    WEIGHTS.entailment * Math.log(support / Math.max(1e-4, 1 - support)) +
    WEIGHTS.overlap * shared +
    WEIGHTS.contradiction * contradiction +
    WEIGHTS.bias;
  return 1 / (1 + Math.exp(-sum));
}

/**
 * With no heads to weigh them, a mismatch fails the claim. The verifier reads the closest sentences
 * first, and more of the passages only if those do not settle it.
 */
export async function scoreWithoutHeads(
  claim: string,
  exhibit: Exhibit,
  sources: readonly Source[],
  verifier: Verifier,
  stopAtMismatch: boolean,
): Promise<Score> {
  const { evidence, working, excerpt: wide } = exhibit;
  const mismatch = findMismatch(claim, exhibit, verifier);
  const found = { evidence, working, unbacked: straySpans(exhibit), ...(mismatch && { mismatch }) };
  if (mismatch && stopAtMismatch) return { ...found, support: 0, conflict: false };

  const narrow = exhibit.tabled || working.length > 0 ? [wide] : narrowExcerpts(evidence, sources);
  const shared = overlap(claim, narrow[0]!);
  let support = 0;
  let conflict = shared >= SAME_SUBJECT;
  let contradiction: number | undefined;
  // One at a time, since a batch would judge excerpts that stopping early skips.
  for (const excerpt of new Set([...narrow, wide])) {
    if (!excerpt.trim() || (mismatch && !conflict)) continue;
    const judgement = (await verifier.judge([{ evidence: excerpt, claim }]))[0]!;
    contradiction ??= judgement.contradiction;
    conflict &&= judgement.contradiction >= STRONG_CONTRADICTION;
    if (mismatch) continue;
    const score = verifier.nli ? blend({ ...judgement, contradiction }, shared) : judgement.support;
    support = Math.max(support, score);
    if (support >= verifier.threshold) return { ...found, support, conflict: false };
  }
  return { ...found, support, conflict };
}
