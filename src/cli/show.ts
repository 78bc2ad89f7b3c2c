import { summaryOf } from '../core/report/describe.ts';
import { count } from '../core/text/units.ts';
import type { Archive } from '../library/archive.ts';
import { summarise } from '../library/collection.ts';
import { fromLink, SHARED } from '../library/link.ts';
import { loadArchive } from '../platform/node/archive-file.ts';
import type { Command } from '../terminal/arguments.ts';
import { print, printJson } from '../terminal/output.ts';
import { reportRun } from './ask/index.ts';

export const showCommand: Command = {
  summary:
    'Print the answers, tables, checks, collections and experiments in an exported file or a shared link',
  usage: 'show (FILE | LINK) [options]',
  notes: 'It needs no model. To use what the file holds, give it to --index, or to "report".',
  flags: {},
  examples: ['show everything.citeloop', 'show answer.json --json'],

  async run(args) {
    const place = args.only('file or link');
    const {
      collections = [],
      checks = [],
      experiments = [],
      runs = [],
      tables = [],
    }: Partial<Archive> = place.includes(SHARED)
      ? { runs: await fromLink(place) }
      : await loadArchive(place);
    const say = (value: object, text: string): void =>
      args.has('json') ? printJson(value) : print(`${text}\n`);
    for (const head of collections.map(summarise)) {
      const size = `${count(head.documents, 'file')}, ${count(head.passages, 'passage')}`;
      say({ format: 'citeloop-collection', ...head }, `Collection: ${head.name} (${size})`);
    }
    for (const { report } of checks)
      say(report, `Checked report: ${report.title} (${summaryOf(report)})`);
    for (const { experiment } of experiments)
      say(
        experiment,
        `Experiment: ${experiment.strategies.join(', ')} on ${experiment.dataset.name}`,
      );
    for (const table of tables) {
      const size = `${count(table.questions.length, 'question')} of ${count(table.documents.length, 'document')}`;
      say(
        { format: 'citeloop-table', ...table },
        `Table of answers: ${size} in ${table.collection.name}`,
      );
    }
    for (const run of runs)
      say(run, `Recorded ${run.created.slice(0, 10)}: ${run.question}\n\n${reportRun(run)}`);
  },
};
