import { describe, expect, test } from 'vitest';
import { readAnswer } from '../../src/text/answer.ts';
import { declines } from '../../src/verify/claims.ts';
import { checkKnownPairs, windowed } from '../../src/verify/guards.ts';
import { overlapVerifier } from '../../src/verify/overlap.ts';
import { checkSentences } from '../../src/verify/verdicts.ts';

const docs = [
  { title: 'Velmar bridge', text: 'Ines Harkov drew the plans. The bridge opened in 1974.' },
  { title: 'Soup', text: 'The café serves leek soup.' },
];
const check = (output: string, verifier = overlapVerifier) =>
  checkSentences(readAnswer(output, docs.length), docs, verifier);
const constant = (support: number, contradiction: number) => ({
  id: 'constant',
  threshold: 0.5,
  judge: async (pairs) => pairs.map(() => ({ support, contradiction })),
});

test('a sentence is judged only by the passages that it cites', async () => {
  const checked = await check(
    'Here is the answer:\nThe bridge opened in 1974 [1]. The bridge opened in 1974 [2]. It is red.',
  );
  expect(checked.map(({ verdict }) => verdict)).toEqual([
    'no-claim',
    'supported',
    'unconfirmed',
    'uncited',
  ]);
  const [{ passage, start, end }] = checked[1].evidence;
  expect(docs[passage - 1].text.slice(start, end)).toBe('The bridge opened in 1974.');
});

test('a contradiction counts only on the same subject', async () => {
  const checked = await check(
    'The bridge opened in 1947 [1]. Cats chase mice [1].',
    constant(0, 1),
  );
  expect(checked.map(({ verdict }) => verdict)).toEqual(['contradicted', 'unconfirmed']);
});

test.each([
  ['The passages do not answer this question.', true],
  ['Sorry, but the provided documents don’t explicitly mention that.', true],
  ['I don’t know.', true],
  ['There is no information about Atlantis.', true],
  ['The passages do not say, but the capital is Paris.', false],
  ['Banks do not answer subpoenas for a SAR.', false],
  ['The filing documents do not include the customer’s name.', false],
])('%j declines: %s', (sentence, expected) => expect(declines(sentence)).toBe(expected));

test.each([
  ['It opened in 1974.', 'It opened in 1974.', true],
  ['It opened in 1947.', 'It opened in 1974.', false],
  ['It opened in 2000.', 'It opened in 2004.', false],
  ['It is 1280 m long.', 'It is 1,280 metres long.', true],
  ['About 5.2 million live there.', 'The population is 5,207,689.', true],
  ['About 332,000 live there.', 'The population is 331,918.', true],
  ['Others make up 5.7%.', 'Others make up 5.1%.', false],
  ['It takes 25 days, and came 3rd.', 'It takes twenty-five days and came third.', true],
  ['According to passage 2, it floods.', 'It floods.', true],
  ['The capital is Hovd.', 'The capital is Ulaanbaatar.', false],
  ['Hovd is the capital.', 'The capital is Ulaanbaatar.', false],
  ['Roughly half speak Mongolian.', 'Half speak the language of MONGOLIA.', true],
  ['It is Mount Kilimanjaro.', 'The highest point is Kilimanjaro.', true],
])(
  'however sure the verifier is, %j against %j is supported: %s',
  async (text, passage, expected) => {
    const [{ verdict }] = await checkSentences(
      [{ text, citations: [1] }],
      [{ title: '', text: passage }],
      constant(1, 0),
    );
    expect(verdict === 'supported').toBe(expected);
  },
);

describe('windowing', () => {
  const words = (text: string) => text.split(' ').length;
  const seen = [];
  const judge = windowed(
    async (evidence, claim) => {
      seen.push({ evidence, claim });
      return { support: Number(evidence.includes('needle')), contradiction: 0 };
    },
    words,
    100,
  );

  test('finds evidence at the end of a long passage, and never cuts the claim', async () => {
    const claim = 'There is a needle in all of this hay.';
    const evidence = `${'Hay is here. '.repeat(300)}A needle too.`;
    expect(await judge([{ evidence, claim }])).toEqual([{ support: 1, contradiction: 0 }]);
    expect(seen.every((pair) => pair.claim === claim)).toBe(true);
    expect(Math.max(...seen.map((pair) => words(pair.evidence) + words(claim)))).toBeLessThan(100);
  });

  test('gives no support to a claim that is too long to judge whole', async () => {
    const [{ support }] = await judge([{ evidence: 'A needle.', claim: 'needle '.repeat(90) }]);
    expect(support).toBe(0);
  });
});

test.each([0.33, 0.9])('a verifier that always says %d is refused', async (support) => {
  await expect(checkKnownPairs(constant(support, 0))).rejects.toThrow(/cannot be trusted/);
});
