// Says how two things rank by the figures in the evidence, for a claim that ranks them in other words.

import { sentences } from '../../text/sentences.ts';
import { terms } from '../../text/words.ts';
import { amountsIn } from './prose.ts';
import type { Quantity } from './quantities.ts';

/** "More than 40" is a bound, and "rather than" ranks nothing. */
const THAN = /(?<!\b(?:rather|other) )\bthan (?!\p{Sc}|\d)/iu;
/** The share of the shorter one's words that two sentences have in common, if they give one measure. */
const ALIKE = 0.5;
const MAX_RANKINGS = 4;

interface Figured {
  sentence: string;
  figure: Quantity;
  words: string[];
  /** The words that may name its subject: its own, and those that its passage opens with. */
  about: string[];
}

/** Each line of the evidence is a passage. */
function figuredIn(evidence: string): Figured[] {
  return evidence.split('\n').flatMap((passage) => {
    const all = sentences(passage);
    const opening = terms(all[0] ?? '');
    return all.flatMap((sentence) => {
      const [figure] = amountsIn(sentence);
      if (!figure) return [];
      const words = terms(sentence).filter((word) => !/\d/.test(word));
      return { sentence, figure, words, about: [...words, ...opening] };
    });
  });
}

function areAlike(a: Figured, b: Figured): boolean {
  const shared = a.words.filter((word) => b.words.includes(word)).length;
  return (
    a.figure.unit === b.figure.unit &&
    shared >= Math.max(1, ALIKE * Math.min(a.words.length, b.words.length))
  );
}

/**
 * None if the claim gives its own figures, or the evidence its own ranking.
 * @example
 * rankingsIn('Orna is richer than Sull.', 'The GDP of Orna is $9m.\nThe GDP of Sull is $4m.');
 * // ['The GDP of Orna is higher than that of Sull.']
 */
export function rankingsIn(claim: string, evidence: string): string[] {
  const [first, second] = claim.split(THAN);
  if (!first || !second || amountsIn(claim).length > 0 || THAN.test(evidence)) return [];
  const figured = figuredIn(evidence);
  const [before, after] = [terms(first), terms(second)];
  const of = (side: string[], other: string[]): Figured[] => {
    const own = side.filter((word) => !other.includes(word));
    return figured.filter(({ about }) => own.some((word) => about.includes(word)));
  };
  const others = of(after, before);
  const rankings = of(before, after)
    .filter((one) => !others.includes(one))
    .flatMap((one) =>
      others
        .filter((other) => areAlike(one, other))
        .map((other) => {
          const gap = one.figure.value - other.figure.value;
          const rank = gap === 0 ? 'the same as' : `${gap > 0 ? 'higher' : 'lower'} than`;
          return `${one.sentence.slice(0, one.figure.start)}${rank} that of ${second}`;
        }),
    );
  return [...new Set(rankings)].slice(0, MAX_RANKINGS);
}
