// Brings a model's missing files into the browser's store, and takes damaged ones out of it.

import { Problem } from '../../core/errors.ts';
import type { Precision } from '../../tensor/layers.ts';
import { WEIGHTS_FILE, type Model, type OnnxModel, type Variant } from '../catalogue.ts';
import { damageOf } from '../damage.ts';
import { damaged, download, type OnProgress } from '../download.ts';
import { addressOf, hostedFile, namedFiles, type ModelFile } from '../files.ts';
import { isMarked } from './cache.ts';
import { buildsInTab, type Origin } from './origin.ts';
import { Originals } from './originals.ts';
import { deleteModel, evict, filesOf, isOutdated, store, stored } from './store.ts';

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
  const keep = async (body: ReadableStream<Uint8Array>): Promise<void> => {
    const content = await new Response(body).blob();
    const damage = await damageOf(file, content);
    if (damage) throw damaged(name, damage);
    await store(model, file, content);
  };
  await download(url, keep, { name, expected, onBytes }).finally(() => URL.revokeObjectURL(url));
}

async function fetchOriginals(
  model: OnnxModel,
  origin: Origin,
  report: (file: ModelFile, loaded: number) => void,
): Promise<void> {
  const [originals, file] = [new Originals(model), hostedFile(model, WEIGHTS_FILE)];
  if ((await originals.bookmark()).whole) return;
  await download(addressOf(file, origin), (body, start) => originals.write(body, start), {
    resume: () => originals.bookmark(),
    onBytes: (loaded) => report(file, loaded),
  });
}

async function fetchMissing(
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
  const named = namedFiles(model, variant);
  if (buildsInTab(model, origin) && !(await stored(model, named.at(-1)!))) {
    const beside = named.slice(0, -1);
    // An earlier release may have left some, from another repository.
    for (const file of beside) {
      const found = await stored(model, file);
      if (found && !isMarked(found)) await evict(model, file);
    }
    await fetchAll(beside, 1);
    await fetchOriginals(model, origin, report);
    await (await import('./build.ts')).build(model, variant as Precision, onProgress);
  }
  await fetchAll(named, 1);
  const all = await filesOf(model, variant).catch(async (error: unknown) => {
    throw (await evictDamaged(model, variant)) ?? error;
  });
  await fetchAll(all, AT_ONCE);
}

/** An outdated copy is replaced, so the visitor must have agreed to the download. */
export async function fetchModel(
  model: Model,
  variant: Variant,
  origin: Origin,
  onProgress: OnProgress,
): Promise<void> {
  const work = async (): Promise<void> => {
    if (await isOutdated(model)) await deleteModel(model);
    await fetchMissing(model, variant, origin, onProgress);
  };
  // One tab at a time, and the next finds the files there. Plain HTTP and blocked storage have no locks.
  const locks = await navigator.locks?.query().then(
    () => navigator.locks,
    () => undefined,
  );
  await (locks ? locks.request(`citeloop-model ${model.id}`, work) : work());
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
