import fc from 'fast-check';
import { json } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { endpointBase, whyUnreachable } from '../../src/models/endpoint/address.ts';
import { openEndpoint } from '../../src/models/endpoint/chat.ts';
import { selfTest } from '../../src/models/self-test.ts';
import { reply } from '../support/models.ts';
import {
  delta,
  listen,
  scriptedEndpoint,
  sendEvent,
  sendReply,
  type Turn,
} from '../support/server.ts';

async function open(steps: Turn[], options = {}) {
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
  [status(500, 'out of memory'), 3, 'model', /failed: it answered 500 \(out of memory\).*its log/],
  [status(429, 'Quota used up'), 3, 'model', /turning requests away.*429 \(Quota used up\).*Wait/],
  [
    (response) => response.writeHead(502).end('<title>Bad gateway</title>'),
    3,
    'model',
    /502 \(Bad gateway\)/,
  ],
  [(response) => response.writeHead(503).end('Loading model'), 3, 'model', /503 \(Loading model\)/],
  [(response) => response.writeHead(405).end('<html>No</html>'), 1, 'model', /serves a web page/],
  [
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hi'),
    1,
    'model',
    /serves a web page/,
  ],
  [(response) => response.destroy(), 3, 'model', /Check that a model server is running/],
  [status(401, 'Wrong key sk-sesame'), 1, 'model', /\(Wrong key \[key\]\).*API key/],
  [status(404, 'no such model'), 1, 'model', /no such model/],
  [status(400, 'the request exceeds the available context size'), 1, 'context', /too long/],
  [(response) => (sendEvent(response, delta('Li')), response.end()), 1, 'model', /broke off/],
])('failure %# ends with its cause', async (failure, tries, kind, message) => {
  const { model, requests } = await open([failure], { key: 'sk-sesame' });
  const error = await reply(model).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind, message: expect.stringMatching(message) });
  expect(error.message).not.toContain('CORS');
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
  for (const typed of [
    '',
    'ftp://host',
    'file:///v1',
    'me:secret@host',
    'http://me:secret@host',
    'a b',
  ])
    expect(() => endpointBase(typed), typed).toThrow(/http or https/);
});

test.each([
  ['localhost:11434', 'http://localhost:11434/v1'],
  ['localhost:11434/api/chat', 'http://localhost:11434/v1'],
  ['192.168.1.20:1234/v1/models', 'http://192.168.1.20:1234/v1'],
  ['[::1]:8080', 'http://[::1]:8080/v1'],
  ['gpu-box', 'http://gpu-box/v1'],
  ['api.example.com', 'https://api.example.com/v1'],
  ['example.com/api/v1', 'https://example.com/api/v1'],
])('%s stands for %s', (typed, base) => expect(endpointBase(typed)).toBe(base));

test('any text is an address that stays as it is when read again, or is refused as input', () => {
  const parts = fc.constantFrom(
    'http://',
    'localhost',
    'a.example',
    ':',
    '80',
    '/',
    'v1',
    '@',
    ' ',
    '?',
  );
  fc.assert(
    fc.property(fc.array(parts), (list) => {
      let base;
      try {
        base = endpointBase(list.join(''));
      } catch (error) {
        return void expect(error.kind).toBe('input');
      }
      expect(endpointBase(base)).toBe(base);
    }),
  );
});

const CHROME = 'AppleWebKit/537.36 Chrome/150 Safari/537.36';
const SAFARI = 'AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15';

test.each([
  ['https://site.example', CHROME, 'denied', 'http://localhost:11434/v1', /Local network access/],
  ['https://site.example', CHROME, 'prompt', 'http://192.168.1.9:1234/v1', /Local network access/],
  [
    'https://site.example',
    CHROME,
    'granted',
    'http://localhost:11434/v1',
    /running.*from https:\/\/site\.example.*OLLAMA_ORIGINS/,
  ],
  [
    'https://site.example',
    SAFARI,
    undefined,
    'http://localhost:11434/v1',
    /^Safari does not let an HTTPS page/,
  ],
  ['https://site.example', 'Gecko Firefox', undefined, 'http://localhost:11434/v1', /running/],
  ['https://site.example', CHROME, 'denied', 'http://models.example/v1', /behind HTTPS/],
  ['http://localhost:4173', CHROME, 'prompt', 'http://localhost:11434/v1', /running/],
])(
  'from %s in %s with permission %s, why %s is out of reach',
  async (origin, userAgent, state, base, cause) => {
    const query = async () => (state ? { state } : Promise.reject(new TypeError('Unknown name')));
    expect(
      await whyUnreachable(base, {
        location: { origin },
        navigator: { userAgent, permissions: { query } },
      }),
    ).toMatch(cause);
  },
);

test('a long silence is told of, and the answer is still waited for', async () => {
  let answer;
  const told = [];
  const onSilence = (silent) => told.push(silent) === 1 && answer();
  const { model } = await open(
    [
      (response) => {
        // Many servers send this at once, and then nothing for a long time.
        sendEvent(response, { choices: [{ delta: { role: 'assistant' } }] });
        answer = () => sendReply(response, 'Lima.');
      },
    ],
    { model: 'm', silenceMs: 500, onSilence },
  );
  expect([(await reply(model)).text, told]).toEqual(['Lima.', [true, false]]);
});

test('with no name given, the first writer of the list is asked, and the next when that is gone', async () => {
  let ids = ['text-embedding-3-small', 'dall-e-3', 'first'];
  const url = await listen(async (request, response) => {
    if (request.url === '/v1/models')
      return response.end(JSON.stringify({ data: ids.map((id) => ({ id })) }));
    const { model } = await json(request);
    if (!ids.includes(model)) return status(404, `model "${model}" not found`)(response);
    sendEvent(response, { model: `${model}-2026`, choices: [] });
    sendReply(response, 'Lima.');
  });
  const model = await openEndpoint({ url });
  expect([model.id, (await reply(model)).served]).toEqual(['first', 'first-2026']);
  ids = ['second'];
  expect((await reply(model)).served).toBe('second-2026');
});

test('an address that serves a web page is named for that before any question is sent', async () => {
  const url = await listen((_, response) => response.end('<!doctype html><title>Home</title>'));
  await expect(openEndpoint({ url })).rejects.toThrow(/serves a web page.*Home/);
});

test('the self-test does not blame a server for being quick', async () => {
  const { model } = await open(['Monday, Tuesday.']);
  // As across a worker, where Stop arrives after the reply's end.
  const deaf = { ...model, generate: (request, { onText }) => model.generate(request, { onText }) };
  const { value } = await selfTest({
    model: deaf,
    verifier: overlapVerifier,
    signal: new AbortController().signal,
  }).next();
  expect(value).toMatchObject({ name: 'Stop', passed: true });
});
