import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decoder } from '../../src/models/onnx/decoder.ts';

/** Its "logits" are a digest of everything that it has read up to each place. */
function digesting(takesGuesses) {
  const read = [];
  const cache = {
    takesGuesses,
    calls: 0,
    async feed(tokens, seen, kept = 1) {
      cache.calls++;
      read.splice(seen, Infinity, ...tokens);
      expect(read.length).toBeLessThanOrEqual(30);
      const digests = read.map((_, i) =>
        read.slice(0, i + 1).reduce((sum, token) => (7 * sum + token + 1) % 9973, 0),
      );
      return Float32Array.from(digests.slice(-kept));
    },
    rewind: async (length) => length,
  };
  return cache;
}

async function follow(cache, prompt, reply) {
  const decoder = new Decoder(cache, 30);
  const logits = [[...(await decoder.start(prompt))]];
  for (const token of reply) logits.push([...(await decoder.next(token))]);
  return logits;
}

test('guessing ahead changes no logit, and stays within the context', async () => {
  const tokens = fc.array(fc.nat(2), { minLength: 1, maxLength: 15, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      tokens,
      tokens,
      async (prompt, reply) =>
        void expect(await follow(digesting(true), prompt, reply)).toEqual(
          await follow(digesting(), prompt, reply),
        ),
    ),
    { numRuns: 40 },
  );
});

test('a reply that copies its prompt takes few steps', async () => {
  const [cache, passage] = [digesting(true), Array.from({ length: 14 }, (_, i) => i)];
  await follow(cache, [...passage, 99], passage);
  expect(cache.calls).toBe(5);
});
