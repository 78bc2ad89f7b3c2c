// Catches a model answering from memory when the passages are silent. Small models do that
// whatever the prompt says.

import type { Verifier } from '../../core/ports.ts';
import type { CitedSentence } from '../../core/text/answer.ts';
import { overlap } from '../../core/text/words.ts';
import { passagesThatAnswer } from '../../core/verify/answered.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import { premise, type Source } from '../../core/verify/evidence.ts';
import { checkSentence, preceding } from '../../core/verify/verdicts.ts';

/** A claim with this share of its words in one passage came from it, right or wrong. */
const DRAWN_FROM_PASSAGE = 0.75;

/** Where no head can say it: whether a passage has all the words of the question, or most of a claim. */
function sharesWords(
  question: string,
  claims: readonly CitedSentence[],
  passages: readonly Source[],
): boolean {
  return passages
    .map(premise)
    .some(
      (passage) =>
        overlap(question, passage) === 1 ||
        claims.some(({ text }) => overlap(text, passage) >= DRAWN_FROM_PASSAGE),
    );
}

/**
 * A draft is a guess when two signs agree: no passage answers the question, and no claim of the draft
 * can be traced to a passage. Either sign alone is common in a good answer.
 */
export async function isGuess(
  question: string,
  draft: readonly CitedSentence[],
  passages: readonly Source[],
  verifier: Verifier,
): Promise<boolean> {
  const { heads } = verifier;
  if (
    !heads &&
    sharesWords(
      question,
      draft.filter(({ text }) => makesClaim(text)),
      passages,
    )
  )
    return false;

  let claims = 0;
  for (const [i, { text, citations, heading }] of draft.entries()) {
    const shares = passages.map((passage) => overlap(text, premise(passage)));
    const likeliest = [...new Set([...citations, shares.indexOf(Math.max(...shares)) + 1])].filter(
      Boolean,
    );
    const grounds = {
      sources: passages,
      verifier,
      before: heads ? preceding(draft, i, question) : [],
    };
    const { verdict } = await checkSentence({ text, citations: likeliest, heading }, grounds);
    if (verdict === 'supported') return false;
    if (verdict !== 'no-claim') claims++;
  }
  return (
    claims > 0 && (!heads || (await passagesThatAnswer(question, passages, heads)).length === 0)
  );
}
