// Gathers what a verifier is shown for one claim: cells of tables, prose, and any working.

import { terms } from '../text/words.ts';
import { findEvidence, sentencesOf, type Evidence, type Source } from './evidence.ts';
import { leanExcerpt } from './excerpts.ts';
import {
  assertedIn,
  backs,
  knownIn,
  unbackedFigures,
  withSpellings,
  type Known,
} from './figures/agree.ts';
import { hasItBackwards } from './figures/direction.ts';
import { lookUp } from './figures/lookup.ts';
import { seriesInProse, type ProseSeries } from './figures/prose.ts';
import type { Quantity } from './figures/quantities.ts';
import { rankingsIn } from './figures/ranking.ts';
import { parted } from './figures/rows.ts';
import {
  byOneMeasure,
  needsWorking,
  workOut,
  type Series,
  type Working,
} from './figures/working.ts';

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
  /** What its figures show, if the claim ranks two things by a measure that no working fits. */
  rankings: string[];
  /** Whether it holds cells of a table. */
  tabled: boolean;
}

/** Of figures in prose, such as sums of money and counts of pupils. */
const MAX_KINDS = 2;
const MAX_SENTENCES_READ = 12;
const COMPARES = /\b(?:than|exceed|trail|above|below|r[io]se|f[ae]ll|grew|shrank|(?:in|de)creas)/i;

function distinct(evidence: readonly Evidence[]): Evidence[] {
  const byPlace = new Map(evidence.map((one) => [`${one.passage} ${one.start}`, one]));
  return [...byPlace.values()].sort((a, b) => a.passage - b.passage || a.start - b.start);
}

/** Sentences on the claim's subject that give its figures in another spelling, which shared words miss. */
function respelling(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
): Evidence[] {
  const said = terms(claim);
  const sentences = citations.flatMap((passage) =>
    sentencesOf(sources[passage - 1]!).map((one) => ({ ...one, passage })),
  );
  const shared = ({ words }: (typeof sentences)[number]): number =>
    said.filter((word) => words.has(word)).length;
  const closest = sentences
    .filter(shared)
    .sort((a, b) => shared(b) - shared(a))
    .slice(0, MAX_SENTENCES_READ);
  return assertedIn(claim, []).flatMap((figure) => {
    const digits = terms(claim.slice(figure.start, figure.end))[0]!;
    if (sentences.some(({ words }) => words.has(digits))) return [];
    const found = closest.find(({ passage, start, end }) =>
      knownIn(sources[passage - 1]!.text.slice(start, end)).some((known) =>
        backs(known, figure, claim),
      ),
    );
    return found ? { passage: found.passage, start: found.start, end: found.end } : [];
  });
}

/** A figure of the claim's shows which measure it means. A bare comparison must say so. */
function meant<S extends Series>(claim: string, all: S[], open: readonly Quantity[]): S[] {
  return open.length > 0 ? all : byOneMeasure(claim, all);
}

/** Figures in prose are less surely the ones meant, so a result that is not the claim's is left out. */
function workOutProse(
  claim: string,
  all: ProseSeries[],
  open: readonly Quantity[],
): { evidence: Evidence[]; working: Working[] }[] {
  const usable = all.filter(({ named }) => named || open.length > 0);
  return meant(claim, usable, open)
    .slice(0, MAX_KINDS)
    .flatMap((series) => {
      const working = workOut(claim, [series], open);
      const helps = working.some(({ result }) =>
        result
          ? open.some((said) => backs(result, said, claim))
          : series.named && COMPARES.test(claim),
      );
      return helps ? { evidence: series.evidence, working } : [];
    });
}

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
  const figuresOf = (text: string): Known[] => [...(table?.known ?? []), ...knownIn(text)];
  const closest = distinct([
    ...findEvidence(claim, worded, prose),
    ...respelling(claim, worded, prose),
  ]);
  const first = excerptOf(claim, worded, closest, prose);

  const open = unbackedFigures(claim, figuresOf(first));
  const fromTable = workOut(claim, meant(claim, table?.series ?? [], open), open);
  const fromProse =
    fromTable.length === 0 && needsWorking(claim)
      ? workOutProse(claim, seriesInProse(claim, worded, prose), open)
      : [];
  const working = [...fromTable, ...fromProse.flatMap((one) => one.working)];
  const evidence = distinct([...closest, ...fromProse.flatMap((one) => one.evidence)]);
  const text = evidence.length > closest.length ? excerptOf(claim, worded, evidence, prose) : first;

  const results = working.flatMap(({ result }) => result ?? []);
  const pairs = working.flatMap(({ pair }) => (pair ? [pair] : []));
  const parts = [text.trim(), table?.text.trim(), ...working.map(({ statement }) => statement)];
  const shown = parts.filter(Boolean).join('\n');
  return {
    excerpt: withSpellings(shown, claim),
    evidence: distinct([...evidence, ...(table?.evidence ?? [])]),
    working: working.map(({ sum }) => sum),
    strayFigures: unbackedFigures(claim, [...figuresOf(text), ...results]),
    backwards: pairs.length > 0 && pairs.every((pair) => hasItBackwards(claim, ...pair)),
    rankings: working.length > 0 ? [] : rankingsIn(claim, shown),
    tabled: table !== undefined,
  };
}
