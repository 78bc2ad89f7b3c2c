// Measures verdicts on labelled claims, beside word overlap and one plain call of the NLI model.

import type { Verifier } from '../../src/core/ports.ts';
import { writeSentence } from '../../src/core/text/answer.ts';
import { overlap } from '../../src/core/text/words.ts';
import { citedText, type Source } from '../../src/core/verify/evidence.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { checkSentence } from '../../src/core/verify/verdicts.ts';
import { mean } from '../../src/lab/statistics.ts';
import { withoutHeads } from '../../src/models/catalogue.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { note, print } from '../../src/terminal/output.ts';
import { SETS, type Labelled, type SetName } from '../../tools/labelled/claims.ts';
import { chosenSets, DATA_FLAG, each, printTable, runBench } from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';

type Method = (row: Labelled, sources: Source[], verifier: Verifier) => Promise<boolean>;

/** About as much as fits beside a claim in 512 tokens. */
const PLAIN_CHARACTERS = 1800;

const METHODS = {
  overlap: (row, sources) =>
    Promise.resolve(
      overlap(row.sentence.text, citedText(row.sentence.citations, sources)) >=
        overlapVerifier.threshold,
    ),
  async plain(row, sources, verifier) {
    const evidence = citedText(row.sentence.citations, sources).slice(0, PLAIN_CHARACTERS);
    return (await verifier.judge([{ evidence, claim: row.sentence.text }]))[0]!.support >= 0.5;
  },
  async citeloop({ sentence, before }, sources, verifier) {
    return (await checkSentence(sentence, { sources, verifier, before })).verdict === 'supported';
  },
} satisfies Record<string, Method>;

function passes(rows: Labelled[], method: Method, verifier: Verifier): Promise<boolean[]> {
  return each('Claims', rows, async (row) => {
    for (const sources of row.choices) if (await method(row, sources, verifier)) return true;
    return false;
  });
}

/** The shares of true claims that passed and of false claims that passed, from 0 to 100. */
function rates(rows: Labelled[], passed: boolean[]): [number, number] {
  const among = (label: boolean): number =>
    100 * mean(passed.filter((_, i) => rows[i]!.supported === label).map(Number));
  return [among(true), among(false)];
}

function balanced(rows: Labelled[], passed: boolean[]): number {
  const [right, wrong] = rates(rows, passed);
  return Number.isNaN(wrong) ? right : (right + 100 - wrong) / 2;
}

function cell(rows: Labelled[], passed: boolean[]): string {
  const [right, wrong] = rates(rows, passed);
  if (Number.isNaN(wrong)) return `${(100 - right).toFixed(1)}% flagged`;
  return `${balanced(rows, passed).toFixed(1)} (${wrong.toFixed(0)}%)`;
}

const THRESHOLDS = [0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7];

/** The best mean of the sets' accuracies wins; of equals, the strictest threshold. */
async function calibrate(sets: Labelled[][], verifier: Verifier): Promise<void> {
  const table = [['Threshold', 'AttributionBench', 'Near misses', 'ASQA', 'Mean']];
  let best = { threshold: 0, score: 0 };
  for (const threshold of THRESHOLDS) {
    const scores: number[] = [];
    for (const rows of sets) {
      scores.push(balanced(rows, await passes(rows, METHODS.citeloop, { ...verifier, threshold })));
    }
    if (mean(scores) >= best.score) best = { threshold, score: mean(scores) };
    table.push([String(threshold), ...[...scores, mean(scores)].map((n) => n.toFixed(1))]);
  }
  printTable(table);
  print(`Threshold for ${verifier.id}: ${best.threshold}`);
}

await runBench({
  summary: 'Measure verdicts on labelled claims',
  usage: '[SET…] [options]',
  notes: `Sets: ${Object.keys(SETS).join(', ')}. Judgements are stored, so the same command resumes.`,
  flags: {
    split: { value: 'NAME', help: 'tune, report (the default) or all' },
    'no-heads': { help: 'Do without the verifier’s fitted heads' },
    calibrate: { help: 'Choose the threshold for doing without them, on the tuning splits' },
    'no-baselines': { help: 'Leave out word overlap and the plain call' },
    mistakes: { help: 'List the claims that Citeloop gets wrong' },
    data: DATA_FLAG,
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },
  examples: ['--profile small', 'asqa --split all'],

  async run(args) {
    const names = chosenSets(args, SETS);
    const split = args.choice('split', ['tune', 'report', 'all']) ?? 'report';
    const loaded = await chooseVerifier(args)();
    const verifier = await stored(
      args.has('no-heads') || args.has('calibrate') ? withoutHeads(loaded) : loaded,
    );
    const load = async (name: SetName, wanted: string): Promise<Labelled[]> =>
      (await SETS[name](args)).filter((row) => wanted === 'all' || row.split === wanted);
    if (args.has('calibrate')) {
      const tuning = ['attributionbench', 'near-misses', 'asqa'] as const;
      return calibrate(await Promise.all(tuning.map((name) => load(name, 'tune'))), verifier);
    }

    const methods = Object.entries(METHODS).slice(args.has('no-baselines') ? -1 : 0);
    const table = [['Set', 'Claims', ...methods.map(([name]) => name)]];
    for (const name of names) {
      const rows = await load(name as SetName, split);
      if (rows.length === 0) continue;
      const cells: string[] = [];
      for (const [method, run] of methods) {
        const passed = await passes(rows, run, verifier);
        cells.push(cell(rows, passed));
        if (method !== 'citeloop' || !args.has('mistakes')) continue;
        for (const { sentence, supported } of rows.filter((r, i) => r.supported !== passed[i])) {
          note(`${supported ? 'Flagged' : 'Passed'}: ${writeSentence(sentence)}`);
        }
      }
      table.push([name, String(rows.length), ...cells]);
    }
    print('Balanced accuracy, and in brackets the share of unsupported claims that passed.\n');
    printTable(table);
  },
});
