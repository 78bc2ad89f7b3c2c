// Asks SQuAD v2 questions of their own paragraph, and counts how often the answer is "no answer".

import type { Run } from '../../src/answer/run.ts';
import type { Retriever } from '../../src/core/ports.ts';
import { fails } from '../../src/core/verify/verdicts.ts';
import { ANSWER_FLAGS, chooseGenerator, chooseVerifier } from '../../src/terminal/choices.ts';
import { squad } from '../../tools/labelled/squad.ts';
import {
  chosenSplit,
  DATA_FLAG,
  each,
  printTable,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { holdsAnswer } from '../shared/squad-items.ts';
import { FRESH_FLAG, replaying, storedRun } from '../shared/stored.ts';

/** In characters. Longer ones do not fit the smallest writer's context. */
const LONGEST_PARAGRAPH = 2000;

interface Result {
  run: Run;
  answers: string[];
}

const MEASURES: Record<string, (result: Result) => boolean> = {
  Declined: ({ run }) => run.abstained,
  'A sentence is flagged': ({ run }) => run.sentences.some(fails),
  'Green, but warned that it may not answer': ({ run }) =>
    !run.abstained && !run.sentences.some(fails) && run.answered === false,
  'Green, with no warning': ({ run }) =>
    !run.abstained && !run.sentences.some(fails) && run.answered !== false,
  'Holds a right answer, or its draft did': ({ run, answers }) =>
    holdsAnswer(`${run.answer} ${run.draft?.text}`, answers),
  'Of those, doubted as an answer or declined': ({ run, answers }) =>
    holdsAnswer(`${run.answer} ${run.draft?.text}`, answers) &&
    (run.abstained || run.answered === false),
};

await runBench({
  summary: 'Measure abstention on SQuAD v2',
  flags: {
    limit: { value: 'N', help: 'Questions of each kind, drawn with a fixed seed (60)' },
    split: SPLIT_FLAG,
    fresh: FRESH_FLAG,
    data: DATA_FLAG,
    ...ANSWER_FLAGS,
  },
  examples: ['--profile small'],

  async run(args) {
    const limit = args.number('limit', [1, 10_000]) ?? 60;
    const drawn = (await squad(args, 'questions-v2')).filter(
      ({ split, passage }) =>
        split === chosenSplit(args) && passage.text.length <= LONGEST_PARAGRAPH,
    );
    const model = replaying(await chooseGenerator(args)());
    const verifier = await chooseVerifier(args)();

    const columns: Result[][] = [];
    for (const impossible of [false, true]) {
      const rows = drawn.filter((row) => (row.answers.length === 0) === impossible).slice(0, limit);
      const results = await each('Questions', rows, async ({ question, answers, passage }) => {
        const hits = [{ ...passage, score: 1 }];
        const retriever: Retriever = { search: () => Promise.resolve({ hits, method: 'keyword' }) };
        const ports = { retriever, model, verifier };
        const run = await storedRun(question, ports, { strategy: 'auto' }, args.has('fresh'));
        return { run, answers };
      });
      columns.push(results);
    }
    printTable([
      ['Measure', 'Answerable', 'Unanswerable'],
      ...Object.entries(MEASURES).map(([name, measure]) => [
        name,
        ...columns.map((results) => share(results.map(measure))),
      ]),
    ]);
  },
});
