// What the benchmarks share: where public data is, where results are kept, and tables.

import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { readRecords } from '../../src/core/documents/records.ts';
import { Problem } from '../../src/core/errors.ts';
import { Arguments, helpFor, type Command, type Flag } from '../../src/terminal/arguments.ts';
import { readInput } from '../../src/terminal/input.ts';
import { print, runCommand } from '../../src/terminal/output.ts';

export const OUT = path.join(import.meta.dirname, '../out');

export const DATA_FLAG: Flag = { value: 'DIR', help: 'The folder of public data sets' };

export function dataFile(args: Arguments, name: string): string {
  const folder = args.text('data') ?? path.join(import.meta.dirname, '../../../shared/data');
  const file = path.join(folder, name);
  if (existsSync(file)) return file;
  throw new Problem(
    'input',
    `${file} is missing. docs/benchmarks.md says where to get each data set; name its folder with --data.`,
  );
}

export async function rowsOf<T>(file: string): Promise<T[]> {
  return (await readInput(file, readRecords)).map(({ fields }) => fields as T);
}

export function share(flags: readonly boolean[]): string {
  return `${flags.filter(Boolean).length} of ${flags.length}`;
}

export function printTable(rows: readonly (readonly (string | number)[])[], machine = true): void {
  const [head = [], ...body] = rows;
  print([head, head.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n'));
  print(machine ? `\n${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.version}` : '');
}

export function runBench(command: Command): Promise<void> {
  return runCommand(async () => {
    const args = new Arguments(command.usage, command.flags, process.argv.slice(2));
    if (!args.has('help')) return command.run(args);
    print(
      helpFor(command)
        .replaceAll('citeloop ', 'npx tsx ')
        .replace(/^ +--json .*\n/m, ''),
    );
  });
}
