// How verdicts use a verifier's heads. test/real-models has the fitted ones.

import { expect, test } from 'vitest';
import { overlapVerifier } from '../../../src/core/verify/overlap.ts';
import { explain } from '../../../src/core/verify/report.ts';
import { verdictWords } from '../../../src/core/verify/verdicts.ts';
import { answered, repair, verify } from '../../../src/index.ts';
import { withHeads } from '../../support/models.ts';

const SOURCES = [
  'The Velmar bridge opened in 1974. Ines Harkov drew its plans.',
  'The café serves leek soup.',
];

test('re-citing costs one call a sentence, and chatter costs none', async () => {
  const { verifier, calls } = withHeads();
  const { sentences } = await repair(
    'Greetings, traveller. The café serves soup. The bridge opened in 1974.',
    SOURCES,
    verifier,
  );
  expect(sentences.map(({ verdict, citations }) => [verdict, citations])).toEqual([
    ['no-claim', []],
    ['supported', [2]],
    ['supported', [1]],
  ]);
  expect(calls).toHaveLength(2);
});

test('unbacked words are marked in the sentence as it was written, and given as the reason', async () => {
  const [, sentence] = await verify(
    'The Velmar bridge opened in 1974 [1]. It opened in 1974 to great acclaim, Ines Harkov drew its plans [1].',
    SOURCES,
    withHeads().verifier,
  );
  expect(sentence.unbacked.map(({ start, end }) => sentence.text.slice(start, end))).toEqual([
    'great acclaim',
  ]);
  expect(explain(sentence)).toMatch(
    /^Not backed: “great acclaim”\. Read as “The Velmar bridge opened/,
  );
});

test('a figure that is not in its cell fails, however sure the heads are', async () => {
  const { verifier } = withHeads();
  verifier.heads.weigh = async () => ({ support: 1, contradiction: 0, unbacked: [] });
  const [sentence] = await verify(
    'Sales were 7 in 2018 [1].',
    ['| | 2019 | 2018 |\n|---|---|---|\n| Sales | 7 | 5 |\n| Fuel | 2 | 3 |'],
    verifier,
  );
  expect(sentence).toMatchObject({
    verdict: 'unconfirmed',
    mismatch: 'figure',
    unbacked: [{ start: 11, end: 12 }],
  });
});

test.each([withHeads().verifier, overlapVerifier])(
  'only after a search is a sentence “not found”',
  async (verifier) => {
    const [unsearched] = await verify('Pigs fly.', SOURCES, verifier);
    const [searched] = (await repair('Pigs fly.', SOURCES, verifier)).sentences;
    expect([unsearched, searched].map(verdictWords)).toEqual([
      'No citation',
      'Not found in the sources',
    ]);
    expect(searched.verdict).toBe('uncited');
  },
);

test('`answered` is apart from the verdicts, and null with no heads', async () => {
  const { verifier } = withHeads((_, answer) => Number(/opened/.test(answer)));
  const asked = (answer, by = verifier) =>
    answered('When did the bridge open?', answer, SOURCES, by);
  expect(await asked('The bridge opened in 1066 [1].')).toBe(true);
  expect(await asked('The café serves leek soup [2].')).toBe(false);
  expect(await asked('In 1974 [1].')).toBe(true);
  expect(await asked('The passages do not say when it opened.')).toBe(false);
  expect(await asked('The bridge opened in 1974 [1].', overlapVerifier)).toBe(null);
});
