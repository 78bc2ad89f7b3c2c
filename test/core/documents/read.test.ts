import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { decode, decodeText } from '../../../src/core/documents/decode.ts';
import { readItems } from '../../../src/core/documents/items.ts';
import { readRecords } from '../../../src/core/documents/records.ts';
import { Problem } from '../../../src/core/errors.ts';

describe('decoding', () => {
  const text = 'A café for “€5”.\nNext line.';
  test.each([
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`), text],
    ['old Mac line endings', Buffer.from('One.\r\rTwo.'), 'One.\n\nTwo.'],
    ['text that starts as a picture does', Buffer.from('BMI,é'), 'BMI,é'],
    ['a stray zero', Buffer.from(`${text}\0`), text],
    ['Windows line endings', Buffer.from(text.replace('\n', '\r\n')), text],
    ['UTF-16 with a mark', Buffer.from(`\uFEFF${text}`, 'utf16le'), text],
    ['big-endian UTF-16 without one', Buffer.from(text, 'utf16le').swap16(), text],
    ['Windows-1252', Buffer.from('A caf\xe9 for \x93\x805\x94.\rNext line.', 'latin1'), text],
    [
      'GBK',
      Buffer.from(
        'b1b1bea9cac7d6d0b9fab5c4cad7b6bca3acd2b2cac7d2bbb8f6d3d0badcb6e0c8cbb5c4b3c7cad0a1a3',
        'hex',
      ),
      '北京是中国的首都，也是一个有很多人的城市。',
    ],
    [
      'Shift-JIS',
      Buffer.from(
        '938c8b9e82cd93fa967b82cc8ef1937382c582b7814282bd82ad82b382f182cc906c82aa82a282dc82b78142',
        'hex',
      ),
      '東京は日本の首都です。たくさんの人がいます。',
    ],
  ])('%s', (_, bytes, expected) => expect(decodeText(bytes, 'f')).toBe(expected));

  test.each([
    ['windows-1250', 'Pociąg odjeżdża z dworca głównego o piątej, a bilet kosztuje sześć złotych.'],
    ['windows-1254', 'Vapur her sabah iskeleden kalkıyor ve öğrenciler için bilet çok ucuz değil.'],
    ['windows-1251', 'Паром отходит от пристани каждое утро в девять часов.'],
  ])('%s is detected and named', (encoding, words) => {
    const { text: decoded, encoding: named } = decode(iconv.encode(words, encoding), 'f');
    expect([decoded, named.toLowerCase()]).toEqual([words, encoding]);
  });

  test('an encoding that is named is believed, and plain ASCII has none to show', () => {
    expect(decode(Buffer.from([0xe8]), 'f', 'iso-8859-2')).toEqual({
      text: 'č',
      written: 'č',
      encoding: 'iso-8859-2',
    });
    expect(decode(Buffer.from('Tea\r\n'), 'f')).toEqual({ text: 'Tea\n', written: 'Tea\r\n' });
  });

  test('a binary file is refused by name', () => {
    const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
    expect(() => decodeText(png, 'photo.txt')).toThrow(/photo\.txt is not a text file/);
  });
});

describe('records', () => {
  const record = fc.record({
    id: fc.string(),
    text: fc.string({ unit: 'grapheme' }),
    list: fc.array(fc.nat()),
  });

  test('every layout gives the same records', () => {
    fc.assert(
      fc.property(fc.array(record, { minLength: 1 }), fc.constantFrom(0, 2), (rows, indent) => {
        const json = (value: unknown) => JSON.stringify(value, null, indent);
        for (const text of [
          rows.map(json).join('\n\n'),
          json(rows),
          json({ data: rows }),
          `\`\`\`json\n// mine\n${json(rows)}\n\`\`\``,
        ]) {
          expect(readRecords(text, 'f').map(({ fields }) => fields)).toEqual(rows);
        }
      }),
    );
  });

  test('any other text is read or refused with its line, and never crashes', () => {
    const piece = fc.constantFrom(
      '{',
      '}',
      '[',
      ']',
      '"',
      '"a"',
      ':',
      ',',
      '\n',
      '1',
      '\\',
      ' ',
      '{"a":1}',
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        try {
          for (const { fields } of readRecords(pieces.join(''), 'f'))
            expect(fields).toBeTypeOf('object');
        } catch (error) {
          expect(error).toBeInstanceOf(Problem);
          expect(error.message).toMatch(/^f, line \d+/);
        }
      }),
    );
  });

  const item = '{"output": "A.", "docs": []}';
  test.each([
    [`${item}\n\n{"output": "B.", "docs": [\n${item}`, /line 3: not valid JSON/],
    [`${item}\nid,output`, /line 2: not valid JSON/],
    [`[\n${item},\n{"output": "B." "docs": []}\n]`, /line 3: not valid JSON/],
    [
      `[\n${item},\n{"answer": "B."}\n]`,
      /line 3 \(item 2\): there is no "output" field \(it has: answer\)/,
    ],
    [`${item}\n{"output": "B."}`, /line 2: "docs" must list/],
    ['{"output": "B.", "docs": [{"title": "T"}]}', /line 1, passage 1: there is no "text"/],
    ['\n', /is empty/],
  ])('%j', (text, message) => expect(() => readItems(text, 'f')).toThrow(message));

  test('long numeric ids, capitals in names and bare passages are taken as meant', () => {
    const text = '{"sample_id": -1234567890123456789, "Output": "A.", "DOCS": ["B."]}';
    expect(readItems(text, 'f')).toEqual([
      { id: '-1234567890123456789', output: 'A.', docs: [{ title: '', text: 'B.' }] },
    ]);
  });
});
