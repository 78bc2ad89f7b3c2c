// Catches a model answering from memory when the passages are silent. Small models do that
// whatever the prompt says.

import type { Verifier } from '../../core/ports.ts';
import type { CitedSentence } from '../../core/text/answer.ts';
import { overlap } from '../../core/text/words.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import { premise, type Source } from '../../core/verify/evidence.ts';
import { checkSentences } from '../../core/verify/verdicts.ts';

/** A claim with this share of its words in one passage came from it, right or wrong. */
const DRAWN_FROM_PASSAGE = 0.75;

/**
 * A draft is a guess when two signs agree: no passage has all the content words of the
 * question, and no claim of the draft can be traced to a passage, by its words or by the verifier.
 * Either sign alone is common in a good answer, since people and models both paraphrase.
 */
export async function isGuess(
  question: string,
  draft: readonly CitedSentence[],
  passages: readonly Source[],
  verifier: Verifier,
): Promise<boolean> {
  const texts = passages.map(premise);
  if (texts.some((passage) => overlap(question, passage) === 1)) return false;

  const claims = draft.filter(({ text }) => makesClaim(text));
  for (const { text, citations } of claims) {
    const shares = texts.map((passage) => overlap(text, passage));
    const share = Math.max(...shares);
    if (share >= DRAWN_FROM_PASSAGE) return false;
    const likeliest = [...new Set([...citations, shares.indexOf(share) + 1])];
    const [checked] = await checkSentences([{ text, citations: likeliest }], passages, verifier);
    if (checked!.verdict === 'supported') return false;
  }
  return claims.length > 0;
}
