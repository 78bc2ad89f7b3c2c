import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../../src/core/random.ts';
import { similarities } from '../../../src/core/retrieval/vectors.ts';

test('similarities are cosines, for any width and wherever the bytes start', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 400 }),
      fc.nat(3),
      fc.nat(),
      (dimensions, offset, seed) => {
        const random = seeded(seed);
        const data = Int8Array.from(
          { length: offset + 3 * dimensions },
          () => 256 * random() - 128,
        ).subarray(offset);
        const raw = Array.from({ length: dimensions }, () => random() - 0.5);
        const query = Float32Array.from(raw, (value) => value / Math.hypot(...raw));
        similarities({ embedder: '', dimensions, data }, query).forEach((score, i) => {
          const row = data.subarray(i * dimensions, (i + 1) * dimensions);
          const dot = query.reduce((sum, value, j) => sum + value * row[j], 0);
          expect(score).toBeCloseTo(dot / (Math.hypot(...row) || 1), 3);
        });
      },
    ),
  );
});
