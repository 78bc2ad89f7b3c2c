// Experiments in the browser: IndexedDB, holding the same entries as an experiment's folder.

import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { messageOf, Problem } from '../../core/errors.ts';
import type { Item } from '../../lab/datasets/item.ts';
import { isOutcome, type Outcome, type SharedDraft } from '../../lab/entries.ts';
import { keyOf, resultOf, type Result } from '../../lab/results.ts';
import type { Journal } from '../../lab/runner.ts';
import type { Saved } from '../../library/archive.ts';
import { within } from './library-db.ts';

const NAME = 'citeloop-lab';
const VERSION = 1;
/** A tab that has just closed or reloaded takes a moment to let go. */
const LOCK_WAIT_MS = 3000;

type Key = [experiment: string, entry: string];

interface Stores extends DBSchema {
  experiments: { key: string; value: Saved };
  items: { key: string; value: Item[] };
  drafts: { key: Key; value: SharedDraft };
  outcomes: { key: Key; value: Outcome };
  /** Made from `outcomes`, so that a report need not read every passage. */
  results: { key: Key; value: Result };
}
const LOGS = ['drafts', 'outcomes', 'results'] as const;
const ALL = ['experiments', 'items', ...LOGS] as const;

let opened: Promise<IDBPDatabase<Stores>> | undefined;

async function using<T>(act: (db: IDBPDatabase<Stores>) => Promise<T>): Promise<T> {
  try {
    opened ??= openDB<Stores>(NAME, VERSION, {
      upgrade: (db) => ALL.forEach((name) => db.createObjectStore(name)),
      // A newer Citeloop in another tab is waiting to upgrade.
      blocking: (_, __, event) => (event.target as IDBDatabase).close(),
    });
    return await act(await opened);
  } catch (error) {
    opened = undefined;
    throw new Problem(
      'input',
      `The browser could not keep the experiment (${messageOf(error) || (error as Error).name}). ` +
        'Free some space, allow this site to store data, or reload. Finished runs are kept.',
    );
  }
}

export const experimentDb = {
  list: (): Promise<Saved[]> => using((db) => db.getAll('experiments')),
  items: (id: string): Promise<Item[] | undefined> => using((db) => db.get('items', id)),
  results: (id: string): Promise<Result[]> => using((db) => db.getAll('results', within(id))),
  outcomes: (id: string): Promise<Outcome[]> => using((db) => db.getAll('outcomes', within(id))),
  drafts: (id: string): Promise<SharedDraft[]> => using((db) => db.getAll('drafts', within(id))),
  outcome: (id: string, result: Result): Promise<Outcome | undefined> =>
    using((db) => db.get('outcomes', [id, keyOf(result)])),

  /** All of it or none. */
  save: (saved: Saved, items?: Item[], entries: (SharedDraft | Outcome)[] = []): Promise<void> =>
    using(async (db) => {
      const tx = db.transaction(ALL, 'readwrite');
      await Promise.all([
        tx.objectStore('experiments').put(saved, saved.id),
        items && tx.objectStore('items').put(items, saved.id),
        ...entries.flatMap((entry) =>
          isOutcome(entry)
            ? [
                tx.objectStore('outcomes').put(entry, [saved.id, keyOf(entry)]),
                tx.objectStore('results').put(resultOf(entry), [saved.id, keyOf(entry)]),
              ]
            : [
                tx
                  .objectStore('drafts')
                  .put(entry, [saved.id, keyOf({ ...entry, strategy: entry.key })]),
              ],
        ),
        tx.done,
      ]);
    }),

  remove: (id: string): Promise<void> =>
    using(async (db) => {
      const tx = db.transaction(ALL, 'readwrite');
      await Promise.all([
        tx.objectStore('experiments').delete(id),
        tx.objectStore('items').delete(id),
        ...LOGS.map((name) => tx.objectStore(name).delete(within(id))),
        tx.done,
      ]);
    }),

  /** A run takes the place of an earlier failure. */
  async journal(saved: Saved): Promise<Journal> {
    const { id } = saved;
    return {
      results: await this.results(id),
      drafts: await this.drafts(id),
      add: (entry) => this.save(saved, undefined, [entry]),
    };
  },
};

/** Holds an experiment against other tabs while `act` runs. A closed tab lets go by itself. */
export async function alone<T>(id: string, act: () => Promise<T>): Promise<T> {
  // Plain HTTP has no locks. Two tabs then repeat work, and still store each run once.
  if (!navigator.locks) return act();
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  return navigator.locks.request(`${NAME} ${id}`, { signal }, act).catch((error: unknown) => {
    if (!signal.aborted || error !== signal.reason) throw error;
    throw new Problem('input', 'This experiment is running in another tab. Pause it there first.');
  });
}
