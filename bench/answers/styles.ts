// The two styles of prompt on ASQA: how much of the expected answer a draft holds, and how well it cites.

import { ask } from '../../src/answer/ask.ts';
import { STYLES } from '../../src/core/ports.ts';
import { isQuestion } from '../../src/lab/datasets/item.ts';
import { scoreAnswer, type Scores } from '../../src/lab/metrics/scores.ts';
import { harmonic, mean, pairedTest } from '../../src/lab/statistics.ts';
import {
  ANSWER_FLAGS,
  chooseGenerator,
  chooseJudge,
  chooseVerifier,
  JUDGE_FLAG,
} from '../../src/terminal/choices.ts';
import { openDataset } from '../../src/terminal/datasets.ts';
import { print } from '../../src/terminal/output.ts';
import {
  chosenSplit,
  DATA_FLAG,
  each,
  printColumns,
  runBench,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';
import { replaying } from '../shared/stored.ts';
import { studySet } from '../study/sets.ts';

type Row = Scores & { prompt: number; declined: number };

const column = (rows: Row[], key: keyof Row): number[] => rows.map((row) => row[key] ?? 0);

function summary(rows: Row[]): Record<string, string | number> {
  const percent = (key: keyof Row): number => 100 * mean(column(rows, key));
  return {
    Questions: rows.length,
    'STR-EM': percent('str_em').toFixed(1),
    'Citation F1': harmonic(percent('citation_recall'), percent('citation_precision')).toFixed(1),
    'Declined, %': percent('declined').toFixed(0),
    'Words an answer': mean(column(rows, 'words')).toFixed(0),
    'Tokens a prompt': mean(column(rows, 'prompt')).toFixed(0),
  };
}

await runBench({
  summary: 'Compare the brief and the full prompt on ASQA, with the same five passages',
  flags: {
    data: DATA_FLAG,
    split: SPLIT_FLAG,
    limit: { value: 'N', help: 'Only the first N questions' },
    styles: { value: 'A,B', help: 'Which to run (both)' },
    ...ANSWER_FLAGS,
    judge: JUDGE_FLAG,
  },
  examples: ['--model HuggingFaceTB/SmolLM3-3B --data ~/data --limit 50'],

  async run(args) {
    const file = await studySet(
      args,
      'asqa-clean',
      chosenSplit(args) === 'tune' ? 'tune' : 'styles',
    );
    const { items } = await openDataset(file, {});
    const questions = items.filter(isQuestion).slice(0, args.number('limit', [1]));
    const model = replaying(await chooseGenerator(args)());
    const verifier = await stored(await chooseVerifier(args)());
    const judge = await stored(await chooseJudge(args)());
    const styles = args.some('styles', STYLES);
    const results: Row[][] = [];
    for (const style of styles) {
      const rows = await each(style, questions, async ({ question, passages, gold }) => {
        const hits = passages!.map((passage) => ({ ...passage, score: 0 }));
        const retriever = { search: () => Promise.resolve({ hits, method: 'given' as const }) };
        const options = { strategy: 'baseline', settings: { style } } as const;
        const run = await ask(question, { retriever, model, verifier }, options);
        const answer = { question, output: run.answer, passages: run.passages, gold };
        const scores = await scoreAnswer(answer, { judge, alce: false });
        return { ...scores, prompt: run.usage.prompt_tokens, declined: Number(run.abstained) };
      });
      results.push(rows);
    }
    printColumns([model.id, ...styles], results.map(summary));
    if (results.length < 2) return;
    const [brief, full] = results.map((rows) => [column(rows, 'str_em')]);
    print(
      `Paired test of STR-EM: p = ${pairedTest(brief!, full!, (means) => means[0]!).toFixed(3)}`,
    );
  },
});
