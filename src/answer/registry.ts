// Finds the listed strategies by name, and works out a Run's settings from what they declare.

import type * as z from 'zod/mini';
import { Problem } from '../core/errors.ts';
import { LISTED } from './strategies/index.ts';
import { GENERAL } from './toolkit/general-settings.ts';
import type { GeneralSettings } from './toolkit/record.ts';
import { valuesOf, type Choices, type Values } from './toolkit/setting.ts';
import type { ModelTraits, Strategy } from './toolkit/strategy.ts';
import { sizesFor } from './toolkit/styles.ts';

type Listed = (typeof LISTED)[number];
/** Joins the members of a union into one type that has the fields of them all. */
type Joined<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;
type Declarations = Joined<NonNullable<Listed['settings']>>;
type InRun = Extract<Listed, { traceInRun?: true }>;

export type StrategyName = Listed['name'];
export type Settings = GeneralSettings & Partial<Values<Declarations>>;
/** What a person chose. `settingsFor` fills in the rest. */
export type Chosen = Partial<GeneralSettings> & Choices<Declarations>;
/** The fields that strategies keep in the Run itself. */
export type OwnFields = Partial<Joined<z.infer<NonNullable<InRun['trace']>>>>;

export const STRATEGIES = LISTED as readonly unknown[] as readonly Strategy<StrategyName>[];
export const STRATEGY_NAMES = STRATEGIES.map(({ name }) => name);
export const DEFAULT_STRATEGY: StrategyName = 'auto';

/** The strategy that a name starts with. The Lab adds settings to names, as in `nli:critique=self`. */
export function findStrategy(name: string): Strategy<StrategyName> | undefined {
  return STRATEGIES.find((strategy) => strategy.name === name.split(':')[0]);
}

/** A listed strategy by its name, or a caller's own. */
export function strategyOf(wanted: string | Strategy): Strategy {
  const listed = findStrategy(typeof wanted === 'string' ? wanted : wanted.name);
  if (listed && (wanted === listed.name || wanted === listed)) return listed;
  if (typeof wanted !== 'string' && !listed) return wanted;
  throw new Problem(
    'input',
    typeof wanted === 'string'
      ? `"${wanted}" is not a strategy. Choose from: ${STRATEGY_NAMES.join(', ')}.`
      : `Citeloop has a strategy named ${wanted.name}. Give yours another name.`,
  );
}

export function needsAttributor(wanted: string | Strategy): boolean {
  const strategy = typeof wanted === 'string' ? findStrategy(wanted) : wanted;
  return strategy?.needs?.includes('attributor') ?? false;
}

/** Choosing a critique or a rule for keeping asks for whole-answer revision, which `auto` is not. */
export function defaultStrategy({ critique, keep }: Chosen = {}): StrategyName {
  return (critique ?? keep) ? 'nli' : DEFAULT_STRATEGY;
}

export function settingsFor(
  wanted: string | Strategy,
  chosen: Chosen = {},
  model: ModelTraits = {},
): Settings {
  const strategy = strategyOf(wanted);
  const style = chosen.style ?? (model.strong ? 'full' : undefined);
  const sizes = sizesFor(model, style);
  return {
    critique: 'generic',
    keep: 'always',
    ...valuesOf(GENERAL, {
      ...chosen,
      k: chosen.k ?? sizes.k,
      max_tokens: chosen.max_tokens ?? sizes.max_tokens,
    }),
    ...(style && { style }),
    decline: chosen.decline ?? strategy.declines ?? false,
    ...(chosen.prompts && { prompts: chosen.prompts }),
    ...(chosen.rerank && { rerank: true }),
    ...(chosen.threshold !== undefined && { threshold: chosen.threshold }),
    ...valuesOf(strategy.settings ?? {}, chosen),
    ...strategy.settle?.(chosen, model),
  };
}
