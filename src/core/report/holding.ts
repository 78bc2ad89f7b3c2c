// Finds the passages that hold a claim's figures. A search by words misses them, since a report
// says "$11.7 billion" where its source says "11,692,713" under "in thousands".

import type { Passage } from '../ports.ts';
import { terms } from '../text/words.ts';
import { sentencesOf } from '../verify/evidence.ts';
import { assertedIn, backs, knownIn, type Known } from '../verify/figures/agree.ts';

const SCALE = /\b(?:thousand|[mb]illion|trillion)s?\b/gi;

const figures = new WeakMap<Passage, Known[]>();

/** Such words match any passage that has a large sum. */
export function withoutScales(claim: string): string {
  return claim.replace(SCALE, '');
}

/** Those of the hits that have all of the claim's amounts, the one with most of its words beside them first. */
export function holding(claim: string, hits: () => Passage[]): Passage[] {
  const amounts = assertedIn(claim, []).filter(({ unit, spelled }) => unit !== 'year' && !spelled);
  if (amounts.length === 0) return [];
  const words = [...new Set(terms(withoutScales(claim)))];
  const found = hits().flatMap((passage) => {
    if (!figures.has(passage)) figures.set(passage, knownIn(passage.text));
    const places = amounts.map((said) =>
      figures.get(passage)!.filter((known) => backs(known, said, claim)),
    );
    if (places.some((some) => some.length === 0)) return [];
    const shares = sentencesOf(passage)
      .filter(({ start, end }) =>
        places.flat().some((one) => start <= one.start && one.start < end),
      )
      .map((sentence) => words.filter((word) => sentence.words.has(word)))
      .map((shared) => (shared.some((word) => !/\d/.test(word)) ? shared.length : 0));
    return { passage, shared: Math.max(0, ...shares) };
  });
  return found
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared)
    .map(({ passage }) => passage);
}
