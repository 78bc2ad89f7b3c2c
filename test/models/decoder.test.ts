import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decoder, decoderFor } from '../../src/models/onnx/decoder.ts';

/** Its "logits" are a digest of everything that it has read up to each place. */
function digesting(takesGuesses, limit = 30) {
  const read = [];
  const cache = {
    takesGuesses,
    calls: 0,
    async feed(tokens, seen, kept = 1) {
      cache.calls++;
      read.splice(seen, Infinity, ...tokens);
      expect(read.length).toBeLessThanOrEqual(limit);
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

test('short prompts in between do not cost a long one its opening', async () => {
  const caches = [digesting(false, 1000), digesting(false, 1000)];
  const decoders = caches.map((cache) => new Decoder(cache, 1000));
  const steps = async (opening, length, ending) => {
    const prompt = [...Array(length).fill(opening), ending];
    const before = caches[0].calls + caches[1].calls;
    const logits = await decoderFor(prompt, decoders).start(prompt);
    expect(logits).toEqual(await new Decoder(digesting(false, 1000), 1000).start(prompt));
    return caches[0].calls + caches[1].calls - before;
  };
  expect(await steps(1, 640, 7)).toBe(11);
  expect([await steps(2, 128, 7), await steps(3, 128, 7)]).toEqual([3, 3]);
  expect([await steps(1, 640, 8), await steps(3, 128, 8)]).toEqual([1, 1]);
});
