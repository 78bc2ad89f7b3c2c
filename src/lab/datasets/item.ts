// What a data set holds once it is read, and what a reader of one format provides.

import * as z from 'zod/mini';
import type { Row } from '../../core/documents/records.ts';
import { Passage } from '../../core/passage.ts';
import type { Columns } from './columns.ts';

const Ids = z.optional(z.array(z.string()));

/** What the data set knows about a question. It is stored with each run, so that runs can be rescored. */
export const Gold = z.object({
  /** For each thing asked, its accepted spellings. */
  answers: z.optional(z.array(z.array(z.string()))),
  /** The passages do not hold the answer, so the right reply is to decline. */
  unanswerable: z.optional(z.boolean()),
  /** Passage ids. Without this list, any passage that is not a distractor counts as relevant. */
  relevant: Ids,
  /** Mixed in by the noise setting. */
  distractors: Ids,
  /** Those that answer the question, and do not only bear on it. */
  answering: Ids,
  /** Those that the reference answer cites. */
  cited: Ids,
});
export type Gold = z.infer<typeof Gold>;

const More = z.object({ passages: z.array(Passage), relevant: Ids, answering: Ids });

export type ItemId = string | number;

/** To be answered with citations. */
export interface Question {
  id: ItemId;
  question: string;
  /** Absent if they are to be found in a collection. */
  passages?: Passage[];
  /** The file's next ones, for a condition that takes more than the others, and the labels with them. */
  more?: z.infer<typeof More>;
  gold: Gold;
}

export interface Choice {
  id: ItemId;
  question: string;
  choices: string[];
  /** A capital letter. */
  answer: string;
}

export type Edge = [from: number, to: number, weight: number];

/** Asks for the `paths` shortest paths from node 0 to the last node. */
export interface Graph {
  id: ItemId;
  nodes: number;
  edges: Edge[];
  paths: number;
}

export type Puzzle = Choice | Graph;
export type Item = Question | Puzzle;

const id = z.union([z.string(), z.number()]);

/** For items that come back from a file. */
export const Item: z.ZodMiniType<Item> = z.union([
  z.object({
    id,
    question: z.string(),
    passages: z.optional(z.array(Passage)),
    more: z.optional(More),
    gold: Gold,
  }),
  z.object({ id, question: z.string(), choices: z.array(z.string()), answer: z.string() }),
  z.object({
    id,
    nodes: z.int(),
    edges: z.array(z.tuple([z.int(), z.int(), z.number()])),
    paths: z.int(),
  }),
]);

export function isQuestion(item: Item): item is Question {
  return 'gold' in item;
}

export interface Dataset {
  name: string;
  /** The reader's name. */
  kind: string;
  /** Of the items as read, so that saving the file in another encoding changes nothing. */
  digest: string;
  items: Item[];
  /** What the user should know about how it was read. */
  notes: string[];
  /** Absent for a benchmark's own format. */
  columns?: Columns;
}

export interface Reader {
  kind: string;
  /** Tells by the file's first record. */
  reads(row: Row): boolean;
  /** `position` counts records from 0. `k`, if given, is the most passages to keep. */
  read(row: Row, position: number, k?: number): Item[];
}
