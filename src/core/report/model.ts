// A checked report: the one record that the page shows, the Library keeps and the exports are made from.

import * as z from 'zod/mini';
import { Count, Passage } from '../passage.ts';
import { Sentence } from '../verify/schema.ts';
import { fails } from '../verify/verdicts.ts';

export const REPORT_FORMAT = 'citeloop-check';
export const REPORT_VERSION = 1;

const LOOKS = ['strong', 'emphasis', 'code', 'link', 'raised'] as const;
export type Look = (typeof LOOKS)[number];

/** Some text that looks the same throughout. */
const Piece = z.object({
  text: z.string(),
  looks: z.optional(z.array(z.enum(LOOKS))),
  /** Where it starts in the text of its claim, if it is among the claim's words. */
  at: z.optional(Count),
  /** If it is a citation, the labels that it holds. */
  cites: z.optional(z.array(z.string())),
});
export type Piece = z.infer<typeof Piece>;

/** `claim` is a position among the report's claims. */
const Stretch = z.object({ claim: z.optional(Count), pieces: z.array(Piece) });
export type Stretch = z.infer<typeof Stretch>;

const Row = z.object({ claim: z.optional(Count), cells: z.array(z.array(Piece)) });

/** The report as it is shown. It holds no markup. */
export type Part =
  | { kind: 'heading'; level: number; pieces: Piece[] }
  | { kind: 'paragraph'; stretches: Stretch[] }
  | { kind: 'list'; items: { number?: number; parts: Part[] }[] }
  | { kind: 'quote'; parts: Part[] }
  | { kind: 'table'; head: Piece[][]; rows: z.infer<typeof Row>[] }
  | { kind: 'reference'; label: string; pieces: Piece[] }
  | { kind: 'code'; text: string }
  | { kind: 'rule' };

const Parts = z.array(z.lazy(() => Part));
const Part: z.ZodMiniType<Part> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('heading'), level: Count, pieces: z.array(Piece) }),
  z.object({ kind: z.literal('paragraph'), stretches: z.array(Stretch) }),
  z.object({
    kind: z.literal('list'),
    items: z.array(z.object({ number: z.optional(Count), parts: Parts })),
  }),
  z.object({ kind: z.literal('quote'), parts: Parts }),
  z.object({ kind: z.literal('table'), head: z.array(z.array(Piece)), rows: z.array(Row) }),
  z.object({ kind: z.literal('reference'), label: z.string(), pieces: z.array(Piece) }),
  z.object({ kind: z.literal('code'), text: z.string() }),
  z.object({ kind: z.literal('rule') }),
]);

/** A citation as the report writes it, and the name of its source, or null if that was not supplied. */
const Cite = z.object({ label: z.string(), source: z.nullable(z.string()) });
export type Cite = z.infer<typeof Cite>;

/** Its `citations` number the report's `passages`. */
const Judged = z.extend(Sentence, { cites: z.array(Cite) });
export type Judged = z.infer<typeof Judged>;

/** A change to the Markdown. Offsets count from the start of the claim. */
const Edit = z.object({ start: z.int(), end: z.int(), text: z.string() });
export type Edit = z.infer<typeof Edit>;

const Finding = z.object({
  /** As it was written. */
  sentence: Judged,
  /** The same words with other citations, and the verdict that those get. */
  suggestion: z.nullable(Judged),
  /** What accepting the suggestion changes. */
  edits: z.array(Edit),
});
export type Finding = z.infer<typeof Finding>;

const Claim = z.object({
  /** It stays the same for as long as nothing changes that the verdict rests on. */
  key: z.string(),
  text: z.string(),
  /** In the Markdown. Lines and columns count from 1. */
  start: Count,
  end: Count,
  line: Count,
  column: Count,
  /** In a report that was a PDF. */
  page: z.optional(Count),
  /** Absent until it has been checked. */
  finding: z.optional(Finding),
  accepted: z.optional(z.boolean()),
  /** The person vouches for it. That never changes its verdict. */
  byMe: z.optional(z.boolean()),
});
export type Claim = z.infer<typeof Claim>;

/** A source that the report names, in its list or in a citation. */
const Named = z.object({
  key: z.string(),
  label: z.string(),
  text: z.string(),
  /** The supplied source that it was tied to. */
  source: z.nullable(z.string()),
});
export type Named = z.infer<typeof Named>;

export const Report = z.object({
  format: z.literal(REPORT_FORMAT),
  version: z.literal(REPORT_VERSION),
  title: z.string(),
  markdown: z.string(),
  parts: Parts,
  claims: z.array(Claim),
  references: z.array(Named),
  /** The names of the sources that were supplied. */
  supplied: z.array(z.string()),
  /** Those that were judged. */
  passages: z.array(Passage),
  verifier: z.string(),
  /** When, in ISO form. */
  checked: z.string(),
  /** What a reader must know to weigh the verdicts. */
  notes: z.array(z.string()),
});
export type Report = z.infer<typeof Report>;

/** With its suggestion, if that was accepted. Undefined until it has been checked. */
export function standing({ finding, accepted }: Claim): Judged | undefined {
  return (accepted && finding?.suggestion) || finding?.sentence;
}

export function sentencesIn({ claims }: Pick<Report, 'claims'>): Judged[] {
  return claims.flatMap((claim) => standing(claim) ?? []);
}

/** Whether it still waits for the person's attention. */
export function isOpen(claim: Claim): boolean {
  const sentence = standing(claim);
  return sentence !== undefined && fails(sentence) && !claim.byMe;
}

/** A passage that only comes close is shown as evidence, and is no citation to accept. */
export function canAccept({ finding }: Claim): boolean {
  return finding?.suggestion?.verdict === 'supported';
}

export function acceptAll(report: Report): Report {
  const claims = report.claims.map((claim) =>
    canAccept(claim) ? { ...claim, accepted: true } : claim,
  );
  return { ...report, claims };
}
