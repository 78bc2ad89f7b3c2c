// What the study runs, in the order that it runs them, and which conditions it sets side by side.

import { CRITIQUES } from '../../src/answer/toolkit/general-settings.ts';
import { PRESETS } from '../../src/lab/presets.ts';

export interface Part {
  /** How many items of each, from the first. */
  sets: Record<string, number>;
  strategies: string[];
}

/** It differs from `nli` only in always revising. */
const ALWAYS = 'self-refine:critique=targeted:keep=better';

function told(trigger: string, critique: string): string {
  return `${trigger}:critique=${critique}:keep=always`;
}

/** The `critiques` preset. Its controls are named in full, to tell them from those of the `conditions` preset. */
function ablation(trigger: string): string[] {
  return [
    ...CRITIQUES.map((critique) => told(trigger, critique)),
    ...['generic', 'targeted'].map((critique) => told(`random:match=${trigger}`, critique)),
  ];
}

const isSlow = (condition: string): boolean => condition.includes('attribution');
const { strategies: PRESET } = PRESETS.conditions;

export const PARTS = {
  main: {
    sets: { 'asqa-clean': 100, 'asqa-noisy': 100 },
    strategies: ['baseline', 'auto', 'auto:strict'],
  },
  conditions: {
    sets: { 'asqa-clean': 50, 'asqa-noisy': 50 },
    strategies: [...PRESET.filter((one) => !isSlow(one)), ...ablation('nli')],
  },
  attribution: {
    sets: { 'asqa-clean': 50, 'asqa-noisy': 50 },
    strategies: ['baseline', ...PRESET.filter(isSlow), ...ablation('attribution')],
  },
  'self-rag': {
    sets: { 'asqa-clean': 50, 'asqa-noisy': 50 },
    strategies: ['baseline', 'self-rag'],
  },
  reasoning: { sets: { 'mmlu-med': 20, graphs: 20 }, strategies: PRESETS.reasoning.strategies },
  // What the three lessons need.
  bundled: {
    sets: { 'factbook-clean': 40, 'factbook-noisy': 24 },
    strategies: [...PRESETS.critiques.forTrigger('nli'), 'self-refine', 'auto'],
  },
} satisfies Record<string, Part>;
export type PartName = keyof typeof PARTS;

/** In the order that tables and plots list them. */
export const CONDITIONS = Object.values(PARTS).flatMap(({ strategies }) => strategies);

export type Pair = [condition: string, against: string];

const ABLATED = ['nli', 'attribution'];

/** The Lab's two questions, and the pairs that answer each. */
export const QUESTIONS: Record<string, Pair[]> = {
  'Does a trigger beat always revising?': [
    ['nli', ALWAYS],
    ...['nli', 'overlap', 'attribution', 'auto'].map((name): Pair => [name, 'self-refine']),
  ],
  'Does it matter when the model revises?': [
    ...['nli', 'overlap', 'attribution'].map((name): Pair => [name, `random:match=${name}`]),
    ...ABLATED.flatMap((name) =>
      ['generic', 'targeted'].map((critique): Pair => [
        told(name, critique),
        told(`random:match=${name}`, critique),
      ]),
    ),
  ],
  'Does it matter what it is told?': ABLATED.flatMap((name) =>
    CRITIQUES.filter((critique) => critique !== 'generic').map((critique): Pair => [
      told(name, critique),
      told(name, 'generic'),
    ]),
  ),
};
