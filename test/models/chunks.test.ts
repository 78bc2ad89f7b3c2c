// The warm-up and the choice of chunks, on WebLLM's real engine with a GPU whose clock is scripted.

import { expect, onTestFinished, test, vi } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { selfTest } from '../../src/models/self-test.ts';
import { fitToGpu } from '../../src/models/webllm/chunks.ts';
import { reply } from '../support/models.ts';
import { webLlm } from '../support/webllm.ts';

const TEXT = 'Lima is the capital of Peru and lies by the sea [1].';
const ODDS = { lion: 0.5, zebra: 0.3, fox: 0.1, goat: 0.001 };
const WRONG = { lion: 0.2, zebra: 0.6, fox: 0.1, goat: 0.001 };
const LONG_PROMPT = 'word '.repeat(1200);

/** Reads `reads` tokens a second, and writes 20. */
async function onGpu(reads: number, options = {}, known?: boolean) {
  const took = [];
  const clock = vi
    .spyOn(performance, 'now')
    .mockImplementation(() => took.reduce((a, b) => a + b, 0));
  onTestFinished(() => clock.mockRestore());
  const onWork = (tokens) => void took.push(tokens === 1 ? 50 : (1000 * tokens) / reads);
  const { model, pipeline, row, seen } = webLlm(TEXT, {
    chunk: 1024,
    odds: ODDS,
    onWork,
    ...options,
  });
  return { seen, took, model: await fitToGpu(model, pipeline, row, known) };
}

test.each([
  [3000, 1024],
  [1100, 1024],
  [300, 256],
  [40, 32],
])(
  'a GPU that reads %d tokens a second gets chunks of %d, and no long piece of work',
  async (reads, chunk) => {
    const { model, seen, took } = await onGpu(reads);
    expect(model.measured).toEqual({
      speed: { reads: expect.closeTo(reads), writes: expect.closeTo(20) },
      chunksAgree: true,
    });
    expect(took.reduce((a, b) => a + b)).toBeLessThan(6000);
    await reply(model, LONG_PROMPT);
    expect(seen.chunks[0]).toBe(chunk);
    expect(Math.max(...took)).toBeLessThanOrEqual(1000);
  },
);

test('rounding is not taken for a fault', async () => {
  const { model } = await onGpu(3000, {
    racyOdds: { lion: 0.47, zebra: 0.33, fox: 0.11, goat: 0.003 },
  });
  expect(model.measured.chunksAgree).toBe(true);
});

test.each([WRONG, { bear: 0.9, wolf: 0.05 }])(
  'where chunks give other tokens, prompts stay within one: %j',
  async (racyOdds) => {
    const { model, seen } = await onGpu(3000, { racyOdds });
    expect(model.measured.chunksAgree).toBe(false);
    await expect(reply(model, LONG_PROMPT)).rejects.toMatchObject({ kind: 'context' });

    const passages = [1, 2, 3].map((n) => ({
      id: `p${n}`,
      title: 'Peru',
      text: `${TEXT} ${'a '.repeat(400)}`,
    }));
    const run = await ask('What is the capital of Peru?', {
      retriever: new Search(passages),
      model,
      verifier: overlapVerifier,
    });
    expect(run.sentences[0].verdict).toBe('supported');
    expect([seen.chunks.length, run.dropped.length > 0]).toEqual([1, true]);
  },
);

test('a GPU that is both wrong in chunks and too slow without them is given up', async () => {
  await expect(onGpu(300, { racyOdds: WRONG })).rejects.toMatchObject({
    rulesOut: 'model',
    message: expect.stringMatching(/wrong results.*too slow/),
  });
});

test('a GPU that computes nothing is given up', async () => {
  await expect(onGpu(3000, { odds: {} })).rejects.toMatchObject({ rulesOut: 'gpu' });
});

test('an earlier comparison is trusted at load, and the self-test makes it again', async () => {
  const { model } = await onGpu(3000, { racyOdds: WRONG }, true);
  expect(model.measured.chunksAgree).toBe(true);
  const outcomes = [];
  for await (const outcome of selfTest({
    model,
    verifier: overlapVerifier,
    signal: new AbortController().signal,
  }))
    outcomes.push(outcome);
  expect(outcomes.find(({ name }) => name === 'Long prompts')).toMatchObject({
    passed: false,
    detail: expect.stringMatching(/0\.916 apart.*within one chunk/),
  });
});
