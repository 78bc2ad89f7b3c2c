import { ask } from '../answer/ask.ts';
import { caveats, references, story } from '../answer/describe.ts';
import { DEFAULT_STRATEGY, needsAttributor, STRATEGIES } from '../answer/registry.ts';
import type { Run } from '../answer/run.ts';
import type { Snapshot } from '../answer/toolkit/recorder.ts';
import { PATENT_NOTICE } from '../answer/toolkit/reliance.ts';
import { checkQuestion } from '../core/text/question.ts';
import { count, formatDuration, formatMs } from '../core/text/units.ts';
import { loadArchive } from '../platform/node/archive-file.ts';
import { helpList, type Command } from '../terminal/arguments.ts';
import { ATTRIBUTOR_FLAG } from '../terminal/attributors.ts';
import { ANSWER_FLAGS } from '../terminal/choices.ts';
import { meter, note, print, printable, printJson, verdictLine } from '../terminal/output.ts';
import { INDEX_FLAGS, openPorts } from '../terminal/ports.ts';
import {
  chosenStrategy,
  GENERAL_FLAGS,
  saveSettings,
  STRATEGY_FLAGS,
} from '../terminal/strategy-flags.ts';

/** Shows the model writing, dimmed, on a terminal. */
function streamer(): (snapshot: Snapshot) => void {
  let shown = 0;
  const show = meter();
  return ({ stage, text, headway }) => {
    if (headway) {
      const left =
        headway.done < 1
          ? `Measuring reliance, about ${formatDuration(headway.msLeft)} left`
          : 'Measured reliance.';
      return show(left, headway.done, 1);
    }
    if (text.length < shown) {
      process.stderr.write('\n\n');
      shown = 0;
    }
    const piece = (shown === 0 && text ? `${stage}: ` : '') + printable(text.slice(shown));
    if (piece) process.stderr.write(`\x1b[2m${piece}\x1b[0m`);
    shown = text.length;
  };
}

export function reportRun(run: Run): string {
  const { calls, prompt_tokens, completion_tokens } = run.usage;
  const ms = run.timings.reduce((sum, timing) => sum + timing.ms, 0);
  const cost = `${count(calls, 'model call')}, ${count(prompt_tokens + completion_tokens, 'token')}, ${formatMs(ms)}`;
  const answer = run.abstained || run.stopped ? [run.answer] : run.sentences.map(verdictLine);
  return [
    run.asked ? [`Understood as: ${run.question}`] : [],
    answer,
    references(run),
    [...caveats(run), ...story(run), `${run.models.generator}: ${cost}.`],
  ]
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

export const askCommand: Command = {
  summary: 'Answer a question from an index, with citations and verdicts',
  usage: 'ask "QUESTION" [options]',
  notes: `Strategies:\n${helpList(STRATEGIES.map(({ name, summary }) => [name, summary]))}`,
  flags: {
    ...INDEX_FLAGS,
    after: { value: 'FILE', help: 'The question follows up the last Run in this file' },
    strategy: {
      value: 'NAME',
      help: `How to answer (${DEFAULT_STRATEGY}; nli if --critique or --keep is given)`,
    },
    ...GENERAL_FLAGS,
    seed: { value: 'N', help: 'For sampling and the random strategy (0)' },
    ...STRATEGY_FLAGS,
    ...ANSWER_FLAGS,
    attributor: ATTRIBUTOR_FLAG,
  },
  examples: [
    'ask "What is the capital of Mongolia?" --profile small',
    'ask "What is the refund policy?" --index my-index --strategy overlap --json',
    'ask "Tell me about Nepal." --strategy self-rag --preset factual_qa --beam 2',
    'ask "What does Chile export?" --endpoint http://127.0.0.1:8080/v1',
  ],

  async run(args) {
    const { strategy, settings } = await chosenStrategy(args);
    const seed = args.number('seed', [0]);
    const attributes = needsAttributor(strategy);
    if (!attributes && args.has('attributor'))
      throw args.misuse('--attributor is for the attribution strategy');
    const saveTo = args.text('save-settings');
    if (saveTo) {
      await saveSettings(saveTo, settings.self_rag);
      note(`Saved the settings in ${saveTo}.`);
      if (args.positionals.length === 0) return;
    }
    const question = checkQuestion(args.positionals.join(' '));
    if (settings.method === 'attnlrp') note(PATENT_NOTICE);
    const before = args.text('after');
    const earlier = before ? (await loadArchive(before)).runs.at(-1) : undefined;
    if (before && !earlier) throw args.misuse(`${before} holds no Run to follow up`);
    const ports = await openPorts(args, { attributes, reranks: settings.rerank });

    // The first Ctrl-C stops the model and prints what there is; a second ends the process.
    const stop = new AbortController();
    process.once('SIGINT', () => stop.abort());
    const onUpdate = process.stderr.isTTY ? streamer() : undefined;
    const run = await ask(question, ports, {
      strategy,
      settings,
      seed,
      earlier,
      onUpdate,
      signal: stop.signal,
    });
    if (args.has('json')) printJson(run);
    else print(reportRun(run));
    if (run.stopped) process.exitCode = 1;
  },
};
