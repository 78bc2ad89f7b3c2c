import { ask } from '../../answer/ask.ts';
import { caveats, references, story } from '../../answer/describe.ts';
import { DEFAULT_STRATEGY, needsAttributor, STRATEGIES } from '../../answer/registry.ts';
import type { Run } from '../../answer/run.ts';
import { readQuestions } from '../../answer/table/questions.ts';
import { tableOf } from '../../answer/table/table.ts';
import type { Snapshot } from '../../answer/toolkit/recorder.ts';
import { PATENT_NOTICE } from '../../answer/toolkit/reliance.ts';
import { checkQuestion } from '../../core/text/question.ts';
import { count, formatDuration, formatMs } from '../../core/text/units.ts';
import { loadArchive } from '../../platform/node/archive-file.ts';
import { helpList, type Arguments, type Command } from '../../terminal/arguments.ts';
import { ATTRIBUTOR_FLAG } from '../../terminal/attributors.ts';
import { ANSWER_FLAGS } from '../../terminal/choices.ts';
import { readInput } from '../../terminal/input.ts';
import {
  counter,
  meter,
  note,
  print,
  printable,
  printJson,
  verdictLine,
} from '../../terminal/output.ts';
import {
  chosenFiles,
  FILE_FLAG,
  INDEX_FLAGS,
  openPorts,
  openSearch,
} from '../../terminal/ports.ts';
import {
  chosenStrategy,
  GENERAL_FLAGS,
  saveSettings,
  STRATEGY_FLAGS,
} from '../../terminal/strategy-flags.ts';
import { askTable, documentsOf } from './table.ts';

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

/** Says how far the reading of whole files has got, and otherwise streams the answer to a terminal. */
function watcher(): (snapshot: Snapshot) => void {
  const [stream, show] = [process.stderr.isTTY ? streamer() : undefined, counter('Passages read')];
  return (snapshot) => {
    const { reading } = snapshot.run;
    if (reading) show(reading.read, reading.passages);
    else stream?.(snapshot);
  };
}

/** The conversation that the last Run in `--after` belongs to. Runs that name none are taken for one. */
async function turnsBefore(args: Arguments): Promise<Run[]> {
  const file = args.text('after');
  const { runs = [] } = file ? await loadArchive(file) : {};
  if (file && runs.length === 0) throw args.misuse(`${file} holds no Run to follow up`);
  return runs.filter(({ thread }) => thread === runs.at(-1)!.thread);
}

export function reportRun(run: Run): string {
  const { calls, prompt_tokens, completion_tokens } = run.usage;
  const ms = run.timings.reduce((sum, timing) => sum + timing.ms, 0);
  const cost = `${count(calls, 'model call')}, ${count(prompt_tokens + completion_tokens, 'token')}, ${formatMs(ms)}`;
  const answer =
    run.abstained || run.sentences.length === 0 ? [run.answer] : run.sentences.map(verdictLine);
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
  usage: 'ask ("QUESTION" | --questions FILE) [options]',
  notes: `"Summarise…" and "List every…" read the whole of a file.\n\nStrategies:\n${helpList(STRATEGIES.map(({ name, summary }) => [name, summary]))}`,
  flags: {
    ...INDEX_FLAGS,
    file: FILE_FLAG,
    after: { value: 'FILE', help: 'The question follows up the Runs in this file' },
    questions: {
      value: 'FILE',
      help: 'Ask each of these of each document, for a table of answers',
    },
    out: { value: 'DIR', help: 'Write that table as CSV and HTML. The same command resumes' },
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
    'ask "Summarise this" --index my-index --file lease.pdf',
    'ask --questions questions.txt --index my-index --out table',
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
    const list = args.text('questions');
    if (list && (args.positionals.length > 0 || args.has('after')))
      throw args.misuse('--questions takes the place of a question, and of --after');
    if (!list && args.has('out')) throw args.misuse('--out is for --questions');
    const questions = list
      ? await readInput(list, readQuestions)
      : [checkQuestion(args.positionals.join(' '))];
    if (settings.method === 'attnlrp') note(PATENT_NOTICE);
    const earlier = await turnsBefore(args);
    const search = await openSearch(args);
    const files = await chosenFiles(args, search);
    const head = list && tableOf(questions, files ?? (await documentsOf(search)));
    const ports = await openPorts(args, { attributes, reranks: settings.rerank, search });

    // The first Ctrl-C stops the model and prints what there is; a second ends the process.
    const stop = new AbortController();
    process.once('SIGINT', () => stop.abort());
    const options = { strategy, settings, seed, signal: stop.signal };
    if (head) {
      const answer = (question: string, files: string[]): Promise<Run> =>
        ask(question, ports, { ...options, files });
      return askTable(args, head, { ports, strategy: strategy.name, answer });
    }
    const thread = earlier.at(-1)?.thread;
    const run = await ask(questions[0]!, ports, {
      ...options,
      earlier,
      thread,
      files,
      onUpdate: watcher(),
    });
    if (args.has('json')) printJson(run);
    else print(reportRun(run));
    if (run.stopped) process.exitCode = 1;
  },
};
