// An experiment as a folder: its description, and three files that only ever grow by whole lines.

import { existsSync } from 'node:fs';
import { appendFile, open, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../core/errors.ts';
import { entriesOfFile, isOutcome, MANIFEST, type Entry } from '../../lab/entries.ts';
import { checkResumable, type Experiment } from '../../lab/experiment.ts';
import { resultOf } from '../../lab/results.ts';
import type { Journal } from '../../lab/runner.ts';
import { isArchive, loadArchive } from './archive-file.ts';
import { bytesOf, mendLog, onFile, writeWhole } from './files.ts';
import { whileLocked } from './lock.ts';

const LOGS = {
  'citeloop-run': 'runs.jsonl',
  'citeloop-reasoning': 'runs.jsonl',
  'citeloop-failure': 'failures.jsonl',
  'citeloop-draft': 'drafts.jsonl',
} as const;
const RESULT_FILES = [MANIFEST, LOGS['citeloop-run'], LOGS['citeloop-failure']];

async function* entriesOf(file: string, onTorn?: (lines: number) => void): AsyncGenerator<Entry> {
  await onFile('read', file, async () => (await open(file)).close());
  yield* entriesOfFile(file, bytesOf(file), onTorn);
}

async function resume(folder: string, experiment: Experiment): Promise<Omit<Journal, 'add'>> {
  const manifest = path.join(folder, MANIFEST);
  const logs = [...new Set(Object.values(LOGS))]
    .map((name) => path.join(folder, name))
    .filter(existsSync);
  let { created } = experiment;
  if (existsSync(manifest)) {
    for await (const stored of entriesOf(manifest)) {
      if (stored.format !== experiment.format)
        throw new Problem('input', `${manifest} is not an experiment. Choose another folder.`);
      checkResumable(stored, experiment, `Use the settings in ${manifest}, or another --out.`);
      created = stored.created;
    }
  } else if (logs.length > 0) {
    throw new Problem(
      'input',
      `${logs[0]} has no ${MANIFEST} beside it to say how it was made. Restore that, or choose another --out.`,
    );
  }

  const found: Omit<Journal, 'add'> = { results: [], drafts: [] };
  for (const file of logs) {
    let wholeLines: number | undefined;
    for await (const entry of entriesOf(file, (lines) => (wholeLines = lines))) {
      if (isOutcome(entry)) found.results.push(resultOf(entry));
      else if (entry.format === 'citeloop-draft') found.drafts.push(entry);
    }
    await onFile('write', file, () => mendLog(file, wholeLines));
  }
  await writeWhole(manifest, Buffer.from(`${JSON.stringify({ ...experiment, created })}\n`));
  await appendFile(path.join(folder, LOGS['citeloop-run']), '');
  return found;
}

/** Starts the experiment in this folder or resumes it, and holds the folder while `use` runs. */
export function withJournal<T>(
  folder: string,
  experiment: Experiment,
  use: (journal: Journal) => Promise<T>,
): Promise<T> {
  // One write at a time. After a failed one none follows, since it may have left half a line.
  let last = Promise.resolve();
  const add: Journal['add'] = (entry) => {
    const file = path.join(folder, LOGS[entry.format]);
    const line = `${JSON.stringify(entry)}\n`;
    last = last.then(() => onFile('write', file, () => appendFile(file, line, { flush: true })));
    return last;
  };
  return whileLocked(folder, path.join(folder, '.lock'), async () =>
    use({ ...(await resume(folder, experiment)), add }),
  );
}

/**
 * The files of each experiment at a path: a file that the page saved, an experiment's folder, or a
 * folder of those, such as shards.
 */
export async function findExperiments(place: string, depth = 2): Promise<string[][]> {
  if (!(await onFile('read', place, () => stat(place))).isDirectory()) {
    const own = path.basename(place) === LOGS['citeloop-run'];
    return own ? findExperiments(path.dirname(place)) : [[place]];
  }
  const files = RESULT_FILES.map((name) => path.join(place, name)).filter(existsSync);
  if (files.length > 0 || depth === 0) return files.length > 0 ? [files] : [];
  const folders = (await readdir(place, { withFileTypes: true })).filter((e) => e.isDirectory());
  const names = folders.map(({ name }) => path.join(place, name)).sort();
  return (await Promise.all(names.map((name) => findExperiments(name, depth - 1)))).flat();
}

export async function* entriesIn(
  files: string[],
  onTorn: (file: string) => void,
): AsyncGenerator<Entry> {
  for (const file of files) {
    if (!(await isArchive(file))) yield* entriesOf(file, () => onTorn(file));
    else
      for (const { experiment, entries } of (await loadArchive(file)).experiments)
        yield* [experiment, ...entries];
  }
}

/** The experiment at a path, or with `depth` 1 the first in its folders, if there is one that can be read. */
export async function storedExperiment(place: string, depth = 0): Promise<Experiment | undefined> {
  try {
    const [[manifest] = []] = await findExperiments(place, depth);
    for await (const entry of entriesOf(manifest!)) {
      return entry.format === 'citeloop-experiment' ? entry : undefined;
    }
  } catch {
    // Resuming says what is wrong with it.
  }
  return undefined;
}
