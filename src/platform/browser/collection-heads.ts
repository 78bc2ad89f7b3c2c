// The head of each collection: its name, counts and revision. The first screen needs no more than these.

import { Problem } from '../../core/errors.ts';
import { toggled, type Collection } from '../../library/collection.ts';
import { reading, within, type Listed, type Transaction } from './library-db.ts';

export const OF_HEADS = ['collections', 'documents'] as const;
export const EMPTY = { revision: '0', documents: 0, passages: 0, embedded: 0 };

export type AnyTransaction = Transaction | Transaction<'readonly'>;

/** A full disk lets a document be deleted but no new head be written, so a head may be behind. */
async function upToDate(tx: AnyTransaction, head: Collection): Promise<Collection> {
  const documents = tx.objectStore('documents');
  if ((await documents.count(within(head.id))) === head.documents) return head;
  const listed = await documents.getAll(within(head.id));
  return listed.reduce((sum, one) => counting(sum, one, 1), { ...head, ...EMPTY });
}

export async function headsIn(tx: AnyTransaction): Promise<Collection[]> {
  return Promise.all(
    (await tx.objectStore('collections').getAll()).map((head) => upToDate(tx, head)),
  );
}

/** The transaction must take in the documents too. */
export async function headOf(tx: AnyTransaction, id: string): Promise<Collection> {
  const head = await tx.objectStore('collections').get(id);
  if (head) return upToDate(tx, head);
  throw new Problem(
    'input',
    'This collection has been deleted, perhaps in another tab. Choose another.',
  );
}

export function counting(head: Collection, listed: Listed, sign: 1 | -1): Collection {
  return {
    ...head,
    revision: toggled(head.revision, listed),
    documents: head.documents + sign,
    passages: head.passages + sign * listed.passages,
    embedded: head.embedded + sign * listed.embedded,
  };
}

export function listCollections(): Promise<Collection[]> {
  return reading(OF_HEADS, headsIn);
}
