// Answers that come with their numbered passages.

import { expect, test } from 'vitest';
import { readPasted } from '../../../src/core/documents/pasted.ts';
import { checkAnswer } from '../../../src/core/report/answer.ts';
import { textOfAnswer } from '../../../src/core/report/write/text.ts';
import { overlapVerifier } from '../../../src/core/verify/overlap.ts';
import { repair, verify } from '../../../src/index.ts';
import { fixture, jsonLines } from '../../support/files.ts';

const sources = readPasted(
  'The Velmar bridge opened in 1974.\n\nThe café serves leek soup.\n\nIn 1974 the Velmar bridge opened.',
);
const run = (answer: string) => checkAnswer(answer, sources, overlapVerifier);

test.each([
  ['The café serves leek soup [2].', null],
  ['The Velmar bridge opened in 1974 [1][3].', null],
  ['The Velmar bridge opened in 1974 [1][2].', { citations: [1], verdict: 'supported' }],
  ['The café serves leek soup [1][3].', { citations: [2], verdict: 'supported' }],
  ['The Velmar bridge opened in 1947.', { citations: [1], verdict: 'unconfirmed' }],
  ['The Velmar bridge opened in 1947 [2].', null],
  ['Pigs fly.', null],
])('for %j the suggestion is %j', async (answer, expected) => {
  const { sentence, suggestion } = (await run(answer)).claims[0].finding;
  expect(suggestion).toEqual(
    expected && expect.objectContaining({ ...expected, text: sentence.text }),
  );
});

test.each([
  [0.35, null],
  [0.9, expect.objectContaining({ citations: [2] })],
])('a passage that is not the closest needs a clear margin: %d', async (support, expected) => {
  const judge = async (pairs) =>
    pairs.map(({ evidence }) => ({
      support: /^Banks tell the board/.test(evidence) ? support : 0,
      contradiction: 0,
    }));
  const verifier = { id: 'doubtful', threshold: 0.5, nli: true, judge };
  const passages = readPasted('A customer may tell banks.\n\nBanks tell the board.');
  const { claims } = await checkAnswer('Banks may tell a customer [1].', passages, verifier);
  expect(claims[0].finding.suggestion).toEqual(expected);
});

test('the report says what was changed', async () => {
  expect(textOfAnswer(await run('The café serves leek soup [1].'), [])).toMatch(
    /1 of 1 sentence supported.*soup \[2\].*“The café serves leek soup.”.*As written it cited \[1\]/s,
  );
});

test('a repaired answer keeps its Markdown, and a number with no passage cites nothing', async () => {
  const answer = '## Food\n\n- The **café** serves leek soup [9].\n';
  expect((await repair(answer, sources, overlapVerifier)).answer).toBe(answer.replace('9', '2'));
});

test.each(jsonLines(fixture('citation-forms.jsonl')))(
  '$output',
  async ({ output, passages, citations }) => {
    const found = await verify(output, Array(passages).fill('Words.'), overlapVerifier);
    expect(found.map((sentence) => sentence.citations)).toEqual(citations);
  },
);

test.each(jsonLines(fixture('chatbot-citations.jsonl')))(
  '$id',
  async ({ output, docs, sentences }) => {
    expect(await verify(output, docs, overlapVerifier)).toMatchObject(sentences);
  },
);

test('a heading or an unfinished line that cites is a claim of its own', async () => {
  const answer =
    '# The café serves leek soup [2]\n\n# Notes\n\nThe bridge opened in 1974 [1]\n\nThe café serves soup [2].';
  const found = await verify(answer, sources, overlapVerifier);
  expect(found.map(({ verdict }) => verdict)).toEqual([
    'supported',
    'no-claim',
    'supported',
    'supported',
  ]);
});

test.each([
  ['The café serves leek soup [2][9]. Pigs fly [7].', 'The café serves leek soup [2]. Pigs fly.'],
  [
    'The café serves leek soup (Lee et al., 2020).',
    'The café serves leek soup (Lee et al., 2020) [2].',
  ],
  [
    'Pigs fly [1, 2]. The café serves leek soup.[2]',
    'Pigs fly [1, 2]. The café serves leek soup.[2]',
  ],
])('%j is repaired to %j', async (answer, expected) => {
  expect((await repair(answer, sources, overlapVerifier)).answer).toBe(expected);
});
