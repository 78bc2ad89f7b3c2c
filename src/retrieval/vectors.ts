// Dense vectors of passages, kept as signed bytes, and their similarity to a query.

import type { Embedder, Passage } from '../ports.ts';

export interface Vectors {
  /** The model that made them. A query must be embedded by the same one. */
  embedder: string;
  dimensions: number;
  /** Row after row. Each row is scaled to fill the range, since only its direction matters. */
  data: Int8Array;
}

const BATCH = 16;

export async function embedPassages(
  passages: readonly Passage[],
  embedder: Embedder,
  onProgress?: (done: number, total: number) => void,
): Promise<Vectors> {
  // Texts of like length are batched together, so that little of a batch is padding.
  const queue = passages
    .map(({ title, text }, row) => ({ row, text: title ? `${title}. ${text}` : text }))
    .sort((a, b) => a.text.length - b.text.length);
  let data = new Int8Array(0);
  let dimensions = 0;
  for (let done = 0; done < queue.length; done += BATCH) {
    const batch = queue.slice(done, done + BATCH);
    const vectors = await embedder.embed(batch.map(({ text }) => text));
    if (done === 0) {
      dimensions = vectors[0]!.length;
      data = new Int8Array(queue.length * dimensions);
    }
    vectors.forEach((vector, i) => {
      const scale = 127 / Math.max(...vector.map(Math.abs));
      const row = vector.map((value) => Math.round(value * scale));
      data.set(row, batch[i]!.row * dimensions);
    });
    onProgress?.(done + batch.length, queue.length);
  }
  return { embedder: embedder.id, dimensions, data };
}

/** The cosine of a unit query vector with each passage. */
export function similarities({ data, dimensions }: Vectors, query: Float32Array): Float32Array {
  const scores = new Float32Array(data.length / dimensions);
  for (let row = 0, at = 0; row < scores.length; row++) {
    let dot = 0;
    let squares = 0;
    for (let i = 0; i < dimensions; i++, at++) {
      const value = data[at]!;
      dot += value * query[i]!;
      squares += value * value;
    }
    scores[row] = dot / Math.sqrt(squares || 1);
  }
  return scores;
}
