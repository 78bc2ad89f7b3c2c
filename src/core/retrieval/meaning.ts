// How close each passage is to a query in meaning, also while a collection is still being embedded.

import type { Embedder, Passage } from '../ports.ts';
import { embedPassages, similarities, type Vectors } from './vectors.ts';

/** WebAssembly never gives memory back, so it gets small batches. */
export const SMALL_BATCH = 4;

export class Meaning {
  /** Those that were made for a query. */
  readonly #made = new Map<number, Vectors>();

  /** A row of zeros in `vectors` is one that has not been made yet. */
  constructor(
    private readonly passages: readonly Passage[],
    readonly embedder: Embedder,
    public vectors: Vectors | null,
  ) {}

  #lacks(row: number): boolean {
    if (!this.vectors) return true;
    const { data, dimensions } = this.vectors;
    return !data.subarray(row * dimensions, (row + 1) * dimensions).some(Boolean);
  }

  /** The passages `needed` are embedded now if they have no vector. Others without one get 0. */
  async cosines(query: string, needed: readonly number[]): Promise<Float32Array> {
    const { passages, embedder } = this;
    const lacking = needed.filter((row) => this.#lacks(row));
    const fresh = lacking.filter((row) => !this.#made.has(row));
    const made = await embedPassages(
      fresh.map((row) => passages[row]!),
      embedder,
      undefined,
      SMALL_BATCH,
    );
    fresh.forEach((row, i) =>
      this.#made.set(row, {
        ...made,
        data: made.data.slice(i * made.dimensions, (i + 1) * made.dimensions),
      }),
    );
    const [vector] = await embedder.embed([query]);
    const cosines = this.vectors
      ? similarities(this.vectors, vector!)
      : new Float32Array(passages.length);
    for (const row of lacking) cosines[row] = similarities(this.#made.get(row)!, vector!)[0]!;
    return cosines;
  }
}
