// A report as CSV.

import { writeCsv, type Cells } from '../../core/text/csv.ts';
import type { Outcome } from '../entries.ts';
import { Scores } from '../metrics/scores.ts';
import type { Result } from '../results.ts';
import { describeDifferences } from './differences.ts';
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
      const { against, differs } =
        comparisons.find((c) => c.strategy === strategy && !c.isolates) ?? {};
      return {
        ...{ strategy, group, dataset: dataset.name, model: models.generator, judge: models.judge },
        ...{ flattered: flattered.includes(strategy), items, failed, against, helped, harmed },
        ...(Object.fromEntries(figures) as Cells),
        differs: differs && describeDifferences(differs),
      };
    }),
  );
}

/** One row, or on a reasoning task one for each iteration, with its own cost. */
function detailsOf(outcome: Outcome): Cells[] {
  if (outcome.format !== 'citeloop-reasoning') {
    const { answers } = outcome.gold ?? {};
    const answer = outcome.format === 'citeloop-run' ? outcome.answer : '';
    return [{ answer, gold: answers?.map((spellings) => spellings.join('|')).join('\n') }];
  }
  return outcome.iterations.map(
    ({ answer, outcome: grade, reply, feedback, usage, ms }, iteration) => ({
      ...{ iteration, answer, gold: outcome.expected, outcome: grade, correct: grade === 'right' },
      ...{
        reply,
        feedback,
        calls: usage.calls,
        tokens: usage.prompt_tokens + usage.completion_tokens,
        ms,
      },
    }),
  );
}

/** A row an item and condition, with scores from 0 to 1. */
export async function itemsCsv(
  groups: readonly Group[],
  open: (result: Result) => Promise<Outcome>,
): Promise<string> {
  const names = Object.keys(Scores.shape) as (keyof Scores)[];
  const rowsOf = async (result: Result, group: string): Promise<Cells[]> => {
    const { item_id, strategy, question, scores, answer, outcomes, cost, failure } = result;
    const { retrieval, ...ratings } = answer?.reflection ?? {};
    return detailsOf(await open(result)).map((details) => ({
      ...{ group, item_id: String(item_id), strategy, question },
      ...Object.fromEntries(names.map((name) => [name, scores?.[name]])),
      ...{ declined: answer?.abstained, fired: answer?.fired, outcomes: outcomes?.join(' ') },
      ...{ ...cost, failure, ...details, retrieval_rate: retrieval, ...ratings },
    }));
  };
  const rows = groups.flatMap(({ label, conditions }) =>
    [...conditions.values()].flat().map((result) => rowsOf(result, label)),
  );
  return writeCsv((await Promise.all(rows)).flat());
}
