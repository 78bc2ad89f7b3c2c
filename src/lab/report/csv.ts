// A report as CSV that a spreadsheet opens rightly: marked as UTF-8, and with no text read as a formula.

import Papa from 'papaparse';
import { Scores } from '../metrics/scores.ts';
import type { Group } from './groups.ts';
import { MEASURE_NAMES } from './measures.ts';
import type { Report } from './report.ts';

type Cells = Record<string, string | number | boolean | null | undefined>;

function write(rows: Cells[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))].filter((key) =>
    rows.some((row) => (row[key] ?? '') !== ''),
  );
  const round = (value: Cells[string]): Cells[string] =>
    typeof value === 'number' ? Number(value.toFixed(6)) : value;
  const data = rows.map((row) => columns.map((key) => round(row[key])));
  // The library's own pattern misses a cell of several lines, and one that starts with a space.
  return `\uFEFF${Papa.unparse({ fields: columns, data }, { escapeFormulae: /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/ })}\r\n`;
}

/** A row a condition, with its intervals and its tests against the reference. */
export function summaryCsv({ strategies, groups }: Report): string {
  return write(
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
  return write(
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
