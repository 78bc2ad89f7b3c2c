// Asks SQuAD v2 questions of their own paragraph, and counts how often the answer is "no answer".

import type { Run } from '../../src/answer/run.ts';
import type { Passage, Retriever } from '../../src/core/ports.ts';
import { seeded, shuffled } from '../../src/core/random.ts';
import { fails } from '../../src/core/verify/verdicts.ts';
import { ANSWER_FLAGS, chooseGenerator, chooseVerifier } from '../../src/terminal/choices.ts';
import { DATA_FLAG, dataFile, each, printTable, rowsOf, runBench, share } from '../shared/bench.ts';
import { FRESH_FLAG, storedRun } from '../shared/stored.ts';

interface SquadQuestion {
  question: string;
  answers: string[];
  passage_id: string;
  is_impossible: boolean;
}

interface Result {
  run: Run;
  answers: string[];
}

const MEASURES: Record<string, (result: Result) => boolean> = {
  Declined: ({ run }) => run.abstained,
  // Removing is the last step, so one Run tells what both settings do.
  'Declined, in the strict setting': ({ run }) =>
    !run.sentences.some(({ verdict }) => verdict === 'supported'),
  'Answered, with a sentence flagged': ({ run }) => run.sentences.some(fails),
  'Answered, with every sentence supported': ({ run }) =>
    !run.abstained && !run.sentences.some(fails),
  'Holds a right answer': ({ run, answers }) =>
    answers.some((answer) => run.answer.toLowerCase().includes(answer.toLowerCase())),
};

await runBench({
  summary: 'Measure abstention on SQuAD v2',
  flags: {
    limit: { value: 'N', help: 'Questions of each kind, drawn with a fixed seed (60)' },
    fresh: FRESH_FLAG,
    data: DATA_FLAG,
    ...ANSWER_FLAGS,
  },
  examples: ['--profile small'],

  async run(args) {
    const limit = args.number('limit', [1, 10_000]) ?? 60;
    const passages = await rowsOf<Passage>(dataFile(args, 'squad/passages.jsonl'));
    const questions = await rowsOf<SquadQuestion>(dataFile(args, 'squad/questions-v2.jsonl'));
    const drawn = shuffled(questions, seeded(1, 'abstention'));
    const model = await chooseGenerator(args)();
    const verifier = await chooseVerifier(args)();

    const columns: Result[][] = [];
    for (const impossible of [false, true]) {
      const rows = drawn.filter((row) => row.is_impossible === impossible).slice(0, limit);
      const results = await each('Questions', rows, async ({ question, answers, passage_id }) => {
        const hits = passages
          .filter(({ id }) => id === passage_id)
          .map((p) => ({ ...p, score: 1 }));
        const retriever: Retriever = { search: () => Promise.resolve({ hits, method: 'keyword' }) };
        const ports = { retriever, model, verifier };
        const run = await storedRun(question, ports, { strategy: 'auto' }, args.has('fresh'));
        return { run, answers: impossible ? [] : answers };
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
