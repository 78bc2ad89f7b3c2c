import { describe, expect, test } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { gpuFailed } from '../../src/models/gpu.ts';
import { reply } from '../support/models.ts';
import { webLlm } from '../support/webllm.ts';

const TEXT = 'Lima is the capital of Peru [1].';

const open = (id?: string, engineContext?: number) => webLlm(TEXT, { id, engineContext });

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
    text: `Lima is the capital of Peru. ${'a '.repeat(400)}`,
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

test('a GPU that is lost in mid-reply is reported as such too', async () => {
  const onWork = (tokens) => {
    if (tokens === 1)
      throw new DOMException("Failed to execute 'mapAsync' on 'GPUBuffer'", 'AbortError');
  };
  await expect(reply(webLlm(TEXT, { onWork }).model)).rejects.toMatchObject({
    rulesOut: 'size',
    message: expect.stringMatching(/^The GPU gave up on Qwen3 4B/),
  });
});

test('an error that the GPU reports aside ends the reply', async () => {
  const failure = new AbortController();
  const { model, row } = webLlm(TEXT, {
    gpuFailure: failure.signal,
    onWork: () => failure.abort(gpuFailed(row, 'Invalid BindGroup')),
  });
  await expect(reply(model)).rejects.toMatchObject({
    rulesOut: 'gpu',
    message: expect.stringMatching(/Invalid BindGroup/),
  });
});

test.each([
  { maxTokens: 0 },
  { temperature: -1 },
  { messages: [{ role: 'assistant', content: 'Hi' }] },
])('a malformed request is not the device’s fault: %j', async (request) => {
  const { model } = open('Llama-3.2-1B-Instruct');
  await expect(reply(model, 'Hello', request)).rejects.toMatchObject({ kind: 'input' });
  expect((await reply(model)).text).toBe(TEXT);
});

test('Stop is heard at once while the prompt is read, and no further chunk is sent', async () => {
  const stop = new AbortController();
  let [submissions, finishChunk] = [0, undefined];
  const { model } = webLlm(TEXT, {
    onWork: () =>
      ++submissions === 1 && new Promise((resolve) => ((finishChunk = resolve), stop.abort())),
  });
  const request = {
    messages: [{ role: 'user', content: 'word '.repeat(300) }],
    maxTokens: 9,
    temperature: 0,
    seed: 0,
  };
  expect(
    (await model.generate(request, { signal: stop.signal, onText: () => undefined })).finish,
  ).toBe('aborted');
  finishChunk();
  expect((await reply(model)).text).toBe(TEXT);
  // The stopped chunk, the next prompt, and one for each token of its reply.
  expect(submissions).toBe(1 + 1 + 7);
});

test('text reaches the model as it was written', async () => {
  const { model, seen } = open();
  const content = "Pay $$5, $& or $' to {function_string}.";
  await reply(model, '', { messages: ['system', 'user'].map((role) => ({ role, content })) });
  expect(seen.prompt.split(content)).toHaveLength(3);
});

describe.each(['Qwen3-4B', 'Llama-3.2-1B-Instruct'])('the end of a reply from %s', (id) => {
  const write = (text, request, odds = {}) =>
    reply(webLlm(text, { id, odds }).model, 'Hi', { probabilities: true, ...request });
  const spelled = ({ tokens }) => tokens.map(({ text }) => text).join('');

  test('the end token has no text, and is not counted', async () => {
    const result = await write(TEXT, {});
    expect([spelled(result), result.completionTokens]).toEqual([TEXT, 7]);
  });

  test.each([
    ['One two<p><q> three', { stop: '<p><q>' }, 'One two'],
    ['One two<p> three', { stop: '<p><q>' }, 'One two<p> three'],
    ['One two<p>', { stop: '<p><q>' }, 'One two<p>'],
    ['One two<p> three', { stop: '<p>', maxTokens: 3 }, 'One two'],
    ['One two\nthree', { stop: '\n' }, 'One two'],
  ])('%j with %j', async (text, request, expected) => {
    const result = await write(text, request);
    expect([result.text, spelled(result), result.finish]).toEqual([expected, expected, 'stop']);
  });

  test('a character of two tokens is as likely as both', async () => {
    const { tokens } = await write('<half><half>', {}, { '<half>': 0.5 });
    expect(tokens[0]).toMatchObject({ text: '京', probability: expect.closeTo(0.25) });
  });
});
