// Tables of answers in the Library's database. Each cell is stored as it is done, so that a table resumes.

import type { Cell } from '../../answer/table/table.ts';
import type { SavedTable, WholeTable } from '../../library/tables.ts';
import { OF_TABLES, reading, within, writing, type Transaction } from './library-db.ts';

type AnyTransaction = Transaction | Transaction<'readonly'>;

function putCell(tx: Transaction, id: string, cell: Cell): Promise<unknown> {
  return tx.objectStore('cells').put(cell, [id, cell.document, cell.run.question]);
}

async function wholeTable(tx: AnyTransaction, id: string): Promise<WholeTable | undefined> {
  const saved = await tx.objectStore('tables').get(id);
  return saved && { ...saved, cells: await tx.objectStore('cells').getAll(within(id)) };
}

/** Within a larger transaction. A table that is here keeps its cells, and gains those that it lacks. False if it gained nothing. */
export async function putTable(tx: Transaction, { cells, ...saved }: WholeTable): Promise<boolean> {
  const here = await wholeTable(tx, saved.id);
  const isHere = ({ document, run }: Cell): boolean =>
    Boolean(
      here?.cells.some((cell) => cell.document === document && cell.run.question === run.question),
    );
  const fresh = cells.filter((cell) => !isHere(cell));
  if (!here) await tx.objectStore('tables').put(saved, saved.id);
  for (const cell of fresh) await putCell(tx, saved.id, cell);
  return !here || fresh.length > 0;
}

export const tableStore = {
  whole: (id: string): Promise<WholeTable | undefined> =>
    reading(OF_TABLES, (tx) => wholeTable(tx, id)),
  all: (): Promise<WholeTable[]> =>
    reading(OF_TABLES, async (tx) =>
      Promise.all(
        (await tx.objectStore('tables').getAllKeys()).map(
          async (id) => (await wholeTable(tx, id))!,
        ),
      ),
    ),
  save: (saved: SavedTable): Promise<unknown> =>
    writing(['tables'], (tx) => tx.objectStore('tables').put(saved, saved.id)),
  /** It is dropped if the table has been removed meanwhile. */
  add: (id: string, cell: Cell): Promise<unknown> =>
    writing(
      OF_TABLES,
      async (tx) => (await tx.objectStore('tables').getKey(id)) && putCell(tx, id, cell),
    ),
  /** Resolves to those that were removed, so that they can be put back. */
  remove: (ids: readonly string[]): Promise<WholeTable[]> =>
    writing(OF_TABLES, async (tx) => {
      const tables = await Promise.all(ids.map((id) => wholeTable(tx, id)));
      for (const id of ids) {
        await tx.objectStore('tables').delete(id);
        await tx.objectStore('cells').delete(within(id));
      }
      return tables.filter((table) => table !== undefined);
    }),
  putBack: (tables: readonly WholeTable[]): Promise<unknown> =>
    writing(OF_TABLES, (tx) => Promise.all(tables.map((table) => putTable(tx, table)))),
};
