import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  disarmReflection,
  REFLECTION_TOKENS,
  stripReflection,
} from '../../../src/core/text/reflection.ts';

const tidy = (text: string) => stripReflection(text).replace(/\s+/g, ' ').trim();
const token = fc.constantFrom(...REFLECTION_TOKENS);
const word = fc.constantFrom('Lima', 'is', 'relevant', 'support.', 'utility', '[1]', '1974', 'a<b');

test.each([
  '[Relevant]Lima is big.[Fully supported][Utility:5]',
  '[Retrieve=Yes] [IsRel=Relevant] Lima is big. [IsSup=Fully Supported] [IsUse=5]',
  '[relevant] Lima is big. [ FULLY_SUPPORTED ] [Utility: 7]',
  '[[Relevant]]Lima is big.[IsSup=whatever]',
  'Relevant]Lima is big. IsUse=4]',
  '[Retrieval Lima is big. [Utility:5',
  'Lima is big.[No support / Contra',
  'Lima is big.[Rele[Utility:1]vant]',
  '[Retrieval]<paragraph>Made up.</paragraph>Lima is big.<paragraph>And more',
])('%s is cleaned', (text) => {
  expect(tidy(text)).toBe('Lima is big.');
});

test.each([
  'Lima is big [1][2].',
  'It was [not always relevant] to them [sic].',
  'The utility: 5 wells. Retrieval is relevant.',
  'If a < b then x[i] = 0.',
])('%s is left alone', (text) => {
  expect(stripReflection(text)).toBe(text);
});

test('tokens anywhere among words leave the words', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(word, fc.array(token, { maxLength: 2 }))), (parts) => {
      const text = parts.map(([said, tokens]) => `${said} ${tokens.join('')}`).join(' ');
      expect(tidy(text)).toBe(parts.map(([said]) => said).join(' '));
    }),
  );
});

test('no part of a token shows, wherever a stream is cut', () => {
  for (const one of REFLECTION_TOKENS) {
    for (let length = 1; length <= one.length; length++)
      expect(tidy(`Lima.${one.slice(0, length)}`)).toBe('Lima.');
  }
});

test('cleaning is final, and a disarmed text holds no token', () => {
  const piece = fc.oneof(
    token,
    word,
    fc.string({ maxLength: 4 }),
    token.map((t) => t.slice(0, 5)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const clean = stripReflection(pieces.join(''));
      expect(stripReflection(clean)).toBe(clean);
      for (const text of [clean, disarmReflection(pieces.join(''))])
        expect(REFLECTION_TOKENS.filter((one) => text.includes(one))).toEqual([]);
    }),
  );
});
