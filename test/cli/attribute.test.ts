// `attribute` and the attribution strategy, as built, with the real stand-in model.

import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { babbler, DOCS, REQUEST } from '../support/attribution.ts';
import { citeloop } from '../support/command.ts';
import { jsonLines, scratch } from '../support/files.ts';
import { lines, townEndpoint, towns } from '../support/lab.ts';

const ITEM = {
  id: 'a',
  question: REQUEST.question,
  output: 'Kesh exports salted cod [1].',
  docs: DOCS,
};

test('each sentence gets a score a passage, and items with nothing to explain pass through', async () => {
  const input = lines([ITEM, { output: 'Hello there.', docs: [] }, { output: '', docs: DOCS }]);
  const { code, out, err } = await citeloop(['attribute', '-', '--json', '--words'], { input });
  const [first, ...rest] = jsonLines(out);
  expect(code).toBe(0);
  expect(err).toMatch(/stand-in.*3 items to explain, in about \d+ s/s);
  expect(first).toMatchObject({ id: 'a', method: 'gradient', stand_in: true, plausible: true });
  const [{ text, passage_scores: scores, word_scores, cited_not_used, used_not_cited }] =
    first.sentences;
  expect([text, scores.length, scores.indexOf(Math.max(...scores))]).toEqual([
    'Kesh exports salted cod.',
    3,
    2,
  ]);
  expect([cited_not_used, used_not_cited]).toEqual([[1], [3]]);
  expect(first.words[word_scores.indexOf(Math.max(...word_scores))].passage).toBe(3);
  expect(rest).toMatchObject([
    { id: 2, sentences: [{ passage_scores: [] }] },
    { id: 3, sentences: [] },
  ]);
});

test('a folder is looked into, attnlrp comes with its notice, and nonsense is not shown', async () => {
  const args = ['attribute', '-', '--method', 'attnlrp', '--model', await babbler('shards')];
  const { out, err } = await citeloop(args, { input: lines([ITEM]) });
  expect(err).toMatch(/patented.*Warning: a: .* too unlikely/s);
  expect(out.trim()).toBe('a:\nNot explained.');
});

test.each([
  [['attribute', '-', '--method', 'attention'], /one of gradient, attnlrp, ablation/],
  [['attribute', '-', '--model', 'gpt'], /neither a folder nor a model.*stand-in/],
  [['attribute', '-'], /item long: .*at most 8,192 tokens/],
  [['ask', 'Why?', '--method', 'ablation'], /for the attribution strategy/],
])('%j is refused before any work', async (args, message) => {
  const long = { ...ITEM, id: 'long', docs: [{ title: '', text: 'word '.repeat(9000) }] };
  const result = await citeloop(args, { input: args[0] === 'ask' ? '' : lines([ITEM, long]) });
  expect(result).toMatchObject({ code: 2, out: '', err: expect.stringMatching(message) });
});

test('the Lab runs the strategy in a stand-in, and a preset begun without it resumes without it', async () => {
  const cwd = scratch({ 'towns.jsonl': lines(towns(2)) });
  const { url } = await townEndpoint();
  const flags = `--dataset towns.jsonl --endpoint ${url} --verifier overlap --judge overlap --json`;
  const usual = ['run', ...flags.split(' ')];
  const run = async (...more) => JSON.parse((await citeloop([...usual, ...more], { cwd })).out);

  await run('--out', 'new', '--strategy', 'attribution');
  const runs = jsonLines(readFileSync(path.join(cwd, 'new/runs.jsonl'), 'utf8'));
  expect(runs.map(({ rounds }) => rounds[0].reading.fired)).toEqual([false, true]);
  expect(runs[0].models.attributor.stand_in).toBe(true);

  await run(
    '--out',
    'old',
    '--limit',
    '1',
    '--strategy',
    'baseline,self-refine,random:match=nli,overlap,nli,auto',
  );
  const record = path.join(cwd, 'old/experiment.json');
  const earlier = {
    ...JSON.parse(readFileSync(record, 'utf8')),
    version: 1,
    prompts_digest: undefined,
  };
  writeFileSync(record, JSON.stringify(earlier));
  expect(await run('--out', 'old', '--preset', 'conditions')).toMatchObject({
    runs: 12,
    total: 12,
  });
});
