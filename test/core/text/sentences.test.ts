import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sentences } from '../../../src/core/text/sentences.ts';
import { windows } from '../../../src/core/text/windows.ts';

test.each([
  ['Dr. Hale met Mrs. Ito.', 'They talked.'],
  ['Orlo (of Kesh; fl. 430 BC) wrote on tides (and stars).', '12 books are left.'],
  ['Teams meet twice.', '2. Then they draw lots.'],
  ['Roe v. Wade was decided on Jan. 22, 1973.', 'It was long.'],
  ['She lives in the U.S.', 'The flat is in St. Louis.'],
  ['It costs 4.50, e.g. in No. 5 shops.', '12 were sold.'],
  ['The total is 9 (2015 est.).', 'Growth is slow.'],
  ['He said "stop."', 'Nobody did.'],
  ['It melts at 30 °C.', 'Water does not.'],
  ['The fee was 30 in 2012.[4][17]', 'It is now 50.'],
  ['北京是首都。', '上海是港口。'],
])('%s | %s', (...expected) => expect(sentences(expected.join(' '))).toEqual(expected));

const squeezed = (text: string) => text.replace(/\s/g, '');
const prose = fc
  .array(
    fc.constantFrom(
      'Word',
      'a',
      ' ',
      ' ',
      '. ',
      '; ',
      '\n',
      'Dr.',
      '[4]',
      '。',
      '😀',
      'x'.repeat(40),
    ),
    { maxLength: 80 },
  )
  .map((parts) => parts.join(''));

test('splitting loses nothing but white space', () => {
  fc.assert(
    fc.property(fc.oneof(prose, fc.string({ unit: 'binary' })), (text) => {
      expect(squeezed(sentences(text).join(''))).toBe(squeezed(text));
    }),
  );
});

test('windows hold the whole text, in order, within the limit, with no character cut in two', () => {
  const measure = (text: string) => squeezed(text).length;
  fc.assert(
    fc.property(prose, fc.integer({ min: 4, max: 60 }), (text, limit) => {
      const parts = windows(text, limit, measure);
      expect(squeezed(parts.join(''))).toBe(squeezed(text));
      expect(parts.every((part) => measure(part) <= limit && part.isWellFormed())).toBe(true);
    }),
  );
});

test('overlapping windows keep neighbouring sentences together', () => {
  const words = (text: string) => text.split(' ').length;
  expect(windows('One is. Two is. Three is.', 4, words, true)).toEqual([
    'One is. Two is.',
    'Two is. Three is.',
  ]);
});
