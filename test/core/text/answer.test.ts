import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAnswer, writeAnswer } from '../../../src/core/text/answer.ts';
import { disarmMarkers } from '../../../src/core/text/markers.ts';
import { fixture, jsonLines } from '../../support/files.ts';

const citations = (output: string, passages = 3) =>
  readAnswer(output, passages).map((sentence) => sentence.citations);
const texts = (output: string) => readAnswer(output, 3).map((sentence) => sentence.text);

describe('citations', () => {
  test.each(jsonLines(fixture('citation-forms.jsonl')))('$output', (row) => {
    expect(citations(row.output, row.passages)).toEqual(row.citations);
  });

  test.each(jsonLines(fixture('chatbot-citations.jsonl')))('$id', ({ output, sentences }) => {
    expect(readAnswer(output, 2)).toEqual(
      sentences.map(({ text, citations = [] }) => ({ text, citations })),
    );
  });

  test.each([
    ['It floods [2](https://example.org/a_(b)).', [[2]]],
    ['It floods [1, p. 3]. It dries [2, pp. 1–3; 3, Table 1].', [[1], [2, 3]]],
    ['It covers 3 km² and 10³ homes.', [[]]],
    ['It opened in 1974². It floods.¹,³', [[2], [1, 3]]],
    ['A is red. [1]. B is blue. [2].', [[1], [2]]],
    ['It floods 【1, 2】.', [[1, 2]]],
    ['It floods ［2］.', [[2]]],
    [
      'It floods [1], [3]. It dries [1] and [2].',
      [
        [1, 3],
        [1, 2],
      ],
    ],
    ['It floods [1]-[3].', [[1, 2, 3]]],
    ['It floods [1–2; 3].', [[1, 2, 3]]],
    ['It floods [Sources 1 and 3].', [[1, 3]]],
    ['It floods [Source: 2].', [[2]]],
    ['It floods [Doc 1, Doc 3].', [[1, 3]]],
    ['It floods (see passages 1, 2).', [[1, 2]]],
    ['It floods (Source: [2]).', [[2]]],
    ['It floods ([1], [2]).', [[1, 2]]],
    ['It floods [[2]].', [[2]]],
    ['It floods 【2†source】.', [[2]]],
    ['It floods [0]. It dries [2][7].', [[], [2]]],
    ['It floods [source]. It dries [citation needed].', [[], []]],
    ['Use a[0] or x[1] or `rows[2]` here.', [[]]],
    ['See [1](https://example.org) now.', [[]]],
    ['There are two (2) rivers.', [[]]],
    ['It opened in 1889.[1]It is iron.[2]', [[1], [2]]],
    ['[1] Lima is the capital.\n[2] It lies on the coast.', [[1], [2]]],
    ['Lima is the capital.\n[1]\nIt is large.', [[1], []]],
    ['He moved to the U.S. [1] Exports rose [2].', [[1], [2]]],
    ['He took vitamin C [1]. Doctors agreed [2].', [[1], [2]]],
    ['Is it safe? [1] Yes! [2]', [[1], [2]]],
    ['It floods [1].\r\nIt dries [2].\r\n', [[1], [2]]],
    ['It floods [1].\n\nReferences:\n[1] Rivers\n[2] Lakes', [[1]]],
    ['<think>Maybe [2].</think>It floods [1].', [[1]]],
    ['Maybe [2].</think>It floods [1].', [[1]]],
    ['[1][2]', []],
  ])('%j', (output, expected) => expect(citations(output)).toEqual(expected));
});

test.each([
  ['**Lima** is the capital [1].', ['Lima is the capital.']],
  ['A is red. [1].', ['A is red.']],
  ['It floods ([1], [2]).', ['It floods.']],
  ['According to [2], it floods.', ['According to passage 2, it floods.']],
  ['Passage [2] says that it floods.', ['Passage 2 says that it floods.']],
  ['The census [2020] found 2 * 3 * 4 cases.', ['The census [2020] found 2 * 3 * 4 cases.']],
])('the text of %j', (output, expected) => expect(texts(output)).toEqual(expected));

const word = fc.constantFrom('river', 'Lima', '4.5', '1,280', 'über', 'copper', '(2015)', '12%');
const sentence = fc.record({
  text: fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => `The ${words.join(' ')}.`),
  citations: fc.subarray([1, 2, 3, 4]),
});
const noise = fc
  .array(
    fc.constantFrom(
      '[',
      ']',
      '1',
      '2',
      '9',
      '-',
      ', ',
      '. ',
      ' ',
      '\n',
      '【',
      '】',
      '(',
      ')',
      'Source ',
      'It',
      'a',
      '**',
      '<think>',
      '。',
    ),
  )
  .map((parts) => parts.join(''));

test('an answer that is written and read again is unchanged', () => {
  fc.assert(
    fc.property(fc.array(sentence), (sentences) => {
      expect(readAnswer(writeAnswer(sentences), 4)).toEqual(sentences);
    }),
  );
});

test('whatever the text, citations are ascending, single and in range', () => {
  fc.assert(
    fc.property(fc.oneof(noise, fc.string({ unit: 'binary' })), fc.nat(4), (output, count) => {
      for (const { text, citations } of readAnswer(output, count)) {
        expect(text.trim()).not.toBe('');
        expect(citations).toEqual(
          [1, 2, 3, 4].slice(0, count).filter((n) => citations.includes(n)),
        );
      }
    }),
  );
});

test('a disarmed text cites nothing', () => {
  expect(disarmMarkers('It floods.[3] See a[0] (Source 2).')).toBe(
    'It floods.{3} See a[0] {Source 2}.',
  );
  expect(citations(disarmMarkers('It floods [1][2] 【3】 [[1]].'))).toEqual([[]]);
});

test.each(['[', '[1]', ' ', '.', '*a ', '[1, ', 'A. ', '\n'])(
  'a long run of %j is read',
  (piece) => {
    expect(readAnswer(`It floods [1]. ${piece.repeat(50_000)}`, 3)[0].citations).toEqual([1]);
  },
);
