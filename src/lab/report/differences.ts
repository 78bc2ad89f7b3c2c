// In what two conditions differ, read from what their runs recorded.

import { findStrategy } from '../../answer/registry.ts';
import { baseOf, matchOf, optionsOf } from '../conditions.ts';
import type { Result } from '../results.ts';

/** Each setting in which they differ, with the one's value and the other's. */
export type Differences = Record<string, [own: string, other: string]>;
type Traits = Record<string, string>;

const TRIGGERS: Traits = { baseline: 'never', 'self-refine': 'always', auto: 'nli' };
/** These read no sentence, and leave that to another. */
const BLIND = ['never', 'always', 'random'];
/** A condition that never revises records these, and does nothing with them. */
const OF_REVISING = ['critique', 'keep', 'rounds', 'rate', 'threshold', 'method', 'strict'];

function traitsOf({ strategy: name, settings, answer }: Result): Traits {
  // A result that an earlier release stored has no settings, but its name has those that were chosen.
  const recorded = Object.entries(settings ?? Object.fromEntries(optionsOf(name)));
  const own: Traits = Object.fromEntries(
    recorded.map(([key, value]) => [key, value === '' ? 'true' : String(value)]),
  );
  if (!answer) return own;

  const base = baseOf(name);
  const all = { rerank: 'false', decline: 'true', ...own };
  const common = Object.fromEntries(
    Object.entries(all).filter(([key]) => !OF_REVISING.includes(key)),
  );
  const builtIn = findStrategy(name);
  const revises = builtIn ? builtIn.revise : answer.fired !== null;
  if (!revises) return { pipeline: base, ...common };
  const trigger = TRIGGERS[base] ?? base;
  if (trigger === 'never') return { pipeline: 'one draft', trigger, ...common };

  const { critique, keep } = answer;
  const { rate, ...rest } = { threshold: 'the usual', strict: 'false', ...all } as Traits;
  const scorer = BLIND.includes(trigger) ? (matchOf(name) ?? 'nli') : trigger;
  const isScored = keep === 'better' || critique === 'targeted' || critique === 'shuffled';
  return {
    ...{ pipeline: 'one draft', trigger, ...rest, critique, keep },
    edits: base === 'auto' ? 'single sentences' : 'the whole answer',
    ...(trigger === 'random' && { rate: matchOf(name) ? `that of ${matchOf(name)}` : rate! }),
    ...(isScored && { 'sentences scored by': TRIGGERS[scorer] ?? scorer }),
  };
}

/** Only what both have is compared: `baseline` differs from `nli` in its trigger, and has no critique. */
export function differencesIn(own: Traits, other: Traits): Differences {
  return Object.fromEntries(
    Object.entries(own)
      .filter(([key, value]) => key !== 'match' && key in other && other[key] !== value)
      .map(([key, value]) => [key, [value, other[key]!]]),
  );
}

/** `pairs` are the same items under each of two conditions. */
export function differencesBetween(pairs: readonly [Result, Result][]): Differences {
  const ran = pairs.filter((pair) => pair.every(({ cost }) => cost));
  const pair = ran.find((one) => one.every(({ answer }) => answer?.fired !== null)) ?? ran[0];
  if (!pair) return {};
  const [own, other] = pair.map(traitsOf) as [Traits, Traits];
  const found = differencesIn(own, other);
  // That each trigger scores sentences in its own way is no second difference.
  if ([own, other].every((traits) => traits['sentences scored by'] === traits.trigger))
    delete found['sentences scored by'];
  return found;
}

export function describeDifferences(differences: Differences): string {
  const each = Object.entries(differences).map(
    ([key, [own, other]]) => `${key}: ${own} (${other})`,
  );
  return each.join('; ') || 'Nothing that was recorded';
}
