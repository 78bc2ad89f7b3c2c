import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from '../../../src/core/documents/layout/locate.ts';
import { Problem } from '../../../src/core/errors.ts';
import { seeded, shuffled } from '../../../src/core/random.ts';
import {
  column,
  japanese,
  JUNK,
  line,
  MANUAL,
  pdf,
  read,
  SCAN,
  texts,
} from '../../support/documents.ts';

const LEFT = [
  'The harbour of Kesh was built in the year 1862 by a',
  'company of fishermen who wanted shelter from the',
  'winter storms. Its northern wall is made of the gran-',
  'ite that they cut from the cliffs, and it carries a well-',
  'known lighthouse whose beam can be seen from as',
];
const RIGHT = [
  'far away as Orla Island. The ferry leaves from the',
  'southern quay twice a day, and the crossing takes',
  'forty minutes in calm weather. Tickets are sold on',
  'board the ferry.',
];
const PROSE = [...LEFT, ...RIGHT]
  .join(' ')
  .replace('gran- ite', 'granite')
  .replace('well- known', 'well-known');

test('a passage keeps its file, headings and page', async () => {
  expect((await read(MANUAL, 'docs/Kettle.PDF')).passages).toEqual([
    {
      id: 'docs/Kettle.PDF#1',
      source: 'docs/Kettle.PDF',
      page: 1,
      title: 'Kettle manual',
      text: 'Fill the kettle before you switch it on.',
    },
    expect.objectContaining({ page: 2, title: 'Kettle manual' }),
    expect.objectContaining({
      page: 3,
      title: 'Kettle manual: Warranty',
      text: expect.stringMatching(/^Keep your receipt.*Tarn\.$/),
    }),
  ]);
});

test.each([1, 2, 3])(
  'two columns are read down, with broken words mended, in drawing order %i',
  async (seed) => {
    const page = [
      line('A short history of the harbour and the ferry of Kesh', 110, 80, 18),
      ...column(LEFT),
      ...column(RIGHT, 310),
    ];
    expect(await texts(pdf([shuffled(page, seeded(seed))]), 'a.pdf')).toEqual([PROSE]);
  },
);

test('a table is read across', async () => {
  const page = [
    ...column(['Item', 'Green tea', 'Cups']),
    ...column(['Price', '3 crowns', '12 crowns'], 300),
  ];
  expect(await texts(pdf([page]), 'a.pdf')).toEqual([
    'Item; Price. Green tea; 3 crowns. Cups; 12 crowns.',
  ]);
});

test('running headers go, and a sentence that crosses a page stays whole on the first', async () => {
  const pages = [LEFT, RIGHT, ['The harbour closes at dusk.']].map((lines, i) => [
    line('Kesh Harbour Board', 72, 40),
    ...column(lines),
    line(`Annual report 2019, sheet ${i + 7}`, 72, 755),
  ]);
  const { passages } = await read(pdf(pages), 'a.pdf');
  expect(passages.map(({ text }) => text).join(' ')).toBe(`${PROSE} The harbour closes at dusk.`);
  expect(passages[0]).toMatchObject({ page: 1, text: expect.stringMatching(/Orla Island\.$/) });
});

test('first lines that only resemble each other are text', async () => {
  const pages = [1, 2, 3].map((n) => [
    line(`Room ${n} is on the ground floor.`, 72, 72),
    line('It has a window.', 72, 300),
  ]);
  expect(await texts(pdf(pages), 'a.pdf')).toEqual(
    [1, 2, 3].map((n) => `Room ${n} is on the ground floor. It has a window.`),
  );
});

test('a turned page is read, and a watermark is not', async () => {
  const watermark = 'BT /F1 60 Tf .7 .7 -.7 .7 150 400 Tm (DRAFT) Tj ET\n';
  expect(
    await texts(pdf([[...column(RIGHT), watermark]], { page: '/Rotate 90' }), 'a.pdf'),
  ).toEqual([RIGHT.join(' ')]);
});

test('Japanese in a font that is not embedded is read offline', async () => {
  expect(await texts(pdf([japanese('東京は日本の首都です。')]), 'a.pdf')).toEqual([
    '東京は日本の首都です。',
  ]);
});

test.each([
  ['a scan', pdf([SCAN]), /mine\.pdf has no text, as a scan.*OCR/],
  ['junk text', pdf([JUNK]), /mine\.pdf has text that comes out as nonsense/],
  [
    'a password',
    pdf([line('Hi', 72, 72)], { password: true }),
    /mine\.pdf is encrypted with a password/,
  ],
  ['its end missing', MANUAL.subarray(0, 60), /mine\.pdf is damaged/],
])('a PDF with %s is refused by name', async (_, bytes, message) => {
  await expect(read(bytes, 'mine.pdf')).rejects.toThrow(message);
});

test('scanned and junk pages among good ones get a warning each', async () => {
  const { passages, warnings } = await read(pdf([SCAN, column(RIGHT), JUNK, SCAN]), 'a.pdf');
  expect(passages.map(({ page }) => page)).toEqual([2]);
  expect(warnings).toEqual([
    expect.stringMatching(/a\.pdf: pages 1, 4 have no text/),
    expect.stringMatching(/page 3 has.*nonsense/),
  ]);
});

test('damage anywhere gives passages or a message', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(MANUAL.length - 1), fc.nat(40), async (at, length) => {
      const result = await read(
        Buffer.from(MANUAL).fill(35, at, Math.min(MANUAL.length, at + length)),
        'a.pdf',
      ).catch((error) => error);
      expect(result instanceof Problem || result.passages.length > 0).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test('a quote is found on its lines, across a hyphen and a column', () => {
  const pieces = (lines, x) =>
    lines.map((text, i) => ({ text, x, y: 100 + 12 * i, size: 10, width: 4 * text.length }));
  const page = [...pieces(LEFT, 72), ...pieces(RIGHT, 310)];
  const boxes = locate(page, [/Its northern.*Island\./.exec(PROSE)[0]]);
  expect(boxes.map(({ x, y }) => [x, y + 9])).toEqual([
    [72 + 4 * 'winter storms. '.length, 124],
    [72, 136],
    [72, 148],
    [310, 100],
  ]);
  expect(boxes[3].width).toBe(4 * 'far away as Orla Island.'.length);
  expect(locate(page, ['Nothing of this stands on the page.'])).toEqual([]);
});
