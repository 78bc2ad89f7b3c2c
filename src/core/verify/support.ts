// Scores one claim against some passages: the verifier's judgement, word overlap, and the checks
// of figures, names, negation and lists. docs/using/verdicts.md describes the steps.

import type { Judgement, Verifier } from '../ports.ts';
import { overlap } from '../text/words.ts';
import { findEvidence, type Evidence, type Source } from './evidence.ts';
import { narrowExcerpts, wideExcerpt } from './excerpts.ts';
import { listsAgree } from './lists.ts';
import { namesAgree } from './names.ts';
import { negationsAgree } from './negation.ts';
import { figuresAgree } from './numbers.ts';

/** What a claim has that its passages do not. */
export const MISMATCHES = ['figure', 'name', 'negation', 'list'] as const;
export type Mismatch = (typeof MISMATCHES)[number];

export interface Score {
  support: number;
  /** A strong contradiction by evidence on the same subject. */
  conflict: boolean;
  evidence: Evidence[];
  mismatch?: Mismatch;
}

/** A logistic regression on the tuning splits. More word signals, or a larger model, gain a point at most. */
const WEIGHTS = { entailment: 0.22, overlap: 2.3, contradiction: -2.1, bias: -0.95 };
/** Shared words may tip a doubtful model. They never overrule one that is sure. */
const LEAST_ENTAILMENT = 0.05;

// NLI models call much unrelated text a contradiction, so a conflict must be strong and must be
// with evidence in nearly the same words.
const STRONG_CONTRADICTION = 0.95;
const SAME_SUBJECT = 0.6;

function blend({ support, contradiction }: Judgement, shared: number): number {
  if (support < LEAST_ENTAILMENT) return support;
  const sum =
    WEIGHTS.entailment * Math.log(support / Math.max(1e-4, 1 - support)) +
    WEIGHTS.overlap * shared +
    WEIGHTS.contradiction * contradiction +
    WEIGHTS.bias;
  return 1 / (1 + Math.exp(-sum));
}

/** German gives every noun a capital, and a name changes its spelling with the script. */
function readsNames(verifier: Verifier, claim: string, evidence: string): boolean {
  const english = /\b(?:the|of|and|is|are|were|has|by|with)\b/i;
  return (verifier.languages?.length ?? 1) === 1 || (english.test(claim) && english.test(evidence));
}

function findMismatch(claim: string, evidence: string, verifier: Verifier): Mismatch | undefined {
  if (!figuresAgree(claim, evidence)) return 'figure';
  if (readsNames(verifier, claim, evidence) && !namesAgree(claim, evidence)) return 'name';
  if (!negationsAgree(claim, evidence)) return 'negation';
  return listsAgree(claim, evidence) ? undefined : 'list';
}

/**
 * Judges the cited passages together: their closest sentences first, and more of them only if those
 * do not settle it. With `stopAtMismatch`, a wrong figure or name fails it with no call of the verifier.
 */
export async function scoreClaim(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
  verifier: Verifier,
  stopAtMismatch = false,
): Promise<Score> {
  const evidence = findEvidence(claim, citations, sources);
  const wide = wideExcerpt(claim, citations, evidence, sources);
  const mismatch = findMismatch(claim, wide, verifier);
  if (mismatch && stopAtMismatch) return { support: 0, conflict: false, evidence, mismatch };

  const narrow = narrowExcerpts(evidence, sources);
  const shared = overlap(claim, narrow[0]);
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
    if (support >= verifier.threshold) return { support, conflict: false, evidence };
  }
  return { support, conflict, evidence, ...(mismatch && { mismatch }) };
}
