// Servers that refuse parts of the usual request, and models that think whatever they are told.

import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ask } from '../../src/answer/ask.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { openEndpoint } from '../../src/models/endpoint/chat.ts';
import { fixture, jsonLines } from '../support/files.ts';
import { reply } from '../support/models.ts';
import { listen, sendEvent } from '../support/server.ts';

const ANSWER = 'The ferry leaves Norwick at nine [1].';
let servers = 0;

/** `answer` gives, for a request's body, the deltas and how they end, or an error to refuse it with. */
async function serve(answer) {
  const bodies = [];
  const url = await listen(async (request, response) => {
    bodies.push(await json(request));
    const { error, deltas = [ANSWER], finish = 'stop' } = answer(bodies.at(-1));
    if (error) return response.writeHead(400).end(JSON.stringify({ error }));
    for (const one of deltas)
      sendEvent(response, {
        choices: [{ delta: typeof one === 'string' ? { content: one } : one }],
      });
    sendEvent(response, { choices: [{ delta: {}, finish_reason: finish }] });
    response.end();
  });
  const options = { url, model: `model-${servers++}` };
  return { bodies, options, model: await openEndpoint(options) };
}

test.each(jsonLines(fixture('replies.jsonl')))(
  '$id',
  async ({ deltas, reject, message, answer }) => {
    const { model } = await serve((body) => (reject in body ? { error: { message } } : { deltas }));
    const retriever = new Search([
      { id: 'f', title: 'Ferry', text: 'The ferry leaves Norwick at nine.' },
    ]);
    const run = await ask('When does the ferry leave Norwick?', {
      retriever,
      model,
      verifier: overlapVerifier,
    });
    expect(run).toMatchObject({
      answer,
      draft: { text: answer },
      sentences: [{ verdict: 'supported' }],
    });
  },
);

test('OpenAI’s newer models: each refusal is met once, and remembered for that server', async () => {
  const refusal = (param, message) => ({
    error: { message, type: 'invalid_request_error', param },
  });
  const { model, bodies, options } = await serve((body) => {
    if (body.chat_template_kwargs) return refusal('chat_template_kwargs', 'Unknown parameter.');
    if (body.max_tokens)
      return refusal('max_tokens', "Unsupported parameter. Use 'max_completion_tokens'.");
    if (body.reasoning_effort === 'none')
      return refusal(
        'reasoning_effort',
        "Supported values are: 'minimal', 'low', 'medium', and 'high'.",
      );
    if ('temperature' in body)
      return refusal('temperature', 'Only the default (1) value is supported.');
    if (body.stop) return refusal('stop', 'Unsupported parameter.');
    return {};
  });
  expect((await reply(model, 'Hi', { stop: ' at' })).text).toBe('The ferry leaves Norwick');
  expect(bodies).toHaveLength(6);
  expect(bodies[5]).toMatchObject({
    max_completion_tokens: 40,
    reasoning_effort: 'minimal',
    seed: 1,
  });
  await reply(await openEndpoint(options));
  expect(bodies).toHaveLength(7);
});

test.each([
  'invalid think value: "none"',
  "[{'loc': ('body', 'reasoning_effort'), 'msg': \"Input should be 'low'\", 'input': {'temperature': 0}}]",
])('a server that knows no way to turn thinking off is not asked to: %s', async (message) => {
  const { model, bodies } = await serve((body) =>
    body.reasoning_effort ? { error: { message } } : {},
  );
  expect((await reply(model)).text).toBe(ANSWER);
  expect(
    bodies.map(({ reasoning_effort, temperature }) => [reasoning_effort, temperature]),
  ).toEqual([
    ['none', 0],
    [undefined, 0],
  ]);
});

test('a refusal that no change can meet ends after few tries', async () => {
  const { model, bodies } = await serve(() => ({ error: { message: 'max_tokens is too large' } }));
  await expect(reply(model)).rejects.toThrow(/400 \(max_tokens is too large\)/);
  expect(bodies).toHaveLength(1);
});

test.each([
  ['apart, as Ollama does', [{ content: '', reasoning: 'Hm.' }], []],
  ['apart, as llama.cpp and vLLM do', [{ reasoning_content: 'Hm.' }], []],
  ['in tags', ['<think>Hm.'], ['</think>']],
  ['until just before the limit', [{ reasoning: 'Hm.' }, 'The ferry'], []],
  ['with no opening tag', ['Okay, the user asks about ten.'], ['</think>']],
  ['unseen, as OpenAI’s models do', [], []],
])('a model that thinks %s is given room, from then on', async (_, thought, close) => {
  const { model, bodies } = await serve(({ max_tokens }) =>
    max_tokens < 1000
      ? { deltas: thought, finish: 'length' }
      : { deltas: [...thought.slice(0, 1), ...close, ANSWER] },
  );
  expect(await reply(model)).toMatchObject({ text: ANSWER, finish: 'stop' });
  expect((await reply(model)).text).toBe(ANSWER);
  expect(bodies.map(({ max_tokens }) => max_tokens)).toEqual([40, 4136, 4136]);
});

test('once a model is known to start in a thought, none of that is shown, and a plain reply still is', async () => {
  let deltas = ['Maybe ten.', '</think>', ANSWER];
  const { model } = await serve(() => ({ deltas }));
  await reply(model);
  for (deltas of [deltas, [ANSWER]]) {
    const shown = [];
    const request = { messages: [], maxTokens: 40, temperature: 0, seed: 0 };
    await model.generate(request, { onText: (piece) => shown.push(piece) });
    expect(shown.join('')).toBe(ANSWER);
  }
});

test('thought that never ends is asked for twice, and no more', async () => {
  const { model, bodies } = await serve(() => ({
    deltas: [{ reasoning: 'Hm.' }],
    finish: 'length',
  }));
  expect([(await reply(model)).text, bodies.length]).toEqual(['', 2]);
});

test('room for thought shrinks to what the server’s context can hold', async () => {
  const { model, bodies } = await serve(({ max_tokens }) => {
    if (max_tokens > 3000)
      return { error: { message: 'This model’s maximum context length is 4096.' } };
    return max_tokens > 40 ? {} : { deltas: [{ reasoning: 'Hm.' }], finish: 'length' };
  });
  expect((await reply(model)).text).toBe(ANSWER);
  expect(bodies.map(({ max_tokens }) => max_tokens)).toEqual([40, 4136, 2088]);
});
