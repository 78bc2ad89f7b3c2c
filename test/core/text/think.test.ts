import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stripThinking, ThinkFilter } from '../../../src/core/text/think.ts';
import { ReplyStream } from '../../../src/models/reply-stream.ts';

function filtered(...pieces: string[]) {
  const filter = new ThinkFilter();
  for (const piece of pieces) filter.push(piece);
  filter.end();
  return filter.text;
}

test.each([
  [['<think>\n\n</think>\n\nLima.'], 'Lima.'],
  [['<th', 'ink>hm</thi', 'nk>Lima', '.'], 'Lima.'],
  [['<think>never closed'], ''],
  [['Lima.<thin'], 'Lima.'],
  [['1 <', ' 2 and <b>'], '1 < 2 and <b>'],
  [['a <'], 'a <'],
  [['Perhaps Cusco.', '</th', 'ink>\n\nLima.'], 'Lima.'],
  [['[THI', 'NK]Perhaps Cusco.[/THINK]Lima [', '1].'], 'Lima [1].'],
  [
    ['<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Lima.'],
    'Lima.',
  ],
])('%j gives %j', (pieces, expected) => expect(filtered(...pieces)).toBe(expected));

test('the result does not depend on where the stream is cut', () => {
  const parts = fc.array(
    fc.constantFrom(
      '<think>',
      '</think>',
      '<',
      '</',
      'think',
      '[THINK]',
      '[/THINK]',
      '[',
      'a',
      ' ',
      '\n',
    ),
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

test('a reader of the stream ends with the reply up to its stop string, and never sees a part of that', () => {
  const pieces = fc.array(fc.constantFrom('<think>', '</think>', '#', '#!', '!', 'a', ' '));
  fc.assert(
    fc.property(pieces, (list) => {
      // A stop string within a thought that only closes cannot be known for that in time.
      fc.pre(!/^(?:(?!<think>).)*##!.*<\/think>/.test(list.join('')));
      let text = '';
      const stream = new ReplyStream(
        { onText: (piece) => (text += piece), onRestart: () => (text = '') },
        '##!',
      );
      for (const piece of list) stream.push(piece);
      stream.end();
      expect(text).toBe(stripThinking(list.join('')).split('##!')[0]);
    }),
  );
});
