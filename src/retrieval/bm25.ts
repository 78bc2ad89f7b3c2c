// Keyword ranking: Okapi BM25 over an inverted index held in memory.

import type { Passage } from '../ports.ts';
import { terms, unspacedCharacters } from '../text/words.ts';

export interface Bm25Options {
  k1: number;
  b: number;
  /** How many times a word of the title counts. */
  titleWeight: number;
}

/** Chosen on the tuning splits of `bench/retrieval.ts`. */
export const BM25_DEFAULTS: Bm25Options = { k1: 1.2, b: 0.75, titleWeight: 2 };

export class Bm25 {
  /** For each term: passage, count, passage, count, … */
  readonly #postings = new Map<string, number[]>();
  readonly #damping: Float32Array;

  constructor(passages: readonly Passage[], options: Bm25Options = BM25_DEFAULTS) {
    const lengths = passages.map(({ title, text }, passage) => {
      const length = this.#add(passage, terms(title), options.titleWeight);
      this.#add(passage, unspacedCharacters(`${title} ${text}`), 0.5);
      return length + this.#add(passage, terms(text), 1);
    });
    const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
    const { k1, b } = options;
    this.#damping = Float32Array.from(lengths, (length) => k1 * (1 - b + (b * length) / mean));
  }

  #add(passage: number, words: string[], weight: number): number {
    for (const word of words) {
      const list = this.#postings.get(word);
      if (!list) this.#postings.set(word, [passage, weight]);
      else if (list[list.length - 2] === passage) list[list.length - 1]! += weight;
      else list.push(passage, weight);
    }
    return words.length * weight;
  }

  /** One score a passage; 0 where it has no word of the query. */
  scores(query: string): Float32Array {
    const count = this.#damping.length;
    const scores = new Float32Array(count);
    for (const term of terms(query)) {
      const list = this.#postings.get(term) ?? [];
      const holders = list.length / 2;
      const rarity = Math.log(1 + (count - holders + 0.5) / (holders + 0.5));
      for (let i = 0; i < list.length; i += 2) {
        const passage = list[i]!;
        const frequency = list[i + 1]!;
        scores[passage]! += (rarity * frequency) / (frequency + this.#damping[passage]!);
      }
    }
    return scores;
  }
}
