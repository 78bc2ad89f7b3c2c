// Each figure of a report, as a mean over the items to which it applies. docs/using/metrics.md defines them.

import type { Scores } from '../metrics/scores.ts';
import type { Result } from '../results.ts';
import { harmonic, mean, type Column, type Statistic } from '../statistics.ts';

/** An item's value, or two whose means make an F1. Undefined where the figure does not apply. */
export type Measure = (result: Result) => number[] | undefined;

function score(...names: (keyof Scores)[]): Measure {
  return ({ scores }) =>
    scores?.[names[0]!] === undefined ? undefined : names.map((name) => 100 * scores[name]!);
}

function share(test: (result: Result) => boolean | undefined): Measure {
  return (result) => {
    const value = test(result);
    return value === undefined ? undefined : [100 * Number(value)];
  };
}

function declined(unanswerable: boolean): Measure {
  return share(({ answer }) =>
    answer?.unanswerable === unanswerable ? answer.abstained : undefined,
  );
}

function reflected(name: 'retrieval' | 'relevance' | 'support' | 'utility', scale = 1): Measure {
  return ({ answer }) => {
    const value = answer?.reflection?.[name] ?? null;
    return value === null ? undefined : [scale * value];
  };
}

/** On a reasoning task, where a failed run has no scores, and is not right. */
export function rightAt(iteration: number): Measure {
  return share(({ scores, outcomes }) =>
    scores ? undefined : outcomes?.at(iteration) === 'right',
  );
}

export const MEASURES = {
  str_em: ['STR-EM', score('str_em')],
  str_hit: ['STR-HIT', score('str_hit')],
  citation_recall: ['Citation recall', score('citation_recall')],
  citation_precision: ['Citation precision', score('citation_precision')],
  citation_f1: ['Citation F1', score('citation_recall', 'citation_precision')],
  rfcp: ['RFCP', score('rfcp')],
  rfcp_chance: ['RFCP by chance', score('rfcp_chance')],
  rfcp_strict: ['Strict RFCP', score('rfcp_strict')],
  rfcp_strict_chance: ['Strict RFCP by chance', score('rfcp_strict_chance')],
  attribution_precision: ['Attribution precision', score('attribution_precision')],
  attribution_recall: ['Attribution recall', score('attribution_recall')],
  attribution_f1: ['Attribution F1', score('attribution_precision', 'attribution_recall')],
  abstention_rate: ['Declined %', share(({ answer }) => answer?.abstained)],
  abstention_unanswerable: ['Declined, unanswerable %', declined(true)],
  abstention_answerable: ['Declined, answerable %', declined(false)],
  trigger_rate: ['Trigger %', share(({ answer }) => answer?.fired ?? undefined)],
  retrieval_rate: ['Retrieval %', reflected('retrieval', 100)],
  mean_relevance: ['Relevance', reflected('relevance')],
  mean_support: ['Support', reflected('support')],
  mean_utility: ['Utility', reflected('utility')],
  length: ['Words', ({ answer, scores }) => answer && [scores!.words]],
  accuracy: ['Accuracy', rightAt(-1)],
  calls_per_item: ['Calls', ({ cost }) => cost && [cost.calls]],
  tokens_per_item: ['Tokens', ({ cost }) => cost && [cost.tokens]],
  seconds_per_item: ['Seconds', ({ cost }) => cost && [cost.ms / 1000]],
} satisfies Record<string, [label: string, Measure]>;
export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

export function labelOf(name: MeasureName): string {
  return MEASURES[name][0];
}

/** Turns the items' values into one column a value. Empty if there are no items. */
export function columnsOf(values: readonly number[][]): Column[] {
  return (values[0] ?? []).map((_, c) => values.map((value) => value[c]!));
}

export const FIGURE: Statistic = (means) =>
  means.length > 1 ? harmonic(means[0]!, means[1]!) : means[0]!;

export function figureOf(columns: readonly Column[]): number | null {
  return columns.length > 0 ? FIGURE(columns.map(mean)) : null;
}
