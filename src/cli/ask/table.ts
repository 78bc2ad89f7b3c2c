// `ask --questions`: fills a table of answers, and prints or writes it.

import type { Run } from '../../answer/run.ts';
import {
  fillTable,
  gridOf,
  MAX_DOCUMENTS,
  type AnswerTable,
  type Cell,
  type TableHead,
} from '../../answer/table/table.ts';
import { entryOf, wordsOf } from '../../answer/table/write.ts';
import type { Ports } from '../../answer/toolkit/job.ts';
import { Problem } from '../../core/errors.ts';
import { sourceNameOf } from '../../core/passage.ts';
import type { Search } from '../../core/retrieval/search.ts';
import { count } from '../../core/text/units.ts';
import { lineOf, withTableFiles, type TableFiles } from '../../platform/node/table-files.ts';
import type { Arguments } from '../../terminal/arguments.ts';
import { counter, note, print, printJson } from '../../terminal/output.ts';

export interface Asker {
  ports: Ports;
  strategy: string;
  answer(question: string, files: string[]): Promise<Run>;
}

/** Each record of a data file is a document, unless they are too many. */
export async function documentsOf(search: Search): Promise<string[]> {
  const each = [...new Set(search.passages.map(sourceNameOf))];
  return each.length <= MAX_DOCUMENTS ? each : search.files();
}

function checkSameModels(cells: Cell[], { ports, strategy }: Asker, out?: string): void {
  const other = cells.find(
    ({ run }) =>
      (run.models.generator !== ports.model.id && !run.models.served) ||
      run.models.verifier !== ports.verifier.id ||
      (run.strategy !== strategy && !run.reading),
  );
  if (!other) return;
  const { models, strategy: used } = other.run;
  throw new Problem(
    'input',
    `${out} has answers by ${models.generator}, with ${models.verifier} and ${used}. Use those, or another --out.`,
  );
}

async function fill(
  args: Arguments,
  head: TableHead,
  asker: Asker,
  files?: TableFiles,
): Promise<void> {
  const table: AnswerTable = { ...head, cells: files?.cells ?? [] };
  checkSameModels(table.cells, asker, args.text('out'));
  const total = head.documents.length * head.questions.length;
  const filled = (): Cell[] =>
    gridOf(table)
      .flat()
      .filter((cell) => cell !== undefined);
  const [printed, show] = [new Set<Cell>(), counter('Cells')];
  const say = (cell: Cell): void => {
    printed.add(cell);
    if (args.has('json')) return printJson(lineOf(cell));
    const entry = entryOf(cell.run);
    const lines = entry.weakest
      ? [`${entry.verdict}: ${wordsOf(entry)}`, ...entry.quotes, ...entry.notes]
      : [entry.verdict];
    print(
      `${cell.document}: ${cell.run.question}\n  ${lines.join('\n').replaceAll('\n', '\n  ')}\n`,
    );
  };
  try {
    for await (const cell of fillTable(table, asker.ports.retriever, asker.answer)) {
      await files?.add(cell);
      table.cells.push(cell);
      say(cell);
      show(filled().length, total);
    }
    for (const cell of filled()) if (!printed.has(cell)) say(cell);
  } finally {
    if (files) note(`Wrote ${(await files.write(table)).join(' and ')}.`);
  }
  const lacking = total - filled().length;
  const remedy = files
    ? 'The same command goes on with them.'
    : 'With --out, a table can be resumed.';
  if (lacking > 0)
    throw new Problem('model', `Paused with ${count(lacking, 'cell')} to go. ${remedy}`);
}

export function askTable(args: Arguments, head: TableHead, asker: Asker): Promise<void> {
  const out = args.text('out');
  return out
    ? withTableFiles(out, (files) => fill(args, head, asker, files))
    : fill(args, head, asker);
}
