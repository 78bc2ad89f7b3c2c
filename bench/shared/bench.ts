// What the benchmarks share: where results are kept, and tables.

import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import {
  helpOrRun,
  type Arguments,
  type Command,
  type Flag,
} from '../../src/terminal/arguments.ts';
import { counter, print, runCommand } from '../../src/terminal/output.ts';
import { DATA_FLAG, dataFile, rowsOf } from '../../tools/labelled/files.ts';

export { DATA_FLAG, dataFile, rowsOf };

export const OUT = path.join(import.meta.dirname, '../out');

export function share(flags: readonly boolean[]): string {
  return `${flags.filter(Boolean).length} of ${flags.length}`;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)]!;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Node's arguments for running this benchmark again in a new process, with these flags added. */
export function sameCommand(...flags: (string | number)[]): string[] {
  return [...process.execArgv, ...process.argv.slice(1), ...flags.map(String)];
}

export function printTable(rows: readonly (readonly (string | number)[])[], machine = true): void {
  const [head = [], ...body] = rows;
  print([head, head.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n'));
  print(machine ? `\n${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.version}` : '');
}

/** A table with a column for each record, and a row for each of their keys. */
export function printColumns(head: string[], columns: Record<string, string | number>[]): void {
  const rows = Object.keys(columns[0]!).map((name) => [name, ...columns.map((one) => one[name]!)]);
  printTable([head, ...rows]);
}

export const SPLIT_FLAG: Flag = { value: 'NAME', help: 'tune, or report (the default)' };

export function chosenSplit(args: Arguments): 'tune' | 'report' {
  return args.choice('split', ['tune', 'report']) ?? 'report';
}

/** Those that are named, or else all. */
export function chosenSets(args: Arguments, sets: object): string[] {
  const unknown = args.positionals.find((name) => !Object.hasOwn(sets, name));
  if (unknown) throw args.misuse(`There is no set "${unknown}"`);
  return args.positionals.length > 0 ? args.positionals : Object.keys(sets);
}

export interface Question {
  split: string;
  question: string;
  /** A pattern that a right answer matches; null if the index does not hold one. */
  answer: string | null;
}

/** Model-labelled questions about the bundled passages. */
export async function bundledQuestions(split: string): Promise<Question[]> {
  const rows = await rowsOf<Question>(path.join(import.meta.dirname, '../answers/questions.jsonl'));
  return rows.filter((row) => row.split === split);
}

/** Works on the rows in turn, and shows how far it has got. */
export async function each<Row, Result>(
  name: string,
  rows: readonly Row[],
  work: (row: Row) => Promise<Result>,
): Promise<Result[]> {
  const show = counter(name);
  const results: Result[] = [];
  for (const row of rows) {
    results.push(await work(row));
    show(results.length, rows.length);
  }
  return results;
}

export async function inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), 'citeloop-'));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

export function runBench(
  bench: Pick<Command, 'summary' | 'run'> & Partial<Command>,
): Promise<void> {
  const program = `npx tsx ${path.relative('.', process.argv[1]!)}`;
  const command = { usage: '[options]', flags: {}, examples: [''], ...bench };
  return runCommand(() => helpOrRun(command, process.argv.slice(2), program));
}
