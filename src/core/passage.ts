// A passage: the unit that is searched, shown to a model, cited and stored.

import * as z from 'zod/mini';

export const Count = z.int().check(z.gte(0));

/** A part of a page, as shares of its width and height from the top left. */
export const Box = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});
export type Box = z.infer<typeof Box>;

/** `start` and `end` are offsets of its value in the passage's text. `unit` is as in "$ million". */
const Cell = z.object({ column: Count, start: Count, end: Count, unit: z.optional(z.string()) });
export type Cell = z.infer<typeof Cell>;

/** The rows of a table that a passage holds. */
const Grid = z.object({
  /** For each column, its headers, outermost first. */
  columns: z.array(z.array(z.string())),
  /** How many of the first columns name their row. */
  headerColumns: Count,
  rows: z.array(
    z.object({
      /** They take in its headers and footnotes. */
      start: Count,
      end: Count,
      /** The names of the groups of rows that it is in, outermost first. */
      groups: z.optional(z.array(z.string())),
      /** Empty ones are not listed. */
      cells: z.array(Cell),
    }),
  ),
});
export type Grid = z.infer<typeof Grid>;

export const Passage = z.object({
  id: z.string(),
  title: z.string(),
  text: z.string(),
  /** Where it comes from, for a reader: a file name or a publication. */
  source: z.optional(z.string()),
  /** What a record says of where its text came from, such as an address. */
  origin: z.optional(z.string()),
  /** In a PDF or a picture, where it starts, from 1. */
  page: z.optional(z.int().check(z.gte(1))),
  slide: z.optional(z.int().check(z.gte(1))),
  table: z.optional(Grid),
  /** Present if the text was recognised in a picture: where it stands, and its doubtful figures. */
  recognised: z.optional(z.object({ boxes: z.array(Box), doubtful: z.array(z.string()) })),
});
export type Passage = z.infer<typeof Passage>;

/** What a report would cite it by: its file's name, or its own id if it is a whole record. */
export function sourceNameOf({ id, source }: Passage): string {
  return source && id.startsWith(`${source}#`) ? source : id;
}
