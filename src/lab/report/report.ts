// The report on some experiments, as plain data: `citeloop report --json` prints it, and every
// table and plot is drawn from it.

import { Problem } from '../../core/errors.ts';
import type { Experiment } from '../experiment.ts';
import type { Result } from '../results.ts';
import { Bootstrap, mean, wilson, type Interval } from '../statistics.ts';
import { acrossGroups, conditionNamed, isNamed, type Across } from './across.ts';
import { caveatsOf, flattered } from './caveats.ts';
import { changeOf, compare, type Comparison } from './compare.ts';
import { curveOf, type IterationScores } from './curves.ts';
import { paired, rowName, type Group } from './groups.ts';
import {
  columnsOf,
  FIGURE,
  figureOf,
  MEASURE_NAMES,
  MEASURES,
  type MeasureName,
} from './measures.ts';
import { recommend, type Recommendation } from './recommend.ts';

/** One condition in one group. Scores and rates are from 0 to 100, but for Self-RAG's ratings, and null where they do not apply. */
export interface Row extends Record<MeasureName, number | null> {
  /** Unique in the report: the strategy, with its group's label if there are several groups. */
  name: string;
  strategy: string;
  group: string;
  /** Failed ones included. */
  items: number;
  failed: number;
  helped: number | null;
  harmed: number | null;
  intervals: Partial<Record<MeasureName, Interval>>;
  iterations?: IterationScores[];
}

/** What holds for a whole group. */
export interface Section extends Pick<
  Experiment,
  | 'task'
  | 'dataset'
  | 'collection'
  | 'models'
  | 'settings'
  | 'citeloop_version'
  | 'prompts_digest'
  | 'command'
> {
  label: string;
  /** The condition that the others are compared with. */
  reference: string;
  /** The share of the passages shown that are labelled relevant. */
  relevant: number | null;
  flattered: string[];
  caveats: string[];
  comparisons: Comparison[];
  failures: Pick<Result, 'item_id' | 'strategy' | 'failure'>[];
}

export interface Report {
  format: 'citeloop-report';
  version: 1;
  strategies: Row[];
  groups: Section[];
  across: Across[];
  recommendations: Recommendation[];
}

const WITH_INTERVALS: MeasureName[] = [
  'str_em',
  'citation_recall',
  'citation_precision',
  'citation_f1',
  'rfcp',
  'attribution_f1',
  'accuracy',
];

/** What each of a condition's items is set against: the reference, or on a reasoning task its own draft. */
function pairsOf(group: Group, strategy: string, reference: string): [Result, Result][] {
  const results = group.conditions.get(strategy)!;
  if (group.experiments[0].task === 'reasoning') return paired(results, results);
  return strategy === reference ? [] : paired(results, group.conditions.get(reference)!);
}

function rowOf(group: Group, strategy: string, reference: string, bootstrap: Bootstrap): Row {
  const results = group.conditions.get(strategy)!;
  const intervals: Row['intervals'] = {};
  const figures = MEASURE_NAMES.map((name) => {
    const columns = columnsOf(
      results.map(MEASURES[name][1]).filter((value) => value !== undefined),
    );
    if (columns.length > 0 && WITH_INTERVALS.includes(name)) {
      const [low, high] = bootstrap.interval(columns, FIGURE);
      // If every item scored the same, the bootstrap would claim certainty.
      intervals[name] = high - low > 1e-9 ? [low, high] : wilson(low, columns[0]!.length);
    }
    return [name, figureOf(columns)];
  });
  const changes = pairsOf(group, strategy, reference).map((pair) => changeOf(...pair));
  const counted = (kind: string): number | null =>
    changes.length > 0 ? changes.filter((change) => change === kind).length : null;
  return {
    name: rowName(group, strategy),
    strategy,
    group: group.label,
    items: results.length,
    failed: results.filter(({ cost }) => !cost).length,
    ...(Object.fromEntries(figures) as Record<MeasureName, number | null>),
    helped: counted('helped'),
    harmed: counted('harmed'),
    intervals,
    ...(group.experiments[0].task === 'reasoning' && { iterations: curveOf(results) }),
  };
}

/**
 * `against` names a condition, a row or a group. Each group's reference is that condition, or else
 * `baseline`, or else its first.
 */
export function reportOn(groups: readonly Group[], against?: string): Report {
  const chosen = groups.flatMap((group) => conditionNamed(group, against) ?? [])[0] ?? against;
  if (
    against &&
    !groups.some((group) => group.conditions.has(chosen!) || isNamed(group, against))
  ) {
    const known = new Set(groups.flatMap(({ conditions, label }) => [...conditions.keys(), label]));
    throw new Problem(
      'input',
      `No run is of "${against}". Choose one of: ${[...known].filter(Boolean).join(', ')}.`,
    );
  }
  const bootstrap = new Bootstrap();
  const parts = groups.map((group) => {
    const { conditions, label } = group;
    const names = [...conditions.keys()];
    const reference =
      [chosen, 'baseline'].find((name) => name && conditions.has(name)) ?? names[0]!;
    const results = [...conditions.values()].flat();
    const shares = conditions.get(reference)!.flatMap(({ answer }) => answer?.relevant ?? []);
    const [{ task, dataset, collection, models, settings }] = group.experiments;
    const [{ citeloop_version, prompts_digest, command }] = group.experiments;
    const section: Section = {
      ...{ citeloop_version, prompts_digest, command },
      ...{ label, task, dataset, collection, models, settings, reference },
      relevant: shares.length > 0 ? 100 * mean(shares) : null,
      flattered: flattered(group),
      caveats: caveatsOf(group, reference),
      comparisons: compare(group, reference, bootstrap, reference === chosen),
      failures: results
        .filter(({ cost }) => !cost)
        .map(({ item_id, strategy, failure }) => ({ item_id, strategy, failure })),
    };
    return { section, rows: names.map((name) => rowOf(group, name, reference, bootstrap)) };
  });
  return {
    format: 'citeloop-report',
    version: 1,
    strategies: parts.flatMap(({ rows }) => rows),
    groups: parts.map(({ section }) => section),
    across: acrossGroups(groups, bootstrap, against),
    recommendations: parts.flatMap(({ section, rows }) => recommend(section, rows)),
  };
}
