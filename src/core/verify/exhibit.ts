// Gathers what a verifier is shown for one claim: cells of tables, prose, and any working.

import { findEvidence, type Evidence, type Source } from './evidence.ts';
import { leanExcerpt } from './excerpts.ts';
import { backs, knownIn, unbackedFigures, withSpellings } from './figures/agree.ts';
import { hasItBackwards } from './figures/direction.ts';
import { lookUp } from './figures/lookup.ts';
import { seriesInProse } from './figures/prose.ts';
import type { Quantity } from './figures/quantities.ts';
import { parted } from './figures/rows.ts';
import { byOneMeasure, needsWorking, workOut, type Series } from './figures/working.ts';

export interface Exhibit {
  /** What the model reads. */
  excerpt: string;
  /** What the reader is shown. */
  evidence: Evidence[];
  working: string[];
  /** The claim's figures that are neither in the excerpt nor worked out from it. */
  strayFigures: Quantity[];
  /** Whether the claim says that a figure rose, or is the larger, and every comparison says the opposite. */
  backwards: boolean;
  /** Whether it holds cells of a table. */
  tabled: boolean;
}

const COMPARES = /\b(?:than|exceed|trail|above|below|r[io]se|f[ae]ll|grew|shrank|(?:in|de)creas)/i;

export function exhibitFor(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
  excerptOf = leanExcerpt,
): Exhibit {
  const table = lookUp(claim, citations, sources);
  const prose = sources.map((source, i) =>
    citations.includes(i + 1) ? parted(source).prose : source,
  );
  const worded = citations.filter((n) => /\S/.test(prose[n - 1]!.text));
  let evidence = findEvidence(claim, worded, prose);
  const read = (): string => excerptOf(claim, worded, evidence, prose);
  const figuresOf = (text: string): ReturnType<typeof knownIn> => [
    ...(table?.known ?? []),
    ...knownIn(text),
  ];

  let text = read();
  const open = unbackedFigures(claim, figuresOf(text));
  // A figure of the claim's shows which measure it means. A bare comparison must say so.
  const meant = <S extends Series>(all: S[]): S[] =>
    open.length > 0 ? all : byOneMeasure(claim, all);
  const inProse = needsWorking(claim) ? meant(seriesInProse(claim, worded, prose)) : [];
  const fromTable = workOut(claim, meant(table?.series ?? []), open);
  const fromProse =
    fromTable.length > 0
      ? []
      : inProse.slice(0, 2).map((series) => ({ series, working: workOut(claim, [series], open) }));
  // Figures in prose are less surely the ones meant, so a result that is not the claim's is left out.
  const useful = fromProse.filter(({ series, working }) =>
    working.some(({ result }) =>
      result
        ? open.some((said) => backs(result, said, claim))
        : series.named && COMPARES.test(claim),
    ),
  );
  const working = [...fromTable, ...useful.flatMap((one) => one.working)];
  if (useful.length > 0) {
    const all = [...evidence, ...useful.flatMap(({ series }) => series.evidence)];
    evidence = [...new Map(all.map((one) => [`${one.passage} ${one.start}`, one])).values()];
    text = read();
  }

  const results = working.flatMap(({ result }) => result ?? []);
  const pairs = working.flatMap(({ pair }) => (pair ? [pair] : []));
  const parts = [text.trim(), table?.text.trim(), ...working.map(({ statement }) => statement)];
  return {
    excerpt: withSpellings(parts.filter(Boolean).join('\n'), claim),
    evidence: [...evidence, ...(table?.evidence ?? [])].sort(
      (a, b) => a.passage - b.passage || a.start - b.start,
    ),
    working: working.map(({ sum }) => sum),
    strayFigures: unbackedFigures(claim, [...figuresOf(text), ...results]),
    backwards: pairs.length > 0 && pairs.every((pair) => hasItBackwards(claim, ...pair)),
    tabled: table !== undefined,
  };
}
