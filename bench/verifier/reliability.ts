// Draws how often a sentence with a given support is really supported, on held-out claims.

import { writeFile } from 'node:fs/promises';
import { repair } from '../../src/index.ts';
import { chartSheet, xyChart, type Series } from '../../src/lab/report/charts.ts';
import { mean } from '../../src/lab/statistics.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { ragTruth } from '../../tools/labelled/ragtruth.ts';
import { tableClaims } from '../../tools/labelled/table-claims.ts';
import { DATA_FLAG, each, printTable, runBench } from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';

interface Scored {
  support: number;
  isTrue: boolean;
}

const EDGES = [0, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01];
/** The mix that the heads were calibrated for. */
const FALSE_SHARE = 0.4;

/** For each range of scores: their mean, and the share that is true, both from 0 to 100. */
function reliability(all: readonly Scored[], falseShare?: number): Series['points'] {
  const found = mean(all.map(({ isTrue }) => Number(!isTrue)));
  const weight = ({ isTrue }: Scored): number =>
    isTrue ? (1 - (falseShare ?? found)) / (1 - found) : (falseShare ?? found) / found;
  return EDGES.slice(1).flatMap((to, i) => {
    const some = all.filter(({ support }) => support >= EDGES[i]! && support < to);
    const average = (value: (one: Scored) => number): number =>
      (100 * mean(some.map((one) => weight(one) * value(one)))) / mean(some.map(weight));
    return some.length < 10
      ? []
      : { x: average(({ support }) => support), y: average(({ isTrue }) => Number(isTrue)) };
  });
}

await runBench({
  summary: 'Measure how well support is calibrated',
  flags: {
    out: { value: 'FILE', help: 'Where to write the plot, as SVG' },
    data: DATA_FLAG,
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },
  examples: ['--out docs/images/reliability.svg'],

  async run(args) {
    const verifier = await stored(await chooseVerifier(args)());
    const heldOut = <T extends { split: string }>(rows: T[]): T[] =>
      rows.filter(({ split }) => split === 'report');
    const ofAnswers = async (
      name: string,
      items: Awaited<ReturnType<typeof ragTruth>>,
    ): Promise<Scored[]> => {
      const all = await each(name, heldOut(items), async ({ output, docs, question, faults }) =>
        (await repair(output, docs, verifier, { question })).sentences.flatMap(
          ({ support, verdict }, i) =>
            verdict === 'no-claim' ? [] : { support, isTrue: faults[i]!.length === 0 },
        ),
      );
      return all.flat();
    };
    const real = await ofAnswers('RAGTruth', await ragTruth(args, 'qa', 'summary'));
    const tables = await ofAnswers('Tables', await tableClaims(args, 7));
    const curves: [string, Series['points']][] = [
      ['RAGTruth', reliability(real, FALSE_SHARE)],
      ['Tables', reliability(tables, FALSE_SHARE)],
      ['RAGTruth in its own mix', reliability(real)],
    ];
    printTable(
      [
        ['Set', 'Mean support: share that is true'],
        ...curves.map(([name, points]) => [
          name,
          points.map(({ x, y }) => `${x.toFixed(0)}: ${y.toFixed(0)}`).join(', '),
        ]),
      ],
      false,
    );
    const ideal: Series = {
      name: 'Perfect',
      look: 0,
      line: 'dashed',
      points: [0, 100].map((x) => ({ x, y: x })),
    };
    const series = curves.map(([name, points], i): Series => ({
      name,
      points,
      line: 'solid',
      look: i + 1,
    }));
    const chart = xyChart(
      'Sentences that are really supported, %',
      ['Support, %', 'Really supported, %'],
      [ideal, ...series],
      [0, 20, 40, 60, 80, 100],
    );
    if (args.has('out')) await writeFile(args.text('out')!, chartSheet([chart]));
  },
});
