// The strategies by name, and the settings of a Run.

import { Problem } from '../core/errors.ts';
import type { LanguageModel, Method } from '../core/ports.ts';
import { withPreset, type SelfRag, type SelfRagChoice } from './strategies/self-rag/settings.ts';
import { DEFAULT_METHOD } from './toolkit/reliance.ts';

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

const OWN_LOOP = { trigger: 'never', critique: 'generic', keep: 'always' } as const;

/**
 * A strategy is a trigger, a critique and a rule for keeping a revision. The last two can be swapped,
 * except in `auto`, which edits single sentences in its own way. Those with a loop of their own use none.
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
  'self-rag': { ...OWN_LOOP, summary: 'Write each sentence from every passage, and keep the best' },
  flare: { ...OWN_LOOP, summary: 'Search again where the model is unsure of a word' },
  crag: { ...OWN_LOOP, summary: 'Grade the passages, and search again if they are poor' },
  'best-of-n': {
    ...OWN_LOOP,
    summary: 'Write several answers, and keep the one that verifies best',
  },
} as const satisfies Record<string, Strategy>;
export type StrategyName = keyof typeof STRATEGIES;
export const STRATEGY_NAMES = Object.keys(STRATEGIES) as StrategyName[];
export const DEFAULT_STRATEGY: StrategyName = 'auto';

const LOOP_NAMES = ['self-rag', 'flare', 'crag', 'best-of-n'] as const;
export type LoopName = (typeof LOOP_NAMES)[number];

export function hasOwnLoop(strategy: string): strategy is LoopName {
  return LOOP_NAMES.includes(strategy as LoopName);
}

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
  /** The score that a sentence needs to pass the trigger, in place of the calibrated one. In `flare`, the probability that each word needs. */
  threshold?: number;
  /** How the `attribution` trigger measures reliance. */
  method?: Method;
  self_rag?: SelfRag;
  /** The most new searches that `flare` makes. */
  searches?: number;
  /** `crag` calls a passage good from `upper`, and poor under `lower`. */
  upper?: number;
  lower?: number;
  /** How many answers `best-of-n` compares, the draft among them. */
  samples?: number;
  /** Whether a cross-encoder orders what is retrieved. */
  rerank?: boolean;
}

/** What a person chose. `settingsFor` fills in the rest. */
export type Chosen = Partial<Omit<Settings, 'self_rag'>> & { self_rag?: SelfRagChoice };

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
  searches: [0, 10],
  upper: [0, 1],
  lower: [0, 1],
  samples: [1, 16],
} as const;

/** Choosing a critique or a rule for keeping asks for whole-answer revision, which `auto` is not. */
export function defaultStrategy({ critique, keep }: Chosen = {}): StrategyName {
  return (critique ?? keep) ? 'nli' : DEFAULT_STRATEGY;
}

function loopSettings(strategy: LoopName, chosen: Chosen, model: Writer): Partial<Settings> {
  if (strategy === 'flare') return { threshold: 0.4, searches: chosen.searches ?? 3 };
  if (strategy === 'best-of-n') return { samples: chosen.samples ?? 4 };
  if (strategy === 'crag') {
    const upper = chosen.upper ?? Math.max(0.6, chosen.lower ?? 0);
    const lower = chosen.lower ?? Math.min(0.35, upper);
    if (lower <= upper) return { upper, lower };
    throw new Problem('input', `For crag, lower (${lower}) is above upper (${upper}). Swap them.`);
  }
  // It reads one passage at a time, so how many the model can keep apart does not matter.
  const {
    k,
    critic = model.reflects ? 'native' : 'prompted',
    ...rest
  } = withPreset(chosen.self_rag);
  return { k: chosen.k ?? k, self_rag: { ...rest, critic } };
}

type Writer = Pick<LanguageModel, 'passages' | 'reflects'>;

export function settingsFor(
  strategy: StrategyName,
  chosen: Chosen = {},
  model: Writer = {},
): Settings {
  const own = STRATEGIES[strategy];
  const auto = strategy === 'auto';
  const fixed = auto || hasOwnLoop(strategy);
  return {
    critique: (!fixed && chosen.critique) || own.critique,
    keep: (!fixed && chosen.keep) || own.keep,
    k: chosen.k ?? model.passages ?? 5,
    rounds: chosen.rounds ?? 1,
    max_tokens: chosen.max_tokens ?? 256,
    temperature: chosen.temperature ?? 0,
    rate: chosen.rate ?? 0.5,
    ...(auto && { strict: chosen.strict ?? false }),
    ...(strategy === 'attribution' && { method: chosen.method ?? DEFAULT_METHOD }),
    ...(hasOwnLoop(strategy) && loopSettings(strategy, chosen, model)),
    ...(chosen.rerank && { rerank: true }),
    ...(chosen.threshold !== undefined && { threshold: chosen.threshold }),
  };
}
