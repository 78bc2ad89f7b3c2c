// Checked reports in the Library's database. A source file is kept once, however many of them use it.

import { summaryOf } from '../../core/report/describe.ts';
import type { SavedCheck, SourceFile, WholeCheck } from '../../library/checks.ts';
import type { WholeDocument } from '../../library/collection.ts';
import { OF_CHECKS, reading, writing, type Transaction } from './library-db.ts';

type FileName = Pick<SourceFile, 'name' | 'digest'>;

export function fileKey({ digest, name }: FileName): string {
  return `${digest} ${name}`;
}

async function putCheck(tx: Transaction, check: SavedCheck): Promise<void> {
  const { id, inputs, report } = check;
  const { title, checked } = report;
  const files = inputs.files.map(fileKey);
  await tx.objectStore('checks').put({ id, title, checked, outcome: summaryOf(report), files }, id);
  await tx.objectStore('reports').put(check, id);
}

/** Within a larger transaction. */
export async function putWholeCheck(
  tx: Transaction,
  { documents, ...check }: WholeCheck,
): Promise<void> {
  for (const document of documents)
    await tx.objectStore('sources').put(document, fileKey(document));
  await putCheck(tx, check);
}

async function wholeCheck(
  tx: Transaction | Transaction<'readonly'>,
  check: SavedCheck,
): Promise<WholeCheck> {
  const found = await Promise.all(
    check.inputs.files.map((file) => tx.objectStore('sources').get(fileKey(file))),
  );
  return { ...check, documents: found.filter((document) => document !== undefined) };
}

async function sweep(tx: Transaction, alsoUsed: readonly FileName[]): Promise<void> {
  const heads = await tx.objectStore('checks').getAll();
  const used = new Set([...heads.flatMap(({ files }) => files), ...alsoUsed.map(fileKey)]);
  for (const key of await tx.objectStore('sources').getAllKeys())
    if (!used.has(key)) await tx.objectStore('sources').delete(key);
}

export const checkStore = {
  get: (id: string): Promise<SavedCheck | undefined> =>
    reading(['reports'], (tx) => tx.objectStore('reports').get(id)),
  save: (check: SavedCheck): Promise<void> => writing(OF_CHECKS, (tx) => putCheck(tx, check)),
  all: (): Promise<WholeCheck[]> =>
    reading(OF_CHECKS, async (tx) =>
      Promise.all((await tx.objectStore('reports').getAll()).map((check) => wholeCheck(tx, check))),
    ),

  file: (file: FileName): Promise<WholeDocument | undefined> =>
    reading(['sources'], (tx) => tx.objectStore('sources').get(fileKey(file))),
  keepFile: (document: WholeDocument): Promise<unknown> =>
    writing(['sources'], (tx) => tx.objectStore('sources').put(document, fileKey(document))),
  /** Deletes the files that no check uses. `inForm` are those that wait for one. */
  sweep: (inForm: readonly FileName[]): Promise<void> =>
    writing(OF_CHECKS, (tx) => sweep(tx, inForm)),

  /** Resolves to those that were removed, so that they can be put back. */
  remove: (ids: readonly string[], inForm: readonly FileName[]): Promise<WholeCheck[]> =>
    writing(OF_CHECKS, async (tx) => {
      const removed: WholeCheck[] = [];
      for (const id of ids) {
        const check = await tx.objectStore('reports').get(id);
        if (check) removed.push(await wholeCheck(tx, check));
        await Promise.all([
          tx.objectStore('checks').delete(id),
          tx.objectStore('reports').delete(id),
        ]);
      }
      await sweep(tx, inForm);
      return removed;
    }),
  putBack: (checks: readonly WholeCheck[]): Promise<unknown> =>
    writing(OF_CHECKS, (tx) => Promise.all(checks.map((check) => putWholeCheck(tx, check)))),
};
