// Scores one claim against some passages. docs/using/verdicts.md describes the steps.

import type { Heads, Judgement, Verifier } from '../ports.ts';
import type { Span } from '../text/sentences.ts';
import { overlap, terms } from '../text/words.ts';
import type { Evidence, Source } from './evidence.ts';
import { narrowExcerpts, wideExcerpt } from './excerpts.ts';
import { exhibitFor, type Exhibit } from './exhibit.ts';
import { listsAgree } from './lists.ts';
import { namesAgree } from './names.ts';
import { negationsAgree } from './negation.ts';
import { signalled, wordSpans } from './signals.ts';
import type { Mismatch } from './verdicts.ts';

export interface Score {
  support: number;
  /** A strong contradiction by evidence on the same subject. */
  conflict: boolean;
  evidence: Evidence[];
  working: string[];
  /** Stretches of the claim. */
  unbacked: Span[];
  mismatch?: Mismatch;
}

// NLI models call much unrelated text a contradiction, so a conflict must be strong and must be
// with evidence in nearly the same words.
const STRONG_CONTRADICTION = 0.95;
const SAME_SUBJECT = 0.6;

/** German gives every noun a capital, and a name changes its spelling with the script. */
function readsNames(verifier: Verifier, claim: string, evidence: string): boolean {
  const english = /\b(?:the|of|and|is|are|were|has|by|with)\b/i;
  return (verifier.languages?.length ?? 1) === 1 || (english.test(claim) && english.test(evidence));
}

function findMismatch(
  claim: string,
  { excerpt, strayFigures, backwards }: Exhibit,
  verifier: Verifier,
): Mismatch | undefined {
  if (strayFigures.length > 0) return 'figure';
  if (backwards) return 'direction';
  if (readsNames(verifier, claim, excerpt) && !namesAgree(claim, excerpt)) return 'name';
  if (!negationsAgree(claim, excerpt)) return 'negation';
  return listsAgree(claim, excerpt) ? undefined : 'list';
}

function spansOf({ strayFigures }: Exhibit): Span[] {
  return strayFigures.map(({ start, end }) => ({ start, end }));
}

/** The words that are likely to be unbacked, with neighbours joined and without their punctuation. */
function stretches(claim: string, chances: readonly number[]): Span[] {
  const found: Span[] = [];
  const isMarked = (i: number): boolean => (chances[i] ?? 0) >= 0.5;
  wordSpans(claim).forEach(({ start, end }, i) => {
    if (!isMarked(i)) return;
    // One small word between two marked ones is no break.
    const goesOn = isMarked(i - 1) || (isMarked(i - 2) && start - found.at(-1)!.end < 7);
    const bare = start + claim.slice(start, end).replace(/(?<=.)[.,;:!?]+$/, '').length;
    found.push({ start: goesOn ? found.pop()!.start : start, end: bare });
  });
  return found.filter(({ start, end }) => terms(claim.slice(start, end)).length > 0);
}

/** One call. The comparisons of words are signals that the heads weigh. */
async function scoreByHeads(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
  verifier: Verifier,
  heads: Heads,
): Promise<Score> {
  const exhibit = exhibitFor(claim, citations, sources);
  const { evidence, working, excerpt, tabled, strayFigures } = exhibit;
  if (!excerpt.trim()) return { support: 0, conflict: false, evidence, working, unbacked: [] };
  const { support, contradiction, unbacked } = await heads.weigh(
    signalled(
      claim,
      exhibit,
      citations.map((n) => sources[n - 1]!),
    ),
  );
  // A table's figure is either in its cell or wrong. Prose has more ways to give one.
  const isRefuted = tabled && strayFigures.length > 0;
  const score = {
    support: isRefuted ? 0 : support,
    conflict: false,
    evidence,
    working,
    unbacked: [],
  };
  if (score.support >= verifier.threshold) return score;
  const mismatch = findMismatch(claim, exhibit, verifier);
  const marked = isRefuted ? [] : stretches(claim, unbacked);
  return {
    ...score,
    conflict: contradiction >= STRONG_CONTRADICTION && overlap(claim, excerpt) >= SAME_SUBJECT,
    unbacked: marked.length > 0 ? marked : spansOf(exhibit),
    ...(mismatch && { mismatch }),
  };
}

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
async function scorePlainly(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
  verifier: Verifier,
  stopAtMismatch: boolean,
): Promise<Score> {
  const exhibit = exhibitFor(claim, citations, sources, wideExcerpt);
  const { evidence, working, excerpt: wide } = exhibit;
  const mismatch = findMismatch(claim, exhibit, verifier);
  const found = { evidence, working, unbacked: spansOf(exhibit), ...(mismatch && { mismatch }) };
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
    : scorePlainly(claim, citations, sources, verifier, stopAtMismatch);
}
