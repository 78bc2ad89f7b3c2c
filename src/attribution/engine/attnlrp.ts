// AttnLRP (Achtibat et al., 2024), as changes to the gradient. It is loaded only when it is chosen.
//
// Layer-wise relevance propagation is patented. Its authors allow personal and scientific use free of
// charge, and Citeloop's licence grants no right under the patents. See docs/using/attribution.md.

import type { Rules } from './rules.ts';

export const ATTNLRP: Rules = {
  name: 'attnlrp',
  /** The root mean square counts as a constant. */
  norm: (_, gradient) => gradient,
  /** Output over input, in place of the derivative. */
  gate: (_, __, sigmoid) => sigmoid,
  /** Each factor of a product gets half. Queries and keys are two products away from the output. */
  shares: { product: 1 / 2, query: 1 / 4, key: 1 / 4, value: 1 / 2 },
};
