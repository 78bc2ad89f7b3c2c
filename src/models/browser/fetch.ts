// Brings a model's missing files into the browser's store, and takes damaged ones out of it.

import { Problem } from '../../errors.ts';
import type { Model, Variant } from '../catalogue.ts';
import { damageOf } from '../damage.ts';
import { damaged, download, type OnProgress } from '../download.ts';
import { addressOf, namedFiles, type Mirrors, type ModelFile } from '../files.ts';
import { evict, filesOf, store, stored } from './store.ts';

/** Where to get a model that is not stored yet. */
export interface Origin extends Mirrors {
  /** The address of a folder laid out like the command line's, or null for the model's publisher. */
  folder: string | null;
  bytes: number;
  /** Files that the visitor picked, by their path in such a folder. They come before any address. */
  picked?: Record<string, Blob>;
  sums?: Record<string, string>;
  /** Whether the publisher is out of bounds. */
  closed?: boolean;
}

const AT_ONCE = 4;
const REPORT_MS = 100;

async function fetchFile(
  model: Model,
  file: ModelFile,
  origin: Origin,
  onBytes: (loaded: number) => void,
): Promise<void> {
  const picked = origin.picked?.[file.path];
  if (!picked && !origin.folder && origin.closed) {
    throw new Problem(
      'download',
      `This site does not have ${model.name}, and fetches nothing from elsewhere. Choose another ` +
        'under Models, or load it there from a folder.',
    );
  }
  const remote = origin.folder ? origin.folder + file.path : addressOf(file, origin);
  const url = picked ? URL.createObjectURL(picked) : remote;
  const name = picked ? file.path : remote;
  const expected = { ...file, sha256: origin.sums?.[file.path] };
  try {
    await download(url, (body) => store(model, file, body), { name, expected, onBytes });
  } finally {
    URL.revokeObjectURL(url);
  }
  const damage = await damageOf(file, await (await stored(model, file))!.blob());
  if (!damage) return;
  await evict(model, file);
  throw damaged(name, damage);
}

export async function fetchModel(
  model: Model,
  variant: Variant,
  origin: Origin,
  onProgress: OnProgress,
): Promise<void> {
  const bytes = new Map<string, number>();
  let reported = 0;
  const report = (file: ModelFile, done: number): void => {
    bytes.set(file.path, done);
    if (performance.now() - reported < REPORT_MS) return;
    reported = performance.now();
    const loaded = [...bytes.values()].reduce((a, b) => a + b);
    onProgress({ stage: 'download', loaded, total: Math.max(loaded, origin.bytes) });
  };
  const fetchAll = async (files: ModelFile[], atOnce: number): Promise<void> => {
    const missing: ModelFile[] = [];
    for (const file of files) {
      if (await stored(model, file)) bytes.set(file.path, bytes.get(file.path) ?? file.bytes ?? 0);
      else missing.push(file);
    }
    const failures: unknown[] = [];
    // Those under way when one fails are finished, so that they need not be fetched again.
    const work = async (): Promise<void> => {
      while (missing.length > 0 && failures.length === 0) {
        const file = missing.shift()!;
        await fetchFile(model, file, origin, (done) => report(file, done)).catch((error: unknown) =>
          failures.push(error),
        );
      }
    };
    await Promise.all(Array.from({ length: atOnce }, work));
    if (failures.length > 0) throw failures[0];
  };
  await fetchAll(namedFiles(model, variant), 1);
  const all = await filesOf(model, variant).catch(async (error: unknown) => {
    throw (await evictDamaged(model, variant)) ?? error;
  });
  await fetchAll(all, AT_ONCE);
}

/** For a model that failed to start. Returns what to tell the visitor, if a file was at fault. */
export async function evictDamaged(model: Model, variant: Variant): Promise<Problem | undefined> {
  let problem: Problem | undefined;
  for (const file of await filesOf(model, variant).catch(() => namedFiles(model, variant))) {
    const blob = await (await stored(model, file))?.blob().catch(() => new Blob());
    const damage = blob && (await damageOf(file, blob));
    if (!damage) continue;
    await evict(model, file);
    problem ??= damaged(file.path, damage);
  }
  return problem;
}
