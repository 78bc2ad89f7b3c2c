// A condition is a strategy with any settings of its own, written as `nli:critique=self:keep=always`.
// That text is its name in every file and table.

import { settingsFor, STRATEGIES, strategyOf, type Chosen } from '../answer/registry.ts';
import { settingNamed } from '../answer/strategies/self-rag/settings.ts';
import { DECLINE, GENERAL, RERANK } from '../answer/toolkit/general-settings.ts';
import { offeredIn, readValue, withValue, type Declared } from '../answer/toolkit/setting.ts';
import type { Strategy } from '../answer/toolkit/strategy.ts';
import { Problem } from '../core/errors.ts';
import { TEMPERATURE_PRESETS, type Temperatures } from './reasoning/self-refine.ts';

export type TaskKind = 'cited' | 'reasoning';

export interface Condition {
  name: string;
  strategy: Strategy;
  settings: Chosen;
  /** For a control: the name of the condition whose trigger rate it takes. */
  match?: string;
  /** Set if chance is to take the place of the strategy's trigger. */
  byChance?: boolean;
  /** For a reasoning task. */
  temperatures?: Temperatures;
}

export interface Rules {
  /** Strategies of the caller's own, beside the listed ones. */
  own?: readonly Strategy[];
  /** Of the experiment. In version 1, a control took only the rate of what it matched. */
  version?: number;
}

const MAX_CONDITIONS = 30;
export const REASONING = ['baseline', 'self-refine', ...Object.keys(TEMPERATURE_PRESETS)];

/** The strategy that a condition's name starts with. */
export function baseOf(name: string): string {
  return name.split(':')[0]!;
}

/** The settings that a condition's name holds, as they are written. */
export function optionsOf(name: string): [key: string, value: string][] {
  return name
    .split(':')
    .slice(1)
    .map((option) => {
      const [key = '', ...value] = option.split('=');
      return [key, value.join('=')];
    });
}

export function matchOf(name: string): string | undefined {
  return optionsOf(name).find(([key]) => key === 'match')?.[1];
}

function fault(name: string, cause: string): Problem {
  return new Problem('input', `In the strategy "${name}": ${cause}.`);
}

function unknown(base: string, kind: string, names: readonly string[]): Problem {
  return new Problem(
    'input',
    `"${base}" is not a strategy for ${kind}. Choose from: ${names.join(', ')}.`,
  );
}

/** `others` are the options that the caller reads itself. */
function settingsIn(name: string, declared: Declared, others: string[] = []): Chosen {
  const settings = offeredIn('lab', declared);
  const seen = new Set<string>();
  return optionsOf(name).reduce<Chosen>((chosen, [written, value]) => {
    const setting =
      settings.find(({ key }) => key === written.replaceAll('-', '_')) ??
      settings.find(({ key, group }) => group && key === settingNamed(written));
    const key = setting?.key ?? written;
    if (seen.has(key)) throw fault(name, `${key} is given twice. Keep one`);
    seen.add(key);
    if (others.includes(key)) return chosen;
    if (!setting) {
      const allowed = [...settings.map((one) => one.key), ...others].join(', ') || 'none';
      throw fault(name, `${baseOf(name)} has no setting "${written}". It has ${allowed}`);
    }
    // A switch is turned on by its name alone.
    const fail = (expected: string): Problem => fault(name, `${key} is ${expected}`);
    return withValue(chosen, setting, readValue(setting, value || 'yes', fail));
  }, {});
}

function reasoningCondition(name: string): Condition {
  const base = baseOf(name);
  if (!REASONING.includes(base)) throw unknown(base, 'reasoning tasks', REASONING);
  if (base === 'baseline')
    return { name, strategy: strategyOf(base), settings: settingsIn(name, {}) };
  const settings = settingsIn(name, { rounds: GENERAL.rounds }, ['temperatures']);
  const fail = (expected: string): Problem => fault(name, `temperature is ${expected}`);
  const stages = new Map(optionsOf(name))
    .get('temperatures')
    ?.split('/')
    .map((text) => readValue(GENERAL.temperature, text, fail));
  if (stages && stages.length !== 3)
    throw fault(name, 'give draft, feedback and refinement, as 0.7/1/1.5');
  const temperatures = (stages ?? Reflect.get(TEMPERATURE_PRESETS, base)) as Temperatures;
  return { name, strategy: strategyOf('self-refine'), settings, temperatures };
}

function declaredBy({ settings, unaided }: Strategy): Declared {
  return { ...settings, ...(!unaided && { rerank: RERANK, decline: DECLINE }) };
}

function citedCondition(name: string, known: readonly Strategy[]): Condition {
  const strategy = known.find((one) => one.name === baseOf(name));
  const names = known.map((one) => one.name);
  if (!strategy) throw unknown(baseOf(name), 'questions with passages', names);
  const others = strategy.name === 'random' ? ['match'] : [];
  const settings = settingsIn(name, declaredBy(strategy), others);
  settingsFor(strategy, settings);
  return { name, strategy, settings };
}

/** The condition that it matches, but for when it revises and any settings of its own. */
function controlOf(name: string, others: readonly Condition[], version?: number): Condition {
  const fitting = others.filter(({ strategy }) => strategy.name === matchOf(name));
  const [first, random] = [fitting[0], strategyOf('random')];
  if (!first) {
    throw new Problem(
      'input',
      `"${name}" matches the trigger rate of a strategy that is not in the list. Add it.`,
    );
  }
  if (version === 1) return { ...citedCondition(name, [random]), match: first.name };
  if (!first.strategy.revise) throw fault(name, `${first.name} has no trigger. Match another`);

  // `auto` edits in its own way, and has no trigger to swap. Its control revises whole answers.
  const strategy = first.strategy.trigger ? first.strategy : random;
  const declared = Object.entries(declaredBy(strategy)).filter(([key]) => key !== 'rate');
  const own = settingsIn(name, Object.fromEntries(declared), ['match']);
  const agreed = ({ settings }: Condition): number =>
    Object.entries(own).filter(([key, value]) => Reflect.get(settings, key) === value).length;
  const [matched] = fitting.toSorted((a, b) => agreed(b) - agreed(a)) as [Condition];
  const { critique, keep } = settingsFor(matched.strategy, matched.settings);
  const decline = matched.strategy.declines;
  const settings = { critique, keep, ...(decline && { decline }), ...matched.settings, ...own };
  return { name, strategy, settings, match: matched.name, byChance: true };
}

/** Of several conditions with one strategy, a control matches the first that shares most of its settings. */
export function parseConditions(
  names: readonly string[],
  task: TaskKind,
  { own = [], version }: Rules = {},
): Condition[] {
  if (names.length === 0 || names.length > MAX_CONDITIONS) {
    throw new Problem(
      'input',
      `Name from 1 to ${MAX_CONDITIONS} strategies, such as baseline,auto.`,
    );
  }
  if (task === 'reasoning') return names.map(reasoningCondition);
  const known = [...STRATEGIES, ...own.map(strategyOf)];
  const isControl = (name: string): boolean =>
    baseOf(name) === 'random' && matchOf(name) !== undefined;
  const others = names.filter((name) => !isControl(name)).map((one) => citedCondition(one, known));
  return names.map(
    (name) => others.find((one) => one.name === name) ?? controlOf(name, others, version),
  );
}
