// Decides which passages bear on a failing sentence, and whether a rewrite of it still does the
// sentence's job. Any sentence copied from a passage verifies, so that is not enough.

import type { Verifier } from '../../core/ports.ts';
import { terms } from '../../core/text/words.ts';
import { passagesThatAnswer } from '../../core/verify/answered.ts';
import { premise, type Source } from '../../core/verify/evidence.ts';
import { merelyDenies } from '../../core/verify/negation.ts';
import {
  keepsItsTopic,
  keepsItsWords,
  MAX_PASSAGES,
  onTheSubject,
  passagesOnClaim,
  passagesOnQuestion,
  type Rewrite,
} from './word-relevance.ts';

const ASKS_WHETHER = /^(?:is|are|was|were|does|do|did|can|could|has|have|must|may|will|should)\b/i;

/** For an answer of which nothing passed, or that is beside the question. */
export async function passagesForQuestion<S extends Source>(
  question: string,
  sources: readonly S[],
  { heads }: Verifier,
): Promise<S[]> {
  if (!heads) return passagesOnQuestion(question, sources);
  return (await passagesThatAnswer(question, sources, heads)).slice(0, MAX_PASSAGES);
}

/** `alone` says that nothing else in the answer passed, so the question itself is still open. */
export async function passagesThatMatter<S extends Source>(
  claim: string,
  question: string,
  sources: readonly S[],
  alone: boolean,
  verifier: Verifier,
): Promise<S[]> {
  const chosen = passagesOnClaim(claim, question, sources, alone);
  if (!alone) return chosen;
  if (verifier.heads) return passagesForQuestion(question, chosen, verifier);
  return onTheSubject(question, chosen) ? chosen : [];
}

export async function stillAnswers(rewrite: Rewrite, verifier: Verifier): Promise<boolean> {
  const { question, before, after, cited, rest } = rewrite;
  const known = new Set(terms([question, ...rest].join(' ')));
  // A repeat of another sentence, or of the question, is a deletion in disguise.
  const news = terms(after).some((word) => !known.has(word));
  if (!news && (rest.length > 0 || !ASKS_WHETHER.test(question))) return false;
  // A model that is told of a mistake may just deny it, and verifiers pass a denial of what they do not find.
  if (!ASKS_WHETHER.test(question) && merelyDenies(after, before, cited.map(premise).join('\n')))
    return false;
  if (!verifier.heads) return keepsItsWords(rewrite);
  if (rest.length === 0) return (await verifier.heads.answers(question, after)) >= 0.5;
  // Beside other sentences, it need not answer by itself if it puts the old one right.
  return (
    keepsItsTopic(rewrite) &&
    ((await verifier.heads.answers(question, after)) >= 0.5 || corrects(before, after, verifier))
  );
}

/**
 * Whether the new sentence contradicts the old one, or says part of it. Otherwise it may only share
 * its words. Word overlap cannot tell, and lets it pass.
 */
export async function corrects(
  before: string,
  after: string,
  verifier: Verifier,
): Promise<boolean> {
  if (!verifier.nli) return true;
  const [forwards, backwards] = await verifier.judge([
    { evidence: after, claim: before },
    { evidence: before, claim: after },
  ]);
  return forwards!.contradiction >= 0.5 || backwards!.support >= 0.5;
}
