// Scores a claim with a verifier's fitted heads.

import type { Heads, Verifier } from '../ports.ts';
import type { Span } from '../text/sentences.ts';
import { overlap, terms } from '../text/words.ts';
import type { Source } from './evidence.ts';
import type { Exhibit } from './exhibit.ts';
import {
  findMismatch,
  SAME_SUBJECT,
  straySpans,
  STRONG_CONTRADICTION,
  type Score,
} from './score.ts';
import { signalled, wordSpans } from './signals.ts';

/** The words that are likely to be unbacked, with neighbours joined and without their punctuation. */
function stretches(claim: string, chances: readonly number[]): Span[] {
  const found: Span[] = [];
  const isMarked = (i: number): boolean => (chances[i] ?? 0) >= 0.5;
  wordSpans(claim).forEach(({ start, end }, i) => {
    if (!isMarked(i)) return;
    // One small word between two marked ones is no break.
    const goesOn = isMarked(i - 1) || (isMarked(i - 2) && start - found.at(-1)!.end < 7);
    const bare = start + claim.slice(start, end).replace(/(?<=.)[.,;:!?]+$/, '').length;
    found.push({ start: goesOn ? found.pop()!.start : start, end: bare });
  });
  return found.filter(({ start, end }) => terms(claim.slice(start, end)).length > 0);
}

/** One call. The comparisons of words are signals that the heads weigh. */
export async function scoreByHeads(
  claim: string,
  exhibit: Exhibit,
  cited: readonly Source[],
  verifier: Verifier,
  heads: Heads,
): Promise<Score> {
  const { evidence, working, excerpt, tabled, strayFigures } = exhibit;
  if (!excerpt.trim()) return { support: 0, conflict: false, evidence, working, unbacked: [] };
  const { support, contradiction, unbacked } = await heads.weigh(signalled(claim, exhibit, cited));
  // A table's figure is either in its cell or wrong. Prose has more ways to give one.
  const isRefuted = tabled && strayFigures.length > 0;
  // The heads never overrule a model that is sure of the opposite.
  const ceiling = contradiction >= STRONG_CONTRADICTION ? 1 - contradiction : 1;
  const score = {
    support: isRefuted ? 0 : Math.min(support, ceiling),
    conflict: false,
    evidence,
    working,
    unbacked: [],
  };
  if (score.support >= verifier.threshold) return score;
  const mismatch = findMismatch(claim, exhibit, verifier);
  const marked = isRefuted ? [] : stretches(claim, unbacked);
  return {
    ...score,
    conflict: contradiction >= STRONG_CONTRADICTION && overlap(claim, excerpt) >= SAME_SUBJECT,
    unbacked: marked.length > 0 ? marked : straySpans(exhibit),
    ...(mismatch && { mismatch }),
  };
}
