// Reads a report and ties its citations to the sources. No model is needed yet.

import { checkDepth } from '../documents/markup/tags.ts';
import { mixSeed } from '../random.ts';
import { checkLength, checkShape } from './limits.ts';
import { REPORT_FORMAT, REPORT_VERSION, type Claim, type Report } from './model.ts';
import type { Citation } from './read/citations.ts';
import { citationsOf, type ReadClaim } from './read/claim.ts';
import { readReport } from './read/outline.ts';
import type { Reference } from './read/references.ts';
import type { Sources } from './sources.ts';
import type { Supplied } from './supplied.ts';
import { isNamedLike, tie } from './tie.ts';

/** Of a collection with more sources than this, a report records only those that it cites. */
const MAX_LISTED = 500;

/** A report as Markdown, whatever it came as. */
export interface Draft {
  /** Of its file. */
  name?: string;
  markdown: string;
  /** In a PDF, the offset at which each page starts. */
  pages?: { page: number; start: number }[];
  notes?: string[];
}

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

function hash(value: unknown): string {
  const text = JSON.stringify(value);
  return [1, 2].map((seed) => mixSeed(seed, text).toString(36)).join('');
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
    reaches: !isAnswer,
    isSupplied: (reference) => isNamedLike(reference, sources.all),
  });
  if (!isAnswer) checkShape(draft, read);
  const tied = tie(read.references, sources.all, ties);
  const citing = read.claims.map((claim) =>
    citationsOf(claim)
      .map((citation): Tied => ({ ...citation, source: tied.sources.get(citation.reference.key) }))
      .filter(({ source }) => source || !isAnswer),
  );
  const isSure = ({ source, doubtful }: Tied): boolean => source !== undefined || !doubtful;
  const citesAtAll = read.claims.some(({ placed }) =>
    placed.some(({ citations }) => citations.some(({ doubtful }) => !doubtful)),
  );
  const claims = read.claims.map((claim, i) => {
    const isUnnamed = claim.placed.some(({ citations }) => citations.length === 0);
    const searches = !isAnswer && !citing[i]!.some(isSure) && (!citesAtAll || isUnnamed);
    return { ...claim, citations: citing[i]!, searches };
  });

  const references = read.references.map((one) => ({ ...one, source: tied.sources.get(one.key) }));
  const list = hash(
    references.filter(({ listed }) => listed).map(({ key, source }) => [key, source?.name]),
  );
  const [placeOf, seen] = [lineFinder(markdown), new Map<string, number>()];
  const kept = new Map(earlier?.claims.map((claim) => [claim.key, claim]));
  const vouched = new Set(
    earlier?.claims.filter(({ byMe }) => byMe).map(({ key }) => key.split(' ')[0]),
  );
  const shown = claims.map(
    ({ text, start, end, statements, context, before, role, citations, searches }): Claim => {
      const words = hash([text, statements, context, before, role]);
      const basis = hash([
        markdown.slice(start, end),
        citations.map(({ label, source }) => [label, source?.name]),
        searches,
        list,
      ]);
      seen.set(words, (seen.get(words) ?? 0) + 1);
      const key = `${words}${seen.get(words)} ${basis}`;
      const { finding, accepted } = kept.get(key) ?? {};
      const page = pages?.findLast((one) => one.start <= start)?.page;
      const sentence = {
        text,
        citations: [],
        support: 0,
        verdict: 'no-claim' as const,
        evidence: [],
        heading: true as const,
        cites: [],
      };
      return {
        key,
        text,
        start,
        end,
        ...placeOf(start),
        ...(page && { page }),
        ...(role === 'title'
          ? { finding: { sentence, suggestion: null, edits: [] } }
          : finding && { finding }),
        ...(accepted && { accepted }),
        ...(vouched.has(key.split(' ')[0]) && { byMe: true }),
      };
    },
  );

  const used = new Set(citing.flat().map(({ reference }) => reference.key));
  const heading = read.parts.find((part) => part.kind === 'heading');
  const opening =
    heading === read.parts[0] ? heading?.pieces.map(({ text }) => text).join('') : undefined;
  const report: Report = {
    format: REPORT_FORMAT,
    version: REPORT_VERSION,
    title: (opening || name || claims[0]?.text || 'Untitled').slice(0, 120),
    markdown,
    parts: read.parts,
    claims: shown,
    references: references
      .filter(({ key, listed }) => listed || used.has(key))
      .map(({ key, label, text, source }) => ({
        key,
        label,
        text: text === label ? '' : text,
        source: source?.name ?? null,
      })),
    supplied:
      sources.all.length <= MAX_LISTED
        ? sources.all.map((source) => source.name)
        : [...new Set([...tied.sources.values()].map((source) => source.name))],
    passages: earlier?.passages ?? [],
    verifier: earlier?.verifier ?? '',
    checked: new Date().toISOString(),
    notes: [
      ...notes,
      ...(tied.byOrder
        ? ['Nothing says which source each number means, so they were taken in the order given.']
        : []),
      ...(claims.some(({ searches }) => searches)
        ? [
            `${citesAtAll ? 'Some citations name no source, so their claims were' : 'The report cites no source by name or number, so its claims were'} checked against all the sources.`,
          ]
        : []),
    ],
  };
  const citations = [
    ...new Map(citing.flat().map((one) => [`${one.reference.key} ${one.written}`, one])).values(),
  ];
  return { report, claims, citations, sources, references, isAnswer };
}
