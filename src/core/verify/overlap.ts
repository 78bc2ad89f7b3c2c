// The verifier that needs no model: the share of a claim's content words found in its evidence.
// It cannot see a negation or two names swapped.

import type { Verifier } from '../ports.ts';
import { overlap } from '../text/words.ts';

export const overlapVerifier: Verifier = {
  id: 'overlap',
  threshold: 0.62,
  judge: (pairs) =>
    Promise.resolve(
      pairs.map(({ evidence, claim }) => ({ support: overlap(claim, evidence), contradiction: 0 })),
    ),
};
