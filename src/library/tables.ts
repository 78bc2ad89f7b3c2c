// A table of answers as the Library keeps it.

import * as z from 'zod/mini';
import { TableHead, type Cell } from '../answer/table/table.ts';

export const SavedTable = z.extend(TableHead, {
  id: z.string().check(z.minLength(1)),
  created: z.iso.datetime(),
  collection: z.object({ id: z.string(), name: z.string() }),
});
export type SavedTable = z.infer<typeof SavedTable>;

export interface WholeTable extends SavedTable {
  cells: Cell[];
}
