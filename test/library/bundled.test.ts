import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { Search } from '../../src/core/retrieval/search.ts';
import { readDataset } from '../../src/lab/datasets/read.ts';
import { hits } from '../../src/lab/metrics/answers.ts';
import { AML_PRIMER } from '../../tools/bundled/aml-primer.ts';
import { factbookPassages } from '../../tools/bundled/factbook.ts';
import { bundledSets } from '../../tools/bundled/lab-sets.ts';

const factbook = await factbookPassages();
const all = [...factbook, ...AML_PRIMER];
const search = new Search(all);
const sets = new Map(await bundledSets(all));

test('every profile becomes short, readable passages with ids of their own', () => {
  expect(new Set(factbook.map(({ id }) => id.split('/')[1])).size).toBe(261);
  expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
  const unreadable = all.filter(
    ({ text }) => /\+\+|undefined|<\w+>/.test(text) || text.length > 1100,
  );
  expect(unreadable).toEqual([]);
});

test('France is not given the borders of French Guiana alone', () => {
  const text = factbook
    .filter(({ id }) => id.startsWith('factbook/fr/location'))
    .map((p) => p.text);
  expect(text.join()).toMatch(/Western Europe/);
  expect(text.join()).not.toMatch(/land borders with Brazil/);
});

test('each passage of the primer names its rule and says that it is for teaching', () => {
  expect(AML_PRIMER.length).toBeGreaterThanOrEqual(30);
  for (const { title, source } of AML_PRIMER) {
    expect(title).toMatch(/CFR|U\.S\.C\.|FFIEC/);
    expect(source).toMatch(/^Teaching material/);
  }
});

test.each([
  ['What is the capital of Mongolia?', 'factbook/mg/capital'],
  ['population of the USA', 'factbook/us/population'],
  ['languages of the UK', 'factbook/uk/languages'],
  ['What is the penalty for structuring?', 'aml/penalty'],
])('keywords alone answer %j', async (query, id) => {
  expect((await search.search(query, 3)).hits.map((hit) => hit.id)).toContain(id);
});

test.each([
  ['factbook-clean', 3],
  ['factbook-noisy', 8],
])(
  'in %s the passages marked relevant hold the answers, and the question does not',
  async (name, size) => {
    const bytes = Buffer.from(sets.get(name));
    const file = { name: 'set.jsonl', size: bytes.length, stream: () => Readable.from([bytes]) };
    const { items } = await readDataset(file);
    expect([items.length, items.filter(({ gold }) => gold.unanswerable).length]).toEqual([80, 8]);
    for (const { question, passages, gold } of items) {
      expect(question).toMatch(/^What is the [\w '’()-]{5,70}, and what is its [a-z ]+\?$/);
      expect([passages.length, gold.relevant.length]).toEqual([size, gold.unanswerable ? 0 : 2]);
      const relevant = passages.filter(({ id }) => gold.relevant.includes(id));
      expect(hits(relevant.map(({ text }) => text).join(' '), gold.answers ?? [])).not.toContain(
        false,
      );
      expect(hits(question, gold.answers ?? [])).not.toContain(true);
    }
  },
);
