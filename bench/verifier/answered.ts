// Measures `answered` on true sentences that do and do not answer their question.

import { answered } from '../../src/index.ts';
import { mean } from '../../src/lab/statistics.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { clapNq, offeredIn } from '../../tools/labelled/answers.ts';
import { squad } from '../../tools/labelled/squad.ts';
import { chosenSplit, DATA_FLAG, each, printTable, runBench, SPLIT_FLAG } from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';

const SQUAD_QUESTIONS = 400;

await runBench({
  summary: 'Measure whether answers are rightly said to answer their questions',
  notes:
    'Each answer is copied from the passage: what answers the question, or else what comes closest.',
  flags: { split: SPLIT_FLAG, data: DATA_FLAG, ...MODEL_FLAGS, verifier: VERIFIER_FLAG },
  examples: ['--profile small'],

  async run(args) {
    const verifier = await stored(await chooseVerifier(args)());
    if (!verifier.heads) throw args.misuse(`${verifier.id} has no heads, and cannot tell`);
    const inSplit = ({ split }: { split: string }): boolean => split === chosenSplit(args);
    const clap = (await clapNq(args)).filter(inSplit);
    const asked = (await squad(args, 'questions-v2')).filter(inSplit).slice(0, SQUAD_QUESTIONS);
    const sets = [
      ['ClapNQ, one sentence', clap, 1],
      ['ClapNQ, up to three', clap, 3],
      [
        'SQuAD v2',
        asked
          .map(offeredIn)
          .filter(({ answering }, i) => answering.length > 0 || asked[i]!.answers.length === 0),
        1,
      ],
    ] as const;

    const table: (string | number)[][] = [
      ['Set', 'Questions', 'Balanced accuracy', 'Right ones doubted', 'Others passed'],
    ];
    for (const [name, rows, length] of sets) {
      const passed = await each(name, rows, ({ question, doc, answering, others }) => {
        const chosen = (answering.length > 0 ? answering : others).slice(0, length);
        const answer = chosen.sort((a, b) => doc.text.indexOf(a) - doc.text.indexOf(b)).join(' ');
        return answered(question, answer, [doc], verifier);
      });
      const [right, other] = [true, false].map(
        (label) =>
          100 * mean(passed.filter((_, i) => rows[i]!.answering.length > 0 === label).map(Number)),
      ) as [number, number];
      table.push([
        name,
        rows.length,
        ...[(right + 100 - other) / 2, 100 - right, other].map((one) => one.toFixed(1)),
      ]);
    }
    printTable(table);
  },
});
