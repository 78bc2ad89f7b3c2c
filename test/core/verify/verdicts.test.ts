import { describe, expect, test } from 'vitest';
import { readAnswer } from '../../../src/core/text/answer.ts';
import { declines } from '../../../src/core/verify/claims.ts';
import { checkKnownPairs, windowed } from '../../../src/core/verify/guards.ts';
import { languageWarning } from '../../../src/core/verify/language.ts';
import { overlapVerifier } from '../../../src/core/verify/overlap.ts';
import { readings } from '../../../src/core/verify/pronouns.ts';
import { checkSentences } from '../../../src/core/verify/verdicts.ts';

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
  ['It cost $5m.', 'It cost five million dollars.', true],
  ['It shuts at 14:00.', 'It shuts at 2 pm.', true],
  ['It shuts at 14:00.', 'It shuts at 2 am.', false],
  ['It was -4 degrees.', 'It was 4 degrees.', false],
  ['Others make up 5.7%.', 'Others make up 5.1%.', false],
  ['It takes 25 days, and came 3rd.', 'It takes twenty-five days and came third.', true],
  ['According to passage 2, it floods.', 'It floods.', true],
  ['The capital is Hovd.', 'The capital is Ulaanbaatar.', false],
  ['Hovd is the capital.', 'The capital is Ulaanbaatar.', false],
  ['Roughly half speak Mongolian.', 'Half speak the language of MONGOLIA.', true],
  ['The Kesh tower is tall.', 'The Velmar tower is tall.', false],
  [
    'It exports tin, cars, oil, and gas.',
    'It exports tin and cars. It makes cars, oil, gas.',
    false,
  ],
  ['A bank may tell a customer.', 'A bank may not tell a customer.', false],
  ['It takes four doses.', 'It is given in three doses.', false],
  ['It has three rivers.', 'Its rivers are the Orna, Sull and Vell.', true],
  ['The 13th Amendment passed.', 'The Thirteenth Amendment passed.', true],
  ['It opened in May 1962.', 'It opened in March 1962.', false],
  ['It was drawn by Paul Moreau.', 'It was drawn by Paul Derain.', false],
  ['It was signed by President Lorne.', 'It was signed by Edda Lorne.', true],
  ['Bicycles are allowed on the ferry.', 'Bicycles are not allowed on the ferry.', false],
  ['The town has no station.', 'The town has a station.', false],
  ['Pets are banned in the flat.', 'Pets are not allowed in the flat.', true],
  ['It lowered pressure in adults.', 'It lowered pressure in adults but not in children.', true],
  ['It exports tin, tea, wool, and cars.', 'It exports tin, tea, wool. It imports cars.', false],
  ['It exports tin, tea, wool, and cars.', 'It exports tin, tea, wool. It exports cars too.', true],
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

test.each([
  ['Sure! Great question. Here is what I found.', false],
  ['## Key facts', false],
  ['**History**\nI hope this helps!', false],
  ['Let me know if you need anything else.', false],
  ['The reasons are as follows:', false],
  ['Feel free to take 8000 mg.', true],
  ['If you need more relief, feel free to double the dose.', true],
  ['I am happy to confirm that bats are blind.', true],
  ['Sure, the bridge opened in 1974.', true],
  ['**The bridge opened in 1974.**', true],
  ['## The bridge opened in 1974.', true],
  ['The bridge closed in 1990 for three reasons:', true],
])('%j makes a claim: %s', async (output, expected) => {
  expect((await check(output)).some(({ verdict }) => verdict !== 'no-claim')).toBe(expected);
});

test.each([
  ['It opened in 1974.', ['The Velmar bridge is long.'], 'The Velmar bridge opened in 1974.'],
  [
    'It opened in 1974.',
    ['Ines Harkov drew the Velmar bridge.'],
    'The Velmar bridge opened in 1974.',
  ],
  ['In 1990, it closed.', ['The mill burned.', 'It was rebuilt.'], 'In 1990, the mill closed.'],
  [
    'Her first book sold well.',
    ['Marta Quill is a writer.'],
    "Marta Quill's first book sold well.",
  ],
  ['It is Lima.', ['What is the capital of Peru?'], 'The capital of Peru is Lima.'],
  ['It is important to book.', ['The ferry is small.'], 'It is important to book.'],
  ['It opened in 1974.', [], 'It opened in 1974.'],
])('%j after %j can be read as %j', (sentence, before, reading) => {
  expect(readings(sentence, before)).toContain(reading);
});

test('a sentence that opens with a pronoun is not confirmed by a passage about something else', async () => {
  const [, sentence] = await check('The café serves leek soup [2]. It opened in 1974 [1].', {
    ...overlapVerifier,
    threshold: 0.9,
  });
  expect(sentence).toMatchObject({ verdict: 'unconfirmed', read_as: 'The café opened in 1974.' });
});

test('a passage that drowns among the others is also judged alone', async () => {
  const judge = async (pairs) =>
    pairs.map(({ evidence }) => ({ support: Number(!/soup/.test(evidence)), contradiction: 0 }));
  const [{ verdict }] = await check('The bridge serves leek lovers [1][2].', {
    ...constant(0, 0),
    judge,
  });
  expect(verdict).toBe('supported');
});

test.each(['.', ''])(
  'of a long passage, the verifier reads only a window (stop: %j)',
  async (stop) => {
    const hay = Array.from({ length: 2000 }, (_, i) => `Bale ${i} is dry${stop}`).join(' ');
    const seen = [];
    const judge = (pairs) => (seen.push(...pairs), constant(0, 0).judge(pairs));
    const sources = [{ title: '', text: `${hay} The needle is steel${stop} ${hay}` }];
    await checkSentences(readAnswer('The needle is sharp [1].', 1), sources, {
      ...constant(0, 0),
      judge,
    });
    expect(
      seen.map(({ evidence }) => evidence.includes('needle') && evidence.length < 2000),
    ).toEqual([true, true]);
  },
);

test.each([
  [0.3, 'The bridge opened in 1974 [1].', 'supported'],
  [0.3, 'The bridge carries trams and buses [1].', 'unconfirmed'],
  [0.99, 'The crossing dates from that time [1].', 'supported'],
  [0.01, 'The bridge opened in 1974 [1].', 'unconfirmed'],
])('with an entailment of %d, shared words make %j %s', async (support, output, verdict) => {
  expect(await check(output, { ...constant(support, 0), nli: true })).toMatchObject([{ verdict }]);
});

test.each([
  [
    'La biblioteca de Almar fue fundada en 1904 por una maestra del pueblo, y abre todos los días de la semana excepto los lunes y los festivos.',
    ['eng'],
    /Spanish.*multilingual/,
  ],
  ['青岚大桥于1996年建成。', ['eng'], /does not cover/],
  ['青岚大桥于1996年建成。', ['eng', 'cmn'], null],
  ['Corvia exports oil to Tessaly.', ['eng'], null],
])('%j under a verifier of %j warns: %s', async (text, languages, expected) => {
  const warning = await languageWarning([{ text, citations: [] }], [], { languages });
  expect(warning).toEqual(expected && expect.stringMatching(expected));
});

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
