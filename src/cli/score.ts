import { count } from '../core/text/units.ts';
import { remembering } from '../core/verify/remember.ts';
import { readAnswers } from '../lab/datasets/answers.ts';
import { ALCE_MEANS } from '../lab/metrics/answers.ts';
import { scoreAnswer, type Scores } from '../lab/metrics/scores.ts';
import { harmonic, mean } from '../lab/statistics.ts';
import type { Command } from '../terminal/arguments.ts';
import { chooseJudge, JUDGE_FLAG, MODEL_FLAGS } from '../terminal/choices.ts';
import { readInput } from '../terminal/input.ts';
import { meter, note, print, printJson } from '../terminal/output.ts';

const SHARES = ['str_em', 'str_hit', 'citation_recall', 'citation_precision'] as const;

function average(scores: readonly Scores[]): Record<string, number> {
  const figures: Record<string, number> = {};
  for (const name of SHARES) {
    const values = scores.flatMap((score) => score[name] ?? []);
    if (values.length > 0) figures[name] = 100 * mean(values);
  }
  const { citation_recall: recall, citation_precision: precision } = figures;
  if (recall !== undefined) figures.citation_f1 = harmonic(recall, precision!);
  return { ...figures, length: mean(scores.map(({ words }) => words)) };
}

export const scoreCommand: Command = {
  summary: 'Score finished answers for correctness and citations',
  usage: 'score FILE [options]',
  notes:
    'FILE holds items as for "citeloop check". STR-EM needs their "qa_pairs", as in ALCE:\n' +
    '  {"output": "Lima [1].", "docs": [{"title": "Peru", "text": "..."}], "qa_pairs": [{"short_answers": ["Lima"]}]}',
  flags: {
    alce: { help: 'Follow ALCE’s scorer to the letter, which finds “5” in “250”' },
    'no-citations': { help: 'Leave out the citation scores, which need the judge' },
    ...MODEL_FLAGS,
    judge: JUDGE_FLAG,
    verifier: {
      value: 'ID',
      help: 'The verifier behind these answers, which should not judge them',
    },
  },
  examples: [
    'score answers.jsonl --profile small',
    'score result.json --alce --no-citations --json',
  ],

  async run(args) {
    const file = args.only('file of answers');
    const load = chooseJudge(args);
    const wanted = !args.has('no-citations');
    const { answers, cited } = await readInput(file, (text, name) =>
      readAnswers(text, name, wanted),
    );
    if (wanted && !cited) note(`No item of ${file} has "docs", so citations are not scored.`);
    const judge = cited ? await load() : null;
    if (judge && judge.id === args.text('verifier')) {
      note(`Warning: ${judge.id} is both verifier and judge, so the scores are flattered.`);
    }

    if (args.has('alce')) note(ALCE_MEANS);
    const show = meter();
    const scores: Scores[] = [];
    for (const answer of answers) {
      const scoring = { judge: judge && remembering(judge), alce: args.has('alce') };
      scores.push(await scoreAnswer(answer, scoring));
      if (judge?.nli)
        show(`Scored ${scores.length} of ${answers.length}`, scores.length, answers.length);
    }
    const figures = average(scores);
    if (args.has('json'))
      return printJson({ items: answers.length, ...figures, ...(judge && { judge: judge.id }) });
    const lines = Object.entries(figures).map(
      ([name, value]) => `${name.padEnd(20)}${value.toFixed(1).padStart(6)}`,
    );
    print(
      [`${count(answers.length, 'item')}${judge ? `, judged by ${judge.id}` : ''}`, ...lines].join(
        '\n',
      ),
    );
  },
};
