// Checks a claim's names against its evidence. NLI models often accept a name that they do not know.

import { terms } from '../text/words.ts';

/** A run of capitalised words. Acronyms are left out, since evidence may spell them out. */
const NAME = /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}[\p{L}\p{M}]*(?:[ -]\p{Lu}[\p{L}\p{M}]*)*/gu;
/** So that "Mongolian" finds "Mongolia". */
const SHARED_LETTERS = 4;

/** Whether each name in the claim shares at least one word with the evidence. */
export function namesAgree(claim: string, evidence: string): boolean {
  const beginnings = (text: string): string[] =>
    terms(text).map((term) => term.slice(0, SHARED_LETTERS));
  const known = new Set(beginnings(evidence));
  return [...claim.matchAll(NAME)].every(({ 0: name, index }) => {
    // Any first word has a capital; it is taken for a name only as in "Hovd is the capital".
    const opens = /(?:^|[:"“(] ?)$/.test(claim.slice(0, index));
    if (opens && !/^ (?:is|was) /.test(claim.slice(index + name.length))) return true;
    const words = beginnings(name);
    return words.length === 0 || words.some((word) => known.has(word));
  });
}
