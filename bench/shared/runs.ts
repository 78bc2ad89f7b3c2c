// Stores each Run as it finishes, so that a benchmark resumes.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { ask, type AskOptions } from '../../src/answer/ask.ts';
import { parseRun, type Run } from '../../src/answer/run.ts';
import type { Ports } from '../../src/answer/toolkit/job.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import { OUT } from './bench.ts';

export async function storedRun(
  question: string,
  ports: Ports,
  options: AskOptions,
  fresh: boolean,
): Promise<Run> {
  const key = JSON.stringify([question, options, ports.model.id, ports.verifier.id]);
  const file = path.join(OUT, 'answers', `${createHash('sha1').update(key).digest('hex')}.json`);
  const stored = fresh ? '' : await readFile(file, 'utf8').catch(() => '');
  if (stored) return parseRun(JSON.parse(stored));
  const run = await ask(question, ports, options);
  await writeWhole(file, Buffer.from(JSON.stringify(run)));
  return run;
}
