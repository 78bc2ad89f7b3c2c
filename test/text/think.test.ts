import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ThinkFilter } from '../../src/text/think.ts';

function filtered(...pieces: string[]) {
  const filter = new ThinkFilter();
  return pieces.map((piece) => filter.push(piece)).join('') + filter.end();
}

test.each([
  [['<think>\n\n</think>\n\nLima.'], 'Lima.'],
  [['<th', 'ink>hm</thi', 'nk>Lima', '.'], 'Lima.'],
  [['<think>never closed'], ''],
  [['Lima.<thin'], 'Lima.'],
  [['1 <', ' 2 and <b>'], '1 < 2 and <b>'],
  [['a <'], 'a <'],
])('%j gives %j', (pieces, expected) => expect(filtered(...pieces)).toBe(expected));

test('the result does not depend on where the stream is cut', () => {
  const parts = fc.array(
    fc.constantFrom('<think>', '</think>', '<', '</', 'think', 'a', ' ', '\n'),
  );
  fc.assert(
    fc.property(parts, fc.integer({ min: 1, max: 9 }), (list, size) => {
      const text = list.join('');
      const pieces = text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      expect(filtered(...pieces)).toBe(filtered(text));
      expect(filtered(text)).not.toMatch(/<\/?think>/);
    }),
  );
});
