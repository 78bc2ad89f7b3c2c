// Items to label and train on, and then how well the trained model reads its own tokens. The whole
// chain is --items, `citeloop label`, tools/train_self_rag.py and --model. A labeller that rates nearly
// every answer 5, as SmolLM2 1.7B does, teaches nothing about utility.

import type { SearchStep } from '../../src/answer/strategies/self-rag/tree.ts';
import type { Passage } from '../../src/core/ports.ts';
import { sentences } from '../../src/core/text/sentences.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { mean } from '../../src/lab/statistics.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { chooseGenerator, GENERATOR_FLAGS, MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { printJson } from '../../src/terminal/output.ts';
import { auc } from '../shared/auc.ts';
import { DATA_FLAG, printTable, runBench, share } from '../shared/bench.ts';
import { holdsAnswer, pairOf, squadCases } from '../shared/squad-items.ts';
import { FRESH_FLAG, storedRun } from '../shared/stored.ts';
import { arithmetic } from './requests.ts';

const LONGEST_ANSWER = 220;

/** The answer is the sentence that holds it. Every second item has the wrong passage. */
async function printItems(args: Arguments, limit: number): Promise<void> {
  let made = 0;
  for await (const found of squadCases(args, 'tune')) {
    const [right, wrong] = pairOf(found);
    const output = sentences(right.text).find((sentence) =>
      holdsAnswer(sentence, found.references),
    );
    if (!output || output.length > LONGEST_ANSWER) continue;
    printJson({ id: found.id, question: found.question, output, docs: [made % 2 ? wrong : right] });
    if (++made === limit) break;
  }
  for (const [question, answer] of arithmetic('tune', Math.ceil(limit / 4)))
    printJson({ id: question, question, output: `The answer is ${answer}.` });
}

async function measure(args: Arguments, limit: number): Promise<void> {
  const model = await chooseGenerator(args)();
  const firstStep = async (question: string, passages: Passage[]): Promise<SearchStep> => {
    const hits = passages.map((passage) => ({ ...passage, score: 0 }));
    const retriever = { search: () => Promise.resolve({ hits, method: 'given' as const }) };
    const settings = {
      self_rag: {
        critic: 'native',
        max_segments: 1,
        retrieval_threshold: passages.length > 0 ? 0 : 1,
      },
    } as const;
    const ports = { model, retriever, verifier: overlapVerifier };
    return (await storedRun(question, ports, { strategy: 'self-rag', settings }, args.has('fresh')))
      .tree![0]!;
  };
  const [facts, sums]: [SearchStep[], SearchStep[]] = [[], []];
  for await (const found of squadCases(args, 'test'))
    if (facts.push(await firstStep(found.question, pairOf(found))) === limit) break;
  for (const [question] of arithmetic('report', limit)) sums.push(await firstStep(question, []));

  const candidates = facts.flatMap((step) => step.candidates);
  const gate = (steps: SearchStep[]): string =>
    mean(steps.map(({ retrieve }) => retrieve ?? 1)).toFixed(2);
  const side = (i: number): number[] => facts.map((step) => step.candidates[i]?.relevance ?? 0);
  printTable([
    ['Measure', model.id],
    ['Mean gate on SQuAD', gate(facts)],
    ['Mean gate on arithmetic', gate(sums)],
    ['AUC of IsRel', auc([side(0), side(1)])],
    ['Candidates with an IsSup token', share(candidates.map(({ support }) => support !== null))],
    ['Candidates with an IsUse token', share(candidates.map(({ utility }) => utility !== null))],
  ]);
}

await runBench({
  summary: 'Make items to train a native critic on, or measure one',
  usage: '(--items | --model FOLDER) [options]',
  flags: {
    items: { help: 'Print items for "citeloop label", from articles that are not measured on' },
    limit: { value: 'N', help: 'How many SQuAD questions (80 items; 40 to measure on)' },
    fresh: FRESH_FLAG,
    data: DATA_FLAG,
    ...MODEL_FLAGS,
    ...GENERATOR_FLAGS,
  },
  examples: ['--items > items.jsonl', '--model my-model'],

  run(args) {
    const limit = args.number('limit', [4, 10_000]);
    return args.has('items') ? printItems(args, limit ?? 80) : measure(args, limit ?? 40);
  },
});
