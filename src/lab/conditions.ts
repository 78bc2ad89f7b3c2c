// A condition is a strategy with any settings of its own, written as `nli:critique=self:keep=always`.
// That text is its name in every file and table.

import {
  settingsFor,
  STRATEGY_NAMES,
  strategyOf,
  type Chosen,
  type StrategyName,
} from '../answer/registry.ts';
import { GENERAL, RERANK } from '../answer/toolkit/general-settings.ts';
import { offeredIn, readValue, withValue, type Setting } from '../answer/toolkit/setting.ts';
import { Problem } from '../core/errors.ts';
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

  const own = task === 'cited' ? { ...strategyOf(strategy).settings, rerank: RERANK } : {};
  const refines = task === 'reasoning' && strategy === 'self-refine';
  const settings = offeredIn('lab', refines ? { rounds: GENERAL.rounds } : own);
  const allowed = [
    ...settings.map(({ key }) => key),
    ...('rate' in own ? ['match'] : []),
    ...(refines ? ['temperatures'] : []),
  ];
  for (const option of options) {
    const [written = '', value = ''] = option.split('=');
    const key = written.replaceAll('-', '_');
    const read = (setting: Setting, text: string, name = key): unknown =>
      readValue(setting, text, (expected) => fail(`${name} is ${expected}`));
    const setting = settings.find((one) => one.key === key);
    if (setting) {
      // A switch is turned on by its name alone.
      condition.settings = withValue(condition.settings, setting, read(setting, value || 'yes'));
    } else if (!allowed.includes(key)) {
      throw fail(`${base} has no setting "${written}". It has ${allowed.join(', ') || 'none'}`);
    } else if (key === 'match') {
      condition.match = value;
    } else {
      const stages = value.split('/').map((text) => read(GENERAL.temperature, text, 'temperature'));
      if (stages.length !== 3) throw fail('give draft, feedback and refinement, as 0.7/1/1.5');
      condition.temperatures = stages as Temperatures;
    }
  }
  settingsFor(strategy, condition.settings);
  return condition;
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
