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
  size = BATCH,
): Promise<Vectors> {
  // Texts of like length are batched together, so that little of a batch is padding.
  const queue = passages
    .map(({ title, text }, row) => ({ row, text: title ? `${title}. ${text}` : text }))
    .sort((a, b) => a.text.length - b.text.length);
  let data = new Int8Array(0);
  let dimensions = 0;
  for (let done = 0; done < queue.length; done += size) {
    const batch = queue.slice(done, done + size);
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

/** Worked out once for all queries. */
interface Prepared {
  /** The rows, four bytes to a number, which is nearly twice as fast to read. */
  quads: Int32Array;
  /** One over each row's length. */
  scales: Float32Array;
}

const prepared = new WeakMap<Int8Array, Prepared>();

function prepare({ data, dimensions }: Vectors): Prepared {
  const scales = new Float32Array(data.length / dimensions);
  const width = 4 * Math.ceil(dimensions / 4);
  const bytes =
    width === dimensions && data.byteOffset % 4 === 0 ? data : new Int8Array(scales.length * width);
  for (let row = 0, at = 0; row < scales.length; row++) {
    if (bytes !== data) bytes.set(data.subarray(at, at + dimensions), row * width);
    let squares = 0;
    for (let i = 0; i < dimensions; i++, at++) squares += data[at]! * data[at]!;
    scales[row] = 1 / Math.sqrt(squares || 1);
  }
  return { quads: new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4), scales };
}

/** The cosine of a unit query vector with each passage. */
export function similarities(vectors: Vectors, query: Float32Array): Float32Array {
  if (!prepared.has(vectors.data)) prepared.set(vectors.data, prepare(vectors));
  const { quads, scales } = prepared.get(vectors.data)!;
  const unit = QUERY_RANGE / query.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
  const width = 4 * Math.ceil(vectors.dimensions / 4);
  const whole = Int32Array.from({ length: width }, (_, i) => Math.round((query[i] ?? 0) * unit));
  const scores = new Float32Array(scales.length);
  for (let row = 0, at = 0; row < scores.length; row++) {
    let dot = 0;
    for (let i = 0; i < width; i += 4) {
      const quad = quads[at++]!;
      const low =
        Math.imul((quad << 24) >> 24, whole[i]!) + Math.imul((quad << 16) >> 24, whole[i + 1]!);
      const high =
        Math.imul((quad << 8) >> 24, whole[i + 2]!) + Math.imul(quad >> 24, whole[i + 3]!);
      dot = (dot + low + high) | 0;
    }
    scores[row] = (scales[row]! * dot) / unit;
  }
  return scores;
}
