// `run`, `report` and `score`, as built.

import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { parseRun } from '../../src/answer/run.ts';
import { keyOf } from '../../src/lab/results.ts';
import { PROFILES } from '../../src/models/catalogue.ts';
import { citeloop } from '../support/command.ts';
import { fixturePath, jsonLines, scratch } from '../support/files.ts';
import { lines, townEndpoint, towns } from '../support/lab.ts';

const NO_MODELS = ['--verifier', 'overlap', '--judge', 'overlap'];

async function lab(before?) {
  const cwd = scratch({ 'towns.jsonl': lines(towns(8)) });
  const { url, calls } = await townEndpoint(before);
  const flags = `--dataset towns.jsonl --strategy baseline,nli --out out --endpoint ${url}`;
  const usual = [...flags.split(' '), ...NO_MODELS];
  const file = (name = 'out/runs.jsonl') => path.join(cwd, name);
  return {
    cwd,
    calls,
    file,
    run: (more = [], options = {}) => citeloop(['run', ...usual, ...more], { cwd, ...options }),
    report: async (...args) =>
      JSON.parse((await citeloop(['report', ...args, '--json'], { cwd })).out),
    keys: () => jsonLines(readFileSync(file(), 'utf8')).map(keyOf),
  };
}

describe('with real models', () => {
  test('a bundled set is run, and scored by another model than the verifier', async () => {
    const cwd = scratch();
    const args = ['--dataset', 'factbook-clean', '--strategy', 'baseline,auto', '--limit', '1'];
    expect(
      (await citeloop(['run', ...args, '--out', 'out', '--profile', 'small'], { cwd })).code,
    ).toBe(0);
    const runs = jsonLines(readFileSync(path.join(cwd, 'out/runs.jsonl'), 'utf8'));
    expect(runs.map((run) => parseRun(run).strategy)).toEqual(['baseline', 'auto']);
    const { strategies, groups } = JSON.parse(
      (await citeloop(['report', 'out', '--json'], { cwd })).out,
    );
    expect(strategies[1].str_em).toBeGreaterThan(0);
    expect(strategies[1].citation_recall).toBeGreaterThan(0);
    expect(groups[0].models.judge).not.toBe(groups[0].models.verifier);
  });

  test('an experiment keeps to the heads that it began with, or to none', async () => {
    const { run, file } = await lab();
    const resume = (limit) => run(['--limit', limit, '--verifier', PROFILES.small.verifier]);
    const heads = () => jsonLines(readFileSync(file(), 'utf8')).map(({ models }) => models.heads);
    await resume('1');
    const [version] = heads();
    expect(version).toMatch(/^\w{8}$/);

    const manifest = file('out/experiment.json');
    const written = readFileSync(manifest, 'utf8');
    writeFileSync(manifest, written.replace(version, 'other'));
    expect(await resume('2')).toMatchObject({
      code: 2,
      err: expect.stringMatching(/heads was other, and is now/),
    });
    writeFileSync(manifest, written.replace(`"heads":"${version}",`, ''));
    expect((await resume('2')).code).toBe(0);
    expect(heads().slice(2)).toEqual([undefined, undefined]);
  });

  test('score tells a true citation from a false one', async () => {
    const docs = ['The Velmar bridge opened in 1974.', 'The café serves leek soup.'].map(
      (text) => ({ title: 'Velmar', text }),
    );
    const output = 'The bridge was opened in 1974 [1][2]. The bridge is closed to cars [1].';
    const input = lines([
      { output, docs, qa_pairs: [{ short_answers: ['1974'] }, { short_answers: ['Oder'] }] },
    ]);
    const { out } = await citeloop(['score', '-', '--alce', '--profile', 'small', '--json'], {
      input,
    });
    expect(JSON.parse(out)).toMatchObject({
      items: 1,
      str_em: 50,
      str_hit: 0,
      citation_recall: 50,
      citation_precision: expect.closeTo(100 / 3),
    });
  });
});

test('score needs no passages and no judge for STR-EM, and --alce reads one line', async () => {
  const input = lines([{ output: 'First.\nLima.', short_answers: [['Lima']] }]);
  const score = async (...more) =>
    JSON.parse((await citeloop(['score', '-', '--json', ...more], { input })).out);
  expect(await score()).toEqual({ items: 1, str_em: 100, str_hit: 100, length: 2 });
  expect(await score('--alce', '--no-citations')).toMatchObject({ str_em: 0 });
});

describe('resuming', () => {
  test.each(['SIGKILL', 'SIGINT'])(
    'after %s and a torn line, nothing is lost or repeated',
    async (signal) => {
      let child;
      const { run, report, keys, file, calls } = await lab(
        (_, __, call) => call === 6 && child.kill(signal),
      );
      const first = await run([], { onStart: (started) => (child = started) });
      expect(first.code).toBe(signal === 'SIGINT' ? 1 : signal);
      const kept = readFileSync(file(), 'utf8');
      expect(keys()).toHaveLength(7);
      appendFileSync(file(), '{"item_id": "t3", "question": "Caf\xc3', 'latin1');
      expect((await report('out')).groups[0].caveats).toContain('Unfinished: 9 runs to go.');

      expect((await run()).code).toBe(0);
      expect(readFileSync(file(), 'utf8').startsWith(kept)).toBe(true);
      expect([keys().length, new Set(keys()).size]).toEqual([16, 16]);
      // Eight drafts, four revisions, and the one call that was cut off.
      expect(calls).toHaveLength(13);
      expect([(await run()).code, calls.length]).toEqual([0, 13]);
    },
  );

  test('a whole last line that lacks its line break is kept, and the limit may be raised', async () => {
    const { run, keys, file } = await lab();
    await run(['--limit', '2']);
    writeFileSync(file(), readFileSync(file(), 'utf8').trimEnd());
    await run(['--limit', '3']);
    expect([keys().length, new Set(keys()).size]).toEqual([6, 6]);
  });

  test('an item that the endpoint refuses is shown, and tried again', async () => {
    let broken = true;
    const { run, report, keys } = await lab(
      ({ town }, response) => broken && town === 2 && response.writeHead(400).end(),
    );
    expect(await run()).toMatchObject({
      code: 1,
      err: expect.stringMatching(/Failed: t2, baseline.*2 runs failed/s),
    });
    expect((await report('out')).strategies[0]).toMatchObject({ items: 8, failed: 1 });
    broken = false;
    expect([(await run()).code, keys().length]).toEqual([0, 16]);
    expect((await report('out')).strategies[0]).toMatchObject({ items: 8, failed: 0 });
  });

  test('other settings are refused by name, and nothing is touched', async () => {
    const { run, file } = await lab();
    await run(['--limit', '1']);
    const state = () =>
      readdirSync(file('out')).map((name) => readFileSync(file(`out/${name}`), 'utf8'));
    const before = state();
    writeFileSync(file('other.jsonl'), lines(towns(9)));
    for (const [more, message] of [
      [
        ['--seed', '4', '--max-tokens', '99'],
        /the seed was 0, and is now 4; the max-tokens was 256, and is now 99/,
      ],
      [['--model', 'other'], /the model was towns, and is now other/],
      [['--strategy', 'auto'], /was baseline,nli, and is now auto/],
      [['--dataset', 'other.jsonl'], /the data set was towns.jsonl/],
      [['--shard', '1/2'], /the shard was 1\/1/],
    ]) {
      expect(await run(more)).toMatchObject({ code: 2, err: expect.stringMatching(message) });
    }
    expect(state()).toEqual(before);
  });

  test('a second process is kept out of a folder in use', async () => {
    let second;
    const { run, keys } = await lab(
      async (_, __, call) => void (call === 1 && (second = await run())),
    );
    await run();
    expect(second).toMatchObject({
      code: 2,
      err: expect.stringContaining('is being written by process'),
    });
    expect(keys()).toHaveLength(16);
  });

  test('damage in the middle of a file is named, and not cut away', async () => {
    const { run, file, cwd } = await lab();
    await run(['--limit', '2']);
    const damaged = readFileSync(file(), 'utf8').replace('\n{', '\n');
    writeFileSync(file(), damaged);
    for (const result of [await run(), await citeloop(['report', 'out'], { cwd })]) {
      expect(result).toMatchObject({
        code: 2,
        err: expect.stringContaining('runs.jsonl, line 2: not valid JSON'),
      });
    }
    expect(readFileSync(file(), 'utf8')).toBe(damaged);
  });
});

test('shards, counted from 0 or 1, are reported as one, and exported', async () => {
  const { run, report, file, cwd } = await lab();
  for (const i of [0, 1, 2])
    await run(['--shard', `${i}/3`, '--out', `shards/${i}`, '--concurrency', '4']);
  const { strategies } = await report('shards', '--out', 'report');
  expect(strategies).toMatchObject([
    {
      name: 'baseline',
      items: 8,
      str_em: 100,
      citation_recall: 50,
      citation_precision: 50,
      citation_f1: 50,
      tokens_per_item: 110,
    },
    { name: 'nli', items: 8, citation_f1: 100, tokens_per_item: 165 },
  ]);
  expect(readdirSync(file('report'))).toEqual([
    'alce-baseline.json',
    'alce-nli.json',
    'figure-1-towns.jsonl-citation-f1-against-cost.svg',
    'figure-2-towns.jsonl-citation-f1-gained-over-baseline.svg',
    'items.csv',
    'plots.svg',
    'report.csv',
    'report.html',
    'report.md',
  ]);
  const rescored = await citeloop(
    ['score', 'report/alce-baseline.json', '--alce', '--judge', 'overlap', '--json'],
    { cwd },
  );
  expect(JSON.parse(rescored.out)).toMatchObject({ items: 8, str_em: 100, citation_recall: 50 });

  rmSync(file('shards/1/experiment.json'));
  expect((await report('shards/1')).strategies[1]).toMatchObject({ name: 'nli', items: 3 });
});

test('two backbones get a folder each and one report', async () => {
  const { run, report } = await lab();
  await run(['--model', 'org/a,../b', '--limit', '2']);
  expect((await report('out')).strategies.map(({ name }) => name)).toEqual([
    'baseline (a)',
    'nli (a)',
    'baseline (b)',
    'nli (b)',
  ]);
});

describe('the record of an experiment', () => {
  test('runs it again with its own prompts, and refuses other data', async () => {
    const { cwd, run, file, report } = await lab();
    const again = (...args) => citeloop(['run', '--from', 'out', ...args], { cwd });
    const recordIn = (folder) =>
      JSON.parse(readFileSync(file(`${folder}/experiment.json`), 'utf8'));
    await citeloop(['run', '--save-prompts', 'p.yaml', '--style', 'full'], { cwd });
    writeFileSync(
      file('p.yaml'),
      readFileSync(file('p.yaml'), 'utf8').replace('You answer', 'You reply to'),
    );
    const first = await run(['--prompts', 'p.yaml', '--limit', '2', '--seed', '7']);
    expect(first.err).toContain('Columns taken: id, question, answer from qa_pairs, passages.');
    expect(Object.keys(recordIn('out').settings.prompts)).toEqual(['system']);
    expect(await run(['--limit', '2', '--seed', '7'])).toMatchObject({
      code: 2,
      err: expect.stringContaining('set of prompts was changed'),
    });

    rmSync(file('p.yaml'));
    expect((await again('--out', 'again')).code).toBe(0);
    const { created, command, ...recorded } = recordIn('out');
    expect([recordIn('again'), created, command]).toMatchObject([
      { ...recorded, citeloop_version: manifest.version },
      expect.any(String),
      expect.arrayContaining(['run', '--seed', '7']),
    ]);
    await report('again', '--out', 'report');
    expect(readdirSync(file('report'))).toContain(
      'figure-1-towns.jsonl-citation-f1-against-cost.svg',
    );

    writeFileSync(file('towns.jsonl'), lines(towns(7)));
    expect((await again('--out', 'other')).err).toMatch(/not the recorded experiment/);
  });

  test('of version 2 opens, and never chooses a server on another computer', async () => {
    const { cwd, file, report } = await lab();
    cpSync(fixturePath('experiment-v2'), file('theirs'), { recursive: true });
    expect((await report('theirs')).strategies.map(({ citation_f1 }) => citation_f1)).toEqual([
      50, 100,
    ]);
    const record = file('theirs/experiment.json');
    writeFileSync(record, readFileSync(record, 'utf8').replace('127.0.0.1', 'their.invalid'));
    expect(await citeloop(['run', '--from', 'theirs', '--out', 'mine'], { cwd })).toMatchObject({
      code: 2,
      err: expect.stringMatching(/their\.invalid.*--endpoint/),
    });
  });
});

describe('a folder of version 1', () => {
  test('opens whole, and can be scored again by another judge', async () => {
    const { report } = await lab();
    const { strategies, groups } = await report(fixturePath('experiment-v1'), '--out', 'report');
    expect(strategies.map(({ strategy, items, failed }) => [strategy, items, failed])).toEqual([
      ['cfg2', 1, 0],
      ['baseline', 3, 1],
      ['nli', 3, 1],
    ]);
    expect(strategies[2].citation_f1).toBeCloseTo(200 / 3);
    expect(groups[1].models.judge).not.toBe('overlap');
    expect(
      (await report(fixturePath('experiment-v1/towns'), '--judge', 'overlap')).groups[0].models
        .judge,
    ).toBe('overlap');
  });

  test('resumes', async () => {
    const { run, file, keys, calls } = await lab();
    cpSync(fixturePath('experiment-v1/towns'), file('out'), { recursive: true });
    const judge = JSON.parse(readFileSync(file('out/experiment.json'), 'utf8')).models.judge;
    expect((await run(['--limit', '3', '--judge', judge])).code).toBe(0);
    expect([keys().length, calls.map(({ town }) => town)]).toEqual([6, [2]]);
  });
});

test.each([
  [['run', '--dataset', 'towns.jsonl', '--out', 'o'], /either --strategy or --preset/],
  [
    ['run', '--dataset', 'towns.jsonl', '--strategy', 'best', '--out', 'o'],
    /"best" is not a strategy/,
  ],
  [
    ['run', '--dataset', 'towns.jsonl', '--strategy', 'auto', '--out', 'o', '--index', 'ix'],
    /--index would be ignored/,
  ],
  [['run', '--dataset', 'none.csv', '--strategy', 'auto', '--out', 'o'], /Cannot read none.csv/],
  [
    ['run', '--dataset', 'graphs', '--strategy', 'cfg1', '--out', 'o', '--noise', '2'],
    /no passages to mix noise into/,
  ],
  [
    ['run', '--dataset', 'graphs', '--strategy', 'cfg1', '--out', 'o', '--shard', '3/2'],
    /--shard is I\/N/,
  ],
  [['run', '--dataset', 'towns.jsonl', '--preset', 'backbones', '--out', 'o'], /--model A,B/],
  [['report', '.'], /holds no runs/],
  [['report', 'towns.jsonl'], /line 1 is not part of an experiment/],
  [['score', 'towns.jsonl'], /line 1: there is no "output"/],
])('%j is refused before any model loads', async (args, message) => {
  const cwd = scratch({ 'towns.jsonl': lines(towns(2)) });
  expect(await citeloop([...args, '--models', 'empty'], { cwd })).toEqual({
    code: 2,
    out: '',
    err: expect.stringMatching(message),
  });
  expect(readdirSync(cwd)).toEqual(['towns.jsonl']);
});
