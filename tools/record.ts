// Records the Runs in public/recordings. For each, it asks its questions in turn and keeps the first Run
// that shows the behaviour, as it came.

import path from 'node:path';
import { ask } from '../src/answer/ask.ts';
import type { Run } from '../src/answer/run.ts';
import type { Edit } from '../src/answer/strategies/auto/edits.ts';
import { DEFAULT_METHOD, requestFor } from '../src/answer/toolkit/reliance.ts';
import { Problem } from '../src/core/errors.ts';
import { fails } from '../src/core/verify/verdicts.ts';
import { RECORDING_NAMES, type Recording, type RecordingName } from '../src/library/recordings.ts';
import { writeWhole } from '../src/platform/node/files.ts';
import { helpOrRun, type Command } from '../src/terminal/arguments.ts';
import { ATTRIBUTOR_FLAG, chooseAttributor } from '../src/terminal/attributors.ts';
import { ANSWER_FLAGS } from '../src/terminal/choices.ts';
import { note, runCommand } from '../src/terminal/output.ts';
import { openPorts } from '../src/terminal/ports.ts';

const COUNTRIES = [
  'What does Chile export?',
  'What are the main crops and industries of Peru?',
  'Tell me about the geography of Nepal.',
  'Which is larger, Norway or Finland?',
  'What are the capital and the highest point of Bolivia?',
  'Describe the economy of Iceland.',
  'What is the climate of Mongolia like, and what does it export?',
  'Who are the main trading partners of Vietnam?',
  'What religions are practised in Lebanon?',
];

const BANKING = [
  'A customer deposits $9,000 in cash at two branches on the same day. Must the bank report it?',
  'A customer splits $27,000 into three cash deposits to avoid a report. What is that called, and what is the penalty?',
  'What is structuring, and what is the penalty for it?',
  'When must a bank file a suspicious activity report, and may it tell the customer?',
  'When must a bank file a currency transaction report, and how long does it have?',
  'What must a bank find out about the owners of a company that opens an account?',
];

/** A strong writer seldom cites the wrong passage, but often leaves its conclusion uncited. */
const COMPARISONS = [
  'Which has more people, Kenya or Ghana?',
  'Compare the populations of Portugal and Greece.',
];

const TABLES = [
  'Make a table of the capitals of Peru, Chile and Bolivia.',
  'Show the populations of Portugal and Greece in a table.',
  'Make a table with the highest point and its elevation for Nepal, Kenya and Chile.',
];

/** A longer answer would not fit a phone's first screen. */
const MAX_CHARACTERS = 400;

const sound = ({ abstained, truncated, sentences, warnings, answer }: Run): boolean =>
  !abstained &&
  !truncated &&
  !sentences.some(fails) &&
  warnings.length === 0 &&
  answer.length <= MAX_CHARACTERS;

function mendedBy(run: Run, ...actions: Edit['action'][]): boolean {
  const kept = (run.edits ?? []).filter(({ outcome }) => outcome === 'kept');
  return sound(run) && kept.some(({ action }) => actions.includes(action));
}

const recited = (run: Run): boolean => mendedBy(run, 'recite') && run.usage.calls === 1;

/** A link to a recording should go on showing its question, so that one is asked first. */
const WANTED: Record<RecordingName, [questions: string[], shows: (run: Run) => boolean]> = {
  quiet: [
    ['How many people live in Kenya, and what languages do they speak?', ...COUNTRIES],
    (run) => sound(run) && !run.rounds[0]?.reading.fired && run.sentences.length > 1,
  ],
  recited: [['When did Ghana become independent, and what is its capital?', ...COUNTRIES], recited],
  compared: [COMPARISONS, (run) => recited(run) && run.sentences.some(({ working }) => working)],
  rewritten: [[...COUNTRIES, ...BANKING], (run) => mendedBy(run, 'rewrite')],
  table: [TABLES, (run) => sound(run) && run.sentences.some(({ place }) => place?.kind === 'cell')],
  declined: [['Who won the 2018 World Cup?', 'Who wrote Hamlet?'], (run) => run.abstained],
  attribution: [
    ['When did Kenya become independent?', ...COUNTRIES],
    (run) => sound(run) && !run.edits?.length,
  ],
  aml: [BANKING, (run) => mendedBy(run, 'recite', 'search', 'rewrite')],
};

const command: Command = {
  summary: 'Record the Runs that the site shows',
  usage: '[options]',
  flags: {
    only: { value: 'A,B', help: `Some of ${RECORDING_NAMES.join(', ')}` },
    out: { value: 'DIR', help: 'Where to write them (public/recordings)' },
    ...ANSWER_FLAGS,
    attributor: ATTRIBUTOR_FLAG,
  },
  examples: ['--endpoint http://127.0.0.1:8080/v1', '--profile small --only attribution'],

  async run(args) {
    const names = args.some('only', RECORDING_NAMES);
    const out = args.text('out') ?? path.join(import.meta.dirname, '../public/recordings');
    const ports = await openPorts(args);
    const runs = new Map<string, Run>();
    const taken = new Set<Run>();

    const record = async (name: RecordingName): Promise<Recording | undefined> => {
      const [questions, shows] = WANTED[name];
      for (const [i, question] of questions.entries()) {
        const run = runs.get(question) ?? (await ask(question, ports));
        runs.set(question, run);
        note(`${name}: ${question} ${run.answer}`);
        if (!shows(run) || taken.has(run)) continue;
        taken.add(run);
        const recording = { format: 'citeloop-recording', version: 1, tried: i + 1, run } as const;
        if (name !== 'attribution') return recording;
        const attributor = await chooseAttributor(args)();
        return {
          ...recording,
          attribution: await attributor.attribute(requestFor(run, run.sentences, DEFAULT_METHOD)),
        };
      }
      return undefined;
    };

    const lacking: string[] = [];
    // The last has the fewest questions to choose from.
    for (const name of names.toReversed()) {
      const recording = await record(name);
      if (recording)
        await writeWhole(
          path.join(out, `${name}.json`),
          Buffer.from(`${JSON.stringify(recording)}\n`),
        );
      else lacking.push(name);
    }
    if (lacking.length > 0)
      throw new Problem(
        'model',
        `No question showed ${lacking.join(', ')} with this model. Add questions, or try another.`,
      );
  },
};

await runCommand(() => helpOrRun(command, process.argv.slice(2), 'npm run record --'));
