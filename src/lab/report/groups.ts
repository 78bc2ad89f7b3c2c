// Sorts experiments into groups whose runs can be compared item by item. Shards fall into one group.

import { conditionsOfRun, type Experiment } from '../experiment.ts';
import { keyOf, settled, type Findings, type Result } from '../results.ts';

export interface Group {
  /** What tells it from the other groups. Empty if there are none. */
  label: string;
  /** All have the same data, models and settings. */
  experiments: [Experiment, ...Experiment[]];
  /** Each condition's results, one an item, sorted by id so that the order of running cannot matter. */
  conditions: Map<string, Result[]>;
  /** Runs that were there more than once, and are counted once. */
  repeats: number;
}

/** The last part of a model's id. */
export function shortName(id: string): string {
  return id.split(/[\\/]/).at(-1) || id;
}

/** Unique in a report. */
export function rowName({ label }: Group, strategy: string): string {
  return label ? `${strategy} (${label})` : strategy;
}

/** Every name that a report can be made against: a condition, and among several groups also a group or a row. */
export function referencesIn(groups: readonly Group[]): string[] {
  const names = (named: (group: Group, strategy: string) => string): string[] =>
    groups.flatMap((group) => [...group.conditions.keys()].map((one) => named(group, one)));
  const all = [
    ...names((_, strategy) => strategy),
    ...names(({ label }) => label),
    ...names(rowName),
  ];
  return [...new Set(all)].filter(Boolean);
}

function labelled(experiments: readonly Experiment[]): string[] {
  const all = experiments.map(conditionsOfRun);
  const differing = Object.keys(all[0] ?? {}).filter(
    (key) => new Set(all.map((c) => c[key])).size > 1,
  );
  const labels = experiments.map(({ dataset, task }, i) => {
    const peers = all.filter((_, n) => experiments[n]!.task === task);
    const word = (key: string): string[] => {
      const value = all[i]![key]!;
      if (key === 'data set') return [dataset.name];
      if (key === 'model') return [shortName(value)];
      // The prompts follow from these, unless they were changed.
      if (
        key === 'set of prompts' &&
        !value.startsWith('changed') &&
        differing.some((other) => /^(?:style|version of the rules)$/.test(other))
      )
        return [];
      // Tasks have different defaults, which say nothing about either.
      return peers.some((peer) => peer[key] !== value) ? [`${key} ${shortName(value)}`] : [];
    };
    return differing.flatMap(word).join(', ');
  });
  return labels.map((label, i) => (labels.indexOf(label) < i ? `${label} #${i + 1}` : label));
}

export function groupsOf(all: readonly Findings[]): Group[] {
  const byKey = new Map<string, Findings[]>();
  for (const findings of all) {
    const key = JSON.stringify(conditionsOfRun(findings.experiment));
    byKey.set(key, [...(byKey.get(key) ?? []), findings]);
  }
  const parts = [...byKey.values()];
  const labels = labelled(parts.map(([first]) => first!.experiment));
  return parts.map((findings, i) => {
    const experiments = findings.map(({ experiment }) => experiment) as Group['experiments'];
    const results = findings.flatMap((part) => part.results);
    const conditions = new Map(
      experiments.flatMap((e) => e.strategies).map((name) => [name, [] as Result[]]),
    );
    const byItem = [...settled(results)].sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [, result] of byItem) {
      if (!conditions.has(result.strategy)) conditions.set(result.strategy, []);
      conditions.get(result.strategy)!.push(result);
    }
    const runs = results.filter(({ cost }) => cost);
    return {
      label: labels[i]!,
      experiments,
      conditions,
      repeats: runs.length - new Set(runs.map(keyOf)).size,
    };
  });
}

/** The items that both conditions have, side by side. */
export function paired(a: readonly Result[], b: readonly Result[]): [Result, Result][] {
  const others = new Map(b.map((result) => [String(result.item_id), result]));
  return a.flatMap((result): [Result, Result][] => {
    const other = others.get(String(result.item_id));
    return other ? [[result, other]] : [];
  });
}
