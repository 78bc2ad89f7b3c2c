// Checks that a list taken from the evidence has not been padded. NLI models accept a plausible
// extra item, above all one from a neighbouring list: an industry among a country's exports.

import { sentences } from '../text/sentences.ts';
import { terms } from '../text/words.ts';

const MAX_ITEM_WORDS = 3;
const MIN_ITEMS = 3;

/** False if the claim copies items from a list, and has one that is in no list of the right thing. */
export function listsAgree(claim: string, evidence: string): boolean {
  const [head = [], ...parts] = claim.split(/[,;] /).map(terms);
  const items = parts.filter(({ length }) => length > 0 && length <= MAX_ITEM_WORDS);
  if (items.length < MIN_ITEMS) return true;

  const texts = sentences(evidence);
  const all = texts.map((sentence) => new Set(terms(sentence)));
  const held = all.map((words) => items.filter((item) => item.every((w) => words.has(w))).length);
  const copied = texts.some((text, i) => held[i]! >= 2 && text.split(/[,;] /).length >= MIN_ITEMS);
  if (!copied) return true;

  // The head says what the list is of. It ends in the first item.
  const subject = head.slice(0, -1);
  const fits = all.map((words, i) => (held[i] ? subject.filter((w) => words.has(w)).length : -1));
  const fittest = fits.reduce((a, b) => Math.max(a, b));
  const alike = all.filter((_, i) => fits[i] === fittest);
  return items.every((item) => alike.some((words) => item.some((word) => words.has(word))));
}
