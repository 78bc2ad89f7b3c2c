// Does each method find the passage that an answer came from? Every pass is stored, so it resumes.

import path from 'node:path';
import { draftPrompt } from '../../src/answer/toolkit/prompts.ts';
import { MAX_TOKENS } from '../../src/attribution/attributor.ts';
import { ATTNLRP } from '../../src/attribution/engine/attnlrp.ts';
import type { Passes, Relevance } from '../../src/attribution/engine/passes.ts';
import { GRADIENT } from '../../src/attribution/engine/rules.ts';
import { layOut, type Layout } from '../../src/attribution/layout.ts';
import {
  ablationScores,
  logProbability,
  POOLS,
  RECIPES,
  relevanceScores,
  TOKEN_SCORES,
  type Recipe,
} from '../../src/attribution/scores.ts';
import { openEncoder } from '../../src/attribution/tokenizer.ts';
import { METHODS, type LanguageModel, type Method } from '../../src/core/ports.ts';
import { wholeReply } from '../../src/core/reply.ts';
import { readAnswer } from '../../src/core/text/answer.ts';
import { overlap } from '../../src/core/text/words.ts';
import { mean, wilson } from '../../src/lab/statistics.ts';
import { PROFILES } from '../../src/models/catalogue.ts';
import { diskFolder } from '../../src/models/node/weights.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { chooseWeights } from '../../src/terminal/attributors.ts';
import { chooseGenerator, MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { meter, print } from '../../src/terminal/output.ts';
import { DATA_FLAG, printTable, runBench } from '../shared/bench.ts';
import { holdsAnswer, SPLITS, squadCases, type Case } from '../shared/squad-items.ts';
import { kept } from '../shared/stored.ts';
import { openPasses } from './engine.ts';

interface Measured {
  logProbability: number;
  falls?: number[];
  relevance?: Record<keyof Relevance, number[]>;
}
interface Row {
  item: Case;
  layout: Layout;
  by: Partial<Record<Method, Measured>>;
}

/** With the small writer's own first sentence. If that is wrong, nobody knows where it came from. */
async function* rewritten(args: Arguments, cases: AsyncIterable<Case>): AsyncGenerator<Case> {
  let writer: LanguageModel | undefined;
  for await (const item of cases) {
    const reply = await kept('attribution', item.id, async () => {
      writer ??= await chooseGenerator(args, PROFILES.small.chat)(MAX_TOKENS / 2);
      const messages = draftPrompt(item.question, item.passages);
      return (await wholeReply(writer, { messages, maxTokens: 70, temperature: 0, seed: 0 })).text;
    });
    const sentences = readAnswer(reply, item.passages.length).slice(0, 1);
    if (holdsAnswer(sentences[0]?.text ?? '', item.references)) yield { ...item, sentences };
  }
}

async function measure(passes: Passes, layout: Layout, method: Method): Promise<Measured> {
  const perToken = ([own]: Parameters<typeof logProbability>[0][]): number =>
    logProbability(own!) / own!.length;
  if (method === 'ablation') {
    const { predictions, without } = await passes.ablations(layout, layout.passages);
    const falls = ablationScores(
      predictions[0]!,
      without.map(([own]) => own!),
    ).passages;
    return { logProbability: perToken(predictions), falls };
  }
  const found = await passes.relevance(layout, method === 'attnlrp' ? ATTNLRP : GRADIENT);
  const { sum, energy } = found.relevance[0]!;
  return {
    logProbability: perToken(found.predictions),
    relevance: { sum: [...sum], energy: [...energy] },
  };
}

function scoresOf({ layout, by }: Row, method: Method, recipe?: Recipe): number[] {
  if (method === 'ablation') return by.ablation!.falls!;
  const { sum, energy } = by[method]!.relevance!;
  const relevance = { sum: Float32Array.from(sum), energy: Float32Array.from(energy) };
  return relevanceScores(layout, relevance, recipe ?? RECIPES[method]).passages;
}

/** The mean of `value` over the passages that tie for first place. */
function atTop(scores: readonly number[], value: (place: number) => number): number {
  const top = Math.max(...scores);
  return mean(scores.flatMap((score, place) => (score === top ? [value(place)] : [])));
}

function firstRate(rows: readonly Row[], scores: (row: Row) => number[]): number {
  return 100 * mean(rows.map((row) => atTop(scores(row), (i) => Number(i === row.item.right))));
}

function printRanking(rows: Row[], methods: Method[]): void {
  const rankers: [string, (row: Row) => number[]][] = [
    ...methods.map((m): (typeof rankers)[number] => [m, (row) => scoresOf(row, m)]),
    ['overlap', ({ item }) => item.passages.map((p) => overlap(item.sentences[0]!.text, p.text))],
    ['random', ({ item }) => item.passages.map(() => 0)],
  ];
  const table = rankers.map(([name, scores]) => {
    const rate = firstRate(rows, scores);
    const fall = (row: Row): number => atTop(scores(row), (i) => row.by.ablation!.falls![i]!);
    return [
      name,
      `${rate.toFixed(0)}% (${wilson(rate, rows.length).map(Math.round).join(' to ')})`,
      ...[false, true].map((related) => {
        const some = rows.filter(({ item }) => item.related === related);
        return `${firstRate(some, scores).toFixed(0)}%`;
      }),
      methods.includes('ablation') ? mean(rows.map(fall)).toFixed(1) : '',
    ];
  });
  const head = ['Right passage first', 'Among other articles', 'In one article'];
  printTable([['Method', ...head, 'Fall in log-probability'], ...table]);
  const likelihoods = rows.map(({ by }) => by[methods[0]!]!.logProbability).sort((a, b) => a - b);
  const [least, middle] = [0, rows.length >> 1].map((i) => likelihoods[i]!.toFixed(2));
  print(`${rows.length} questions. Log-probability a token: median ${middle}, least ${least}.\n`);
}

/** How often the right passage, and a wrong one, reach each share of the best passage's score. */
function printThresholds(rows: Row[], methods: Method[]): void {
  const thresholds = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];
  const table = methods.flatMap((method) =>
    [true, false].map((right) => {
      const shares = rows.flatMap((row) => {
        const scores = scoresOf(row, method);
        const own = scores.filter((_, i) => (i === row.item.right) === right);
        return own.map((score) => score / Math.max(...scores));
      });
      const rates = thresholds.map((t) => mean(shares.map((share) => 100 * Number(share >= t))));
      return [`${method}, ${right ? 'right' : 'wrong'}`, ...rates.map((r) => `${r.toFixed(0)}%`)];
    }),
  );
  printTable([['Counted as used, from', ...thresholds], ...table]);
}

function printRecipes(rows: Row[], method: Method): void {
  const pools = Object.keys(POOLS) as Recipe[1][];
  const table = (Object.keys(TOKEN_SCORES) as Recipe[0][]).map((token) => [
    token,
    ...pools.map((pool) => firstRate(rows, (r) => scoresOf(r, method, [token, pool])).toFixed(0)),
  ]);
  printTable([[method, ...pools], ...table]);
}

await runBench({
  summary: 'Measure how often attribution ranks the right one of five SQuAD passages first',
  flags: {
    split: { value: 'NAME', help: 'test, or tune, which also compares ways to score a passage' },
    limit: { value: 'N', help: 'How many questions (100)' },
    methods: { value: 'A,B', help: `From ${METHODS.join(', ')} (all)` },
    written: { help: 'Explain the small writer’s own answers, and not the reference answers' },
    model: { value: 'ID', help: 'The model or folder to look into (the stand-in)' },
    models: MODEL_FLAGS.models,
    data: DATA_FLAG,
  },
  examples: ['bench/attribution/accuracy.ts', '--split tune --methods gradient'],

  async run(args) {
    const split = args.choice('split', SPLITS) ?? 'test';
    const limit = args.number('limit', [2, 5000]) ?? 100;
    const methods = args.some('methods', METHODS);
    const { id, directory } = chooseWeights(args, args.text('model'));
    const folder = await directory();
    const passes = await openPasses(folder);
    const encoder = await openEncoder(diskFolder(folder), passes.checkpoint);

    const [rows, show, written] = [[] as Row[], meter(20), args.has('written')];
    const cases = squadCases(args, split);
    for await (const item of written ? rewritten(args, cases) : cases) {
      const layout = layOut({ ...item, method: 'gradient' }, encoder, MAX_TOKENS);
      const by: Row['by'] = {};
      for (const method of methods) {
        const name = `${path.basename(id)}/${item.id}-${written ? 'written' : 'reference'}-${method}`;
        by[method] = await kept('attribution', name, () => measure(passes, layout, method));
      }
      show(`${rows.push({ item, layout, by })} of ${limit}`, rows.length, limit);
      if (rows.length === limit) break;
    }
    printRanking(rows, methods);
    printThresholds(rows, methods);
    if (split === 'test') return;
    for (const method of methods) if (method !== 'ablation') printRecipes(rows, method);
  },
});
