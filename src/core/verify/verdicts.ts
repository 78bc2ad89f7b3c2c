// Gives each sentence of an answer its verdict.

import type { Verifier } from '../ports.ts';
import type { CitedSentence } from '../text/answer.ts';
import { makesClaim } from './claims.ts';
import { byOverlap, doubtfulIn, type Evidence, type Source } from './evidence.ts';
import { readings } from './pronouns.ts';
import { scoreClaim, type Mismatch, type Score } from './support.ts';

export const VERDICTS = [
  'supported',
  'unconfirmed',
  'contradicted',
  'uncited',
  'no-claim',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The plain words for each verdict, the same on the page, in the terminal and in copied text. */
export const VERDICT_WORDS: Record<Verdict, string> = {
  supported: 'Supported',
  unconfirmed: 'Not confirmed',
  contradicted: 'Contradicted',
  uncited: 'No citation',
  'no-claim': 'No claim',
};

export interface CheckedSentence extends CitedSentence {
  support: number;
  verdict: Verdict;
  /** The sentences of the cited passages that come closest to it, whatever the verdict. */
  evidence: Evidence[];
  /** How it was read, if it refers to the sentence before: "The bridge opened" for "It opened". */
  read_as?: string;
  /** Why it failed, where a plain comparison shows it. */
  mismatch?: Mismatch;
  /** Figures in its evidence that were hard to read in a scan. */
  doubtful?: string[];
}

/** What a sentence is checked against. */
export interface Grounds<S extends Source = Source> {
  sources: readonly S[];
  verifier: Verifier;
  /** The question, if there is one, and then the sentences before this one. */
  before: readonly string[];
  signal?: AbortSignal;
  /** In re-citing, how far above the threshold several passages together must score. */
  setMargin?: number;
}

/** Of many cited passages, only the closest few are also judged alone. */
const MAX_ALONE = 3;

export function fails({ verdict }: Pick<CheckedSentence, 'verdict'>): boolean {
  return verdict !== 'supported' && verdict !== 'no-claim';
}

/** The best that any reading gets from any of the sets of passages. The first to pass ends the search. */
export async function bestOf(
  { text, citations }: CitedSentence,
  sets: (claim: string) => (readonly number[])[],
  { sources, verifier, before, signal }: Grounds,
  stopAtMismatch = false,
): Promise<CheckedSentence> {
  let best: (Score & { claim: string }) | undefined;
  search: for (const claim of readings(text, before)) {
    for (const set of sets(claim)) {
      signal?.throwIfAborted();
      const score = await scoreClaim(
        claim,
        set,
        sources,
        verifier,
        stopAtMismatch || best !== undefined,
      );
      // A failure is explained by the likeliest reading, against all of the passages.
      const passes = score.support >= verifier.threshold;
      if (!best || passes) best = { ...score, claim };
      else best.support = Math.max(best.support, score.support);
      if (passes) break search;
    }
  }
  const { claim, conflict, ...score } = best!;
  const failure = conflict ? 'contradicted' : 'unconfirmed';
  const verdict = score.support >= verifier.threshold ? 'supported' : failure;
  const doubtful = doubtfulIn(score.evidence, sources);
  return {
    text,
    citations,
    ...score,
    verdict,
    ...(claim !== text && { read_as: claim }),
    ...(doubtful.length > 0 && { doubtful }),
  };
}

/** Judges the cited passages together, and then each alone: one can drown in the others. */
export async function checkSentence(
  sentence: CitedSentence,
  grounds: Grounds,
): Promise<CheckedSentence> {
  const { text, citations, heading } = sentence;
  const bare = { text, citations, support: 0, evidence: [] };
  if (heading || !makesClaim(text)) return { ...sentence, ...bare, verdict: 'no-claim' };
  if (citations.length === 0) return { ...bare, verdict: 'uncited' };
  const sets = (claim: string): number[][] => {
    const alone = citations.length > 1 ? byOverlap(claim, citations, grounds.sources) : [];
    return [citations, ...alone.slice(0, MAX_ALONE).map(({ passage }) => [passage])];
  };
  return bestOf(sentence, sets, grounds);
}

/** What the sentence at `index` may refer to. */
export function preceding(
  sentences: readonly CitedSentence[],
  index: number,
  question?: string,
): string[] {
  const earlier = sentences.slice(0, index).map(({ text }) => text);
  return question ? [question, ...earlier] : earlier;
}

/**
 * @example
 * const sources = [{ title: 'Peru', text: 'Lima is the capital of Peru.' }];
 * const [sentence] = await checkSentences(readAnswer('Lima is the capital [1].', 1), sources, verifier);
 * sentence.verdict; // 'supported'
 */
export async function checkSentences(
  sentences: readonly CitedSentence[],
  sources: readonly Source[],
  verifier: Verifier,
  signal?: AbortSignal,
  question?: string,
): Promise<CheckedSentence[]> {
  const checked: CheckedSentence[] = [];
  for (const [i, sentence] of sentences.entries()) {
    signal?.throwIfAborted();
    const before = preceding(sentences, i, question);
    checked.push(await checkSentence(sentence, { sources, verifier, before, signal }));
  }
  return checked;
}
