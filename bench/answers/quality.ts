// Asks the model-labelled questions of questions.jsonl of the bundled index, with a real model.
// Each Run is stored as it finishes, so the same command resumes; --fresh starts again.

import { DEFAULT_STRATEGY, STRATEGY_NAMES, strategyOf } from '../../src/answer/registry.ts';
import type { Run } from '../../src/answer/run.ts';
import type { Edit } from '../../src/answer/strategies/auto/edits.ts';
import { GENERAL } from '../../src/answer/toolkit/general-settings.ts';
import { readAnswer, type CitedSentence } from '../../src/core/text/answer.ts';
import { makesClaim } from '../../src/core/verify/claims.ts';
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

function report(results: { run: Run; answer: string | null }[]): void {
  const answerable = results.flatMap(({ run, answer }) =>
    answer === null ? [] : [{ run, pattern: new RegExp(answer, 'i') }],
  );
  const measures = (text: (run: Run) => string): string[] => {
    const claims = (run: Run): CitedSentence[] =>
      readAnswer(text(run), run.passages.length).filter((s) => makesClaim(s.text));
    return [
      share(
        answerable.map(({ run, pattern }) => claims(run).length > 0 && pattern.test(text(run))),
      ),
      share(answerable.flatMap(({ run }) => claims(run).map((s) => s.citations.length > 0))),
      share(answerable.map(({ run }) => claims(run).length === 0)),
      share(
        results.filter(({ answer }) => answer === null).map(({ run }) => claims(run).length === 0),
      ),
    ];
  };
  const [draft, final] = [measures((run) => run.draft?.text ?? ''), measures((run) => run.answer)];
  const names = [
    'Right answers',
    'Sentences with a citation',
    'Answerable, but declined',
    'Unanswerable, and declined',
  ];
  const runs = answerable.map(({ run }) => run);
  const checked = runs
    .flatMap(({ sentences }) => sentences)
    .filter((s) => s.verdict !== 'no-claim');
  const rounds = runs.flatMap((run) => run.rounds.slice(0, 1));
  const edits = runs.flatMap((run) => run.edits ?? []);
  const recited = ({ action, outcome }: Edit): boolean =>
    outcome === 'kept' && (action === 'recite' || action === 'search');
  const revisions = [
    ...rounds.filter(({ revision }) => revision).map(({ kept }) => kept),
    ...edits.filter(({ action }) => action === 'rewrite').map(({ outcome }) => outcome === 'kept'),
  ];
  const tokens = runs.map(({ usage }) => usage.prompt_tokens + usage.completion_tokens);
  const seconds = runs.map(({ timings }) => timings.reduce((sum, { ms }) => sum + ms, 0) / 1000);
  printTable([
    ['Measure', 'Draft', 'Final'],
    ...names.map((name, i) => [name, draft[i]!, final[i]!]),
    ['Sentences supported', '', share(checked.map(({ verdict }) => verdict === 'supported'))],
    ['Trigger fired', '', share(rounds.map(({ reading }) => reading.fired))],
    ['Sentences re-cited with no call', '', edits.filter(recited).length],
    ['Revisions kept', '', share(revisions)],
    ['Answers that took one call', '', share(runs.map(({ usage }) => usage.calls === 1))],
    ['Tokens an answerable question', '', mean(tokens).toFixed(0)],
    ['Seconds an answerable question', '', mean(seconds).toFixed(0)],
  ]);
}

await runBench({
  summary: 'Measure how well a model follows the prompts',
  flags: {
    split: SPLIT_FLAG,
    strategy: { value: 'NAME', help: 'As for "citeloop ask"' },
    k: { short: 'k', value: 'N', help: 'The most passages to retrieve' },
    fresh: FRESH_FLAG,
    ...ANSWER_FLAGS,
  },
  examples: ['--profile small'],

  async run(args) {
    const split = chosenSplit(args);
    const strategy = args.choice('strategy', STRATEGY_NAMES) ?? DEFAULT_STRATEGY;
    const settings = { k: args.number('k', GENERAL.k.limits) };
    const ports = await openPorts(args, {
      attributes: strategyOf(strategy).needs?.includes('attributor'),
    });
    const results = [];
    for (const { question, answer } of await bundledQuestions(split)) {
      const run = await storedRun(question, ports, { strategy, settings }, args.has('fresh'));
      note(`${question}\n  ${run.answer}`);
      results.push({ run, answer });
    }
    report(results);
  },
});
