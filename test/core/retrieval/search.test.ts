import fc from 'fast-check';
import { expect, test } from 'vitest';
import { best } from '../../../src/core/retrieval/scores.ts';
import { Search } from '../../../src/core/retrieval/search.ts';
import { embedPassages } from '../../../src/core/retrieval/vectors.ts';

const passages = [
  { id: 'bridge', title: 'Velmar', text: 'The bridge opened in 1974 and is 1,280 metres long.' },
  { id: 'cafe', title: 'Food', text: 'The café serves soup to the town.' },
  { id: 'beijing', title: '', text: '北京是中国的首都' },
  { id: 'tokyo', title: '', text: '東京タワーは高い' },
  { id: 'town', title: 'Town', text: 'The town has a town hall.' },
];
const ids = async (search: Search, query: string) =>
  (await search.search(query, 5)).hits.map(({ id }) => id);

test.each([
  ['opening bridges', ['bridge']],
  ['1280', ['bridge']],
  ['VELMAR’s', ['bridge']],
  ['cafe', ['cafe']],
  ['首都', ['beijing']],
  ['国', ['beijing']],
  ['ﾀﾜｰ', ['tokyo']],
  ['town', ['town', 'cafe']],
  ['what is the', []],
  ['constructor __proto__', []],
])('keyword search for %j', async (query, expected) => {
  expect(await ids(new Search(passages), query)).toEqual(expected);
});

test('vectors find a passage that shares no word with the query', async () => {
  const embedder = {
    id: 'toy',
    embed: async (texts: string[]) =>
      texts.map((text) =>
        /soup|lunch/.test(text) ? Float32Array.of(1, 0) : Float32Array.of(0, 1),
      ),
  };
  const search = new Search(passages);
  expect(await search.search('lunch', 5)).toEqual({ hits: [], method: 'keyword' });
  const vectors = await embedPassages(passages, embedder);
  search.attach(vectors, embedder);
  expect(await search.search('lunch', 5)).toMatchObject({
    hits: [{ id: 'cafe' }],
    method: 'fused',
  });
  expect(() => search.attach(vectors, { ...embedder, id: 'other' })).toThrow(/Build it again/);
});

test('the top k are those of a full sort', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -2, max: 6 })),
      fc.integer({ min: 1, max: 8 }),
      (scores, k) => {
        const sorted = [...scores.keys()]
          .filter((i) => scores[i] > 0)
          .sort((a, b) => scores[b] - scores[a]);
        expect(best(Float32Array.from(scores), k)).toEqual(sorted.slice(0, k));
      },
    ),
  );
});

test.each([
  ['IT', 'The IT desk is upstairs.'],
  ['who', 'WHO GUIDANCE ON WATER'],
  ['What does the WHO say?', 'The WHO agrees.'],
  ['strasse', 'Die Straße ist gesperrt.'],
  ['Lodz Tromso', 'From Łódź to Tromsø.'],
  ['كتب', 'كَتَبَ'],
])('a search for %s finds its word, and no other', async (query, text) => {
  const passages = [text, 'It is the miller who grinds it.', 'TERMS OF THE LEASE'].map(
    (own, i) => ({ id: `${i}`, title: '', text: own }),
  );
  expect((await new Search(passages).search(query, 5)).hits.map((hit) => hit.text)).toEqual([text]);
});
