// The study's tables, from the same paired comparisons as the Lab's report.

import { readOverlap } from '../../src/answer/strategies/overlap.ts';
import { fails } from '../../src/core/verify/verdicts.ts';
import type { ScoredRun } from '../../src/lab/entries.ts';
import { compare, type Comparison } from '../../src/lab/report/compare.ts';
import { points, signedRange } from '../../src/lab/report/figures.ts';
import { paired, type Group } from '../../src/lab/report/groups.ts';
import { reportOn } from '../../src/lab/report/report.ts';
import type { Result } from '../../src/lab/results.ts';
import { Bootstrap, harmonic, mean, wilson } from '../../src/lab/statistics.ts';

type Rows = (string | number)[][];

function f1Of({ scores }: Result): number {
  return harmonic(scores?.citation_recall ?? 0, scores?.citation_precision ?? 0);
}

function rate(hits: number, of: number): string {
  if (of === 0) return '–';
  const [low, high] = wilson((100 * hits) / of, of);
  return `${hits} of ${of}: ${((100 * hits) / of).toFixed(0)}% (${low.toFixed(0)} to ${high.toFixed(0)})`;
}

function tokenRatio(pairs: [Result, Result][], bootstrap: Bootstrap): string {
  const columns = [0, 1].map((side) => pairs.map((pair) => pair[side]!.cost?.tokens ?? 0));
  const interval = bootstrap.interval(columns, (means) => means[0]! / means[1]!);
  return `${(mean(columns[0]!) / mean(columns[1]!)).toFixed(2)} (${interval.map((end) => end.toFixed(2)).join(' to ')})`;
}

/** Each condition against `reference`, on the items that both have. */
export function differences(group: Group, reference: string): Rows {
  const bootstrap = new Bootstrap();
  const comparisons = compare(group, reference, bootstrap).filter(({ isolates }) => !isolates);
  const begun = reportOn([group], reference).strategies.filter(({ items }) => items > 0);
  const rows = begun.map((row) => {
    const { strategy, items, citation_f1, str_em, rfcp } = row;
    if (strategy === reference)
      return [
        `\`${strategy}\``,
        items,
        ...[citation_f1, str_em, rfcp].map(points),
        Math.round(row.tokens_per_item!),
        '',
      ];
    const gain = (metric: Comparison['metric']): string => {
      const found = comparisons.find((c) => c.strategy === strategy && c.metric === metric);
      return found ? signedRange(found.difference, found.interval) : '–';
    };
    const pairs = paired(group.conditions.get(strategy)!, group.conditions.get(reference)!);
    const good = pairs.filter(([, before]) => f1Of(before) === 1);
    const worse = good.filter(
      ([after, before]) => f1Of(after) < 1 || after.scores!.str_em! < before.scores!.str_em!,
    );
    return [
      `\`${strategy}\``,
      pairs.length,
      gain('citation_f1'),
      gain('str_em'),
      gain('rfcp'),
      tokenRatio(pairs, bootstrap),
      rate(worse.length, good.length),
    ];
  });
  return [
    ['Condition', 'Items', 'Citation F1', 'STR-EM', 'RFCP', 'Tokens', 'Well cited, and made worse'],
    ...rows,
  ];
}

/** A draft is bad if the judge finds a claim that its citations do not support. Declined ones are left out. */
export function triggers(baseline: readonly ScoredRun[]): Rows {
  const drafts = baseline.filter(
    ({ abstained, scores }) => !abstained && scores.citation_recall !== undefined,
  );
  const bad = drafts.map(({ scores }) => scores.citation_recall! < 1);
  const fired = {
    overlap: drafts.map(({ sentences, passages }) => readOverlap(sentences, passages).fired),
    nli: drafts.map(({ sentences }) => sentences.some(fails)),
  };
  const rows = Object.entries(fired).map(([name, flags]) => {
    const caught = flags.filter((flag, i) => flag && bad[i]).length;
    return [
      name,
      drafts.length,
      rate(caught, flags.filter(Boolean).length),
      rate(caught, bad.filter(Boolean).length),
    ];
  });
  return [['Trigger', 'Drafts', 'Precision', 'Recall'], ...rows];
}

export function reasoning(group: Group): Rows {
  const { strategies, groups } = reportOn([group]);
  const rows = strategies.map(({ strategy, items, iterations }) => {
    const change = groups[0]!.comparisons.find((c) => c.strategy === strategy);
    const outcomes = group.conditions.get(strategy)!.flatMap((result) => result.outcomes ?? []);
    return [
      strategy,
      items,
      iterations!.map(({ accuracy }) => accuracy.share?.toFixed(0)).join(', '),
      change ? signedRange(change.difference, change.interval) : '–',
      `${outcomes.filter((outcome) => outcome === 'unreadable').length} of ${outcomes.length}`,
    ];
  });
  return [['Condition', 'Items', 'Accuracy by iteration', 'Change', 'Unreadable'], ...rows];
}
