// Checks that a list taken from the evidence has not been padded. NLI models accept a plausible
// extra item, above all one from a neighbouring list: an industry among a country's exports.

import { sentences } from '../text/sentences.ts';
import { terms } from '../text/words.ts';

const MAX_ITEM_WORDS = 3;
const MIN_ITEMS = 3;

/** False if most of the claim's items are one sentence's, and another has no sentence like it. */
export function listsAgree(claim: string, evidence: string): boolean {
  const [head = [], ...parts] = claim.split(/[,;] /).map(terms);
  const items = parts.filter(({ length }) => length > 0 && length <= MAX_ITEM_WORDS);
  if (items.length < MIN_ITEMS) return true;

  const all = sentences(evidence).map((sentence) => new Set(terms(sentence)));
  const held = all.map((words) => items.filter((item) => item.every((w) => words.has(w))).length);
  const most = held.reduce((a, b) => Math.max(a, b), 0);
  if (most < items.length / 2) return true;

  // The head ends in the first item. Before that it says what the list is of.
  const origin = all[held.indexOf(most)]!;
  const subject = head.slice(0, -1).filter((word) => origin.has(word));
  const alike = all.filter((words) => subject.every((word) => words.has(word)));
  return items.every((item) => alike.some((words) => item.some((word) => words.has(word))));
}
