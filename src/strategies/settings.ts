// The strategies by name, and the settings of a Run.

import { Problem } from '../errors.ts';

export const CRITIQUES = ['generic', 'targeted', 'self', 'shuffled'] as const;
export type CritiqueKind = (typeof CRITIQUES)[number];

export const KEEP_RULES = ['better', 'always'] as const;
export type KeepRule = (typeof KEEP_RULES)[number];

export type TriggerName = 'never' | 'always' | 'random' | 'overlap' | 'nli';

interface Strategy {
  trigger: TriggerName;
  critique: CritiqueKind;
  keep: KeepRule;
  /** In plain words, for menus and help. */
  summary: string;
}

/** A strategy is a trigger, a critique and a rule for keeping a revision; the last two can be swapped. */
export const STRATEGIES = {
  nli: {
    trigger: 'nli',
    critique: 'targeted',
    keep: 'better',
    summary: 'Revise when the verifier does not confirm a sentence',
  },
  overlap: {
    trigger: 'overlap',
    critique: 'targeted',
    keep: 'better',
    summary: 'Revise when a sentence shares too few words with its sources',
  },
  'self-refine': {
    trigger: 'always',
    critique: 'self',
    keep: 'always',
    summary: 'Always revise, from the model’s own feedback',
  },
  random: {
    trigger: 'random',
    critique: 'generic',
    keep: 'always',
    summary: 'Revise by chance, as a control',
  },
  baseline: { trigger: 'never', critique: 'generic', keep: 'always', summary: 'Never revise' },
} as const satisfies Record<string, Strategy>;
export type StrategyName = keyof typeof STRATEGIES;
export const STRATEGY_NAMES = Object.keys(STRATEGIES) as StrategyName[];
export const DEFAULT_STRATEGY: StrategyName = 'nli';

export interface Settings {
  critique: CritiqueKind;
  keep: KeepRule;
  /** The most passages to retrieve. */
  k: number;
  /** The most revisions. */
  rounds: number;
  /** The longest reply. */
  max_tokens: number;
  temperature: number;
  /** How often the `random` trigger fires. */
  rate: number;
}

const MAX_QUESTION_LENGTH = 1000;

/** The question as it will be asked, or a Problem. */
export function checkQuestion(question: string): string {
  const text = question.trim();
  if (!text) throw new Problem('input', 'The question is empty. Type one first.');
  if (text.length > MAX_QUESTION_LENGTH) {
    throw new Problem(
      'input',
      `The question has ${text.length} characters and the limit is ${MAX_QUESTION_LENGTH}. Shorten it.`,
    );
  }
  return text;
}

/** Inclusive. */
export const LIMITS = {
  k: [1, 50],
  rounds: [0, 5],
  max_tokens: [1, 4096],
  temperature: [0, 2],
  rate: [0, 1],
} as const;

export function settingsFor(strategy: StrategyName, chosen: Partial<Settings> = {}): Settings {
  return {
    critique: chosen.critique ?? STRATEGIES[strategy].critique,
    keep: chosen.keep ?? STRATEGIES[strategy].keep,
    k: chosen.k ?? 5,
    rounds: chosen.rounds ?? 1,
    max_tokens: chosen.max_tokens ?? 256,
    temperature: chosen.temperature ?? 0,
    rate: chosen.rate ?? 0.5,
  };
}
