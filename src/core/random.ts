// Seeded randomness, so that a Run can be repeated from its seed.

import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/**
 * Mixes a seed and labels into a well-spread integer from 1 to 2^31 - 2.
 * Simple generators, WebLLM's among them, give seeds 1, 2 and 3 nearly the same first draw.
 */
export function mixSeed(...parts: (string | number)[]): number {
  let hash = 0x811c9dc5;
  for (const char of parts.join('\0')) {
    hash = Math.imul(hash ^ char.codePointAt(0)!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return ((Math.imul(hash, 0x85ebca6b) >>> 0) % (2 ** 31 - 2)) + 1;
}

/** A source of numbers in [0, 1), the same for the same parts. */
export function seeded(...parts: (string | number)[]): () => number {
  const generator = xoroshiro128plus(mixSeed(...parts));
  return () => uniformFloat64(generator);
}

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
