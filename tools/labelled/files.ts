// Where the public data sets are, and which part of each is held out.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { readRecords } from '../../src/core/documents/records.ts';
import { Problem } from '../../src/core/errors.ts';
import type { Arguments, Flag } from '../../src/terminal/arguments.ts';
import { readInput } from '../../src/terminal/input.ts';

export const DATA_FLAG: Flag = { value: 'DIR', help: 'The folder of public data sets' };

export function dataFile(args: Arguments, name: string): string {
  const folder = args.text('data') ?? path.join(import.meta.dirname, '../../../shared/data');
  const file = path.join(folder, name);
  if (existsSync(file)) return file;
  throw new Problem(
    'input',
    `${file} is missing. docs/developing/benchmarks.md says where to get each data set; name its folder with --data.`,
  );
}

export async function rowsOf<T>(file: string): Promise<T[]> {
  return (await readInput(file, readRecords)).map(({ fields }) => fields as T);
}

/** Heads are fitted and rules are tuned on `tune` alone. */
export type Split = 'tune' | 'report';

/** By a hash, so that everything about one source falls on one side. One in `parts` is held out. */
export function splitOf(group: string, parts = 2): Split {
  return createHash('sha1').update(group).digest()[0]! % parts === 1 ? 'report' : 'tune';
}
