// The study's tables, from the same paired comparisons as the Lab's report.

import { TRIGGERS } from '../../src/lab/presets.ts';
import { compareConditions, type Comparison } from '../../src/lab/report/compare.ts';
import { points, signedRange } from '../../src/lab/report/figures.ts';
import { paired, type Group } from '../../src/lab/report/groups.ts';
import { reportOn } from '../../src/lab/report/report.ts';
import type { Result } from '../../src/lab/results.ts';
import { Bootstrap, harmonic, mean, wilson } from '../../src/lab/statistics.ts';
import type { Pair } from './parts.ts';
import type { ScoreRow } from './scores.ts';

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

/** What each condition scored, on all of its items. */
export function levels(group: Group): Rows {
  const begun = reportOn([group]).strategies.filter(({ items }) => items > 0);
  const rows = begun.map((row) => [
    `\`${row.strategy}\``,
    row.failed > 0 ? `${row.items} (${row.failed} failed)` : row.items,
    `${points(row.citation_f1)} (${row.intervals.citation_f1?.map(points).join(' to ')})`,
    ...[row.str_em, row.rfcp].map(points),
    Math.round(row.tokens_per_item!),
    ...[row.trigger_rate, row.abstention_rate, row.retrieval_rate].map(points),
  ]);
  const rates = ['Trigger %', 'Declined %', 'Retrieval %'];
  return [['Condition', 'Items', 'Citation F1', 'STR-EM', 'RFCP', 'Tokens', ...rates], ...rows];
}

/** One condition against another, on the items that both have. Each pair is resampled alike in any table. */
function changes({ conditions }: Group, [strategy, against]: Pair): Rows {
  const pairs = paired(conditions.get(strategy) ?? [], conditions.get(against) ?? []);
  if (pairs.length === 0) return [];
  const bootstrap = new Bootstrap();
  const tests = compareConditions({ strategy, against }, pairs, 'cited', bootstrap);
  const gain = (metric: Comparison['metric']): string => {
    const found = tests.find((test) => test.metric === metric);
    return found ? signedRange(found.difference, found.interval) : '–';
  };
  const good = pairs.filter(([, before]) => f1Of(before) === 1);
  const worse = good.filter(
    ([after, before]) => f1Of(after) < 1 || after.scores!.str_em! < before.scores!.str_em!,
  );
  return [
    [
      pairs.length,
      ...(['citation_f1', 'str_em', 'rfcp'] as const).map(gain),
      tokenRatio(pairs, bootstrap),
      rate(worse.length, good.length),
    ],
  ];
}

/** A row for each of the pairs that has been run. */
function tableOf(
  group: Group,
  title: string,
  pairs: readonly Pair[],
  nameOf: (pair: Pair) => string,
): Rows {
  const head = ['Items', 'Citation F1', 'STR-EM', 'RFCP', 'Tokens', 'Well cited, and made worse'];
  const rows = pairs.flatMap((pair) => changes(group, pair).map((row) => [nameOf(pair), ...row]));
  return [[title, ...head], ...rows];
}

/** Each condition against `reference`. */
export function differences(group: Group, reference: string): Rows {
  const others = [...group.conditions.keys()].filter((name) => name !== reference);
  const pairs = others.map((name): Pair => [name, reference]);
  return tableOf(group, `Against \`${reference}\``, pairs, ([name]) => `\`${name}\``);
}

export function contrasts(group: Group, question: string, pairs: readonly Pair[]): Rows {
  return tableOf(group, question, pairs, ([name, against]) => `\`${name}\` against \`${against}\``);
}

/** A draft is bad if the judge finds a claim that its citations do not support. Declined ones are left out. */
export function triggers({ conditions }: Group): Rows {
  const rows = TRIGGERS.filter((name) => conditions.has(name)).map((name) => {
    const pairs = paired(conditions.get(name)!, conditions.get('baseline')!).filter(
      ([run, draft]) => run.answer && draft.answer && !draft.answer.abstained,
    );
    const bad = pairs.filter(([, draft]) => draft.scores!.citation_recall! < 1);
    const fired = (some: [Result, Result][]): number =>
      some.filter(([run]) => run.answer!.fired).length;
    return [name, pairs.length, rate(fired(bad), fired(pairs)), rate(fired(bad), bad.length)];
  });
  return [['Trigger', 'Drafts', 'Precision', 'Recall'], ...rows];
}

/** A declined question scores 0, even where the passages hold no answer. This table tells the two apart. */
export function declining(all: readonly ScoreRow[]): Rows {
  const sets = new Set(all.filter(({ declined }) => declined).map(({ set }) => set));
  const rows = [...sets].flatMap((set) =>
    ['baseline', 'auto'].map((condition) => {
      const own = all.filter((row) => row.set === set && row.condition === condition);
      const declined = own.filter((row) => row.declined === 'true');
      const answered = own.filter((row) => row.declined === 'false');
      const [recall, precision] = (['citation_recall', 'citation_precision'] as const).map(
        (name) => 100 * mean(answered.map((row) => Number(row[name]))),
      );
      return [
        `${set}, \`${condition}\``,
        `${declined.length} of ${own.length}`,
        declined.filter(({ findable }) => findable === 'false').length,
        points(harmonic(recall!, precision!)),
      ];
    }),
  );
  return [
    ['Runs', 'Declined', 'With no answer in the passages', 'Citation F1 of the rest'],
    ...rows,
  ];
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
