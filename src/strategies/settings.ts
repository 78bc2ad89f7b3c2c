// The strategies by name, and the settings of a Run.

import { Problem } from '../errors.ts';
import type { Method } from '../ports.ts';
import { DEFAULT_METHOD } from './reliance.ts';

export const CRITIQUES = ['generic', 'targeted', 'self', 'shuffled'] as const;
export type CritiqueKind = (typeof CRITIQUES)[number];

export const KEEP_RULES = ['better', 'always'] as const;
export type KeepRule = (typeof KEEP_RULES)[number];

export type TriggerName = 'never' | 'always' | 'random' | 'overlap' | 'attribution' | 'nli';

interface Strategy {
  trigger: TriggerName;
  critique: CritiqueKind;
  keep: KeepRule;
  /** In plain words, for menus and help. */
  summary: string;
}

/**
 * A strategy is a trigger, a critique and a rule for keeping a revision. The last two can be swapped,
 * except in `auto`, which edits single sentences in its own way.
 */
export const STRATEGIES = {
  auto: {
    trigger: 'nli',
    critique: 'targeted',
    keep: 'better',
    summary: 'Fix citations first, and rewrite only the sentences that still fail',
  },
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
  attribution: {
    trigger: 'attribution',
    critique: 'targeted',
    keep: 'better',
    summary: 'Revise when the model did not rely on the passages it cites',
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
export const DEFAULT_STRATEGY: StrategyName = 'auto';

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
  /** Whether `auto` removes the sentences that it could not get supported. */
  strict?: boolean;
  /** The score that a sentence needs to pass the trigger, in place of the calibrated one. */
  threshold?: number;
  /** How the `attribution` trigger measures reliance. */
  method?: Method;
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
  threshold: [0.01, 1],
} as const;

/** Choosing a critique or a rule for keeping asks for whole-answer revision, which `auto` is not. */
export function defaultStrategy({ critique, keep }: Partial<Settings> = {}): StrategyName {
  return (critique ?? keep) ? 'nli' : DEFAULT_STRATEGY;
}

export function settingsFor(strategy: StrategyName, chosen: Partial<Settings> = {}): Settings {
  const own = STRATEGIES[strategy];
  const auto = strategy === 'auto';
  return {
    critique: (!auto && chosen.critique) || own.critique,
    keep: (!auto && chosen.keep) || own.keep,
    k: chosen.k ?? 5,
    rounds: chosen.rounds ?? 1,
    max_tokens: chosen.max_tokens ?? 256,
    temperature: chosen.temperature ?? 0,
    rate: chosen.rate ?? 0.5,
    ...(auto && { strict: chosen.strict ?? false }),
    ...(strategy === 'attribution' && { method: chosen.method ?? DEFAULT_METHOD }),
    ...(chosen.threshold !== undefined && { threshold: chosen.threshold }),
  };
}
