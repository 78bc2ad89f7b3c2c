// What Self-RAG and its neighbours cost and give, beside the baseline, on the bundled index.

import type { Run } from '../../src/answer/run.ts';
import { splitNames } from '../../src/core/text/name-list.ts';
import { parseConditions } from '../../src/lab/conditions.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { mean } from '../../src/lab/statistics.ts';
import { ANSWER_FLAGS } from '../../src/terminal/choices.ts';
import { note } from '../../src/terminal/output.ts';
import { openPorts } from '../../src/terminal/ports.ts';
import {
  bundledQuestions,
  chosenSplit,
  printTable,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { FRESH_FLAG, storedRun } from '../shared/stored.ts';

function tokensOf(runs: Run[]): number {
  return mean(runs.map(({ usage }) => usage.prompt_tokens + usage.completion_tokens));
}

await runBench({
  summary: 'Measure the tokens, time and right answers of strategies side by side',
  notes: 'Runs are stored, so the same command resumes.',
  flags: {
    split: SPLIT_FLAG,
    strategy: { value: 'A,B', help: 'As for "citeloop run". Costs are against the first' },
    fresh: FRESH_FLAG,
    ...ANSWER_FLAGS,
  },
  examples: ['--profile small'],

  async run(args) {
    const split = chosenSplit(args);
    const named = args.text('strategy');
    const conditions = parseConditions(
      named ? splitNames(named) : PRESETS['self-rag'].strategies,
      'cited',
    );
    const questions = (await bundledQuestions(split)).filter(({ answer }) => answer !== null);
    const ports = await openPorts(args, { reranks: true });
    const table = [
      ['Strategy', 'Right', 'Sentences supported', 'Calls', 'Tokens', 'Times', 'Seconds'],
    ];
    let reference: number | undefined;
    for (const { name, strategy, settings } of conditions) {
      const runs: Run[] = [];
      for (const { question } of questions) {
        runs.push(await storedRun(question, ports, { strategy, settings }, args.has('fresh')));
        note(`${name}: ${question}\n  ${runs.at(-1)!.answer}`);
      }
      const claims = runs
        .flatMap(({ sentences }) => sentences)
        .filter((s) => s.verdict !== 'no-claim');
      table.push([
        name,
        share(
          runs.map(
            (run, i) => !run.abstained && new RegExp(questions[i]!.answer!, 'i').test(run.answer),
          ),
        ),
        share(claims.map(({ verdict }) => verdict === 'supported')),
        mean(runs.map(({ usage }) => usage.calls)).toFixed(1),
        tokensOf(runs).toFixed(0),
        (tokensOf(runs) / (reference ??= tokensOf(runs))).toFixed(1),
        mean(
          runs.map(({ timings }) => timings.reduce((sum, { ms }) => sum + ms, 0) / 1000),
        ).toFixed(1),
      ]);
    }
    printTable(table);
  },
});
