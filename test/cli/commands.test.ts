// The built command, run as a user would.

import { existsSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseRun } from '../../src/answer/run.ts';
import { readIndex } from '../../src/platform/node/index-folder.ts';
import { citeloop, node } from '../support/command.ts';
import { fixturePath, jsonLines, ROOT, scratch } from '../support/files.ts';
import { listen, scriptedEndpoint } from '../support/server.ts';

const ITEM = JSON.stringify({
  id: 'a',
  output: 'The bridge opened in 1974 [1]. The bridge opened in 1947 [1]. It is red.',
  docs: [{ title: 'Velmar', text: 'The bridge opened in 1974.' }],
});

describe('with real models', () => {
  test('ask answers from the bundled index', async () => {
    const { code, out } = await citeloop([
      'ask',
      'What is the capital of Mongolia?',
      '--profile',
      'small',
      '--json',
    ]);
    expect(code).toBe(0);
    const run = parseRun(JSON.parse(out));
    expect(run).toMatchObject({ abstained: false, retrieval: 'fused' });
    expect(run.passages[0].id).toBe('factbook/mg/capital');
    expect(run.sentences[0]).toMatchObject({
      text: expect.stringContaining('Ulaanbaatar'),
      citations: [1],
      verdict: 'supported',
    });
  });

  test('ask declines what the index does not hold', async () => {
    const { out } = await citeloop([
      'ask',
      'Who won the 2018 World Cup?',
      '--profile',
      'small',
      '-k',
      '2',
    ]);
    expect(out).toMatch(/^The passages do not answer this question\./);
  });

  test('check gives verdicts', async () => {
    const { out } = await citeloop(['check', '-', '--profile', 'small', '--json'], { input: ITEM });
    expect(jsonLines(out)).toMatchObject([
      {
        id: 'a',
        sentences: [{ verdict: 'supported' }, { verdict: 'contradicted' }, { verdict: 'uncited' }],
      },
    ]);
  });

  test('check --repair corrects, trims and adds citations, and leaves the words alone', async () => {
    const input = JSON.stringify({
      output:
        'The café serves soup [1]. The bridge opened in 1974 [1][2]. It is 90 m long. Pigs fly.',
      docs: [
        { title: 'Velmar', text: 'The bridge opened in 1974. The bridge is 90 metres long.' },
        { title: 'Food', text: 'The café serves leek soup.' },
      ],
    });
    const args = ['check', '-', '--repair', '--profile', 'small', '--json'];
    const { output, sentences } = JSON.parse((await citeloop(args, { input })).out);
    expect(output).toBe(
      'The café serves soup [2]. The bridge opened in 1974 [1]. It is 90 m long [1]. Pigs fly.',
    );
    expect(sentences.map(({ verdict }) => verdict).join()).toBe(
      'supported,supported,supported,uncited',
    );
  });

  test('check warns of a language that the verifier does not cover', async () => {
    const text = 'Die Brücke von Selm wurde 1958 eröffnet.';
    const input = JSON.stringify({ id: 'de', output: `${text} [1]`, docs: [text] });
    const { out, err } = await citeloop(['check', '-', '--profile', 'small', '--json'], { input });
    expect(err).toMatch(/Warning: de: .*does not cover.*multilingual/);
    expect(jsonLines(out)).toHaveLength(1);
  });

  test('index makes vectors that search finds by meaning', async () => {
    const cwd = scratch({
      'docs/a.txt': 'The currency is the peso.',
      'docs/b.md': '# Land\nIt is mountainous.',
    });
    expect((await citeloop(['index', 'docs', '--out', 'ix'], { cwd })).code).toBe(0);
    const { out } = await citeloop(['search', '--index', 'ix', 'money', '-k', '1', '--json'], {
      cwd,
    });
    expect(JSON.parse(out).hits).toMatchObject([{ id: 'a.txt#1', title: 'a' }]);
  });
});

test('search answers each row of a file of queries under its id', async () => {
  const cwd = scratch({
    'q.jsonl': '{"_id": "x", "text": "bridge"}\n{"id": 2, "question": "zebra"}',
  });
  const args = [
    'search',
    '--index',
    fixturePath('index-v1'),
    '--queries',
    'q.jsonl',
    '--keyword-only',
    '--json',
  ];
  expect(jsonLines((await citeloop(args, { cwd })).out)).toMatchObject([
    { id: 'x', hits: [{ id: 'bridge' }] },
    { id: 2, hits: [] },
  ]);
});

test('check --index finds sources for an answer that has none', async () => {
  const cwd = scratch({ 'a.txt': 'The Velmar bridge opened in 1974.', 'b.txt': 'Tea is sold.' });
  await citeloop(['index', '.', '--out', 'ix', '--keyword-only'], { cwd });
  const input = '{"output": "The Velmar bridge opened in 1974."}';
  const args = ['check', '-', '--index', 'ix', '--verifier', 'overlap'];
  expect(JSON.parse((await citeloop([...args, '--json'], { cwd, input })).out)).toMatchObject({
    sentences: [{ citations: [1], verdict: 'supported' }],
    docs: [{ id: 'a.txt#1' }],
  });
  expect((await citeloop([...args, '--report'], { cwd, input })).out).toContain(
    '[1] “The Velmar bridge opened in 1974.”',
  );
});

test('index keeps the good files, names the bad one, and does not index itself', async () => {
  const cwd = scratch({
    'good.txt': 'Tea is sold here.',
    'bad.jsonl': '{"id": 1, "text": "A."}\n{oops}',
  });
  for (let time = 0; time < 2; time++) {
    const { code, err } = await citeloop(['index', '.', '--out', 'ix', '--keyword-only'], { cwd });
    expect([code, err]).toEqual([2, expect.stringMatching(/bad\.jsonl, line 2: not valid JSON/)]);
    expect((await readIndex(path.join(cwd, 'ix'))).passages).toMatchObject([{ id: 'good.txt#1' }]);
  }
});

test('ask uses an endpoint with its key, and keeps the key and escape codes out of its output', async () => {
  const { url, requests } = await scriptedEndpoint('The bridge opened in 1974\x1b[K [1].');
  const args = [
    'ask',
    'When did the bridge open?',
    '--index',
    fixturePath('index-v1'),
    '--keyword-only',
  ];
  const { code, out } = await citeloop([...args, '--endpoint', url, '--verifier', 'overlap'], {
    env: { OPENAI_API_KEY: 'sesame' },
  });
  expect([code, requests[0].headers.authorization]).toEqual([0, 'Bearer sesame']);
  expect(out).toMatch(/^Supported +The bridge opened in 1974/);
  expect(out).not.toContain('sesame');
  expect(out).not.toContain('\x1b');
});

test.each([
  [[], /Name a command/],
  [['frobnicate'], /"frobnicate" is not a command/],
  [['ask'], /question is empty/],
  [['ask', 'Why?', '--strategy', 'best'], /--strategy is one of auto, nli, /],
  [['ask', 'Why?', '--strict', '--strategy', 'nli'], /--strict is for the auto strategy/],
  [['ask', 'Why?', '--strict', '--critique', 'targeted'], /--strict is for the auto strategy/],
  [['ask', 'Why?', '--strategy', 'auto', '--critique', 'self'], /use --strategy nli/],
  [['ask', 'Why?', '--seed', 'x'], /--seed is a whole number/],
  [['ask', 'Why?', '--model', 'Qwen3-4B'], /runs only in a browser/],
  [['ask', 'Why?', '--index', 'nowhere'], /no index in nowhere/],
  [['ask', 'Why?', '--colour'], /Unknown option '--colour'/],
  [['check', 'missing.jsonl'], /missing\.jsonl: it does not exist/],
  [['check', 'huge.jsonl'], /huge\.jsonl is over the limit of 256 MB/],
  [['check', 'twins.jsonl', '--verifier', 'gpt'], /"gpt" is not a model/],
  [['index', 'twins.jsonl', '--out', 'ix'], /the id "1" is already used/],
  [['search'], /either a query or --queries/],
])('%j exits with 2 and a plain message', async (args, message) => {
  const cwd = scratch({
    'huge.jsonl': '',
    'twins.jsonl': '{"id":1,"text":"A"}\n{"id":1,"text":"B"}',
  });
  truncateSync(path.join(cwd, 'huge.jsonl'), 300e6);
  const { code, out, err } = await citeloop(args, { cwd });
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toMatch(message);
  expect(err).not.toMatch(/\n +at /);
});

test.each(['ask', 'check', 'index', 'search', 'run', 'report', 'score'])(
  '%s --help gives examples',
  async (command) => {
    const { code, out } = await citeloop([command, '--help']);
    expect([code, out]).toEqual([0, expect.stringContaining(`Examples:\n  citeloop ${command} `)]);
  },
);

test('a build that cannot reach the hub still gives a working keyword index', async () => {
  const folder = scratch();
  const env = {
    XDG_CACHE_HOME: folder,
    HF_ENDPOINT: await listen((_, response) => response.destroy()),
  };
  const out = path.join(folder, 'index');
  const build = await node(['--import', 'tsx', 'tools/build-index.ts', out], { cwd: ROOT, env });
  expect([build.code, build.err]).toEqual([0, expect.stringContaining('keyword-only')]);
  expect(existsSync(path.join(folder, 'citeloop/indexes'))).toBe(false);
  const found = await citeloop(['search', '--index', out, 'capital of Mongolia', '--json'], {
    env,
  });
  expect(JSON.parse(found.out).hits[0].id).toBe('factbook/mg/capital');
});
