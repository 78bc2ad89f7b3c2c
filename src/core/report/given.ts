// What a check is given. The package's types include these, so they import nothing of the parser's.

import type { Passage, Retriever } from '../ports.ts';
import type { Finding } from './model.ts';

/** A report as Markdown, whatever it came as. */
export interface Draft {
  /** Of its file. */
  name?: string;
  markdown: string;
  /** In a PDF, the offset at which each page starts. */
  pages?: { page: number; start: number }[];
  notes?: string[];
}

export interface CheckOptions {
  /** What the text answers. Its first pronoun may refer to that. */
  question?: string;
  /** False saves the search for better citations. */
  suggests?: boolean;
  /** A collection to search as well, for claims that the sources do not support. */
  retriever?: Retriever;
  signal?: AbortSignal;
  /** After each claim, with its position and the passages that the report has gained. */
  onFinding?: (index: number, finding: Finding, added: Passage[]) => unknown;
}
