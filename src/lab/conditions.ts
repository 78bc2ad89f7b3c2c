// A condition is a strategy with any settings of its own, written as `nli:critique=self:keep=always`.
// That text is its name in every file and table.

import {
  CRITIQUES,
  KEEP_RULES,
  LIMITS,
  settingsFor,
  STRATEGY_NAMES,
  type Chosen,
  type StrategyName,
} from '../answer/settings.ts';
import {
  readSetting,
  SELF_RAG_KEYS,
  type SelfRagChoice,
} from '../answer/strategies/self-rag/settings.ts';
import { Problem } from '../core/errors.ts';
import { METHODS } from '../core/ports.ts';
import { TEMPERATURE_PRESETS, type Temperatures } from './reasoning/self-refine.ts';

export type TaskKind = 'cited' | 'reasoning';

export interface Condition {
  name: string;
  strategy: StrategyName;
  settings: Chosen;
  /** For `random`: the name of the condition whose trigger rate it takes. */
  match?: string;
  /** For a reasoning task. */
  temperatures?: Temperatures;
}

const MAX_CONDITIONS = 30;
const REFINING = ['critique', 'keep', 'rounds'];
const WHOLE = ['rounds', 'searches', 'samples'];

const OPTIONS: Record<TaskKind, Partial<Record<StrategyName, string[]>>> = {
  cited: {
    auto: ['strict', 'threshold', 'rounds'],
    nli: [...REFINING, 'threshold'],
    overlap: [...REFINING, 'threshold'],
    attribution: [...REFINING, 'threshold', 'method'],
    'self-refine': REFINING,
    random: [...REFINING, 'rate', 'match'],
    'self-rag': SELF_RAG_KEYS,
    flare: ['threshold', 'searches'],
    crag: ['upper', 'lower'],
    'best-of-n': ['samples'],
  },
  reasoning: { 'self-refine': ['rounds', 'temperatures'] },
};
const NAMES: Record<TaskKind, readonly string[]> = {
  cited: STRATEGY_NAMES,
  reasoning: ['baseline', 'self-refine', ...Object.keys(TEMPERATURE_PRESETS)],
};

/** The strategy that a condition's name starts with. */
export function baseOf(name: string): string {
  return name.split(':')[0]!;
}

function parseCondition(name: string, task: TaskKind): Condition {
  const [base = '', ...options] = name.split(':');
  const fail = (cause: string): Problem =>
    new Problem('input', `In the strategy "${name}": ${cause}.`);
  if (!NAMES[task].includes(base)) {
    const kind = task === 'cited' ? 'questions with passages' : 'reasoning tasks';
    throw new Problem(
      'input',
      `"${base}" is not a strategy for ${kind}. Choose from: ${NAMES[task].join(', ')}.`,
    );
  }
  const temperatures = (TEMPERATURE_PRESETS as Record<string, Temperatures>)[base];
  const strategy = temperatures ? 'self-refine' : (base as StrategyName);
  const condition: Condition = { name, strategy, settings: {}, temperatures };

  const number = (key: keyof typeof LIMITS, text: string): number => {
    const [low, high] = LIMITS[key];
    const value = text ? Number(text) : NaN;
    const whole = WHOLE.includes(key);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    throw fail(`${key} is a${whole ? ' whole' : ''} number from ${low} to ${high}`);
  };
  const oneOf = <T extends string>(key: string, text: string, choices: readonly T[]): T => {
    if (choices.includes(text as T)) return text as T;
    throw fail(`${key} is one of ${choices.join(', ')}`);
  };
  const allowed = [...(OPTIONS[task][strategy] ?? []), ...(task === 'cited' ? ['rerank'] : [])];
  const { settings } = condition;
  for (const option of options) {
    const [written = '', value = ''] = option.split('=');
    const key = written.replace('-', '_');
    if (!allowed.includes(key)) {
      throw fail(`${base} has no setting "${written}". It has ${allowed.join(', ') || 'none'}`);
    }
    if (key === 'critique') settings.critique = oneOf(key, value, CRITIQUES);
    else if (key === 'keep') settings.keep = oneOf(key, value, KEEP_RULES);
    else if (key === 'method') settings.method = oneOf(key, value, METHODS);
    else if (key === 'strict' || key === 'rerank')
      settings[key] = oneOf(key, value || 'yes', ['yes', 'no']) === 'yes';
    else if (strategy === 'self-rag') {
      const own = readSetting(key as keyof SelfRagChoice, value, (expected) =>
        fail(`${key} is ${expected}`),
      );
      settings.self_rag = { ...settings.self_rag, ...own };
    } else if (key === 'match') condition.match = value;
    else if (key === 'temperatures') {
      const stages = value.split('/').map((text) => number('temperature', text));
      if (stages.length !== 3) throw fail('give draft, feedback and refinement, as 0.7/1/1.5');
      condition.temperatures = stages as Temperatures;
    } else settings[key as 'rate'] = number(key as 'rate', value);
  }
  settingsFor(strategy, settings);
  return condition;
}

/** Names separated by commas, spaces or line breaks. */
export function splitNames(list: string): string[] {
  return [...new Set(list.split(/[\s,]+/).filter(Boolean))];
}

/** `match=nli` takes the first condition that starts with `nli`. */
export function parseConditions(names: readonly string[], task: TaskKind): Condition[] {
  if (names.length === 0 || names.length > MAX_CONDITIONS) {
    throw new Problem(
      'input',
      `Name from 1 to ${MAX_CONDITIONS} strategies, such as baseline,auto.`,
    );
  }
  const conditions = names.map((name) => parseCondition(name, task));
  return conditions.map((condition) => {
    if (condition.match === undefined) return condition;
    const matched = conditions.find((c) => c.match === undefined && c.strategy === condition.match);
    if (matched) return { ...condition, match: matched.name };
    throw new Problem(
      'input',
      `"${condition.name}" matches the trigger rate of a strategy that is not in the list. Add it.`,
    );
  });
}
