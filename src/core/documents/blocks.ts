// The one model of a document. Every reader yields these blocks, and passages.ts makes passages of them.

import * as z from 'zod/mini';
import { Box, Count, type Passage } from '../passage.ts';

/** Where a block came from. Each reader fills in what its format has. */
const Place = z.partial(
  z.object({
    /** From 1. */
    page: z.int().check(z.gte(1)),
    slide: z.int().check(z.gte(1)),
    sheet: z.string(),
    /** The top left one, as "B4". */
    cell: z.string(),
    /** Offsets into the text of a Markdown or plain text file. */
    start: Count,
    end: Count,
    /** Present if the text was recognised in a picture: where it stands, and its doubtful figures. */
    scan: z.object({ box: Box, doubtful: z.array(z.string()) }),
  }),
);
export type Place = z.infer<typeof Place>;

/** Whether they are on the same page, slide or sheet. */
export function together(a: Place, b: Place): boolean {
  return a.slide === b.slide && a.sheet === b.sheet && a.page === b.page;
}

/** Words, with the footnotes that they call. `at` is the offset of the call. */
const Words = z.object({
  text: z.string(),
  notes: z.optional(z.array(z.object({ at: Count, text: z.string() }))),
});
export type Words = z.infer<typeof Words>;

/** `marker` is its number or check box, as the author sees it. A plain bullet has none. */
const Item = z.extend(Words, { depth: Count, marker: z.optional(z.string()) });
export type Item = z.infer<typeof Item>;

/** A cell that covers others, which are empty in the grid. Rows and columns count from 0. */
const Merge = z.object({ row: Count, column: Count, rows: Count, columns: Count });
export type Merge = z.infer<typeof Merge>;

const Table = z.extend(Place, {
  kind: z.literal('table'),
  /** Its title, and any statement of its unit. */
  caption: z.string(),
  /** Each cell as it is printed. A row may be shorter than the others. */
  rows: z.array(z.array(z.string())),
  merges: z.array(Merge),
  /** With no header row and one header column, it is a table of labels and their values. */
  headerRows: Count,
  headerColumns: Count,
  /** Rows that only name the rows after them, up to but not including `end`. */
  groups: z.array(z.object({ row: Count, end: Count })),
  notes: z.array(z.object({ row: Count, text: z.string() })),
});
export type Table = z.infer<typeof Table>;

export function countColumns(rows: Table['rows']): number {
  return rows.reduce((most, row) => Math.max(most, row.length), 0);
}

export const Block = z.discriminatedUnion('kind', [
  /** Level 1 is outermost. */
  z.extend(Place, { kind: z.literal('heading'), level: Count, text: z.string() }),
  z.extend(Place, { kind: z.literal('paragraph'), ...Words.shape }),
  z.extend(Place, { kind: z.literal('list'), items: z.array(Item) }),
  Table,
  /** What stands beside the text. `label` says what it is, such as "Speaker notes". */
  z.extend(Place, { kind: z.literal('note'), label: z.string(), text: z.string() }),
  /** One entry of a data file. With an `id` it is indexed whole. */
  z.extend(Place, {
    kind: z.literal('record'),
    id: z.optional(z.string()),
    /** Its position in a JSON file, from 1, which then goes into its passages' ids. */
    number: z.optional(Count),
    title: z.string(),
    text: z.string(),
    origin: z.optional(z.string()),
  }),
]);
export type Block = z.infer<typeof Block>;

/** A file as it was read. */
export interface Read {
  blocks: Block[];
  passages: Passage[];
  /** What was left out or recognised, such as hidden text and scanned pages. */
  warnings: string[];
  /** Of a text file that is not UTF-8. */
  encoding?: string;
}
