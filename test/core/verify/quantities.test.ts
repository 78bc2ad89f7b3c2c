import fc from 'fast-check';
import { expect, test } from 'vitest';
import { figuresAgree, withSpellings } from '../../../src/core/verify/figures/agree.ts';
import { quantities, writeLike } from '../../../src/core/verify/figures/quantities.ts';

test.each([
  ['$5m', 5e6, '$'],
  ['US$ 5.2 bn', 5.2e9, '$'],
  ['5,000 thousand', 5e6, ''],
  ['five million euros', 5e6, '€'],
  ['two hundred and fifty thousand', 250_000, ''],
  ['three thousand, four hundred and twelve', 3412, ''],
  ['half a million', 5e5, ''],
  ['one and a half billion', 1.5e9, ''],
  ['a dozen', 12, ''],
  ['twenty-first', 21, ''],
  ['$(2,722) million', -2.722e9, '$'],
  ['−£40k', -40_000, '£'],
  ['minus 3.5 per cent', -3.5, '%'],
  ['１２％', 12, '%'],
  ['2:30 p.m', 870, 'time'],
  ['noon', 720, 'time'],
  ['1974', 1974, 'year'],
])('%s is %d %s', (text, value, unit) => {
  expect(quantities(`It is ${text}.`)).toMatchObject([
    { value, unit, start: 6, end: 6 + text.length },
  ]);
});

test.each([
  ['$1.5 billion', '$1,496 million', true],
  ['$1 billion', '$1,496 million', false],
  ['$1,496 thousand', '$1,496 million', false],
  ['€5m', '$5m', false],
  ['5%', '$5', false],
  ['5m', '5 metres', true],
  ['5m', '5,000,000', true],
  ['5 million', 'between 5 and 10 million', true],
  ['2019', 'the 2018-19 season', true],
  ['-19', 'pages 18-19', false],
  ['about 1,300', '1,280', true],
  ['1,300', '1,280', false],
  ['over 1,200', '1,280', true],
  ['nearly 2,000', '1,950', true],
  ['nearly 2,000', '1,200', false],
  ['9 to 5 pm', '09:00 to 17:00', true],
  ['-3%', 'a fall of 3%', true],
  ['$12 million', 'Sales, in millions: $12', true],
])('%s against %s agrees: %s', (claim, evidence, agrees) => {
  expect(figuresAgree(`It is ${claim}.`, evidence)).toBe(agrees);
});

test('the model is told the claim’s spelling of a figure, and never its sign', () => {
  expect(withSpellings('It shuts at 14:00.', 'It shuts at 2 pm.')).toBe(
    'It shuts at 14:00 (2 pm).',
  );
  expect(withSpellings('It fell 4 points.', 'It is -4.')).toBe('It fell 4 points.');
});

test('what is written is read back', () => {
  const like = fc.record({
    unit: fc.constantFrom('$', '€', '£'),
    scale: fc.constantFrom(1, 1e3, 1e6, 1e9),
  });
  fc.assert(
    fc.property(fc.integer({ min: -1e7, max: 1e7 }), like, (cents, form) => {
      const value = (cents / 100) * form.scale;
      const [read, ...more] = quantities(writeLike(value, form));
      expect([read.unit, more]).toEqual([form.unit, []]);
      expect(read.value / form.scale).toBeCloseTo(cents / 100, 6);
    }),
  );
});

test('any text gives finite values, in order and within the text', () => {
  const piece = fc.constantFrom(
    ...'1 20 000 , . : - $ % ( ) m bn pm a half and one hundred thousand İ ½ ٣'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const text = pieces.join('');
      let last = 0;
      for (const { value, step, start, end } of quantities(text)) {
        expect([
          Number.isFinite(value),
          step > 0,
          start >= last,
          end > start,
          end <= text.length,
        ]).not.toContain(false);
        last = end;
      }
    }),
  );
});
