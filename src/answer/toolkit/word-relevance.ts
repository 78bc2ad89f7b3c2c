// Judges by shared words whether a passage is on a claim and, with no heads, whether it or a rewrite is on the question.

import { overlap, terms } from '../../core/text/words.ts';
import { byOverlap, premise, type Source } from '../../core/verify/evidence.ts';
import { figuresAgree } from '../../core/verify/figures/agree.ts';
import { namesAgree } from '../../core/verify/names.ts';

export const MAX_PASSAGES = 2;
const ON_THE_CLAIM = 1 / 3;
const NEAR_THE_QUESTION = 0.5;
const ON_THE_QUESTION = 0.75;
const NEARLY_AS_GOOD = 0.9;

export function onTheSubject(question: string, sources: readonly Source[]): boolean {
  return namesAgree(question, sources.map(premise).join('\n'));
}

/** `alone` says that nothing else in the answer passed, so the question itself is still open. */
export function passagesOnClaim<S extends Source>(
  claim: string,
  question: string,
  sources: readonly S[],
  alone: boolean,
): S[] {
  const all = sources.map((_, i) => i + 1);
  const asked = new Map(byOverlap(question, all, sources).map((s) => [s.passage, s.share]));
  const ranked = byOverlap(claim, all, sources)
    .filter((s) => s.share >= ON_THE_CLAIM || (alone && asked.get(s.passage)! >= ON_THE_QUESTION))
    .map(({ passage, share }) => ({ passage, score: share + (alone ? asked.get(passage)! : 0) }))
    .sort((a, b) => b.score - a.score || a.passage - b.passage);
  const chosen = ranked
    .filter(({ score }) => score >= NEARLY_AS_GOOD * ranked[0]!.score)
    .slice(0, MAX_PASSAGES)
    .map(({ passage }) => sources[passage - 1]!);
  return chosen;
}

/** For an answer of which nothing passed: the passages that come closest to the question itself. */
export function passagesOnQuestion<S extends Source>(question: string, sources: readonly S[]): S[] {
  const closest = byOverlap(
    question,
    sources.map((_, i) => i + 1),
    sources,
  )
    .filter(({ share }) => share >= NEAR_THE_QUESTION)
    .map(({ passage }) => sources[passage - 1]!)
    .filter((source) => onTheSubject(question, [source]));
  return closest.slice(0, MAX_PASSAGES);
}

/** Words of a question that its answer need not repeat. */
const INCIDENTAL = new Set(terms('main major name call known located kind type tell describe'));
const ASKS_QUANTITY =
  /\b(?:when|how (?:many|much|long|old|far|high|tall|big|large)|(?:what|which) year)\b/i;
const QUANTITY =
  /\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|million)\b/i;

export interface Rewrite {
  question: string;
  /** The sentence before and after, with an opening pronoun spelled out. */
  before: string;
  after: string;
  /** The passages that the new sentence cites. */
  cited: readonly Source[];
  /** The supported sentences of the rest of the answer. */
  rest: readonly string[];
}

/** Whether the new sentence is on the question, and has all that the old one added to it: the same answer in other words. */
export function sameAnswer({
  question,
  before,
  after,
}: Pick<Rewrite, 'question' | 'before' | 'after'>): boolean {
  const [asked, now] = [question, after].map((text) => new Set(terms(text)));
  const answer = terms(before).filter((word) => !asked!.has(word));
  return (
    answer.length > 0 &&
    answer.every((word) => now!.has(word)) &&
    overlap(question, after) >= NEAR_THE_QUESTION &&
    figuresAgree(question, after)
  );
}

/**
 * Whether it still has each word that tied the old sentence to the question. A verifier takes a
 * sentence on the Treaty of Paris for a correction of one on the Treaty of Versailles.
 */
export function keepsItsTopic({ question, before, after }: Rewrite): boolean {
  const [asked, now] = [question, after].map((text) => new Set(terms(text)));
  return terms(before).every((word) => !asked!.has(word) || INCIDENTAL.has(word) || now!.has(word));
}

export function keepsItsWords({ question, before, after, cited, rest }: Rewrite): boolean {
  const [asked, said, now] = [question, rest.join(' '), after].map((t) => new Set(terms(t)));
  const answered = [after, ...rest].some((sentence) => QUANTITY.test(sentence));
  if (ASKS_QUANTITY.test(question) && /\d/.test(before) && !answered) return false;

  if (rest.length === 0 && sameAnswer({ question, before, after }))
    return onTheSubject(question, cited);

  // What only this sentence said: its share of the question if it has one, or else its own subject.
  const own = terms(before).filter((word) => !said!.has(word) && !INCIDENTAL.has(word));
  const share = own.filter((word) => asked!.has(word));
  if (
    rest.length === 0 &&
    (!onTheSubject(question, cited) || overlap(question, after) < NEAR_THE_QUESTION)
  )
    return false;
  if (share.length > 0) return share.every((word) => now!.has(word));
  return rest.length === 0
    ? overlap(question, after) >= ON_THE_QUESTION
    : own.some((word) => now!.has(word));
}
