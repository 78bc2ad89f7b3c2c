// Studies that are worth running as they stand. Each is a list of conditions.

import { CRITIQUES } from '../answer/toolkit/general-settings.ts';

export interface Preset {
  title: string;
  question: string;
  strategies: string[];
  /** It runs once on each of these browser models, or on two others that the user names. */
  backbones?: [string, string];
  reasoning?: true;
  /** For a study of one trigger: its conditions for any other. */
  forTrigger?: (trigger: string) => string[];
}

/** Those that read the answer. */
export const TRIGGERS = ['attribution', 'nli', 'overlap'] as const;

const SWEEP = [0.1, 0.3, 0.5, 0.7, 0.9];

const CONDITIONS = [
  'baseline',
  'closed-book',
  'self-refine',
  // It differs from nli only in always firing.
  'self-refine:critique=targeted:keep=better',
  ...['overlap', 'attribution', 'nli'].flatMap((name) => [name, `random:match=${name}`]),
  'auto',
];

/** Every revision is kept, or the rule for keeping would hide what a critique did. */
export function critiqueAblation(trigger: string): string[] {
  return [
    'baseline',
    ...CRITIQUES.map((critique) => `${trigger}:critique=${critique}:keep=always`),
    `random:match=${trigger}`,
  ];
}

function critiquesAndChance(trigger: string): string[] {
  return [...critiqueAblation(trigger), `random:match=${trigger}:critique=targeted`];
}

function thresholdSweep(trigger: string): string[] {
  return ['baseline', ...SWEEP.map((threshold) => `${trigger}:threshold=${threshold}`)];
}

export const PRESETS = {
  conditions: {
    title: 'The main strategies',
    question: 'Which one should I deploy?',
    strategies: CONDITIONS,
  },
  critiques: {
    title: 'When, or what?',
    question: 'Does when to refine matter more than what to say?',
    strategies: critiquesAndChance(TRIGGERS[0]),
    forTrigger: critiquesAndChance,
  },
  backbones: {
    title: 'Two writers',
    question: 'Does the result hold for another model?',
    strategies: CONDITIONS,
    backbones: ['Qwen3-4B', 'Llama-3.2-3B-Instruct'],
  },
  thresholds: {
    title: 'Threshold sweep',
    question: 'How readily should the trigger fire?',
    strategies: thresholdSweep('nli'),
    forTrigger: thresholdSweep,
  },
  'self-rag': {
    title: 'Self-RAG and its neighbours',
    question: 'Is a loop of its own worth the tokens?',
    strategies: ['baseline', 'auto', 'self-rag', 'flare', 'crag', 'best-of-n'],
  },
  retrieval: {
    title: 'Self-RAG’s retrieval sweep',
    question: 'How readily should Self-RAG search?',
    strategies: ['baseline', ...SWEEP.map((level) => `self-rag:retrieval_threshold=${level}`)],
  },
  reasoning: {
    title: 'Self-Refine on reasoning',
    question: 'Does a model’s own feedback make it right more often?',
    strategies: ['cfg1', 'cfg2'],
    reasoning: true,
  },
} satisfies Record<string, Preset>;
export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
