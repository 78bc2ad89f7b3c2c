// Which charts a group gets, and which several groups on the same items get together.

import { optionsOf } from '../conditions.ts';
import { forestChart, xyChart, type Chart, type Series } from './charts.ts';
import { NO_EVIDENCE, type Comparison } from './compare.ts';
import type { IterationScores, Rate } from './curves.ts';
import type { Row } from './report.ts';

type Point = Series['points'][number];

const SWEEPS = [
  { key: 'threshold', label: 'Threshold', rate: 'trigger_rate', of: 'trigger rate' },
  {
    key: 'retrieval_threshold',
    label: 'Retrieval threshold',
    rate: 'retrieval_rate',
    of: 'retrieval rate',
  },
] as const;

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

/** In one group, each condition has its own look. In several, a colour is a group and a shape a condition. */
function looksOf(
  rows: readonly Row[],
  first = 0,
): (row: Row, name?: string) => Pick<Series, 'name' | 'look' | 'colour'> {
  const groups = distinct(rows.map(({ group }) => group));
  const names: string[] = [];
  return ({ strategy, group }, name = strategy) => {
    if (!names.includes(name)) names.push(name);
    const look = first + names.indexOf(name);
    return groups.length > 1
      ? { name: `${name} (${group})`, look, colour: 1 + 3 * groups.indexOf(group) }
      : { name, look };
  };
}

function f1At(row: Row, x: number): Point {
  return { x, y: row.citation_f1!, interval: row.intervals.citation_f1 };
}

function sweepPlot(
  rows: readonly Row[],
  { key, label, rate, of }: (typeof SWEEPS)[number],
): Chart[] {
  const swept = rows
    .flatMap((row) => {
      const option = optionsOf(row.strategy).find(([name]) => name.replaceAll('-', '_') === key);
      const rest = row.strategy.replace(`:${option?.join('=')}`, '');
      return option ? [{ row, rest, x: Number(option[1]) }] : [];
    })
    .sort((a, b) => a.x - b.x);
  const ticks = distinct(swept.map(({ x }) => x));
  if (ticks.length < 2) return [];
  const lookOf = looksOf(rows, 1);
  const lineOf = ({ rest, row }: (typeof swept)[number]): string => `${rest} ${row.group}`;
  const series = distinct(swept.map(lineOf)).flatMap((line): Series[] => {
    const own = swept.filter((one) => lineOf(one) === line);
    const { name, ...look } = lookOf(own[0]!.row, own[0]!.rest);
    const rates = own.flatMap(({ row, x }) => (row[rate] === null ? [] : { x, y: row[rate] }));
    const scores = own.map(({ row, x }) => f1At(row, x));
    return [
      { ...look, name: `${name}: citation F1`, line: 'solid', points: scores },
      { ...look, name: `${name}: ${of}`, line: 'dashed', points: rates },
    ];
  });
  return [xyChart(`By ${label.toLowerCase()}`, [label, `Citation F1; ${of}, %`], series, ticks)];
}

function gainPlot(title: string, comparisons: readonly Comparison[]): Chart[] {
  const gains = comparisons.map((c) => ({
    name: c.strategy,
    value: c.difference,
    interval: c.interval,
    firm: c.verdict !== NO_EVIDENCE,
  }));
  const axes = ['Difference in points, with 95% interval', 'Condition'] as const;
  return gains.length > 0 ? [forestChart(title, axes, gains)] : [];
}

function citedPlots(
  rows: readonly Row[],
  tests: readonly Comparison[],
  reference: string,
): Chart[] {
  const scored = rows.filter((row) => row.citation_f1 !== null && row.tokens_per_item !== null);
  if (scored.length === 0) return [];
  const lookOf = looksOf(rows);
  const costs = scored.map((row) => ({
    ...lookOf(row),
    points: [f1At(row, row.tokens_per_item!)],
  }));
  const gains = tests.filter(({ metric, isolates }) => metric === 'citation_f1' && !isolates);
  return [
    xyChart('Citation F1 against cost', ['Tokens per item', 'Citation F1'], costs),
    ...gainPlot(`Citation F1 gained over ${reference}`, gains),
    ...SWEEPS.flatMap((sweep) => sweepPlot(scored, sweep)),
  ];
}

function reasoningPlots(rows: readonly Row[]): Chart[] {
  const ticks = distinct(rows.flatMap((row) => row.iterations!.map((step) => step.iteration)));
  const lookOf = looksOf(rows, 1);
  const lines = (...pair: [string, (step: IterationScores) => Rate][]): Series[] =>
    rows.flatMap((row) =>
      pair.map(([name, pick], second) => ({
        ...lookOf(row),
        name: `${lookOf(row).name}: ${name}`,
        line: second ? 'dashed' : 'solid',
        points: row
          .iterations!.filter((step) => pick(step).share !== null)
          .map((step) => ({
            x: step.iteration,
            y: pick(step).share!,
            interval: second ? null : pick(step).interval,
          })),
      })),
    );
  const accuracy = lines(['accuracy', (s) => s.accuracy], ['best so far', (s) => s.best_so_far]);
  const moves = lines(
    ['right before', (s) => s.after_right],
    ['wrong before', (s) => s.after_wrong],
  );
  const x = 'Iteration (0 is the draft)';
  return [
    ticks.length > 0 && xyChart('Accuracy by iteration', [x, 'Accuracy, %'], accuracy, ticks),
    ticks.length > 1 &&
      xyChart(
        'Chance of being right next',
        [x, 'Right at this iteration, %'],
        moves,
        ticks.slice(1),
      ),
  ].filter((chart) => chart !== false);
}

/** The rows are of one task. Those of several groups are overlaid. */
export function plotsOf(
  rows: readonly Row[],
  tests: readonly Comparison[],
  reference: string,
): Chart[] {
  return rows[0]?.iterations ? reasoningPlots(rows) : citedPlots(rows, tests, reference);
}
