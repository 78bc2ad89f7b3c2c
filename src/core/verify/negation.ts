// Checks that a claim has not gained or lost a "not". English only.

import { sentences } from '../text/sentences.ts';
import { overlap, terms } from '../text/words.ts';

const NOT = /\b(?:not(?! (?:only|just|until)\b)|no|never|cannot)\b|n['’]t\b/gi;
/** Any of these may say "not" in other words. */
const NEGATIVE =
  /\b(?:not|no|never|cannot|none|nobody|nothing|neither|nor|without|except|unless|only|free|non\w*|un(?!i[tvo]|der|til)\w{4,}|\w+less|fail\w*|lack\w*|ban(?:s|ned)?|forbid\w*|prohibit\w*|refus\w*|den[iy]\w*|exempt\w*|drop\w*|stop\w*)\b|n['’]t\b/i;
const NEARLY_THE_SAME = 0.8;

/** Whether `negative` denies something that `positive` plainly states. */
function denies(negative: string, positive: string): boolean {
  if (NEGATIVE.test(positive)) return false;
  const stated = new Set(terms(positive));
  return [...negative.matchAll(NOT)].some(({ 0: word, index }) => {
    const clause = negative.slice(index + word.length).split(/[,;:.(]| but /)[0]!;
    const denied = terms(clause).slice(0, 2);
    return denied.length > 0 && denied.every((term) => stated.has(term));
  });
}

/** False if the evidence has the claim nearly word for word, but always with the opposite sense. */
export function negationsAgree(claim: string, evidence: string): boolean {
  const bare = claim.replace(NOT, '');
  const twins = sentences(evidence).filter((s) => overlap(bare, s) >= NEARLY_THE_SAME);
  return twins.length === 0 || twins.some((twin) => !denies(claim, twin) && !denies(twin, claim));
}

/** Whether the claim is `other` with a "not" put in, and no sentence of the evidence has that "not". */
export function merelyDenies(claim: string, other: string, evidence: string): boolean {
  return (
    denies(claim, other) &&
    overlap(claim.replace(NOT, ''), other) >= NEARLY_THE_SAME &&
    !sentences(evidence).some((sentence) => denies(sentence, other))
  );
}
