// Training examples as a file that only ever grows by whole lines. docs/developing/formats.md describes it.

import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import type { Example } from '../../answer/strategies/self-rag/label.ts';
import { linesOf } from '../../core/documents/lines.ts';
import { isFields, type Fields } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import type { Spelling } from '../../core/text/reflection.ts';
import { bytesOf, mendLog, onFile } from './files.ts';
import { whileLocked } from './lock.ts';

const HEAD = { format: 'citeloop-training', version: 1, labels: 'model-labelled' } as const;

export interface Labelled extends Example {
  id: string | number;
  /** Of the item as it was read, so that a second run knows it again. */
  digest: string;
  critic: string;
}

export interface TrainingFile {
  digests: ReadonlySet<unknown>;
  /** Resolves once the example would survive a crash. */
  add(example: Labelled): Promise<void>;
}

function parsed(line: string): Fields | null {
  try {
    const value: unknown = JSON.parse(line);
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}

/** Only a last line that starts as an example does is cut off: any other file is left as it is. */
async function resume(file: string, spelling: Spelling): Promise<Set<unknown>> {
  const opening = JSON.stringify(HEAD).slice(0, -1);
  const digests = new Set<unknown>();
  let [number, torn] = [0, 0];
  const refuse = (at: number): Problem =>
    new Problem(
      'input',
      `${file}, line ${at} is not a training example that this Citeloop can add to. Choose another --out.`,
    );
  for await (const line of linesOf(bytesOf(file))) {
    number++;
    if (!line.trim()) continue;
    if (torn) throw refuse(torn);
    const fields = parsed(line);
    if (!fields && opening.startsWith(line.slice(0, opening.length))) {
      torn = number;
      continue;
    }
    if (fields?.format !== HEAD.format || fields.version !== HEAD.version) throw refuse(number);
    if (fields.spelling !== spelling) {
      throw new Problem(
        'input',
        `${file} has the ${String(fields.spelling)} spelling, and a model should learn only one. ` +
          `Pass --spelling ${String(fields.spelling)}, or choose another --out.`,
      );
    }
    digests.add(fields.digest);
  }
  await mendLog(file, torn ? torn - 1 : undefined);
  return digests;
}

/** Starts the file or resumes it, and holds it while `use` runs. */
export function withTrainingFile<T>(
  file: string,
  spelling: Spelling,
  use: (training: TrainingFile) => Promise<T>,
): Promise<T> {
  return whileLocked(file, `${file}.lock`, async () => {
    const digests = await onFile('write', file, async () =>
      existsSync(file) ? resume(file, spelling) : new Set(),
    );
    return use({
      digests,
      async add(example) {
        const line = `${JSON.stringify({ ...HEAD, spelling, ...example })}\n`;
        await onFile('write', file, () => appendFile(file, line, { flush: true }));
        digests.add(example.digest);
      },
    });
  });
}
