// Gives each sentence of an answer its verdict.

import type { Verifier } from '../ports.ts';
import type { CitedSentence } from '../text/answer.ts';
import { overlap } from '../text/words.ts';
import { makesClaim } from './claims.ts';
import { findEvidence, premise, type Evidence, type Source } from './evidence.ts';
import { namesAgree } from './names.ts';
import { figuresAgree } from './numbers.ts';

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
}

// NLI models call much unrelated text a contradiction, so a conflict must be strong and must be
// with evidence in nearly the same words.
const STRONG_CONTRADICTION = 0.95;
const SAME_SUBJECT = 0.6;

async function checkSentence(
  sentence: CitedSentence,
  sources: readonly Source[],
  verifier: Verifier,
): Promise<CheckedSentence> {
  const { text: claim, citations } = sentence;
  if (!makesClaim(claim)) return { ...sentence, support: 0, verdict: 'no-claim', evidence: [] };
  if (citations.length === 0) return { ...sentence, support: 0, verdict: 'uncited', evidence: [] };

  // Small models judge a few sentences far better than a whole passage, so the closest sentences
  // are tried first, and the cited passages whole only if those do not settle it.
  const evidence = findEvidence(claim, citations, sources);
  const closest = evidence
    .map(({ passage, start, end }) => sources[passage - 1]!.text.slice(start, end))
    .join(' ');
  const whole = citations.map((n) => premise(sources[n - 1]!)).join('\n');
  const plausible = figuresAgree(claim, whole) && namesAgree(claim, whole);
  let support = 0;
  let conflict = overlap(claim, closest) >= SAME_SUBJECT;
  for (const text of [closest, whole].filter(Boolean)) {
    const [judgement] = await verifier.judge([{ evidence: text, claim }]);
    if (plausible) support = Math.max(support, judgement!.support);
    conflict &&= judgement!.contradiction >= STRONG_CONTRADICTION;
    if (support >= verifier.threshold)
      return { ...sentence, support, verdict: 'supported', evidence };
  }
  return { ...sentence, support, verdict: conflict ? 'contradicted' : 'unconfirmed', evidence };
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
): Promise<CheckedSentence[]> {
  const checked: CheckedSentence[] = [];
  for (const sentence of sentences) {
    signal?.throwIfAborted();
    checked.push(await checkSentence(sentence, sources, verifier));
  }
  return checked;
}
