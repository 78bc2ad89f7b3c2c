// Compares groups that ran the same items: two models, two temperatures or two sets of prompts.

import { conditionsOfRun, type Experiment } from '../experiment.ts';
import type { Bootstrap } from '../statistics.ts';
import { compareConditions, corrected, type Comparison } from './compare.ts';
import { differencesIn } from './differences.ts';
import { paired, rowName, type Group } from './groups.ts';

export interface Across extends Pick<Experiment, 'task' | 'dataset'> {
  /** Their labels, and that of the one which the others are compared with. */
  groups: string[];
  reference: string;
  /** Between rows, by their names. */
  comparisons: Comparison[];
}

/** Scores can be set side by side only if they are of the same items, and were given in the same way. */
function familyOf({ experiments: [{ dataset, task, version, models, settings }] }: Group): string {
  return JSON.stringify([dataset.digest, task, version, models.judge, settings.alce]);
}

export function isNamed({ label, experiments }: Group, name?: string): boolean {
  return name === label || name === experiments[0].models.generator;
}

/** The condition of this group that `name` names as a row of the report. */
export function conditionNamed(group: Group, name?: string): string | undefined {
  return [...group.conditions.keys()].find((strategy) => rowName(group, strategy) === name);
}

/** Each condition is set against the same one in the reference group, unless `against` names one row. */
export function acrossGroups(
  groups: readonly Group[],
  bootstrap: Bootstrap,
  against?: string,
): Across[] {
  const families = [...new Set(groups.map(familyOf))]
    .map((family) => groups.filter((group) => familyOf(group) === family))
    .filter(({ length }) => length > 1);
  return families.map((family) => {
    const base =
      family.find((group) => isNamed(group, against) || conditionNamed(group, against)) ??
      family[0]!;
    const [{ task, dataset }] = base.experiments;
    const ofBase = conditionsOfRun(base.experiments[0]);
    const tested = family
      .filter((group) => group !== base)
      .flatMap((group) => {
        const differs = differencesIn(conditionsOfRun(group.experiments[0]), ofBase);
        return [...group.conditions].flatMap(([strategy, results]) => {
          const other = conditionNamed(base, against) ?? strategy;
          const sides = { strategy: rowName(group, strategy), against: rowName(base, other) };
          const pairs = paired(results, base.conditions.get(other) ?? []);
          return compareConditions(sides, pairs, task, bootstrap).map((comparison) => ({
            ...comparison,
            differs: { ...(other !== strategy && comparison.differs), ...differs },
          }));
        });
      });
    const labels = family.map(({ label }) => label);
    return { task, dataset, groups: labels, reference: base.label, comparisons: corrected(tested) };
  });
}
