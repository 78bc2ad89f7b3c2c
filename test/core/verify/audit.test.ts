import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_SOURCE_CHARACTERS, readPasted } from '../../../src/core/documents/pasted.ts';
import { readAnswer } from '../../../src/core/text/answer.ts';
import { audit } from '../../../src/core/verify/audit.ts';
import { overlapVerifier } from '../../../src/core/verify/overlap.ts';
import { writeReport } from '../../../src/core/verify/report.ts';
import { readSubmission } from '../../../src/core/verify/submission.ts';

const sources = readPasted(
  'The Velmar bridge opened in 1974.\n\nThe café serves leek soup.\n\nIn 1974 the Velmar bridge opened.',
);
const run = (answer: string) => audit(readAnswer(answer, 3), sources, overlapVerifier);

test.each([
  ['The café serves leek soup [2].', null],
  ['The Velmar bridge opened in 1974 [1][3].', null],
  ['The Velmar bridge opened in 1974 [1][2].', { citations: [1], verdict: 'supported' }],
  ['The café serves leek soup [1][3].', { citations: [2], verdict: 'supported' }],
  ['The Velmar bridge opened in 1947.', { citations: [1], verdict: 'unconfirmed' }],
  ['The Velmar bridge opened in 1947 [2].', null],
  ['Pigs fly.', null],
])('for %j the suggestion is %j', async (answer, expected) => {
  const [{ sentence, suggestion }] = (await run(answer)).findings;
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
  const { findings } = await audit(
    readAnswer('Banks may tell a customer [1].', 2),
    passages,
    verifier,
  );
  expect(findings[0].suggestion).toEqual(expected);
});

test('the report follows what was accepted', async () => {
  const result = await run('The café serves leek soup [1].');
  expect(writeReport(result, () => false, [])).toMatch(
    /0 of 1 sentence supported.*Not confirmed.*Suggestion: \[2\] supports it/s,
  );
  expect(writeReport(result, () => true, [])).toMatch(
    /1 of 1 sentence supported.*soup \[2\].*“The café serves leek soup.”.*As written it cited \[1\]/s,
  );
});

describe('pasted sources', () => {
  test.each([
    '[1] A is red.\n[2] B is blue.',
    'Sources:\r\n\r\n[1]: A is red.\r\n\r\n[2]: B is blue.\r\n',
    'Source 1: A is red.\nSource 2\nB is blue.',
    '1. A is red.\n2) B is blue.',
    '[2] B is blue.\n[1] A is\nred.',
    '\ufeffA is red.\n \n\nB is blue.',
  ])('%j are two', (pasted) => {
    expect(readPasted(pasted).map(({ text }) => text)).toEqual(['A is red.', 'B is blue.']);
  });

  test('keep their titles, paragraphs, lists and numbers', () => {
    expect(readPasted('[1] Steps\nMix.\n\n1. Bake.\n2. Cool.\n[3] Eat.')).toMatchObject([
      { title: 'Steps', text: 'Mix.\n\n1. Bake.\n2. Cool.' },
      { text: '' },
      { title: '', text: 'Eat.' },
    ]);
  });

  test('never lose a word', () => {
    const piece = fc.constantFrom(
      'word',
      'Word.',
      '[1]',
      '[2]',
      '[0]',
      '1.',
      '3)',
      ' ',
      '\n',
      '\n\n',
    );
    const words = (text: string) => text.match(/word/gi)?.length ?? 0;
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const read = readPasted(pieces.join('')).map(({ title, text }) => `${title} ${text}`);
        expect(words(read.join(' '))).toBe(words(pieces.join('')));
      }),
    );
  });

  test('are refused past the limits', () => {
    expect(() => readPasted('a'.repeat(MAX_SOURCE_CHARACTERS + 1))).toThrow(/limit is 500000/);
    expect(() => readPasted('One.\n\n'.repeat(101))).toThrow(/limit is 100/);
    expect(() => readSubmission('a'.repeat(20_001), sources)).toThrow(/in parts/);
    expect(() => readSubmission(' ', sources)).toThrow(/empty/);
    expect(() => readSubmission('A is red.', [])).toThrow(/no sources/);
  });

  test('that are missing, or only links, are pointed out', () => {
    const pasted = readPasted('[1] Colours, https://example.org/a\n[3] C is green.');
    const { sentences, notes } = readSubmission('A is red [1][2]. C is green [3][7].', pasted);
    expect(sentences.map(({ citations }) => citations)).toEqual([[1], [3]]);
    expect(notes).toEqual([
      expect.stringContaining('[2][7]'),
      expect.stringMatching(/link.*\[1\]/),
    ]);
  });
});
