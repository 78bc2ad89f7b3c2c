// The retriever: keyword search at once, fused with dense search as soon as vectors are attached.

import { Problem } from '../errors.ts';
import type { Embedder, Passage, Retrieval, Retriever } from '../ports.ts';
import { Bm25 } from './bm25.ts';
import { similarities, type Vectors } from './vectors.ts';

/** The dense share of a fused score. Chosen on the tuning splits of `bench/retrieval/quality.ts`. */
export const DENSE_WEIGHT = 0.6;
/** A passage with no word of the query needs this cosine to count as a hit at all. */
const MIN_SIMILARITY = 0.15;

/** The positions of the k highest positive scores, best first; ties go to the earlier. */
export function best(scores: Float32Array, k: number): number[] {
  const top: number[] = [];
  let floor = 0;
  for (let i = 0; i < scores.length; i++) {
    const score = scores[i]!;
    if (score <= floor) continue;
    let at = top.length;
    while (at > 0 && scores[top[at - 1]!]! < score) at--;
    top.splice(at, 0, i);
    if (top.length > k) top.pop();
    if (top.length === k) floor = scores[top[k - 1]!]!;
  }
  return top;
}

/** A weighted sum of the cosine and the keyword score as a share of the best one. */
export function fuse(
  keyword: Float32Array,
  dense: Float32Array,
  weight = DENSE_WEIGHT,
): Float32Array {
  const top = keyword.reduce((a, b) => Math.max(a, b), 0) || 1;
  return keyword.map((score, i) =>
    score > 0 || dense[i]! >= MIN_SIMILARITY
      ? ((1 - weight) * score) / top + weight * Math.max(0, dense[i]!)
      : 0,
  );
}

/**
 * @example
 * const search = new Search([{ id: 'a', title: 'Peru', text: 'Lima is the capital.' }]);
 * const { hits } = await search.search('capital of Peru', 5);
 */
export class Search implements Retriever {
  readonly #keyword: Bm25;
  #dense?: { vectors: Vectors; embedder: Embedder };

  constructor(readonly passages: readonly Passage[]) {
    this.#keyword = new Bm25(passages);
  }

  attach(vectors: Vectors, embedder: Embedder): void {
    if (vectors.embedder !== embedder.id) {
      throw new Problem(
        'input',
        `The index was embedded by ${vectors.embedder}, not ${embedder.id}. Build it again.`,
      );
    }
    this.#dense = { vectors, embedder };
  }

  async search(query: string, k: number, byMeaning = true): Promise<Retrieval> {
    const dense = byMeaning && this.#dense;
    let scores = this.#keyword.scores(query);
    if (dense) {
      const [vector] = await dense.embedder.embed([query]);
      scores = fuse(scores, similarities(dense.vectors, vector!));
    }
    const hits = best(scores, k).map((i) => ({ ...this.passages[i]!, score: scores[i]! }));
    return { hits, method: dense ? 'fused' : 'keyword' };
  }
}
