import { expect, test } from 'vitest';
import { CHAT_MODELS, findModel } from '../../src/models/catalogue.ts';
import { webLlmAdapter } from '../../src/models/webllm.ts';
import { Search } from '../../src/retrieval/search.ts';
import { ask } from '../../src/strategies/ask.ts';
import { overlapVerifier } from '../../src/verify/overlap.ts';
import { reply } from '../support/models.ts';
import { realEngine } from '../support/webllm.ts';

const TEXT = 'Lima is the capital of Peru [1].';

function open(id = 'Qwen3-4B', contextTokens = 4096) {
  const { engine, seen } = realEngine(TEXT, contextTokens);
  return { engine, seen, model: webLlmAdapter(engine, findModel(CHAT_MODELS, id), 'q4f16_1') };
}

test('Qwen is told not to think, and its empty block never reaches the caller', async () => {
  const { model, seen } = open();
  const result = await reply(model);
  expect(seen.prompt).toMatch(/assistant\n<think>\n\n<\/think>\n\n$/);
  expect(result).toMatchObject({ text: TEXT, finish: 'stop' });
  expect(result.pieces).toHaveLength(7);
  expect(result.promptTokens).toBeGreaterThan(10);
});

test('Llama is given no think block', async () => {
  const { model, seen } = open('Llama-3.2-1B-Instruct');
  expect((await reply(model)).text).toBe(TEXT);
  expect(seen.prompt).not.toContain('think');
});

test.each(['Qwen3-4B', 'Llama-3.2-1B-Instruct'])(
  '%s gets the whole limit for its reply',
  async (id) => {
    const result = await reply(open(id).model, 'Hello', { maxTokens: 3 });
    expect(result).toMatchObject({ text: 'Lima is the', finish: 'length' });
  },
);

test('every sampling value is set, and small seeds are spread out', async () => {
  const { model, seen } = open();
  await reply(model, 'Hello', { seed: 1, temperature: 0.7 });
  expect(seen.sampling).toMatchObject({
    temperature: 0.7,
    top_p: 1,
    repetition_penalty: 1,
    presence_penalty: 0,
  });
  expect(seen.seeds[0]).toBeGreaterThan(1e6);
});

test.each([0, 1, 3])('after Stop at %d pieces the next answer is whole', async (stopAfter) => {
  const { model } = open();
  const stopped = await reply(model, 'Hello', { stopAfter });
  expect(stopped.finish).toBe('aborted');
  expect(stopped.pieces).toHaveLength(stopAfter);
  expect((await reply(model)).text).toBe(TEXT);
});

test('a stream that is abandoned does not keep the engine locked', async () => {
  const { model } = open();
  const request = {
    messages: [{ role: 'user', content: 'Hi' }],
    maxTokens: 9,
    temperature: 0,
    seed: 0,
  };
  const onText = () => {
    throw new Error('The viewer failed.');
  };
  await expect(model.generate(request, { onText })).rejects.toThrow();
  expect((await reply(model)).text).toBe(TEXT);
});

test('passages are dropped until the engine accepts the prompt', async () => {
  const passages = [1, 2, 3].map((n) => ({
    id: `p${n}`,
    title: 'Peru',
    text: `Lima is the capital of Peru. ${'a '.repeat(300)}`,
  }));
  const ports = {
    retriever: new Search(passages),
    model: open('Qwen3-4B', 1200).model,
    verifier: overlapVerifier,
  };
  const run = await ask('What is the capital of Peru?', ports);
  expect(run).toMatchObject({
    answer: TEXT,
    dropped: [{ id: 'p3' }],
    sentences: [{ verdict: 'supported' }],
  });
});

test('a lost GPU is reported as such', async () => {
  const { model, engine } = open();
  engine.loadedModelIdToPipeline.clear();
  await expect(reply(model)).rejects.toMatchObject({
    kind: 'device',
    message: expect.stringMatching(/smaller model/),
  });
});
