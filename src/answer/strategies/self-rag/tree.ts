// The record of Self-RAG's search, and the ranking of it. The search and the page both rank with
// these functions, so the same weights always choose the same answer.

import * as z from 'zod/mini';
import type { Weights } from './settings.ts';

const Score = z.nullable(z.number());
const Scores = { relevance: Score, support: Score, utility: Score };

const Candidate = z.object({
  /** From 1, across the tree. */
  id: z.int(),
  /** Empty if the model had nothing to add. */
  text: z.string(),
  passage: z.nullable(z.int()),
  ...Scores,
  /** What follows it: more, the end of the answer, or the length limit. `declined` is no segment at all. */
  ending: z.enum(['open', 'end', 'length', 'declined']),
  /** Set if the reply ended here, and the critic found the question not yet answered. It is then `open`. */
  reopened: z.optional(z.literal(true)),
});
export type Candidate = z.infer<typeof Candidate>;

export const SearchStep = z.object({
  /** The candidate that it goes on from, or null at the start. */
  after: z.nullable(z.int()),
  /** P(yes) / (P(yes) + P(no)). */
  retrieve: Score,
  /** P(continue), of the three. Null with no passage in use. */
  continue: Score,
  decision: z.enum(['yes', 'no', 'continue']),
  /** Set if the gate said yes, and the limit on retrievals overruled it. */
  limited: z.optional(z.literal(true)),
  query: z.nullable(z.string()),
  candidates: z.array(Candidate),
});
export type SearchStep = z.infer<typeof SearchStep>;

export const Segment = z.object({
  text: z.string(),
  candidate: z.int(),
  passage: z.nullable(z.int()),
  retrieve: Score,
  ...Scores,
  score: z.number(),
});
export type Segment = z.infer<typeof Segment>;

/** Every step that was taken, and the segments of the answer that was chosen. */
export const SearchTrace = z.object({ tree: z.array(SearchStep), segments: z.array(Segment) });
export type SearchTrace = z.infer<typeof SearchTrace>;

/** An answer so far, from its first segment. */
export type Path = readonly Candidate[];

/** A score that is missing counts as 0. A candidate's utility is kept from -1 to 1, whatever the scale. */
export function scoreOf({ relevance, support, utility }: Candidate, weights: Weights): number {
  const { alpha, beta, gamma, utility_scale } = weights;
  const scaled = utility !== null && utility_scale === 'fifths' ? (3 + 2 * utility) / 5 : utility;
  return alpha * (relevance ?? 0) + beta * (support ?? 0) + gamma * (scaled ?? 0);
}

/** A segment that was written with no passage has no support to fall short of. */
export function fallsShort(
  { passage, support }: Pick<Candidate, 'passage' | 'support'>,
  { min_support }: Weights,
): boolean {
  return passage !== null && (support ?? 0) < min_support;
}

/**
 * Best first: those with no segment under the minimum support, then by the mean of their segments'
 * scores, since a sum would favour length. Ties stay in the retriever's order.
 */
function ranked(paths: readonly Path[], weights: Weights): Path[] {
  const mean = (path: Path, value: (candidate: Candidate) => number): number =>
    path.reduce((sum, candidate) => sum + value(candidate), 0) / path.length;
  const short = (path: Path): number => Number(path.some((c) => fallsShort(c, weights)));
  const score = (path: Path): number => mean(path, (c) => scoreOf(c, weights));
  return paths.toSorted((a, b) => short(a) - short(b) || score(b) - score(a));
}

export function stepAfter(tree: readonly SearchStep[], path: Path): SearchStep | undefined {
  return tree.find(({ after }) => after === (path.at(-1)?.id ?? null));
}

/** By how much a segment may lower the answer's utility, and still be worth adding to a finished reply. */
const UTILITY_SLACK = 0.02;

/**
 * Of one step, those that reach the minimum support; or all, if none does. An answer that could
 * have ended at `last` goes on only with a segment that is supported, and makes it no less useful.
 */
export function eligible(
  candidates: readonly Candidate[],
  weights: Weights,
  last?: Candidate,
): Candidate[] {
  const written = candidates.filter(({ ending }) => ending !== 'declined');
  const supported = written.filter((candidate) => !fallsShort(candidate, weights));
  if (last?.reopened)
    return supported.filter(
      ({ utility }) => (utility ?? 1) >= (last.utility ?? -1) - UTILITY_SLACK,
    );
  return supported.length > 0 ? supported : written;
}

/** Every candidate of a step, as a reader should see them: the best first, and the declined last. */
export function inOrder({ candidates }: SearchStep, weights: Weights): Candidate[] {
  const paths = ranked(
    candidates.map((candidate) => [candidate]),
    weights,
  );
  const declined = ({ ending }: Candidate): number => Number(ending === 'declined');
  return paths.flat().sort((a, b) => declined(a) - declined(b));
}

/** One round of beam search. A path that has no further step keeps its place by its own score. */
export function advance(
  beam: readonly Path[],
  tree: readonly SearchStep[],
  weights: Weights & { beam: number },
): Path[] {
  const paths = beam.flatMap((path) => {
    const step = stepAfter(tree, path);
    const next = step ? eligible(step.candidates, weights, path.at(-1)) : [];
    return next.length > 0 ? next.map((candidate) => [...path, candidate]) : [path];
  });
  return ranked(paths, weights).slice(0, weights.beam);
}

/** The answer that these weights choose among the candidates that were made. */
export function bestPath(tree: readonly SearchStep[], weights: Weights & { beam: number }): Path {
  return tree.reduce<Path[]>((beam) => advance(beam, tree, weights), [[]])[0]!;
}

/** Whether the model had more to write after this path, and the search did not ask for it. */
export function isUnfinished(tree: readonly SearchStep[], path: Path): boolean {
  return path.at(-1)?.ending === 'open' && !stepAfter(tree, path);
}

export function segmentsOf(tree: readonly SearchStep[], path: Path, weights: Weights): Segment[] {
  return path.map((candidate, i) => {
    const { id, text, passage, relevance, support, utility } = candidate;
    const { retrieve } = stepAfter(tree, path.slice(0, i))!;
    const score = scoreOf(candidate, weights);
    return { text, candidate: id, passage, retrieve, relevance, support, utility, score };
  });
}

/** Empty unless the path holds a segment that was kept for want of a better one. */
export function describeShortfall(path: Path, weights: Weights): string {
  const short = path.flatMap((candidate, i) => (fallsShort(candidate, weights) ? [i + 1] : []));
  if (short.length === 0) return '';
  const which = `segment${short.length > 1 ? 's' : ''} ${short.join(', ')}`;
  return `No candidate for ${which} reached the minimum support of ${weights.min_support}, so the best one was used.`;
}
