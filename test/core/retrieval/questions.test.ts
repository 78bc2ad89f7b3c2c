// Search that follows the question: its subjects, the files that it names, its second step and its spelling.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reranked } from '../../../src/core/retrieval/rerank.ts';
import { Search } from '../../../src/core/retrieval/search.ts';
import { listedIn } from '../../../src/core/text/subjects.ts';
import { countries, documentOf } from '../../support/collections.ts';

const ids = async (search, query, k = 3, scope?) =>
  (await search.search(query, k, scope)).hits.map(({ id }) => id);

describe('a list in a question', () => {
  const names = (question) =>
    listedIn(question, (words) => /Trinidad and Tobago$/.test(words)).map(({ name }) => name);

  test.each([
    ['What are the currencies of Ghana, Laos and Peru?', 'Ghana|Laos|Peru'],
    ['currencies of ghana, laos, and peru', 'ghana|laos|peru'],
    ['Ghana, Laos, Peru: what do they export?', 'Ghana|Laos|Peru'],
    ['Which is larger, Peru or Sri Lanka?', 'Peru|Sri Lanka'],
    ['Compare Kenya’s and Chad’s exports', 'Kenya|Chad'],
    [
      'Capitals of Trinidad and Tobago, the United States and Chad?',
      'Trinidad and Tobago|the United States|Chad',
    ],
    ['What was revenue in 2019, 2020 and 2021?', '2019|2020|2021'],
    ['What is the capital of Trinidad and Tobago?', ''],
    ['How large is Lima, Peru?', ''],
    ['What is structuring, and what is the penalty for it?', ''],
  ])('%s', (question, listed) => expect(names(question).join('|')).toBe(listed));

  test('is read from any text, and each question keeps its name', () => {
    const words = fc.constantFrom(
      'and',
      'or',
      ',',
      'the',
      'of',
      'Peru',
      'Chad’s',
      'tea',
      '&',
      '2019',
      '?',
      '.',
    );
    fc.assert(
      fc.property(fc.array(words, { maxLength: 14 }), (some) =>
        listedIn(some.join(' '), () => false).every(
          ({ name, question }) => name && question.includes(name),
        ),
      ),
    );
  });

  test('gets a passage for each of eight things, also after reranking', async () => {
    const [search, eight] = [
      new Search(countries()),
      'Ghana, Laos, Peru, Chad, Fiji, Oman, Mali and Togo',
    ];
    const own = eight
      .toLowerCase()
      .split(/, | and /)
      .map((name) => `${name}-currency`)
      .sort();
    const question = `What are the currencies of ${eight}?`;
    expect((await ids(search, question, 8)).sort()).toEqual(own);
    const score = async (_, hits) =>
      hits.map(({ id }) => Number(id.endsWith('currency')) + 2 * Number(id.startsWith('ghana')));
    expect((await ids(reranked(search, { id: 'partial', score }), question, 8)).sort()).toEqual(
      own,
    );
  });
});

describe('a question that names a file', () => {
  const filing = (name, company, sales) =>
    documentOf(name, [
      `${company} annual report.`,
      ...Array(12).fill(`${company} opened stores.`),
      `Net sales were ${sales} million.`,
    ]);
  const search = new Search([
    ...documentOf('COSTCO_2021_10K.pdf', [
      'Net sales rose. Net sales of apples were high in 2022.',
    ]),
    ...filing('APPLE_2021_10K.pdf', 'Apple', 365),
    ...filing('APPLE_2022_10K.pdf', 'Apple', 394),
    ...filing('APPLE_2022Q2_10Q.pdf', 'Apple', 97),
    ...filing('BestBuy 2022.pdf', 'Best Buy', 51),
    ...filing('JOHNSON_JOHNSON_2022.pdf', 'Johnson & Johnson', 95),
    ...filing('0000320193.pdf', 'Quillon', 7),
  ]);

  test.each([
    ['What were Apple’s net sales in FY2022?', 'APPLE_2022_10K.pdf'],
    ['apple net sales 2021', 'APPLE_2021_10K.pdf'],
    ['What were Apple’s net sales in FY20?', 'APPLE_2021_10K.pdf'],
    ['What were Apple’s net sales in Q2 of 2022?', 'APPLE_2022Q2_10Q.pdf'],
    ['What were the net sales of Best Buy?', 'BestBuy 2022.pdf'],
    ['What were J&J’s net sales?', 'JOHNSON_JOHNSON_2022.pdf'],
  ])('%s', async (question, file) =>
    expect(await ids(search, question, 1)).toEqual([`${file}#14`]),
  );

  test('finds it by its cover page', async () => {
    expect((await search.search('What were the net sales of Quillon?', 3)).named).toEqual([
      '0000320193.pdf',
    ]);
  });

  test('gets passages from each that it lists', async () => {
    expect(
      (await ids(search, 'Compare the 2022 net sales of Apple and Best Buy', 2)).sort(),
    ).toEqual(['APPLE_2022_10K.pdf#14', 'BestBuy 2022.pdf#14']);
  });

  test('keeps to the chosen files whatever it names, and a missing file is an error', async () => {
    const files = ['BestBuy 2022.pdf'];
    expect(await ids(search, 'Apple net sales', 5, { files })).toEqual(['BestBuy 2022.pdf#14']);
    await expect(ids(search, 'sales', 5, { files: ['gone.pdf'] })).rejects.toThrow(
      /no file named gone.pdf/,
    );
  });
});

test('a question of two steps finds the passage that the first one points to', async () => {
  const search = new Search([
    {
      id: 'novel',
      title: 'Salt Road (novel)',
      text: 'Salt Road is a novel written by Ilse Brandt.',
    },
    { id: 'author', title: 'Ilse Brandt', text: 'She grew up in Kesh, and taught there.' },
    { id: 'road', title: 'Roads', text: 'A salt road is where the writer of a novel may be born.' },
    ...countries(),
  ]);
  expect(await ids(search, 'In which town did the writer of Salt Road live?')).toContain('author');
  expect(
    await ids(search, 'What is the currency of the country whose capital is Lima?', 2),
  ).toEqual(['peru-capital', 'peru-currency']);
});

describe('spelling', () => {
  const search = new Search([
    ...countries(),
    { id: 'x', title: 'Austria', text: 'Students apply in Austria.' },
  ]);

  test.each([
    ['What is the curency of Ghanna?', 'What is the currency of Ghana?'],
    ['the curencies of Bhutan', 'the currencies of Bhutan'],
    ['populaiton of Bhutan', 'population of Bhutan'],
    ['What is the capital of Australia?', undefined],
    ['What does Appla sell in Austria?', undefined],
    ['What is the capital of Pery?', undefined],
  ])('%s', async (typed, searched) =>
    expect((await search.search(typed, 3)).searched).toBe(searched),
  );

  test('finds the passage', async () =>
    expect(await ids(search, 'curency of Ghanna', 1)).toEqual(['ghana-currency']));
});

test('earlier turns choose among the passages that match, and bring in none on a new subject', async () => {
  const search = new Search(countries());
  const earlier = [{ question: 'What is the capital of Togo?', answer: 'It is Lomé [1].' }];
  expect(await ids(search, 'What is the currency?', 1, { earlier })).toEqual(['togo-currency']);
  expect(await ids(search, 'Is it illegal to split cash deposits?', 5, { earlier })).toEqual([
    'deposits',
  ]);
});

test('with no vectors yet, a search embeds its best keyword hits, each once', async () => {
  const passages = Array.from({ length: 500 }, (_, i) => ({
    id: `${i}`,
    title: '',
    text: `Ferry ${i === 7 ? 'boat' : 'news'} ${i}`,
  }));
  const embedded = [];
  const embed = async (texts) => (
    embedded.push(...texts),
    texts.map((text) => Float32Array.of(...(/boat|ship/.test(text) ? [1, 0] : [0, 1])))
  );
  const search = new Search(passages);
  search.attach(null, { id: 'two', embed });
  expect(await search.search('ferry news ship', 1).then(({ method }) => method)).toBe('fused');
  expect(await ids(search, 'ship ferry', 1)).toEqual(['7']);
  const made = embedded.filter((text) => text.startsWith('Ferry'));
  expect([made.length < 50, new Set(made).size]).toEqual([true, made.length]);
});

test('a statement is searched as one thing, and a request with a full stop is not', async () => {
  const subjects = async (query) =>
    (await new Search(countries()).search(query, 4)).subjects?.length;
  expect(await subjects('The currencies of Ghana and Peru are old.')).toBeUndefined();
  expect(await subjects('Tell me if the currencies of Ghana and Peru are old.')).toBe(2);
  expect(await subjects('Currencies of Ghana and Peru.')).toBe(2);
});

test('words that stand side by side in the query count for more side by side', async () => {
  const passages = documentOf('a.txt', ['The tax on income is high.', 'The income tax is high.']);
  expect(await ids(new Search(passages), 'income tax', 1)).toEqual(['a.txt#2']);
});
