// The area under the ROC curve: how often what should score higher does.

import { mean } from '../../src/lab/statistics.ts';

/** The scores of what should score high, and of what should not. */
export type Sides = [right: number[], wrong: number[]];

/** With Hanley and McNeil's 95% interval. */
export function auc([right, wrong]: Sides): string {
  const a = mean(right.flatMap((r) => wrong.map((w) => (Math.sign(r - w) + 1) / 2)));
  const [n, m] = [right.length, wrong.length];
  const spread =
    a * (1 - a) + (n - 1) * (a / (2 - a) - a * a) + (m - 1) * ((2 * a * a) / (1 + a) - a * a);
  return `${a.toFixed(3)} ± ${(1.96 * Math.sqrt(spread / (n * m))).toFixed(3)}`;
}
