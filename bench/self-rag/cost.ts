// What Self-RAG and its neighbours cost and give, beside the baseline, on the bundled index.

import path from 'node:path';
import type { Run } from '../../src/answer/run.ts';
import { parseConditions, splitNames } from '../../src/lab/conditions.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { mean } from '../../src/lab/statistics.ts';
import * as choices from '../../src/terminal/choices.ts';
import { note } from '../../src/terminal/output.ts';
import { printTable, rowsOf, runBench, share } from '../shared/bench.ts';
import { storedRun } from '../shared/runs.ts';

interface Question {
  split: string;
  question: string;
  answer: string | null;
}

function tokensOf(runs: Run[]): number {
  return mean(runs.map(({ usage }) => usage.prompt_tokens + usage.completion_tokens));
}

await runBench({
  summary: 'Measure the tokens, time and right answers of strategies side by side',
  usage: 'bench/self-rag/cost.ts [options]',
  notes: 'Runs are stored, so the same command resumes.',
  flags: {
    split: { value: 'NAME', help: 'tune, or report (the default)' },
    strategy: { value: 'A,B', help: 'As for "citeloop run". Costs are against the first' },
    fresh: { help: 'Ignore stored Runs' },
    ...choices.MODEL_FLAGS,
    ...choices.GENERATOR_FLAGS,
    verifier: choices.VERIFIER_FLAG,
  },
  examples: ['bench/self-rag/cost.ts --profile small'],

  async run(args) {
    const split = args.choice('split', ['tune', 'report']) ?? 'report';
    const named = args.text('strategy');
    const conditions = parseConditions(
      named ? splitNames(named) : PRESETS['self-rag'].strategies,
      'cited',
    );
    const rows = await rowsOf<Question>(
      path.join(import.meta.dirname, '../answers/questions.jsonl'),
    );
    const questions = rows.filter((row) => row.split === split && row.answer !== null);
    const ports = {
      retriever: await choices.openSearch(args),
      model: await choices.chooseGenerator(args)(),
      verifier: await choices.chooseVerifier(args)(),
      reranker: await choices.chooseReranker(args)(),
    };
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
