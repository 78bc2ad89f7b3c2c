// Gives each sentence of an answer its verdict.

import type { Verifier } from '../ports.ts';
import type { CitedSentence } from '../text/answer.ts';
import type { Span } from '../text/sentences.ts';
import { isClaim } from './claims.ts';
import { byOverlap, doubtfulIn, type Evidence, type Source } from './evidence.ts';
import { readings } from './pronouns.ts';
import type { Score } from './score.ts';

export const VERDICTS = [
  'supported',
  'unconfirmed',
  'contradicted',
  'uncited',
  'no-claim',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What a claim has that its passages do not. */
export const MISMATCHES = ['figure', 'name', 'negation', 'list', 'direction', 'measure'] as const;
export type Mismatch = (typeof MISMATCHES)[number];

const VERDICT_WORDS: Record<Verdict, string> = {
  supported: 'Supported',
  unconfirmed: 'Not confirmed',
  contradicted: 'Contradicted',
  uncited: 'No citation',
  'no-claim': 'No claim',
};

/** The verdict in plain words, the same on the page, in the terminal and in copied text. */
export function verdictWords({
  verdict,
  searched,
}: Pick<CheckedSentence, 'verdict' | 'searched'>): string {
  return verdict === 'uncited' && searched ? 'Not found in the sources' : VERDICT_WORDS[verdict];
}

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
  /** If it failed, the stretches of `text` that its sources do not back. */
  unbacked?: Span[];
  /** The sums and comparisons that were worked out from its evidence. */
  working?: string[];
  /** Set if it has no citation although every source was tried. */
  searched?: true;
}

/** What a sentence is checked against. */
export interface Grounds<S extends Source = Source> {
  sources: readonly S[];
  verifier: Verifier;
  /** The question, if there is one, and then the sentences before this one. */
  before: readonly string[];
  /** What it takes from the headings and lead-ins that it stands under, outermost first. */
  context?: readonly string[];
  signal?: AbortSignal;
  /** In re-citing, how far above the threshold several passages together must score. */
  setMargin?: number;
}

/** Of many cited passages, only the closest few are also judged alone. */
const MAX_ALONE = 3;

export function fails({ verdict }: Pick<CheckedSentence, 'verdict'>): boolean {
  return verdict !== 'supported' && verdict !== 'no-claim';
}

/** The ways to read a sentence so that it stands by itself, likeliest first. */
export function readingsOf(
  text: string,
  { before, context = [] }: Pick<Grounds, 'before' | 'context'>,
): string[] {
  return readings(text, before).map((reading) => [...context, reading].join(': '));
}

/** The best that any reading gets from any of the sets of passages. The first to pass ends the search. */
export async function bestOf(
  { text, citations }: CitedSentence,
  sets: (claim: string) => (readonly number[])[],
  grounds: Grounds,
  stopAtMismatch = false,
): Promise<CheckedSentence> {
  const { sources, verifier, signal } = grounds;
  // The page's first screen does without this code.
  const { scoreClaim } = await import('./support.ts');
  let best: (Score & { claim: string }) | undefined;
  search: for (const claim of readingsOf(text, grounds)) {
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
  const { claim, conflict, working, unbacked, ...score } = best!;
  const failure = conflict ? 'contradicted' : 'unconfirmed';
  const verdict = score.support >= verifier.threshold ? 'supported' : failure;
  const doubtful = doubtfulIn(score.evidence, sources);
  // A reading differs from the sentence only in how it opens.
  const shift = text.length - claim.length;
  const marked = unbacked
    .filter(
      ({ start, end }) =>
        start + shift >= 0 && text.slice(start + shift, end + shift) === claim.slice(start, end),
    )
    .map(({ start, end }) => ({ start: start + shift, end: end + shift }));
  return {
    text,
    citations,
    ...score,
    verdict,
    ...(claim !== text && { read_as: claim }),
    ...(doubtful.length > 0 && { doubtful }),
    ...(marked.length > 0 && { unbacked: marked }),
    ...(working.length > 0 && { working }),
  };
}

/** Judges the cited passages together. Without heads, each is then tried alone: one can drown in the others. */
export async function judgeSentence(
  sentence: CitedSentence & Pick<CheckedSentence, 'searched'>,
  grounds: Grounds,
): Promise<CheckedSentence> {
  const { text, citations, searched } = sentence;
  const { sources, verifier } = grounds;
  if (citations.length === 0)
    return {
      text,
      citations,
      support: 0,
      evidence: [],
      verdict: 'uncited',
      ...(searched && { searched }),
    };
  const sets = (claim: string): number[][] => {
    const alone =
      citations.length > 1 && !verifier.heads ? byOverlap(claim, citations, sources) : [];
    return [citations, ...alone.slice(0, MAX_ALONE).map(({ passage }) => [passage])];
  };
  return bestOf(sentence, sets, grounds);
}

/** The same, if it claims anything. */
export async function checkSentence(
  sentence: CitedSentence & Pick<CheckedSentence, 'searched'>,
  grounds: Grounds,
): Promise<CheckedSentence> {
  const { text, heading, place } = sentence;
  // What stands under a lead-in or a header is asserted, however few its words.
  const claims =
    !heading && (place?.from || (await isClaim(text, grounds.sources, grounds.verifier)));
  return claims
    ? { ...(await judgeSentence(sentence, grounds)), ...(place && { place }) }
    : { ...sentence, support: 0, evidence: [], verdict: 'no-claim' };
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
