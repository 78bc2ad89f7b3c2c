// Keyword ranking: Okapi BM25 over an inverted index held in memory.

import { bisectLeft } from 'd3-array';
import type { Passage } from '../ports.ts';
import { terms, unspacedCharacters } from '../text/words.ts';
import { Postings } from './postings.ts';

export interface Bm25Options {
  k1: number;
  b: number;
  /** How many times a word of the title counts. */
  titleWeight: number;
}

/** Chosen on the tuning splits of `bench/retrieval/quality.ts`. */
export const BM25_DEFAULTS: Bm25Options = { k1: 1.2, b: 0.75, titleWeight: 2 };

/** The terms of a query, and how much each counts. */
export type Weighted = Map<string, number>;

export function weighted(query: string): Weighted {
  const wanted = terms(query);
  const weights: Weighted = new Map();
  // A search for "who" alone can only mean the name.
  for (const term of wanted.length > 0 ? wanted : terms(query.toUpperCase()))
    weights.set(term, (weights.get(term) ?? 0) + 1);
  return weights;
}

export class Bm25 {
  readonly #postings: Postings;
  readonly #damping: Float32Array;

  constructor(passages: readonly Passage[], { k1, b, titleWeight }: Bm25Options = BM25_DEFAULTS) {
    const lengths = new Float32Array(passages.length);
    this.#postings = new Postings(passages.length, (passage, add) => {
      const { title, text, origin } = passages[passage]!;
      const [heading, body] = [terms(title), terms(text)];
      add(heading, titleWeight);
      add(unspacedCharacters(`${title} ${text}`), 0.5);
      add(body, 1);
      if (origin) add(terms(origin), 1);
      lengths[passage] = titleWeight * heading.length + body.length;
    });
    const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
    this.#damping = lengths.map((length) => k1 * (1 - b + (b * length) / mean));
  }

  /** The positions of the passages that hold this term. */
  holders(term: string): Uint32Array {
    return this.#postings.of(term).passages;
  }

  holdersOfAll(wanted: readonly string[]): Uint32Array {
    const [fewest = new Uint32Array(), ...others] = wanted
      .map((term) => this.holders(term))
      .sort((a, b) => a.length - b.length);
    return fewest.filter((row) => others.every((rows) => rows[bisectLeft(rows, row)] === row));
  }

  terms(): Iterable<string> {
    return this.#postings.terms();
  }

  /** The most that a passage can score for this term. */
  rarity(term: string): number {
    const { length } = this.holders(term);
    return Math.log(1 + (this.#damping.length - length + 0.5) / (length + 0.5));
  }

  /** One score a passage; 0 where it has no word of the query. */
  scores(query: string | Weighted): Float32Array {
    const scores = new Float32Array(this.#damping.length);
    for (const [term, weight] of typeof query === 'string' ? weighted(query) : query) {
      const { passages, halves } = this.#postings.of(term);
      const rarity = weight * this.rarity(term);
      for (let i = 0; i < passages.length; i++) {
        const passage = passages[i]!;
        const frequency = halves[i]! / 2;
        scores[passage]! += (rarity * frequency) / (frequency + this.#damping[passage]!);
      }
    }
    return scores;
  }
}
