// The Library's IndexedDB database. Each change is one transaction, so it happens whole or not at all.

import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import type { Run } from '../../answer/run.ts';
import type { Cell } from '../../answer/table/table.ts';
import type { Block } from '../../core/documents/blocks.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import type { Passage } from '../../core/ports.ts';
import type { Vectors } from '../../core/retrieval/vectors.ts';
import type { SavedCheck } from '../../library/checks.ts';
import type { Collection, DocumentInfo, WholeDocument } from '../../library/collection.ts';
import type { SavedTable } from '../../library/tables.ts';

export const LIBRARY_DB = 'citeloop-library';
/** Version 3 is the same without tables, version 2 also without checked reports, and version 1 also without blocks. */
const VERSION = 4;

export type Listed = DocumentInfo & Pick<Collection, 'passages' | 'embedded'>;

/** What a list of answers shows, so that it need not read their passages. */
export interface PastAnswer extends Pick<Run, 'question' | 'created' | 'strategy' | 'thread'> {
  id: string;
  outcome: string;
}

/** The same for a checked report. `files` are the keys of its sources. */
export interface PastCheck extends Pick<SavedCheck['report'], 'title' | 'checked'> {
  id: string;
  outcome: string;
  files: string[];
}

export type DocumentKey = [collection: string, name: string];
export type PartKey = [...DocumentKey, part: number];

interface Stores extends DBSchema {
  collections: { key: string; value: Collection };
  documents: { key: DocumentKey; value: Listed; indexes: { digest: string } };
  passages: { key: PartKey; value: Passage[] };
  vectors: { key: PartKey; value: Vectors };
  blocks: { key: DocumentKey; value: Block[] };
  originals: { key: DocumentKey; value: Uint8Array };
  answers: { key: string; value: PastAnswer };
  runs: { key: string; value: Run };
  tables: { key: string; value: SavedTable };
  cells: { key: [table: string, document: string, question: string]; value: Cell };
  checks: { key: string; value: PastCheck };
  reports: { key: string; value: SavedCheck };
  sources: { key: string; value: WholeDocument };
  /** Under "preferences", as JSON. */
  settings: { key: string; value: string };
}
export const OF_DOCUMENTS = ['documents', 'passages', 'vectors', 'blocks', 'originals'] as const;
export const OF_CHECKS = ['checks', 'reports', 'sources'] as const;
export const OF_TABLES = ['tables', 'cells'] as const;
const ALL = [
  'collections',
  ...OF_DOCUMENTS,
  ...OF_CHECKS,
  ...OF_TABLES,
  'answers',
  'runs',
  'settings',
] as const;

export type Store = StoreNames<Stores>;
export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<
  Stores,
  Store[],
  Mode
>;

let opened: Promise<IDBPDatabase<Stores>> | undefined;

function open(): Promise<IDBPDatabase<Stores>> {
  return (opened ??= openDB<Stores>(LIBRARY_DB, VERSION, {
    upgrade(db, earlier, _, tx) {
      for (const name of ALL) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
      if (earlier === 0) tx.objectStore('documents').createIndex('digest', 'digest');
    },
    // A newer Citeloop in another tab is waiting to upgrade.
    blocking: (_, __, event) => (event.target as IDBDatabase).close(),
  }));
}

function explain(error: unknown): Problem {
  const { name } = error as Error;
  if (name === 'QuotaExceededError')
    return new Problem(
      'input',
      'The browser has no room for this. Free some disk space, or delete a collection or a model. What was there before is kept.',
    );
  if (name === 'VersionError')
    return new Problem('input', 'A newer Citeloop has opened this Library. Reload the page.');
  return new Problem(
    'input',
    `The browser’s storage failed (${messageOf(error) || name}). Allow this site to store data, or reload. Nothing was changed.`,
  );
}

async function transact<Mode extends 'readonly' | 'readwrite', T>(
  mode: Mode,
  stores: readonly Store[],
  act: (tx: Transaction<Mode>) => Promise<T>,
): Promise<T> {
  let tx: Transaction<Mode> | undefined;
  try {
    tx = (await open()).transaction([...stores], mode);
    const [result] = await Promise.all([act(tx), tx.done]);
    return result;
  } catch (error) {
    const cause = tx?.error ?? error;
    try {
      tx?.abort();
    } catch {
      // It has already ended.
    }
    if (error instanceof Problem) throw error;
    opened = undefined;
    throw explain(cause);
  }
}

/** `act` may wait for the transaction's own requests only. */
export function reading<T>(
  stores: readonly Store[],
  act: (tx: Transaction<'readonly'>) => Promise<T>,
): Promise<T> {
  return transact('readonly', stores, act);
}

/** As `reading`. Every tab and worker that listens on the channel `LIBRARY_DB` is then told which stores changed. */
export async function writing<T>(
  stores: readonly Store[],
  act: (tx: Transaction) => Promise<T>,
): Promise<T> {
  const result = await transact('readwrite', stores, act);
  const channel = new BroadcastChannel(LIBRARY_DB);
  channel.postMessage(stores);
  channel.close();
  return result;
}

/** Every key that starts with these. */
export function within(...start: string[]): IDBKeyRange {
  return IDBKeyRange.bound(start, [...start, []]);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}
