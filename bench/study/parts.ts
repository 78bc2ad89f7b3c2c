// What the study runs, in the order that it runs them. The slow conditions get the first items only.

import { critiqueAblation, PRESETS } from '../../src/lab/presets.ts';

export interface Part {
  /** How many items of each. */
  sets: Record<string, number>;
  strategies: string[];
}

/** These all go on from the draft's conversation, which a server then has to read only once. */
const REVISING = ['overlap', 'nli', ...critiqueAblation('nli').slice(1)];

export const PARTS = {
  'self-refine': { sets: { 'asqa-noisy': 20, 'asqa-clean': 20 }, strategies: ['self-refine'] },
  revising: { sets: { 'asqa-noisy': 20, 'asqa-clean': 20 }, strategies: REVISING },
  main: {
    sets: { 'asqa-noisy': 100, 'asqa-alce': 55, 'asqa-clean': 45 },
    strategies: ['baseline', 'auto', 'auto:strict'],
  },
  retest: {
    sets: { 'asqa-clean-retest': 100, 'asqa-noisy-retest': 100 },
    strategies: ['baseline', 'auto'],
  },
  bundled: {
    sets: { 'factbook-clean': 40, 'factbook-noisy': 24 },
    strategies: ['baseline', 'self-refine', ...REVISING, 'auto'],
  },
  attribution: { sets: { 'asqa-clean': 10, 'asqa-noisy': 5 }, strategies: ['attribution'] },
  'self-rag': { sets: { 'asqa-clean': 10, 'asqa-noisy': 5 }, strategies: ['self-rag'] },
  reasoning: { sets: { 'mmlu-med': 6, graphs: 6 }, strategies: PRESETS.reasoning.strategies },
} satisfies Record<string, Part>;
export type PartName = keyof typeof PARTS;

/** In the order that tables and plots list them. */
export const CONDITIONS = [
  ...PARTS.main.strategies,
  ...Object.values(PARTS).flatMap(({ strategies }) => strategies),
];
