// Measures the prompted critic's judgements with a real model: the gate, relevance and support.

import { decide } from '../../src/answer/strategies/self-rag/search.ts';
import { SELF_RAG_PRESETS } from '../../src/answer/strategies/self-rag/settings.ts';
import { promptedCritic, weighWith, type Critic } from '../../src/answer/toolkit/critic.ts';
import { retrieveScore, supportScore } from '../../src/answer/toolkit/odds.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { sentences } from '../../src/core/text/sentences.ts';
import { checkSentence } from '../../src/core/verify/verdicts.ts';
import { isQuestion } from '../../src/lab/datasets/item.ts';
import { wholeHits } from '../../src/lab/metrics/answers.ts';
import { mean, wilson } from '../../src/lab/statistics.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import {
  ANSWER_FLAGS,
  chooseGenerator,
  chooseReranker,
  chooseVerifier,
} from '../../src/terminal/choices.ts';
import { openDataset } from '../../src/terminal/datasets.ts';
import { print } from '../../src/terminal/output.ts';
import { SETS, type Labelled } from '../../tools/labelled/claims.ts';
import { splitOf, type Split } from '../../tools/labelled/files.ts';
import { auc, type Sides } from '../shared/auc.ts';
import {
  chosenSplit,
  DATA_FLAG,
  dataFile,
  each,
  printTable,
  rowsOf,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';
import { pairOf, squadCases } from '../shared/squad-items.ts';
import { replaying } from '../shared/stored.ts';
import { arithmetic, creative } from './requests.ts';

interface Job {
  args: Arguments;
  split: Split;
  limit: number;
  criticOf(question: string): Critic;
}

function balanced([right, wrong]: Sides, threshold: number): number {
  return (
    50 *
    (mean(right.map((s) => Number(s >= threshold))) + mean(wrong.map((s) => Number(s < threshold))))
  );
}

async function gate({ args, split, limit, criticOf }: Job): Promise<void> {
  const rows = await rowsOf<{ question: string }>(dataFile(args, 'popqa/longtail.jsonl'));
  const popqa = rows.map(({ question }) => question).filter((q) => splitOf(q) === split);
  const sets = {
    PopQA: shuffled(popqa, seeded('gate')).slice(0, limit),
    Arithmetic: arithmetic(split, limit).map(([request]) => request),
    Creative: (await creative(split)).slice(0, limit),
  };
  const presets = Object.entries(SELF_RAG_PRESETS);
  const table = [
    [
      'Requests',
      'Number',
      'Mean gate',
      ...presets.map(([name, p]) => `${name} (${p.retrieval_threshold})`),
    ],
  ];
  for (const [name, requests] of Object.entries(sets)) {
    const gates = await each(name, requests, (request) => criticOf(request).gate(''));
    const rates = presets.map(([, { retrieval_threshold }]) =>
      mean(gates.map((g) => Number(decide(g, false, retrieval_threshold) === 'yes'))),
    );
    const score = mean(gates.map((g) => (g && retrieveScore(g)) ?? 1));
    table.push([
      name,
      String(gates.length),
      score.toFixed(2),
      ...rates.map((r) => `${Math.round(100 * r)}%`),
    ]);
  }
  print('How often the gate retrieves, under each preset’s threshold.\n');
  printTable(table);
}

async function relevance({ args, split, limit, criticOf }: Job): Promise<void> {
  const cases = [];
  for await (const found of squadCases(args, split === 'tune' ? 'tune' : 'test'))
    if (cases.push(found) === limit) break;
  const reranker = await chooseReranker(args)();
  const scored = await each('SQuAD', cases, async (found) => {
    const [{ question, related }, pair] = [found, pairOf(found)];
    const own: number[] = [];
    for (const passage of pair) own.push((await criticOf(question).relevance(passage))?.yes ?? 0);
    return { related, IsRel: own, Reranker: await reranker.score(question, pair) };
  });
  const groups = [scored, scored.filter((s) => s.related), scored.filter((s) => !s.related)];
  print(`AUC on ${cases.length} questions, each with its passage and one that lacks the answer.\n`);
  printTable([
    ['Scorer', 'All', 'Same article', 'Other articles'],
    ...(['IsRel', 'Reranker'] as const).map((by) => [
      by,
      ...groups.map((group) => auc([0, 1].map((side) => group.map((s) => s[by][side]!)) as Sides)),
    ]),
  ]);
}

async function support({ args, split, limit, criticOf }: Job): Promise<void> {
  const all = shuffled(await SETS.attributionbench(args), seeded('support'));
  const sides = async (of: Split, score: (row: Labelled) => Promise<number>): Promise<Sides> => {
    const some = (label: boolean): Labelled[] =>
      all
        .filter((row) => row.split === of && row.supported === label)
        .slice(0, of === split ? limit : limit / 2);
    return [
      await each(`Supported, ${of}`, some(true), score),
      await each(`Unsupported, ${of}`, some(false), score),
    ];
  };
  const isSup = async ({ sentence, choices: [sources] }: Labelled): Promise<number> => {
    const odds = await criticOf('').support(sentence.text, sources!);
    return odds ? supportScore(odds) : 0;
  };
  const [tuning, own] = [await sides('tune', isSup), await sides(split, isSup)];
  const tuned = tuning.flat().reduce((a, b) => (balanced(tuning, b) > balanced(tuning, a) ? b : a));
  const verifier = await stored(await chooseVerifier(args)());
  const checked = (row: Labelled): ReturnType<typeof checkSentence> =>
    checkSentence(row.sentence, { sources: row.choices[0]!, verifier, before: row.before });
  const verdicts = await sides(split, async (row) =>
    Number((await checked(row)).verdict === 'supported'),
  );
  const scores = await sides(split, async (row) => (await checked(row)).support);

  const claims = own.flat().length;
  const accuracy = (found: Sides, threshold: number): string => {
    const percent = balanced(found, threshold);
    return `${percent.toFixed(1)} (${wilson(percent, claims)
      .map((n) => n.toFixed(0))
      .join(' to ')})`;
  };
  print(`${claims} claims of AttributionBench, half of them supported.\n`);
  printTable([
    ['Scorer', 'Balanced accuracy', 'AUC'],
    ['IsSup from 0.5', accuracy(own, 0.5), auc(own)],
    [`IsSup from ${tuned.toFixed(2)}, tuned`, accuracy(own, tuned), auc(own)],
    [verifier.id, accuracy(verdicts, 0.5), auc(scores)],
  ]);
}

/** Each of the bundled two-part questions, after the sentence that answers its first part and after both. */
async function missing({ split, limit, criticOf }: Job): Promise<void> {
  const questions = (await openDataset('factbook-clean', {})).items
    .filter(isQuestion)
    .filter(({ question, gold }) => !gold.unanswerable && splitOf(question) === split);
  const scored = await each(
    'Questions',
    questions.slice(0, limit),
    async ({ question, passages, gold }) => {
      const relevant = passages!.filter(({ id }) => gold.relevant!.includes(id));
      const all = relevant.flatMap(({ text }) => sentences(text));
      const said = gold.answers!.map((part) => all.find((one) => wholeHits([one], [part])[0]));
      const critic = criticOf(question);
      return [(await critic.missing(said[0]!)) ?? 0, (await critic.missing(said.join(' '))) ?? 0];
    },
  );
  const sides = [0, 1].map((side) => scored.map((both) => both[side]!)) as Sides;
  printTable([
    ['Goes on after half an answer', 'Goes on after a whole one', 'AUC'],
    [...sides.map((side) => share(side.map((score) => score > 0.5))), auc(sides)],
  ]);
}

const PARTS: Record<string, (job: Job) => Promise<void>> = { gate, relevance, support, missing };

await runBench({
  summary: 'Measure Self-RAG’s prompted critic',
  usage: '[gate] [relevance] [support] [missing] [options]',
  notes: 'Readings are stored, so the same command resumes.',
  flags: {
    split: SPLIT_FLAG,
    limit: { value: 'N', help: 'The most cases of each kind (100)' },
    data: DATA_FLAG,
    ...ANSWER_FLAGS,
  },
  examples: ['--profile small', 'relevance --split tune --limit 40'],

  async run(args) {
    const names = args.positionals.length > 0 ? args.positionals : Object.keys(PARTS);
    const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
    if (unknown) throw args.misuse(`There is no part "${unknown}"`);
    const split = chosenSplit(args);
    const limit = args.number('limit', [4, 10_000]) ?? 100;
    const weigh = weighWith(replaying(await chooseGenerator(args)()));
    const criticOf = (question: string): Critic => promptedCritic(question, weigh);
    for (const name of names) await PARTS[name]!({ args, split, limit, criticOf });
  },
});
