import { expect, test } from 'vitest';
import { Search } from '../../src/core/retrieval/search.ts';
import { AML_PRIMER } from '../../tools/bundled/aml-primer.ts';
import { factbookPassages } from '../../tools/bundled/factbook.ts';

const factbook = await factbookPassages();
const all = [...factbook, ...AML_PRIMER];
const search = new Search(all);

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
