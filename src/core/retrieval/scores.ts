// Works on scores, of which there is one for each passage of a collection.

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

export function highest(scores: Float32Array): number {
  let top = 0;
  for (let i = 0; i < scores.length; i++) if (scores[i]! > top) top = scores[i]!;
  return top;
}

/** In place. No weight counts for more than `most`. */
export function multiply(
  scores: Float32Array,
  weights: Float32Array,
  most = Infinity,
): Float32Array {
  for (let i = 0; i < scores.length; i++) scores[i]! *= Math.min(most, weights[i]!);
  return scores;
}

/** A weighted sum of the cosine and the keyword score as a share of the best one. */
export function fuse(
  keyword: Float32Array,
  dense: Float32Array,
  weight = DENSE_WEIGHT,
): Float32Array {
  const top = highest(keyword) || 1;
  return keyword.map((score, i) =>
    score > 0 || dense[i]! >= MIN_SIMILARITY
      ? ((1 - weight) * score) / top + weight * Math.max(0, dense[i]!)
      : 0,
  );
}
