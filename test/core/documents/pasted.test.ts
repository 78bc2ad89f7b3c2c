import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_SOURCE_CHARACTERS, readPasted } from '../../../src/core/documents/pasted.ts';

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
  });
});
