// Reads a report and ties its citations to the sources. No model is needed yet.

import { checkDepth } from '../documents/markup/tags.ts';
import type { Draft } from './given.ts';
import { keeping, keysOf } from './keys.ts';
import { checkLength, checkShape } from './limits.ts';
import { REPORT_FORMAT, REPORT_VERSION, type Claim, type Finding, type Report } from './model.ts';
import type { Citation } from './read/citations.ts';
import { citationsOf, type ReadClaim } from './read/claim.ts';
import { readReport, type ReadReport } from './read/outline.ts';
import type { Reference } from './read/references.ts';
import type { Sources } from './sources.ts';
import type { Supplied } from './supplied.ts';
import { isNamedLike, tie, type Ties } from './tie.ts';

/** Of a collection with more sources than this, a report records only those that it cites. */
const MAX_LISTED = 500;
const MAX_TITLE = 120;

export type Tied = Citation & { source?: Supplied };

export interface TiedClaim extends ReadClaim {
  citations: Tied[];
  /** Whether it is checked against all the sources, since it has no way to name one. */
  searches: boolean;
}

export interface Prepared {
  report: Report;
  /** In the same order as the report's. */
  claims: TiedClaim[];
  /** Each way in which it cites a source, once. */
  citations: Tied[];
  sources: Sources;
  /** Each reference with its source, if that was supplied. */
  references: (Reference & { source?: Supplied })[];
  /** Whether it is an answer with numbered passages, as `Preparing` has it. */
  isAnswer: boolean;
}

export interface Preparing {
  /** The person's own ties, by the key of the reference. */
  ties?: Readonly<Record<string, string | null>>;
  /** The same report before a change. Claims that it did not touch keep their findings. */
  earlier?: Report;
  /**
   * An answer that came with its passages. Each sentence must then cite for itself, and a number
   * with no passage cites nothing.
   */
  isAnswer?: boolean;
}

/** It is quickest for offsets in ascending order. */
function lineFinder(markdown: string): (offset: number) => Pick<Claim, 'line' | 'column'> {
  const starts = [
    Number(markdown.startsWith('\ufeff')),
    ...[...markdown.matchAll(/\r*\n|\r/g)].map(({ 0: end, index }) => index + end.length),
  ];
  let line = 0;
  return (offset) => {
    if (offset < starts[line]!) line = 0;
    while (starts[line + 1]! <= offset) line++;
    return { line: line + 1, column: offset - starts[line]! + 1 };
  };
}

function ofTitle(text: string): Finding {
  return {
    sentence: {
      text,
      citations: [],
      support: 0,
      verdict: 'no-claim',
      evidence: [],
      heading: true,
      cites: [],
    },
    suggestion: null,
    edits: [],
  };
}

function titleOf({ parts: [first], claims }: ReadReport, name?: string): string {
  const heading = first?.kind === 'heading' && first.pieces.map(({ text }) => text).join('');
  return (heading || name || claims[0]?.text || 'Untitled').slice(0, MAX_TITLE);
}

function citesAtAll({ claims }: ReadReport): boolean {
  return claims.some(({ placed }) =>
    placed.some(({ citations }) => citations.some(({ doubtful }) => !doubtful)),
  );
}

function tiedClaims(read: ReadReport, { sources }: Ties, isAnswer: boolean): TiedClaim[] {
  const cites = citesAtAll(read);
  return read.claims.map((claim) => {
    const citations = citationsOf(claim)
      .map((citation): Tied => ({ ...citation, source: sources.get(citation.reference.key) }))
      .filter(({ source }) => source || !isAnswer);
    const namesOne = citations.some(({ source, doubtful }) => source || !doubtful);
    const hasBlankMark = claim.placed.some((mark) => mark.citations.length === 0);
    return { ...claim, citations, searches: !isAnswer && !namesOne && (!cites || hasBlankMark) };
  });
}

function notesOn(read: ReadReport, { byOrder }: Ties, claims: readonly TiedClaim[]): string[] {
  const why = citesAtAll(read)
    ? 'Some citations name no source, so their'
    : 'The report cites no source by name or number, so its';
  return [
    byOrder &&
      'Nothing says which source each number means, so they were taken in the order given.',
    claims.some(({ searches }) => searches) &&
      `${why} claims were checked against all the sources.`,
  ].filter((note) => note !== false);
}

export function prepare(
  draft: Draft,
  sources: Sources,
  { ties, earlier, isAnswer = false }: Preparing = {},
): Prepared {
  const { markdown, name, pages, notes = [] } = draft;
  if (!isAnswer) checkLength(draft);
  checkDepth(markdown, name ?? 'The report');
  const read = readReport(markdown, {
    isAnswer,
    isSupplied: (reference) => isNamedLike(reference, sources.all),
  });
  if (!isAnswer) checkShape(draft, read);

  const tied = tie(read.references, sources.all, ties);
  const claims = tiedClaims(read, tied, isAnswer);
  const references = read.references.map((one) => ({ ...one, source: tied.sources.get(one.key) }));
  const everyCitation = claims.flatMap((claim) => claim.citations);
  const citations = [
    ...new Map(everyCitation.map((one) => [`${one.reference.key} ${one.written}`, one])).values(),
  ];
  const used = new Set(citations.map(({ reference }) => reference.key));
  const [keys, keptBy, placeOf] = [
    keysOf(markdown, claims, references),
    keeping(earlier),
    lineFinder(markdown),
  ];
  const supplied =
    sources.all.length <= MAX_LISTED ? sources.all : [...new Set(tied.sources.values())];

  const report: Report = {
    format: REPORT_FORMAT,
    version: REPORT_VERSION,
    title: titleOf(read, name),
    markdown,
    parts: read.parts,
    claims: claims.map(({ text, start, end, role }, i) => {
      const page = pages?.findLast((one) => one.start <= start)?.page;
      const state = role === 'title' ? { finding: ofTitle(text) } : keptBy(keys[i]!);
      return {
        key: keys[i]!,
        text,
        start,
        end,
        ...placeOf(start),
        ...(page && { page }),
        ...state,
      };
    }),
    references: references
      .filter(({ key, listed }) => listed || used.has(key))
      .map(({ key, label, text, source }) => ({
        key,
        label,
        text: text === label ? '' : text,
        source: source?.name ?? null,
      })),
    supplied: supplied.map((source) => source.name),
    passages: earlier?.passages ?? [],
    verifier: earlier?.verifier ?? '',
    checked: new Date().toISOString(),
    notes: [...notes, ...notesOn(read, tied, claims)],
  };
  return { report, claims, citations, sources, references, isAnswer };
}
