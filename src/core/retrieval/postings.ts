// An inverted index in flat typed arrays, which take far less memory than a list for each term.

/** Counts are kept in halves, the least that a word can weigh. */
const HALVES = 2;
const MAX_COUNT = 0xffff;
const BLOCK = 1 << 16;

/** For one term: the passages that hold it, in order, and twice its count in each. */
export interface Holders {
  passages: Uint32Array;
  halves: Uint16Array;
}

export class Postings {
  readonly #terms = new Map<string, number>();
  /** Where each term's stretch of `#all` starts, and last where they all end. */
  readonly #starts: Uint32Array;
  readonly #all: Holders;

  /** `read` is called for each passage in turn, and passes on its words with their weight. */
  constructor(
    count: number,
    read: (passage: number, add: (words: string[], weight: number) => void) => void,
  ) {
    // First by passage, in blocks, so that nothing is copied as it grows.
    const blocks: { terms: Uint32Array; halves: Uint16Array }[] = [];
    const ends = new Uint32Array(count);
    const [holders, latest]: [number[], number[]] = [[], []];
    let [size, start] = [0, 0];
    const add = (words: string[], weight: number): void => {
      for (const word of words) {
        let term = this.#terms.get(word);
        if (term === undefined) {
          this.#terms.set(word, (term = holders.push(0) - 1));
          latest.push(-1);
        }
        if (latest[term]! < start) {
          if (size % BLOCK === 0)
            blocks.push({ terms: new Uint32Array(BLOCK), halves: new Uint16Array(BLOCK) });
          blocks.at(-1)!.terms[size % BLOCK] = term;
          latest[term] = size++;
          holders[term]!++;
        }
        const at = latest[term]!;
        const { halves } = blocks[Math.floor(at / BLOCK)]!;
        halves[at % BLOCK] = Math.min(MAX_COUNT, halves[at % BLOCK]! + HALVES * weight);
      }
    };
    for (let passage = 0; passage < count; passage++) {
      read(passage, add);
      ends[passage] = start = size;
    }

    this.#starts = new Uint32Array(holders.length + 1);
    holders.forEach((length, term) => (this.#starts[term + 1] = this.#starts[term]! + length));
    this.#all = { passages: new Uint32Array(size), halves: new Uint16Array(size) };
    const next = this.#starts.slice();
    for (let at = 0, passage = 0; at < size; at++) {
      while (at >= ends[passage]!) passage++;
      const { terms, halves } = blocks[Math.floor(at / BLOCK)]!;
      const place = next[terms[at % BLOCK]!]!++;
      this.#all.passages[place] = passage;
      this.#all.halves[place] = halves[at % BLOCK]!;
    }
  }

  terms(): Iterable<string> {
    return this.#terms.keys();
  }

  of(word: string): Holders {
    const term = this.#terms.get(word);
    const [from, to] = term === undefined ? [0, 0] : [this.#starts[term], this.#starts[term + 1]];
    return {
      passages: this.#all.passages.subarray(from, to),
      halves: this.#all.halves.subarray(from, to),
    };
  }
}
