// Studies that are worth running as they stand. Each is a list of conditions.

import { CRITIQUES } from '../answer/toolkit/general-settings.ts';

export interface Preset {
  title: string;
  question: string;
  strategies: string[];
  /** It runs once on each of these browser models, or on two others that the user names. */
  backbones?: [string, string];
  reasoning?: true;
}

const CONDITIONS = [
  'baseline',
  'self-refine',
  'random:match=nli',
  'overlap',
  'attribution',
  'nli',
  'auto',
];

export const PRESETS = {
  conditions: {
    title: 'All strategies',
    question: 'Which one should I deploy?',
    strategies: CONDITIONS,
  },
  critiques: {
    title: 'Critique ablation',
    question: 'Does when to refine matter more than what to say?',
    // Every revision is kept, or the rule for keeping would hide what a critique did.
    strategies: [
      'baseline',
      ...CRITIQUES.map((critique) => `nli:critique=${critique}:keep=always`),
      'random:match=nli',
    ],
  },
  backbones: {
    title: 'Two backbones',
    question: 'Does the result hold for another model?',
    strategies: CONDITIONS,
    backbones: ['Qwen3-4B', 'Llama-3.2-3B-Instruct'],
  },
  thresholds: {
    title: 'Threshold sweep',
    question: 'How readily should the trigger fire?',
    strategies: ['baseline', ...[0.1, 0.3, 0.5, 0.7, 0.9].map((t) => `nli:threshold=${t}`)],
  },
  'self-rag': {
    title: 'Self-RAG and its neighbours',
    question: 'Is a loop of its own worth the tokens?',
    strategies: ['baseline', 'auto', 'self-rag', 'flare', 'crag', 'best-of-n'],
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
