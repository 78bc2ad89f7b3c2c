// Asks the model-labelled questions of questions.jsonl of the bundled index, with a real model.
// Each Run is stored as it finishes, so the same command resumes; --fresh starts again.

import { DEFAULT_STRATEGY, needsAttributor } from '../../src/answer/registry.ts';
import type { Run } from '../../src/answer/run.ts';
import type { Edit } from '../../src/answer/strategies/auto/edits.ts';
import { GENERAL } from '../../src/answer/toolkit/general-settings.ts';
import { readAnswer, type CitedSentence } from '../../src/core/text/answer.ts';
import { splitNames } from '../../src/core/text/name-list.ts';
import { makesClaim } from '../../src/core/verify/claims.ts';
import { parseConditions } from '../../src/lab/conditions.ts';
import { mean } from '../../src/lab/statistics.ts';
import { ANSWER_FLAGS } from '../../src/terminal/choices.ts';
import { note } from '../../src/terminal/output.ts';
import { openPorts } from '../../src/terminal/ports.ts';
import {
  bundledQuestions,
  chosenSplit,
  each,
  printColumns,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { FRESH_FLAG, storedRun } from '../shared/stored.ts';

interface Answered {
  run: Run;
  /** Matches a right answer. Null if the passages hold none. */
  pattern: RegExp | null;
}

/** One strategy's figures, by name. All but one are of the answerable questions. */
function figuresOf(results: Answered[]): Record<string, string | number> {
  const answerable = results.filter(({ pattern }) => pattern);
  const claims = (text: string, { passages }: Run): CitedSentence[] =>
    readAnswer(text, passages.length).filter((s) => makesClaim(s.text));
  const declines = (text: string, { run }: Answered): boolean => claims(text, run).length === 0;
  const draftAndFinal = (
    some: Answered[],
    test: (text: string, one: Answered) => boolean[] | boolean,
  ): string =>
    [
      some.flatMap((one) => test(one.run.draft?.text ?? '', one)),
      some.flatMap((one) => test(one.run.answer, one)),
    ]
      .map(share)
      .join(' → ');

  const runs = answerable.map(({ run }) => run);
  const average = (of: (run: Run) => number): string => mean(runs.map(of)).toFixed(1);
  const checked = runs.flatMap((run) => run.sentences).filter((s) => s.verdict !== 'no-claim');
  const rounds = runs.flatMap((run) => run.rounds.slice(0, 1));
  const edits = runs.flatMap((run) => run.edits ?? []);
  const recited = ({ action, outcome }: Edit): boolean =>
    outcome === 'kept' && (action === 'recite' || action === 'search');
  return {
    'Right answers': draftAndFinal(
      answerable,
      (text, one) => !declines(text, one) && one.pattern!.test(text),
    ),
    'Sentences with a citation': draftAndFinal(answerable, (text, { run }) =>
      claims(text, run).map((s) => s.citations.length > 0),
    ),
    'Answerable, but declined': draftAndFinal(answerable, declines),
    'Unanswerable, and declined': draftAndFinal(
      results.filter(({ pattern }) => !pattern),
      declines,
    ),
    'Sentences supported': share(checked.map(({ verdict }) => verdict === 'supported')),
    'Trigger fired': share(rounds.map(({ reading }) => reading.fired)),
    'Sentences re-cited with no call': edits.filter(recited).length,
    'Revisions kept': share([
      ...rounds.filter(({ revision }) => revision).map(({ kept }) => kept),
      ...edits
        .filter(({ action }) => action === 'rewrite')
        .map(({ outcome }) => outcome === 'kept'),
    ]),
    Calls: average(({ usage }) => usage.calls),
    Tokens: average(({ usage }) => usage.prompt_tokens + usage.completion_tokens),
    Seconds: average(({ timings }) => timings.reduce((sum, { ms }) => sum + ms, 0) / 1000),
  };
}

await runBench({
  summary: 'Measure the right answers and the cost of strategies, side by side',
  notes: 'An arrow leads from the drafts’ figure to the final answers’.',
  flags: {
    split: SPLIT_FLAG,
    strategy: { value: 'A,B', help: `As for "citeloop run" (${DEFAULT_STRATEGY})` },
    k: { short: 'k', value: 'N', help: 'The most passages to retrieve' },
    fresh: FRESH_FLAG,
    ...ANSWER_FLAGS,
  },
  examples: ['--profile small', '--strategy baseline,self-rag,crag:rerank'],

  async run(args) {
    const questions = await bundledQuestions(chosenSplit(args));
    const names = splitNames(args.text('strategy') ?? DEFAULT_STRATEGY);
    const conditions = parseConditions(names, 'cited');
    const k = args.number('k', GENERAL.k.limits);
    const ports = await openPorts(args, {
      attributes: conditions.some((one) => needsAttributor(one.strategy)),
      reranks: conditions.some(({ settings }) => settings.rerank),
    });
    const columns = await each('Strategies', conditions, async ({ name, strategy, settings }) => {
      const options = { strategy, settings: { k, ...settings } };
      const results = await each(name, questions, async ({ question, answer }) => {
        const run = await storedRun(question, ports, options, args.has('fresh'));
        note(`${question}\n  ${run.answer}`);
        return { run, pattern: answer === null ? null : new RegExp(answer, 'i') };
      });
      return figuresOf(results);
    });
    printColumns(['Measure', ...names], columns);
  },
});
