// Checks a claim's names against its evidence. NLI models often accept a name that they do not know.

import { terms } from '../text/words.ts';

/** A run of capitalised words. Acronyms are left out, since evidence may spell them out. */
const NAME =
  /(?<![\p{L}\p{N}])(?!The \p{Lu}{2})\p{Lu}\p{Ll}[\p{L}\p{M}]*(?:[ -](?!\p{Lu}\.\p{Lu})\p{Lu}[\p{L}\p{M}]*)*/gu;
/** So that "Mongolian" finds "Mongolia". */
const SHARED_LETTERS = 4;

const TITLE =
  /^(?:The|President|Prime|King|Queen|Prince|Princess|Sir|Saint|General|Mount|Lake|Mr|Mrs|Ms|Dr)$/;

function beginnings(text: string): string[] {
  return terms(text).map((term) => term.slice(0, SHARED_LETTERS));
}

/** "Paul Moreau" where the evidence has "Paul Derain": one word of two is another, unknown, word. */
function altered(name: string, evidence: string, known: ReadonlySet<string>): boolean {
  const words = name.split(' ');
  const strange = words.findIndex((word) => beginnings(word).some((part) => !known.has(part)));
  if (words.length !== 2 || strange < 0 || TITLE.test(words[strange]!)) return false;
  return [...evidence.matchAll(NAME)].some(([other]) => {
    const theirs = other.split(' ').slice(-2);
    const same = theirs.length === 2 && theirs[1 - strange] === words[1 - strange];
    return same && !TITLE.test(theirs[strange]!) && terms(theirs[strange]!).length > 0;
  });
}

/** Whether each name in the claim shares a word with the evidence, and is no altered name of it. */
export function namesAgree(claim: string, evidence: string): boolean {
  const known = new Set(beginnings(evidence));
  return [...claim.matchAll(NAME)].every(({ 0: name, index }) => {
    // Any first word has a capital; it is taken for a name only as in "Hovd is the capital".
    const opens = /(?:^|[:"“(] ?)$/.test(claim.slice(0, index));
    const subject = /^ (?:is|was) (?:the|born) /.test(claim.slice(index + name.length));
    if (opens && !subject && !name.includes(' ')) return true;
    const words = beginnings(name);
    if (words.length === 0) return true;
    return words.some((word) => known.has(word)) && !altered(name, evidence, known);
  });
}
