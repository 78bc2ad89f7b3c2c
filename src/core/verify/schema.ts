// A checked sentence as it is stored, in a Run and in a checked report.

import * as z from 'zod/mini';
import { MISMATCHES, VERDICTS } from './verdicts.ts';

export const Share = z.number().check(z.gte(0), z.lte(1));

export const Cited = z.object({ text: z.string(), citations: z.array(z.int().check(z.gte(1))) });

const Span = z.object({ start: z.int(), end: z.int() });

const Small = z.int().check(z.gte(0), z.lte(10_000));
const Place = z.union([
  z.object({ kind: z.literal('item'), from: z.int(), depth: Small }),
  z.object({
    kind: z.literal('cell'),
    from: z.int(),
    head: z.array(z.string()),
    row: Small,
    label: z.string(),
    column: Small,
  }),
]);

export const Sentence = z.extend(Cited, {
  support: Share,
  verdict: z.enum(VERDICTS),
  evidence: z.array(
    z.extend(Span, {
      passage: z.int(),
      cells: z.optional(z.array(Span)),
      reads: z.optional(z.string()),
    }),
  ),
  heading: z.optional(z.literal(true)),
  place: z.optional(Place),
  read_as: z.optional(z.string()),
  mismatch: z.optional(z.enum(MISMATCHES)),
  doubtful: z.optional(z.array(z.string())),
  unbacked: z.optional(z.array(Span)),
  working: z.optional(z.array(z.string())),
  searched: z.optional(z.literal(true)),
});
