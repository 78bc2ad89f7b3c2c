import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { locate } from '../../../src/core/documents/layout/locate.ts';
import { Problem } from '../../../src/core/errors.ts';
import { seeded, shuffled } from '../../../src/core/random.ts';
import {
  bold,
  column,
  japanese,
  line,
  linesIn,
  MANUAL,
  pdf,
  read,
  rowsAt,
  rule,
  SCAN,
  texts,
  titled,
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
    'Item: Green tea; Price: 3 crowns.\nItem: Cups; Price: 12 crowns.',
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
  ['a picture of nothing', pdf([SCAN]), /mine\.pdf has only pictures/],
  [
    'a password',
    pdf([line('Hi', 72, 72)], { password: true }),
    /mine\.pdf is encrypted with a password/,
  ],
  ['its end missing', MANUAL.subarray(0, 60), /mine\.pdf is damaged/],
])('a PDF with %s is refused by name', async (_, bytes, message) => {
  await expect(read(bytes, 'mine.pdf')).rejects.toThrow(message);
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
  const sheet = {
    pieces: [...pieces(LEFT, 72), ...pieces(RIGHT, 310)],
    width: 1000,
    height: 1000,
    turns: 0,
  };
  const boxes = locate(sheet, [/Its northern.*Island\./.exec(PROSE)[0]]);
  expect(boxes.map(({ x, y }) => [1000 * x, 1000 * y + 9].map(Math.round))).toEqual([
    [72 + 4 * 'winter storms. '.length, 124],
    [72, 136],
    [72, 148],
    [310, 100],
  ]);
  expect(1000 * boxes[3].width).toBeCloseTo(4 * 'far away as Orla Island.'.length);
  expect(locate(sheet, ['Nothing of this stands on the page.'])).toEqual([]);
});

describe('a table', () => {
  const STATEMENT = [
    bold(line('Statement of income', 250, 120)),
    line('(in millions, except per share)', 235, 134),
    line('Year ended June 30,', 395, 170),
    ...rowsAt([['', '2023', '2022']], [72, 390, 470], 186),
    ...rowsAt([['Sales', '$', '1,496', '$', '1,202']], [72, 360, 390, 440, 470], 202),
    line('Costs:', 72, 218),
    line('Depreciation of ships, boats and', 84, 234),
    ...rowsAt([['other equipment', '(2,722)', '(90)']], [84, 387, 477], 246),
    ...rowsAt([['Loss per share', '(0.35)', '0.10']], [72, 390, 474], 262),
  ];
  const row = (label, a, b) =>
    `${label}; Year ended June 30, 2023: ${a}; Year ended June 30, 2022: ${b}.`;

  test('of figures gets its years, signs, groups and unit, also on the next page', async () => {
    const next = rowsAt(
      [
        ['Tax', '14', '15'],
        ['Fees', '(16)', '17'],
      ],
      [72, 402, 482],
      80,
    );
    const { passages } = await read(
      pdf([STATEMENT, next].map((page, i) => [...page, line(`${i + 1}`, 300, 760)])),
      'a.pdf',
    );
    expect(passages.flatMap(({ text }) => text.split('\n'))).toEqual([
      row('Sales', '$1,496 million', '$1,202 million'),
      row(
        'Costs, Depreciation of ships, boats and other equipment',
        '-2,722 million',
        '-90 million',
      ),
      row('Loss per share', '-0.35', '0.10'),
      row('Tax', '14 million', '15 million'),
      row('Fees', '-16 million', '17 million'),
    ]);
    expect(passages.map(({ page, title }) => [page, title])).toEqual(
      [1, 2].map((page) => [page, 'Statement of income: (in millions, except per share)']),
    );
  });

  test('keeps headers that it repeats on every page', async () => {
    const pages = ['Fig', 'Plum', 'Pear'].map((item) =>
      rowsAt(
        [
          ['Item', 'Sold', 'Left'],
          [item, '4', '5'],
        ],
        [72, 200, 300],
        50,
      ),
    );
    expect(await texts(pdf(pages), 'a.pdf')).toEqual(
      ['Fig', 'Plum', 'Pear'].map((item) => `Item: ${item}; Sold: 4; Left: 5.`),
    );
  });

  test('may end with one row on the next page, with a column empty', async () => {
    const at = [72, 200, 300];
    const first = rowsAt(
      [
        ['', '2030', '2031'],
        ['Sales', '410', '455'],
        ['Fuel', '12', '9'],
      ],
      at,
      600,
    );
    const file = pdf([
      [line('(in millions)', 72, 580), ...first],
      rowsAt([['Tax', '', '7']], at, 100),
    ]);
    expect((await linesIn(file, 'a.pdf')).at(-1)).toBe('Tax; 2031: 7 million.');
  });

  test('of figures ends at an empty line before words', async () => {
    const figures = rowsAt(
      [
        ['Boat', 'Day', 'Week'],
        ['Tern', '4', '20'],
        ['Gull', '6', '30'],
      ],
      [72, 200, 300],
    );
    const people = (y) =>
      rowsAt(
        [
          ['Master', 'Ida Marsh'],
          ['Deputy', 'Ola Berg'],
        ],
        [72, 200],
        y,
      );
    for (const below of [people(265), [line('Dues are paid here.', 72, 265), ...people(300)]])
      expect((await linesIn(pdf([[...figures, ...below]]), 'a.pdf')).slice(-2)).toEqual([
        'Master: Ida Marsh.',
        'Deputy: Ola Berg.',
      ]);
  });

  test('may have columns as close as words, and ends at a heading', async () => {
    const rows = [
      ['', '2025', '2024'],
      ['Net fees', '12400', '11900'],
      ['Net loss', '(412)', '(98)'],
    ];
    const below = [
      bold(line('Won', 72, 262, 11.7)),
      ...rowsAt(
        [
          ['Boats', '14'],
          ['Swimming', '27'],
        ],
        [72, 136],
        286,
      ),
    ];
    expect(await linesIn(pdf([[...rowsAt(rows, [72, 108, 136]), ...below]]), 'a.pdf')).toEqual([
      'Net fees; 2025: 12400; 2024: 11900.',
      'Net loss; 2025: -412; 2024: -98.',
      'Boats: 14.',
      'Swimming: 27.',
    ]);
  });

  test('with a grid takes its cells from the lines', async () => {
    const grid = [
      ...[186, 202, 234, 250].map((y) => rule(70, y, 400, y)),
      ...[70, 150, 400].map((x) => rule(x, 186, x, 250)),
      rule(300, 186, 300, 234),
    ];
    const words = rowsAt(
      [
        ['Name', 'Task', 'Day'],
        ['Ann', 'Rows the Ferry', 'Monday'],
        ['', 'To Orla'],
        ['Bo', 'Away'],
      ],
      [72, 152, 302],
      198,
    );
    expect(await linesIn(pdf([[...grid, ...words]]), 'a.pdf')).toEqual([
      'Name: Ann; Task: Rows the Ferry To Orla; Day: Monday.',
      'Name: Bo; Task: Away; Day: Away.',
    ]);
  });

  test('that is printed sideways is read too', async () => {
    const sideways = [
      'q 0 1 -1 0 792 0 cm\n',
      ...rowsAt(
        [
          ['Mill', 'Power'],
          ['Norwick', '40 kW'],
        ],
        [100, 200],
        300,
      ),
      'Q\n',
    ];
    expect((await texts(pdf([[...column(RIGHT), ...sideways]]), 'a.pdf')).at(-1)).toBe(
      'Mill: Norwick; Power: 40 kW.',
    );
  });
});

test('headings come from the text: not from a running header, or one line in large type', async () => {
  const pages = ['Boats', 'Sails', 'Ropes', 'Nets'].map((name, i) => [
    line('HARBOUR BOARD', 72, 40, 16),
    bold(line(name, 72, 100)),
    line(`${name} are kept in the shed by the quay, and are looked over every spring.`, 72, 130),
    i === 1 ? line('We love the sea', 72, 400, 24) : '',
  ]);
  expect(
    (await titled(pdf(pages), 'a.pdf')).map(([title]) => title.replace('HARBOUR BOARD: ', '')),
  ).toEqual(['Boats', 'Sails', 'HARBOUR BOARD', 'Ropes', 'Nets']);
});

test('a raised number is a footnote’s mark if the page has that note, and otherwise a power', async () => {
  const up = (text: string) => `/F1 7 Tf 4 Ts (${text}) Tj /F1 10 Tf 0 Ts`;
  const page = [
    `BT /F1 10 Tf 72 700 Td (The fee is nine crowns.) Tj ${up('1')} ( The pond holds 10) Tj ${up('6')} ( larvae.) Tj ET\n`,
    `BT 72 200 Td ${up('1')} /F1 8 Tf (Cash only.) Tj ET\n`,
  ];
  expect(await texts(pdf([page]), 'a.pdf')).toEqual([
    'The fee is nine crowns. (Note: Cash only.) The pond holds 10^6 larvae.',
  ]);
});

test.each([
  ['a line through it', line('120', 97, 120) + rule(97, 117, 112, 117), /Struck-out/],
  ['white ink', `q 1 g ${line('120', 97, 120)} Q\n`, /Hidden/],
  ['no ink', `q 3 Tr ${line('120', 97, 120)} Q\n`, /Hidden/],
  ['a black bar over it', `${line('120', 97, 120)} 97 668 15 14 re f\n`, /Hidden/],
])('text with %s is left out, and the import says so', async (_, unseen, warning) => {
  const onBlue = `q 0 0 .5 rg 60 590 200 30 re f 1 g ${line('White on blue.', 72, 190)} Q\n`;
  const page = [
    line('Seats ', 72, 120),
    unseen,
    line('80 people.', 112, 120),
    rule(60, 117, 500, 117),
    onBlue,
  ];
  const { passages, warnings } = await read(pdf([page]), 'a.pdf');
  expect([passages[0].text, warnings]).toEqual([
    'Seats 80 people. White on blue.',
    [expect.stringMatching(warning)],
  ]);
});

test('a form’s answers follow their labels', async () => {
  const widget = (kind: string, y: number) =>
    `<</Subtype/Widget/T(${y})${kind}/Rect[200 ${786 - y} 300 ${806 - y}]>>`;
  const box = '/FT/Btn/V/Yes/AS/Yes/AP<</N<</Yes 1 0 R>>>>';
  const page = `/Annots[${widget('/FT/Tx/V(Grey Petrel)', 120)}${widget(box, 150)}]`;
  expect(
    await linesIn(pdf([[line('Vessel:', 72, 120), line('Insured:', 72, 150)]], { page }), 'a.pdf'),
  ).toEqual(['Vessel: Grey Petrel.', 'Insured: ☒ yes.']);
});

test('right-to-left text is read in its own order, with its figures and ligatures', async () => {
  const letters = { A: 'خ', B: 'لا', C: 'ل', D: 'ي', E: 'و', F: 'م' };
  const hex = (text: string) => Buffer.from(text, 'utf16le').swap16().toString('hex');
  const pairs = Object.entries(letters).map(
    ([code, text]) => `<${hex(code).slice(2)}> <${hex(text)}>`,
  );
  const map = `1 begincodespacerange <00> <ff> endcodespacerange 6 beginbfchar ${pairs.join(' ')} endbfchar`;
  const more = [`<</Length ${map.length}>>\nstream\n${map}\nendstream`];
  expect(
    await texts(pdf([line('FED 12 CBA', 400, 120)], { more, font: '/ToUnicode 100 0 R' }), 'a.pdf'),
  ).toEqual(['خلال 12 يوم']);
});
