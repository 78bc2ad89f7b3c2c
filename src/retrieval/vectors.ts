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
/** With it, a sum over up to 2,048 dimensions fits 32 bits. */
const QUERY_RANGE = 8191;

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

const inverseLengths = new WeakMap<Int8Array, Float32Array>();

/** Worked out once for all queries. */
function scalesOf({ data, dimensions }: Vectors): Float32Array {
  let scales = inverseLengths.get(data);
  if (!scales) {
    scales = new Float32Array(data.length / dimensions);
    for (let row = 0, at = 0; row < scales.length; row++) {
      let squares = 0;
      for (let i = 0; i < dimensions; i++, at++) squares += data[at]! * data[at]!;
      scales[row] = 1 / Math.sqrt(squares || 1);
    }
    inverseLengths.set(data, scales);
  }
  return scales;
}

/** The cosine of a unit query vector with each passage. */
export function similarities(vectors: Vectors, query: Float32Array): Float32Array {
  const { data, dimensions } = vectors;
  // In whole numbers, and four at a time, the sums are about twice as fast.
  const unit = QUERY_RANGE / query.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
  const whole = Int32Array.from(query, (value) => Math.round(value * unit));
  const scores = scalesOf(vectors).slice();
  for (let row = 0, at = 0; row < scores.length; row++, at += dimensions) {
    let [dot, i] = [0, 0];
    for (; i + 3 < dimensions; i += 4) {
      const j = at + i;
      dot =
        (dot +
          Math.imul(data[j]!, whole[i]!) +
          Math.imul(data[j + 1]!, whole[i + 1]!) +
          Math.imul(data[j + 2]!, whole[i + 2]!) +
          Math.imul(data[j + 3]!, whole[i + 3]!)) |
        0;
    }
    for (; i < dimensions; i++) dot += data[at + i]! * whole[i]!;
    scores[row]! *= dot / unit;
  }
  return scores;
}
