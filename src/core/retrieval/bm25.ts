// Keyword ranking: Okapi BM25 over an inverted index held in memory.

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

  /** One score a passage; 0 where it has no word of the query. */
  scores(query: string): Float32Array {
    const count = this.#damping.length;
    const scores = new Float32Array(count);
    const wanted = terms(query);
    // A search for "who" alone can only mean the name.
    for (const term of wanted.length > 0 ? wanted : terms(query.toUpperCase())) {
      const { passages, halves } = this.#postings.of(term);
      const rarity = Math.log(1 + (count - passages.length + 0.5) / (passages.length + 0.5));
      for (let i = 0; i < passages.length; i++) {
        const passage = passages[i]!;
        const frequency = halves[i]! / 2;
        scores[passage]! += (rarity * frequency) / (frequency + this.#damping[passage]!);
      }
    }
    return scores;
  }
}
