// Every type of document but PDF, clean and as people save it.

import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { chunk } from '../../../src/core/documents/chunk.ts';
import { Problem } from '../../../src/core/errors.ts';
import { Search } from '../../../src/core/retrieval/search.ts';
import {
  docx,
  MANUAL,
  paragraph,
  read,
  table,
  texts,
  titled,
  xlsx,
} from '../../support/documents.ts';

const LONG = 'This sentence has exactly seven words here. '.repeat(60).trim();

describe('prose', () => {
  test('is cut between sentences', async () => {
    const { passages } = await read(LONG.replace(/(.{60,70}) /g, '$1\n'), 'notes/b.txt');
    expect(passages.map(({ id }) => id)).toEqual([
      'notes/b.txt#1',
      'notes/b.txt#2',
      'notes/b.txt#3',
    ]);
    expect(passages.map(({ text }) => text).join(' ')).toBe(LONG);
    expect(passages.every(({ text, title }) => text.endsWith('here.') && title === 'b')).toBe(true);
  });

  test('loses no word to chunking', () => {
    const piece = fc.constantFrom(
      'word',
      'End.',
      ' ',
      '\n',
      '東京。',
      'a, b',
      'x'.repeat(300),
      LONG.slice(0, 400),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const bare = (text) => text.replace(/\s/g, '');
        expect(bare(chunk(pieces.join('')).join(''))).toBe(bare(pieces.join('')));
      }),
    );
  });

  test('Markdown gives headings as titles, and loses its markup', async () => {
    const text =
      '---\ntags: x\n---\n# Shop\nWe sell **tea** & [cups](https://example.org).\n\n## Prices\n' +
      '| Item | Cost |\n|---|---|\n| Tea | 3 |\n\n# Hours\n- Open at nine\n- Shut at five.\n\n# No dogs\n';
    expect(await titled(text, 'shop.md')).toEqual([
      ['shop', 'About this document: tags: x.'],
      ['Shop', 'We sell tea & cups.'],
      ['Shop: Prices', 'Item: Tea; Cost: 3.'],
      ['Hours', 'Open at nine\nShut at five.'],
      ['shop', 'No dogs'],
    ]);
  });

  test('Chinese is found by two of its characters', async () => {
    const { passages } = await read('北京是中国的首都', 'a.txt');
    expect((await new Search(passages).search('首都', 5)).hits).toHaveLength(1);
  });
});

describe('HTML', () => {
  test('gives what a visitor reads', async () => {
    const page = `<!doctype html><title>Shop | Site</title><style>p{}</style><nav><a href="/">Home</a></nav>
      <h1>Shop<a href="#shop">¶</a></h1><p>Tea &amp; <b>cake</b>s cost 10<sup>2</sup>.<sup><a href="#n">[3]</a></sup>
      <script>alert("<p>no")</script><p hidden>Secret<p>Use &lt;b&gt;.<h2>Staff</h2>
      <table><tr><th>Team<th>Name<tr><td rowspan=2>Bar<td>Ann<tr><td><p>Bo</p></table>
      <table><tr><th>Founded<td>1911<tr><th>Seats<td>40</table><footer>© Us</footer>`;
    expect(await titled(page, 'a.HTM')).toEqual([
      ['Shop', 'Tea & cakes cost 10^2. Use <b>.'],
      ['Shop: Staff', 'Team: Bar; Name: Ann.\nTeam: Bar; Name: Bo.'],
      ['Shop: Staff', 'Founded: 1911.\nSeats: 40.'],
    ]);
  });

  test('believes the encoding that it declares, and sees through a table for layout', async () => {
    const page = Buffer.concat([
      Buffer.from('<meta charset=gbk><table><tr><td><h1>City</h1><p>'),
      Buffer.from('b1b1bea9', 'hex'),
      Buffer.from('</table>'),
    ]);
    expect(await titled(page, 'a.html')).toEqual([['City', '北京']]);
  });

  test('keeps every word, however its tags are nested', async () => {
    const tag = fc
      .constantFrom(...'p h1 h3 table tr td th li b br caption pre'.split(' '))
      .chain((name) => fc.constantFrom(`<${name}>`, `</${name}>`));
    await fc.assert(
      fc.asyncProperty(fc.array(tag, { minLength: 1, maxLength: 14 }), async (tags) => {
        const all = JSON.stringify(
          await titled(tags.map((one, i) => `${one} w${i}x `).join(''), 'a.html'),
        );
        expect(tags.filter((_, i) => !all.includes(`w${i}x`))).toEqual([]);
      }),
    );
  });
});

test('DOCX keeps its headings, and its cells in their rows', async () => {
  const file = docx(
    paragraph('Handbook', 'Title'),
    paragraph('Pay', 'Heading1'),
    paragraph('Pay is weekly &amp; &lt;fair&gt;.'),
    table([
      ['Role', 'Rate'],
      ['Cook', '14'],
    ]),
    paragraph('Hours', 'Heading1'),
    table([
      ['Open', '9'],
      ['Shut', '17'],
    ]),
  );
  expect(await titled(file, 'a.docx')).toEqual([
    ['Handbook: Pay', 'Pay is weekly & <fair>.'],
    ['Handbook: Pay', 'Role: Cook; Rate: 14.'],
    ['Handbook: Hours', 'Open: 9.\nShut: 17.'],
  ]);
});

describe('spreadsheets', () => {
  const CLEAN = 'Item,Price (EUR),Note\nCafé glacé,3,"hot, sweet"\nTea,2,\n';
  const ROWS = [
    'Item: Café glacé; Price (EUR): 3; Note: hot, sweet.',
    'Item: Tea; Price (EUR): 2.',
  ];

  test.each([
    ['as it is', CLEAN, 'a.csv'],
    ['with semicolons', 'Item;Price (EUR);Note\nCafé glacé;3;hot, sweet\nTea;2;\n', 'a.csv'],
    [
      'with tabs, in UTF-16',
      Buffer.from(
        '\ufeffItem\tPrice (EUR)\tNote\r\nCafé glacé\t3\thot, sweet\r\nTea\t2\r\n',
        'utf16le',
      ),
      'a.TSV',
    ],
    [
      'in Windows-1252, with old Mac lines',
      Buffer.from(CLEAN.replaceAll('\n', '\r'), 'latin1'),
      'A.CSV',
    ],
    [
      'under a title, with empty rows',
      `Spring menu\n\n,,\n${CLEAN.replace('\nTea', '\n,,\n\nTea')}`,
      'a.csv',
    ],
    ['with a repeated header', CLEAN.replace(/.*\n/, (head) => head + head.toUpperCase()), 'a.csv'],
    ['with Excel’s line for the delimiter', `sep=,\n${CLEAN}`, 'a.csv'],
    [
      'as a workbook',
      xlsx({
        Sheet1: [
          ['Menu'],
          [],
          ['Item', 'Price (EUR)', 'Note'],
          ['Café glacé', 3, 'hot, sweet'],
          ['Tea', 2],
        ],
      }),
      'a.XLSX',
    ],
  ])('a row is a passage, %s', async (_, content, name) => {
    expect(await texts(content, name)).toEqual(ROWS);
  });

  test('rows with an id and a text are records', async () => {
    const { passages } = await read(`Export\nID;Title;Text\n7;T;${LONG}\n`, 'a.csv');
    expect(passages).toEqual([{ id: '7', title: 'T', text: LONG, source: 'a.csv' }]);
  });

  test('no row is lost from a table with no header, or with one column', async () => {
    expect(await texts('Tea,2\nCake,3\n', 'a.csv')).toEqual(['Tea: 2.\nCake: 3.']);
    expect(await texts('text\nTea, hot.\nCake, cold.\n', 'a.csv')).toEqual([
      'Tea, hot.',
      'Cake, cold.',
    ]);
  });

  test('each sheet has its name, and dates and fractions read as they are shown', async () => {
    const book = xlsx({
      Stock: [
        ['Since', 'Share'],
        [{ value: 45352, format: 14 }, 0.1 + 0.2],
      ],
      Empty: [],
      Staff: [
        ['Name', 'Role'],
        ['Ann', 'Cook'],
      ],
    });
    expect(await titled(book, 'shop.xlsx')).toEqual([
      ['shop: Stock', 'Since: 2024-03-01; Share: 0.3.'],
      ['shop: Staff', 'Name: Ann; Role: Cook.'],
    ]);
  });

  test('any cells come back, under any delimiter', async () => {
    const cell = fc.stringMatching(/^q[a-z ,;"|]{0,8}x$/).map((text) => text.replace(/ +/g, ' '));
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(cell, cell), { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        async (rows, delimiter) => {
          const text = [['Item', 'Note'], ...rows]
            .map((row) => row.map((one) => `"${one.replaceAll('"', '""')}"`).join(delimiter))
            .join('\n');
          expect(await texts(text, 'a.csv')).toEqual(
            rows.map(([a, b]) => `Item: ${a}; Note: ${b}.`),
          );
        },
      ),
    );
  });
});

describe('JSON', () => {
  test('a record with an id stays whole', async () => {
    for (const value of [{ _id: 7, text: LONG }, { articles: [{ _id: 7, text: LONG }] }])
      expect((await read(JSON.stringify(value), 'a.JSONL')).passages).toEqual([
        { id: '7', title: '', text: LONG, source: 'a.JSONL' },
      ]);
  });

  test('a record keeps its other fields, and says which it does not', async () => {
    const { passages, warnings } = await read(
      '{"id": 1, "text": "Moor a barge.", "status": "rejected", "url": "x.org/quay", "vector": [0.1]}',
      'a.json',
    );
    expect([passages[0].text, passages[0].origin, warnings]).toEqual([
      'Moor a barge.\nstatus: rejected.',
      'x.org/quay',
      [expect.stringContaining('"vector"')],
    ]);
    expect((await new Search(passages).search('quay', 1)).hits).toMatchObject([{ id: '1' }]);
    expect(await texts('id,status,content\nT1,rejected,Moor a barge.', 'a.csv')).toEqual([
      passages[0].text,
    ]);
  });

  test('records with no text are put into words', async () => {
    const rows = [{ Name: 'Tea', tags: ['hot', 'green'], gone: null, maker: { town: 'Tarn' } }];
    expect(await texts(JSON.stringify(rows), 'a.json')).toEqual([
      'name: Tea; tags: hot, green. maker town: Tarn.',
    ]);
  });
});

/** Its directory says that it unpacks to this much. */
function claiming(bytes: number) {
  const file = Buffer.from(docx(paragraph(randomBytes(300_000).toString('hex'))));
  file.writeUInt32LE(bytes, file.indexOf('PK\x01\x02') + 24);
  return file;
}

test.each([
  ['a.txt', '', /a\.txt is empty/],
  ['a.txt', ' ', /a\.txt has no text/],
  ['a.exe', ' ', /a\.exe is not a type that can be indexed/],
  ['a.txt', MANUAL, /a\.txt is mislabelled: it is a PDF/],
  ['a.pdf', docx(), /a\.pdf is mislabelled: it is a zip/],
  ['a.pdf', '<!DOCTYPE html>Sign in', /a\.pdf is mislabelled: it is a web page/],
  ['a.docx', 'Plain words', /a\.docx is not a DOCX file/],
  ['a.xlsx', docx(), /a\.xlsx is mislabelled: it is a \.docx/],
  ['a.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /a\.docx .*has a password/],
  ['a.docx', docx(paragraph('Hi')).subarray(0, 90), /a\.docx is damaged/],
  ['a.docx', claiming(3e8), /a\.docx unpacks to 300 MB, and the limit is 50 MB/],
  ['a.docx', claiming(200), /a\.docx is damaged/],
  ['a.csv', 'a,b\n1,2\n"3,4\n', /a\.csv, line 3: a quotation mark is not closed/],
  ['a.csv', 'id,text\n1,Tea, hot\n2,Cake\n', /a\.csv has a row, "1 Tea hot", with more cells/],
  ['a.csv', 'a,b\n'.repeat(500_100), /a\.csv is over the limit of 500,000 passages/],
  ['a.json', '['.repeat(5000), /a\.json, line 1: its lists or objects are nested too deeply/],
  [
    'a.md',
    `Hi\n${'>'.repeat(5000)}`,
    /a\.md, line 2: its lists or quotations are nested too deeply/,
  ],
  [
    'a.png',
    Buffer.from('89504e470d0a1a0a0000000d4948445200009c4000009c400800000000', 'hex'),
    /a\.png is over the limit of 100 megapixels/,
  ],
  ['a.jpg', 'GIF89a', /a\.jpg is a picture of a type that cannot be read/],
  ['a.jsonl', '{"id":1,"text":"A"}\n{"id":1,"text":"B"}', /a\.jsonl: the id "1" is already used/],
  ['a.jsonl', '{"id":1,"text":"A"}\n{"id":2}', /a\.jsonl, line 2: there is no "text"/],
])('%s is refused with its cause (%#)', async (name, content, message) => {
  const error = await read(content, name).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Problem);
  expect(error.message).toMatch(message);
});
