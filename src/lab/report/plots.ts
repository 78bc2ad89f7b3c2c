// Which charts a group gets.

import { forestChart, xyChart, type Chart, type Series } from './charts.ts';
import { NO_EVIDENCE } from './compare.ts';
import type { IterationScores, Rate } from './curves.ts';
import type { Row, Section } from './report.ts';

function citedPlots({ comparisons, reference }: Section, rows: Row[]): Chart[] {
  const scored = rows.filter((row) => row.citation_f1 !== null && row.tokens_per_item !== null);
  if (scored.length === 0) return [];
  const f1 = (row: Row, x: number): Series['points'][number] => {
    return { x, y: row.citation_f1!, interval: row.intervals.citation_f1 };
  };
  const costs = scored.map((row, look) => ({
    name: row.strategy,
    look,
    points: [f1(row, row.tokens_per_item!)],
  }));
  const gains = comparisons
    .filter(({ metric, isolates }) => metric === 'citation_f1' && !isolates)
    .map((c) => ({
      name: c.strategy,
      value: c.difference,
      interval: c.interval,
      firm: c.verdict !== NO_EVIDENCE,
    }));

  const swept = scored
    .map((row) => ({
      row,
      rest: row.strategy.replace(/:threshold=[^:]+/, ''),
      x: Number(/:threshold=([^:]+)/.exec(row.strategy)?.[1]),
    }))
    .filter(({ x }) => !Number.isNaN(x))
    .sort((a, b) => a.x - b.x);
  const sweeps = [...new Set(swept.map(({ rest }) => rest))].flatMap((name, i): Series[] => {
    const own = swept.filter(({ rest }) => rest === name);
    const rates = own.map(({ row, x }) => ({ x, y: row.trigger_rate! }));
    return [
      {
        name: `${name}: citation F1`,
        look: i + 1,
        line: 'solid',
        points: own.map(({ row, x }) => f1(row, x)),
      },
      { name: `${name}: trigger rate`, look: i + 1, line: 'dashed', points: rates },
    ];
  });
  return [
    xyChart('Citation F1 against cost', 'Tokens per item', costs),
    gains.length > 0 &&
      forestChart(`Citation F1 gained over ${reference}`, 'Points, with 95% interval', gains),
    swept.length > 1 &&
      xyChart('By threshold', 'Threshold', sweeps, [...new Set(swept.map(({ x }) => x))]),
  ].filter((chart) => chart !== false);
}

function reasoningPlots(rows: Row[]): Chart[] {
  const ticks = [...new Set(rows.flatMap((row) => row.iterations!.map((step) => step.iteration)))];
  const lines = (...pair: [string, (step: IterationScores) => Rate][]): Series[] =>
    rows.flatMap(({ strategy, iterations }, i) =>
      pair.map(([name, pick], second) => ({
        name: `${strategy}: ${name}`,
        look: [1, 3, 2][i] ?? i + 1,
        line: second ? 'dashed' : 'solid',
        points: iterations!
          .filter((step) => pick(step).share !== null)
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
  return [
    ticks.length > 0 &&
      xyChart('Accuracy by iteration', 'Iteration (0 is the draft)', accuracy, ticks),
    ticks.length > 1 && xyChart('Chance of being right next', 'Iteration', moves, ticks.slice(1)),
  ].filter((chart) => chart !== false);
}

export function plotsOf(section: Section, rows: Row[]): Chart[] {
  return section.task === 'cited' ? citedPlots(section, rows) : reasoningPlots(rows);
}
