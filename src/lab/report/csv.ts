// A report as CSV.

import { writeCsv, type Cells } from '../../core/text/csv.ts';
import { Scores } from '../metrics/scores.ts';
import type { Group } from './groups.ts';
import { MEASURE_NAMES } from './measures.ts';
import type { Report } from './report.ts';

/** A row a condition, with its intervals and its tests against the reference. */
export function summaryCsv({ strategies, groups }: Report): string {
  return writeCsv(
    strategies.map((row) => {
      const { strategy, group, items, failed, helped, harmed } = row;
      const { dataset, models, comparisons, flattered } = groups.find(
        ({ label }) => label === group,
      )!;
      const figures = MEASURE_NAMES.flatMap((name) => {
        const test = comparisons.find(
          (c) => c.strategy === strategy && c.metric === name && !c.isolates,
        );
        return Object.entries({
          '': row[name],
          _low: row.intervals[name]?.[0],
          _high: row.intervals[name]?.[1],
          _difference: test?.difference,
          _difference_low: test?.interval[0],
          _difference_high: test?.interval[1],
          _p_adjusted: test?.p_adjusted,
          _verdict: test?.verdict,
        }).map(([suffix, value]) => [name + suffix, value]);
      });
      const against = comparisons.find((c) => c.strategy === strategy && !c.isolates)?.against;
      return {
        ...{ strategy, group, dataset: dataset.name, model: models.generator, judge: models.judge },
        ...{ flattered: flattered.includes(strategy), items, failed, against, helped, harmed },
        ...(Object.fromEntries(figures) as Cells),
      };
    }),
  );
}

/** A row an item and condition, with scores from 0 to 1. */
export function itemsCsv(groups: readonly Group[]): string {
  const names = Object.keys(Scores.shape) as (keyof Scores)[];
  return writeCsv(
    groups.flatMap(({ label, conditions }) =>
      [...conditions.values()]
        .flat()
        .map(({ item_id, strategy, question, scores, answer, outcomes, cost, failure }) => ({
          ...{ group: label, item_id, strategy, question },
          ...Object.fromEntries(names.map((name) => [name, scores?.[name]])),
          ...{
            declined: answer?.abstained,
            fired: answer?.fired,
            outcomes: outcomes?.join(' '),
            ...cost,
            failure,
          },
        })),
    ),
  );
}
