import { expect, test, vi } from 'vitest';
import { openEndpoint } from '../../src/models/endpoint/chat.ts';
import { endpointBase } from '../../src/models/endpoint/server.ts';
import { reply } from '../support/models.ts';
import { delta, scriptedEndpoint, sendEvent, sendReply, type Step } from '../support/server.ts';

async function open(steps: Step[], options = {}) {
  const { url, requests } = await scriptedEndpoint(...steps);
  return { model: await openEndpoint({ url, retryMs: 1, ...options }), requests };
}
const status =
  (code: number, message = 'no') =>
  (response) =>
    response.writeHead(code).end(JSON.stringify({ error: { message } }));

test('it streams, sends the key, takes the server’s counts and removes thinking', async () => {
  const { model, requests } = await open(['<think>hm</think>\n\nLima é 北京.'], { key: 'k1' });
  const result = await reply(model);
  expect(result).toMatchObject({
    text: 'Lima é 北京.',
    finish: 'stop',
    promptTokens: 100,
    completionTokens: 10,
  });
  expect(result.pieces.length).toBeGreaterThan(1);
  expect(requests[0]).toMatchObject({
    model: 'scripted',
    stream: true,
    headers: { authorization: 'Bearer k1' },
  });
});

test('the context is the one that the server lists, unless one is given', async () => {
  expect((await open([])).model.contextTokens).toBe(4096);
  expect((await open([], { contextTokens: 900 })).model.contextTokens).toBe(900);
});

test('a reply cut off by length says so', async () => {
  const { model } = await open([(response) => sendReply(response, 'Lima', 'length')]);
  expect((await reply(model)).finish).toBe('length');
});

test('a server that does not stream is understood', async () => {
  const whole = { choices: [{ message: { content: 'Lima.' }, finish_reason: 'stop' }] };
  const { model } = await open([
    (response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(whole)),
  ]);
  expect((await reply(model)).text).toBe('Lima.');
});

test.each([
  ['429', status(429)],
  ['503', status(503)],
  ['a dropped connection', (response) => response.destroy()],
  ['a refused extra field', status(400, 'Unrecognized argument: chat_template_kwargs')],
])('%s is tried again', async (_, failure) => {
  const { model, requests } = await open([failure, 'Lima.']);
  expect((await reply(model)).text).toBe('Lima.');
  expect(requests).toHaveLength(2);
});

test.each([
  [status(500, 'out of memory'), 3, 'model', /after 3 tries.*out of memory/],
  [status(401), 1, 'model', /API key/],
  [status(404, 'no such model'), 1, 'model', /no such model/],
  [status(400, 'the request exceeds the available context size'), 1, 'context', /too long/],
  [(response) => (sendEvent(response, delta('Li')), response.end()), 1, 'model', /broke off/],
])('failure %# ends with its cause', async (failure, tries, kind, message) => {
  const { model, requests } = await open([failure]);
  const error = await reply(model).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind, message: expect.stringMatching(message) });
  expect(requests).toHaveLength(tries);
});

test('a silent server times out', async () => {
  const { model } = await open([() => undefined], { model: 'm', timeoutMs: 100 });
  await expect(reply(model)).rejects.toThrow(/after 3 tries: it was silent for 0.1 s/);
});

test('Stop closes the connection, and the next request works', async () => {
  const closed = vi.fn();
  const { model } = await open([
    (response) => sendEvent(response.on('close', closed), delta('Li')),
    'Lima.',
  ]);
  expect(await reply(model, 'Hello', { stopAfter: 1 })).toMatchObject({
    finish: 'aborted',
    text: 'Li',
  });
  await expect.poll(() => closed.mock.calls.length).toBe(1);
  expect((await reply(model)).text).toBe('Lima.');
});

test('addresses are taken as people paste them', () => {
  for (const tail of ['', '/', '/v1', '/v1/ ', '/v1/chat/completions']) {
    expect(endpointBase(`http://127.0.0.1:8080${tail}`)).toBe('http://127.0.0.1:8080/v1');
  }
  expect(() => endpointBase('localhost:8080')).toThrow(/http or https/);
});
