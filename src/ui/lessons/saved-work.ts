// Everything that people leave behind in this browser, and how each kind is cleared. Models and settings stay.

import { OF_ANSWERS } from '../../platform/browser/answer-store.ts';
import { alone, experimentDb } from '../../platform/browser/experiment-db.ts';
import {
  OF_CHECKS,
  OF_DOCUMENTS,
  OF_TABLES,
  writing,
  type Store,
} from '../../platform/browser/library-db.ts';
import { keysWith, writeItem } from '../../platform/browser/web-storage.ts';
import { KeptExperiments } from '../lab/experiments.svelte.ts';
import type { Session } from '../session/session.ts';
import { Students } from './students.svelte.ts';

export interface Kind {
  name: string;
  count: number;
  clear(): Promise<unknown> | void;
}

/** `keys` hold what was typed and not yet stored, or what is on show. */
async function empty(stores: readonly Store[], keys: string[] = []): Promise<void> {
  await writing(stores, (tx) => Promise.all(stores.map((store) => tx.objectStore(store).clear())));
  for (const key of keys)
    for (const area of ['localStorage', 'sessionStorage'] as const) writeItem(area, key, null);
}

export function savedWork(session: Session): Kind[] {
  const { library } = session;
  const students = session.stateOf(Students);
  const experiments = (session.stateOf(KeptExperiments).all ?? []).filter(
    ({ recorded }) => !recorded,
  );
  return [
    {
      name: 'Students and their lessons',
      count: students.all.length,
      clear: () => students.all.forEach(({ id }) => students.remove(id)),
    },
    {
      name: 'Conversations',
      count: new Set(library.answers.map(({ id, thread = id }) => thread)).size,
      clear: () => empty(OF_ANSWERS, ['citeloop.thread', 'citeloop.answering']),
    },
    {
      name: 'Checked reports, and Check’s form',
      count: library.checks.length,
      clear: () => empty(OF_CHECKS, ['citeloop.check']),
    },
    { name: 'Tables of answers', count: library.tables.length, clear: () => empty(OF_TABLES) },
    {
      name: 'Experiments',
      count: experiments.length,
      async clear() {
        for (const { id } of await experimentDb.list())
          await alone(id, () => experimentDb.remove(id));
      },
    },
    {
      name: 'Collections of documents',
      count: library.collections.length,
      async clear() {
        const keys = ['citeloop.pasted', 'citeloop.viewed', ...keysWith('citeloop.unfinished.')];
        await empty(['collections', ...OF_DOCUMENTS], keys);
        library.choose(null);
      },
    },
  ];
}
