// A checked report as the Library keeps it: the findings, and all that is needed to go on with them.

import * as z from 'zod/mini';
import { Count } from '../core/passage.ts';
import { Report } from '../core/report/model.ts';
import type { WholeDocument } from './collection.ts';

/** What the person put into the form. */
export const Inputs = z.object({
  draft: z.object({
    name: z.optional(z.string()),
    markdown: z.string(),
    pages: z.optional(z.array(z.object({ page: Count, start: Count }))),
    notes: z.optional(z.array(z.string())),
  }),
  against: z.enum(['own', 'collection']),
  pasted: z.string(),
  files: z.array(z.object({ name: z.string(), digest: z.string(), warnings: z.array(z.string()) })),
  /** Absent for the bundled passages. */
  collection: z.optional(z.object({ id: z.string(), revision: z.string() })),
});
export type Inputs = z.infer<typeof Inputs>;
export type SourceFile = Inputs['files'][number];

export const SavedCheck = z.object({
  id: z.string(),
  inputs: Inputs,
  /** The person's own ties, from the key of a reference to the name of a source. */
  ties: z.record(z.string(), z.nullable(z.string())),
  report: Report,
});
export type SavedCheck = z.infer<typeof SavedCheck>;

export interface WholeCheck extends SavedCheck {
  /** Those of its files. */
  documents: WholeDocument[];
}

/** Whether every number in it points to something that it holds. A file may have been edited. */
export function isSound({ report: { claims, passages } }: SavedCheck): boolean {
  return claims
    .flatMap(({ finding }) => (finding ? [finding.sentence, finding.suggestion ?? []].flat() : []))
    .flatMap(({ citations, evidence }) => [...citations, ...evidence.map(({ passage }) => passage)])
    .every((number) => passages[number - 1]);
}
