// Moves an archive into and out of the browser's databases. An import only adds: it replaces nothing.

import { messageOf, Problem } from '../../core/errors.ts';
import { isOutcome } from '../../lab/entries.ts';
import type { Archive, WholeExperiment } from '../../library/archive.ts';
import type { SavedCheck, WholeCheck } from '../../library/checks.ts';
import { summarise, type WholeCollection } from '../../library/collection.ts';
import type { Preferences } from '../../library/preferences.ts';
import { answerStore, OF_ANSWERS, putAnswer } from './answer-store.ts';
import { checkStore, putWholeCheck } from './check-store.ts';
import { headsIn } from './collection-heads.ts';
import { collectionStore, OF_COLLECTIONS, putCollection } from './collection-store.ts';
import { experimentDb } from './experiment-db.ts';
import { newId, OF_CHECKS, OF_TABLES, writing, type Transaction } from './library-db.ts';
import { putTable, tableStore } from './table-store.ts';

export interface Restored {
  /** Their ids. */
  collections: string[];
  answers: number;
  tables: number;
  checks: number;
  experiments: number;
  /** How many things were here already. */
  known: number;
  settings?: Preferences;
}

/** Gives the embedder that this browser would use for a collection that names this one. */
type InUse = (named?: string) => { id: string; dimensions: number };

export async function everything(): Promise<Archive> {
  const [heads, saved] = [await collectionStore.list(), await experimentDb.list()];
  const experiments = saved.map(async (one) => ({
    ...one,
    items: await experimentDb.items(one.id),
    entries: [...(await experimentDb.drafts(one.id)), ...(await experimentDb.outcomes(one.id))],
  }));
  return {
    collections: await Promise.all(heads.map(({ id }) => collectionStore.whole(id))),
    runs: await answerStore.runs(),
    tables: await tableStore.all(),
    checks: await checkStore.all(),
    experiments: await Promise.all(experiments),
  };
}

/** One that has changed here since it was exported comes in beside it, as a copy. */
async function restoreCollection(
  tx: Transaction,
  whole: WholeCollection,
  embedderOf: InUse,
): Promise<string | null> {
  const here = await headsIn(tx);
  const { id, name, revision } = summarise(whole);
  const copy = `${name} (imported)`;
  if (
    here.some(
      (head) =>
        head.revision === revision && (head.id === id || head.name === name || head.name === copy),
    )
  )
    return null;
  const own = {
    id: here.some((head) => head.id === id) ? newId() : id,
    name: here.some((head) => head.name === name) ? copy : name,
  };
  // Another embedder's vectors are of no use here, and are made again.
  const embedder = embedderOf(whole.embedder);
  for (const part of whole.documents.flatMap(({ parts }) => parts)) {
    if (part.vectors?.embedder !== embedder.id || part.vectors.dimensions !== embedder.dimensions)
      part.vectors = null;
  }
  return (await putCollection(tx, { ...whole, ...own })).id;
}

function stateOf({ report }: SavedCheck): string {
  return JSON.stringify([
    report.checked,
    report.markdown,
    report.claims.map(({ finding, accepted, byMe }) =>
      [finding?.sentence.verdict, accepted, byMe].map(Boolean),
    ),
  ]);
}

/** The same holds for checks. Resolves to how many were added. */
async function restoreChecks(tx: Transaction, checks: readonly WholeCheck[]): Promise<number> {
  const here = await tx.objectStore('reports').getAll();
  const [states, ids] = [new Set(here.map(stateOf)), new Set(here.map(({ id }) => id))];
  for (const whole of checks) {
    const state = stateOf(whole);
    if (states.has(state)) continue;
    const id = ids.has(whole.id) ? newId() : whole.id;
    await putWholeCheck(tx, { ...whole, id });
    states.add(state);
    ids.add(id);
  }
  return ids.size - here.length;
}

async function restoreExperiment({ items, entries, ...saved }: WholeExperiment): Promise<boolean> {
  const outcomes = entries.filter(isOutcome);
  const here = await experimentDb.list();
  for (const { id, experiment } of here) {
    const same = id === saved.id || JSON.stringify(experiment) === JSON.stringify(saved.experiment);
    if (same && (await experimentDb.results(id)).length >= outcomes.length) return false;
  }
  const id = here.some((other) => other.id === saved.id) ? newId() : saved.id;
  await experimentDb.save({ ...saved, id }, items, entries);
  return true;
}

/** The collections, answers, tables and checks come in together or not at all, and then each experiment does. */
export async function restore(
  { collections, runs, tables, checks, experiments, settings }: Archive,
  embedderOf: InUse,
): Promise<Restored> {
  const restored = await writing(
    [...OF_COLLECTIONS, ...OF_ANSWERS, ...OF_TABLES, ...OF_CHECKS],
    async (tx) => {
      const done = {
        collections: [] as string[],
        answers: 0,
        tables: 0,
        checks: 0,
        experiments: 0,
      };
      for (const whole of collections) {
        const id = await restoreCollection(tx, whole, embedderOf);
        if (id) done.collections.push(id);
      }
      for (const run of runs) done.answers += Number(await putAnswer(tx, run));
      for (const table of tables) done.tables += Number(await putTable(tx, table));
      if (checks.length > 0) done.checks = await restoreChecks(tx, checks);
      return done;
    },
  );
  try {
    for (const whole of experiments) restored.experiments += Number(await restoreExperiment(whole));
  } catch (error) {
    throw new Problem(
      'input',
      `The collections and answers are in, but not every experiment. Importing the file again adds the rest. ${messageOf(error)}`,
    );
  }
  const added =
    restored.collections.length +
    restored.answers +
    restored.tables +
    restored.checks +
    restored.experiments;
  return {
    ...restored,
    known:
      collections.length + runs.length + tables.length + checks.length + experiments.length - added,
    settings,
  };
}
