// `kit` and `serve`, with a few bytes in place of each model.

import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { readFileSync, realpathSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Problem } from '../../src/core/errors.ts';
import { readSums, writeSums } from '../../src/hosting/kit/verify.ts';
import { ownCertificate } from '../../src/hosting/server/certificate.ts';
import { startServer } from '../../src/hosting/server/server.ts';
import { EMBEDDER, VERIFIERS } from '../../src/models/catalogue.ts';
import { namedFiles } from '../../src/models/files.ts';
import { citeloop, COMMAND, node, serving } from '../support/command.ts';
import { fixturePath, scratch } from '../support/files.ts';
import { listen } from '../support/server.ts';
import { webLlmFiles } from '../support/shards.ts';

const SHARD = 'models/mlc-ai/Qwen3-0.6B-q4f32_1-MLC/params_shard_2.bin';

/** As it is written, with no tidying of the path. */
function get(url: string, route: string, options = {}) {
  const { protocol, hostname, port } = new URL(url);
  return new Promise((resolve, reject) => {
    (protocol === 'https:' ? https : http)
      .request({ hostname, port, path: route, agent: false, ...options }, async (response) =>
        resolve({
          status: response.statusCode,
          headers: response.headers,
          body: await buffer(response),
        }),
      )
      .on('error', reject)
      .end();
  });
}

test('a kit resumes, holds WebLLM’s library, verifies itself and is mended', async () => {
  const [files, asked] = [webLlmFiles(), []];
  let broken = true;
  const hub = await listen((request, response) => {
    asked.push(request.url);
    if (broken && request.url.endsWith('_4.bin')) response.writeHead(403).end();
    else response.end(files.get(request.url));
  });
  const small = [EMBEDDER, VERIFIERS[0]].flatMap((model) => namedFiles(model, 'q8'));
  const cwd = scratch(Object.fromEntries(small.map((file) => [`cache/${file.path}`, file.name])));
  const options = { cwd, env: { HF_ENDPOINT: hub, CITELOOP_WEBLLM_LIBRARIES: hub } };
  const make = () =>
    citeloop(
      'kit --out kit --models cache --model Qwen3-0.6B --precision q4f32 --lean --json'.split(' '),
      options,
    );
  const inKit = (file) => path.join(cwd, 'kit', file);

  expect(await make()).toMatchObject({ code: 1, err: expect.stringMatching(/_4\.bin.*resumes/) });
  broken = false;
  expect(JSON.parse((await make()).out).models).toEqual([
    'Qwen3-0.6B',
    VERIFIERS[0].id,
    EMBEDDER.id,
  ]);
  expect(asked).toHaveLength(files.size + 1);
  expect(JSON.parse(readFileSync(inKit('models/index.json'), 'utf8'))).toMatchObject({
    closed: true,
    sums: {
      'webllm-libraries/v0_2_86/base/Qwen3-0.6B-q4f32_1_cs1k-webgpu.wasm': expect.any(String),
    },
  });
  expect(await node([inKit('serve.mjs'), '--verify'])).toMatchObject({ code: 0 });

  writeFileSync(inKit(SHARD), Buffer.alloc(5000));
  rmSync(inKit('icon.svg'));
  const checked = await citeloop(['kit', '--verify', 'kit'], options);
  expect(checked).toMatchObject({
    code: 2,
    err: expect.stringMatching(/icon\.svg is missing\n.*shard_2\.bin is damaged/),
  });
  const untouched = statSync(inKit('index.html')).mtimeMs;
  expect(await make()).toMatchObject({ code: 0 });
  expect(readFileSync(inKit(SHARD))).toEqual(Buffer.alloc(5000, 3));
  expect([statSync(inKit('index.html')).mtimeMs, asked.length]).toEqual([
    untouched,
    files.size + 1,
  ]);
});

test('a kit of version 1 verifies and is served', async () => {
  const kit = fixturePath('kit-v1');
  expect(JSON.parse((await citeloop(['kit', '--verify', kit, '--json'])).out).files).toBe(3);
  const { url } = await serving([COMMAND, 'serve', kit]);
  expect(JSON.parse((await get(url, '/models/index.json')).body).closed).toBe(true);
});

test.each([
  [['kit', '--out', '.'], /holds mine\.txt, and is not a kit/],
  [['kit', '--out', 'kit', 'mine.txt'], /not a \.citeloop file/],
  [['kit', '--out', 'kit', fixturePath('archive-v1.citeloop')], /would hand to everyone/],
  [['kit', '--out', 'kit', '--model', 'gpt'], /not a model/],
  [['serve', 'absent'], /does not exist/],
  [['serve', '.'], /no index\.html/],
  [['serve', '--lan'], /name a kit/],
])('%j is refused', async (args, message) => {
  const { code, err } = await citeloop(args, { cwd: scratch({ 'mine.txt': 'Mine' }) });
  expect({ code, err }).toEqual({ code: 2, err: expect.stringMatching(message) });
});

test('any list of checksums is read or refused, and names nothing outside the kit', () => {
  const name = fc.oneof(
    fc.string(),
    fc.constantFrom('../a', '/a', 'a/../../b', 'C:\\a', 'a/b c.bin'),
  );
  fc.assert(
    fc.property(name, (file) => {
      try {
        const sums = readSums(
          writeSums(new Map([file, 'kit.json'].map((one) => [one, 'a'.repeat(64)]))),
        );
        for (const read of sums.keys())
          expect(path.resolve('/kit', read)).toMatch(/^\/kit(?:\/|$)/);
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
      }
    }),
  );
});

test('serve gives ranges and headers to many at once, and nothing outside the folder', async () => {
  const big = randomBytes(3e6);
  const cwd = scratch({
    'site/index.html': '<p>Hi',
    'site/a b.wasm': big,
    'site/.env': 'x',
    'site-2/secret': 'x',
  });
  symlinkSync(path.join(cwd, 'site-2'), path.join(cwd, 'site/link'));
  const { url } = await serving([COMMAND, 'serve', 'site'], { cwd });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await get(url, '/?profile=small')).headers).toMatchObject({
    'cross-origin-embedder-policy': 'require-corp',
    'content-security-policy': expect.stringContaining("default-src 'self'"),
  });
  const all = await Promise.all(Array.from({ length: 30 }, () => get(url, '/a%20b.wasm')));
  expect(
    all.every(
      ({ body, headers }) => body.equals(big) && headers['content-type'] === 'application/wasm',
    ),
  ).toBe(true);
  const range = (bytes) => get(url, '/a%20b.wasm', { headers: { range: `bytes=${bytes}` } });
  expect(await range('10-19')).toMatchObject({ status: 206, body: big.subarray(10, 20) });
  expect((await range('-5')).body).toEqual(big.subarray(-5));
  expect(await range('4000000-')).toMatchObject({
    status: 416,
    headers: { 'content-range': 'bytes */3000000' },
  });
  for (const route of [
    '/../site-2/secret',
    '/%2e%2e%2fsite-2/secret',
    '/link/secret',
    '/.env',
    '/%00',
    '/%',
    '/config.json',
  ])
    expect((await get(url, route)).status, route).toBe(404);
  expect((await get(url, '/', { method: 'PUT' })).status).toBe(405);
  expect(await citeloop(['serve', 'site', '--port', new URL(url).port], { cwd })).toMatchObject({
    code: 2,
    err: expect.stringMatching(/using that port/),
  });
});

test('the certificate is made once, is private, and is trusted by whoever installs it', async () => {
  const cache = scratch();
  vi.stubEnv('XDG_CACHE_HOME', cache);
  onTestFinished(() => vi.unstubAllEnvs());
  const credentials = await ownCertificate();
  expect(await ownCertificate()).toEqual(credentials);
  expect(statSync(path.join(cache, 'citeloop/certificate.json')).mode & 0o077).toBe(0);
  const root = realpathSync(scratch({ 'index.html': 'Hi' }));
  const server = await startServer({ root, host: '127.0.0.1', port: 0, credentials });
  onTestFinished(() => void server.close());
  const url = `https://127.0.0.1:${server.address().port}`;
  await expect(get(url, '/')).rejects.toThrow(/self.signed/);
  const { body } = await get(url, '/citeloop.crt', { ca: credentials.cert });
  expect(String(body)).not.toContain('PRIVATE');
  expect(String((await get(url, '/', { ca: body })).body)).toBe('Hi');
});
