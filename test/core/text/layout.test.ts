import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnswer, writeAnswer } from '../../../src/core/text/answer.ts';

const claims = (answer) =>
  readAnswer(answer, 3).flatMap(({ text, citations, heading }) =>
    heading ? [] : `${text} ${citations}`.trim(),
  );

const TABLE =
  '| Country | Currency | Capital |\n|---|---|---|\n| Ghana | cedi [1] | Accra [2] |\n| **Peru** | sol | Lima [3] |';

test.each([
  [
    'Chile exports:\n- copper [1]\n- wine [2]',
    ['Chile exports: copper 1', 'Chile exports: wine 2'],
  ],
  [
    'Chile exports the following [1]:\n\n1. copper\n2. wine',
    ['Chile exports: copper 1', 'Chile exports: wine 1'],
  ],
  ['You must:\n(a) pay [1]\nb) leave [2]', ['You must: pay 1', 'You must: leave 2']],
  [
    'Here are the facts:\n- Lima is the capital of Peru [1].',
    ['Here are the facts:', 'Lima is the capital of Peru. 1'],
  ],
  [
    '- Peru\n  - Capital: Lima [1]\n- Chad\n  - Capital: Ndjamena [2]',
    ['Peru: Capital: Lima 1', 'Chad: Capital: Ndjamena 2'],
  ],
  [
    '### Not allowed\n- Dogs may swim in the lake [1].',
    ['Not allowed: Dogs may swim in the lake. 1'],
  ],
  [
    TABLE,
    [
      'Ghana, currency: cedi. 1',
      'Ghana, capital: Accra. 2',
      'Peru, currency: sol. 3',
      'Peru, capital: Lima. 3',
    ],
  ],
  [
    'Sales rose [1].\n| Firm | Year | Sales | Source |\n|:-|-|-|-|\n| Orla | 2019 | 5 | [2] |\n| Orla | 2020 | n/a | 3 |\nThat is all [1].',
    [
      'Sales rose. 1',
      'Orla, year: 2019. 2',
      'Orla, 2019, sales: 5. 2',
      'Orla, year: 2020. 3',
      'That is all. 1',
    ],
  ],
])('each item and cell stands by itself: %j', (answer, expected) => {
  expect(claims(answer)).toEqual(expected);
  expect(claims(writeAnswer(readAnswer(answer, 3)))).toEqual(expected);
});

test('a table is written back as one', () => {
  expect(writeAnswer(readAnswer(TABLE, 3)).split('\n')).toEqual([
    '| Country | Currency | Capital |',
    '| --- | --- | --- |',
    '| Ghana | cedi [1] | Accra [2] |',
    '| Peru | sol [3] | Lima [3] |',
  ]);
});

test('any mix of lists and half-written tables is read, with every citation in range', () => {
  const piece = fc.constantFrom(
    '| a | b |',
    '|---|---|',
    '| Peru | sol [2]',
    '| x |',
    '||',
    '- tea [9]',
    '  - milk',
    'Drinks:',
    '## Peru',
    'It rains [1].',
    '',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), (lines) => {
      const read = readAnswer(lines.join('\n'), 3);
      expect(read.flatMap(({ citations }) => citations).every((n) => n <= 3)).toBe(true);
      expect(writeAnswer(read)).not.toContain('undefined');
    }),
  );
});
