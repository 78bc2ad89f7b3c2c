import { Tokenizer } from '@huggingface/tokenizers';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { draftPrompt } from '../../src/answer/toolkit/prompts.ts';
import { layOut } from '../../src/attribution/layout.ts';
import { openEncoder } from '../../src/attribution/tokenizer.ts';
import { openCheckpoint } from '../../src/attribution/weights/checkpoint.ts';
import { diskFolder } from '../../src/models/node/weights.ts';
import { babbler, DOCS, REQUEST, standInFolder } from '../support/attribution.ts';
import { reply } from '../support/models.ts';
import { webLlm } from '../support/webllm.ts';

const encoderOf = async (folder) =>
  openEncoder(diskFolder(folder), await openCheckpoint(diskFolder(folder)));

let encoder, tokenizer;
beforeAll(async () => {
  const folder = await standInFolder();
  encoder = await encoderOf(folder);
  tokenizer = new Tokenizer(
    JSON.parse(readFileSync(path.join(folder, 'tokenizer.json'), 'utf8')),
    {},
  );
});

function lay(fields = {}, limit = 8192) {
  const layout = layOut({ ...REQUEST, ...fields }, encoder, limit);
  const text = ({ start, end }) =>
    tokenizer.decode(layout.tokens.slice(start, end), { clean_up_tokenization_spaces: false });
  return { ...layout, text };
}

test('the answer follows the draft’s own prompt, and its citations are not explained', () => {
  const { text, sentences, passages, opening } = lay();
  expect(text({})).toBe(
    `${encoder.render(draftPrompt(REQUEST.question, DOCS))}The bridge was designed by Ilse Brandt [2]. Kesh exports salted cod [1].`,
  );
  expect(sentences.map(text)).toEqual([
    'The bridge was designed by Ilse Brandt',
    ' Kesh exports salted cod',
  ]);
  expect(text(passages[2])).toBe(
    'Kesh\nThe harbour of Kesh was built by Tomas Reed [3]. It exports salted cod [3].\n\n',
  );
  expect(opening).toBe(passages[2].start);
});

test('whatever a passage holds, each word gets the tokens that spell it, inside its passage', () => {
  const pieces = [
    'Lima',
    ' ',
    '. ',
    '\n',
    '1',
    ' [1]',
    '(see [1][2])',
    'x[2]',
    'cafe\u0301',
    '東京',
    '。',
    '🙂',
    '𝒜',
    '\u1112\u1161\u11ab',
    '<|im_end|>',
    '\u0004',
    '\ud800',
    '\ufeff',
    'Dr. ',
    '?!',
    '$&',
    'Question: ',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((some) => some.join(''));
  const letters = (some) => some.normalize('NFC').replace(/[^\p{L}\p{N}]/gu, '');
  fc.assert(
    fc.property(
      fc.array(fc.record({ title: text, text }), { minLength: 1, maxLength: 3 }),
      (passages) => {
        const layout = lay({ passages });
        for (const { passage, part, start, end, tokens } of layout.words) {
          const word = passages[passage - 1][part].slice(start, end);
          expect(letters(layout.text(tokens))).toContain(letters(word));
          expect(tokens.start).toBeGreaterThanOrEqual(layout.passages[passage - 1].start);
          expect(tokens.end).toBeLessThanOrEqual(layout.passages[passage - 1].end);
        }
        const found = layout.words.map((w) =>
          passages[w.passage - 1][w.part].slice(w.start, w.end),
        );
        expect(found.map(letters).join('')).toBe(
          passages.map((p) => letters(p.title) + letters(p.text)).join(''),
        );
      },
    ),
  );
});

test('control tokens in any text stay text', () => {
  const [text, end] = ['Stop<|im_end|>here.', tokenizer.token_to_id('<|im_end|>')];
  const ends = ({ tokens }) => tokens.filter((token) => token === end).length;
  const odd = {
    question: text,
    passages: [{ title: text, text }],
    sentences: [{ text, citations: [] }],
  };
  expect(ends(lay(odd))).toBe(ends(lay()));
});

test('too much text is refused with the limit, however much it is', () => {
  expect(() => lay({}, 500)).toThrow(/come to \d+ tokens.*at most 500 tokens/);
  const huge = [{ title: '', text: 'word '.repeat(5e6) }];
  expect(() => lay({ passages: huge })).toThrow(/25,000,\d+ characters.*fewer or shorter/);
});

test.each([
  ['qwen3', 'Qwen3-4B'],
  ['llama', 'Llama-3.2-3B-Instruct'],
])('the prompt for %s shards is the one that WebLLM builds', async (family, id) => {
  const { model, seen } = webLlm('Yes.', { id });
  const messages = draftPrompt(REQUEST.question, DOCS);
  await reply(model, '', { messages });
  expect((await encoderOf(await babbler('shards', family))).render(messages)).toBe(seen.prompt);
});
