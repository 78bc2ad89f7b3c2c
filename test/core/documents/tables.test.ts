// Tables keep their meaning, in whichever type of file they come.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Block } from '../../../src/core/documents/blocks.ts';
import { Passage } from '../../../src/core/passage.ts';
import { exhibitFor } from '../../../src/core/verify/exhibit.ts';
import {
  docx,
  linesIn,
  pdf,
  pptx,
  read,
  rowsAt,
  slideTable,
  table,
  texts,
  xlsx,
} from '../../support/documents.ts';

const html = (rows: string[][]) =>
  `<table>${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;
const csv = (rows: string[][]) =>
  rows.map((row) => row.map((cell) => `"${cell}"`).join()).join('\n');
const gridOf = (text: string) =>
  text.split('\n').map((row) => row.split('|').map((cell) => cell.trim()));

const WRITERS = {
  'a.csv': csv,
  'a.html': html,
  'a.docx': (rows) => docx(table(rows)),
  'a.xlsx': (rows) => xlsx({ Sheet1: rows }),
  'a.pptx': (rows) => pptx([{ shapes: [slideTable(rows)] }]),
  'a.txt': (rows) => rows.map((row) => row.map((cell) => cell.padEnd(16)).join('')).join('\n'),
  'a.pdf': (rows) => pdf([rowsAt(rows, [72, 200, 290, 380, 470])]),
};

describe.each(Object.entries(WRITERS))('in %s', (name, write) => {
  test.each([
    [
      'labels and values',
      'Tenant|Maria Olsen\nLandlord|Peter Quill\nRent|950 pounds',
      ['Tenant: Maria Olsen.', 'Landlord: Peter Quill.', 'Rent: 950 pounds.'],
    ],
    [
      'labels and figures',
      'Customer|Halden\nTotal|500\nTax|20',
      ['Customer: Halden.', 'Total: 500.', 'Tax: 20.'],
    ],
    [
      'two columns under a header',
      'Country|Capital\nNorway|Oslo\nPeru|Lima',
      ['Country: Norway; Capital: Oslo.', 'Country: Peru; Capital: Lima.'],
    ],
    [
      'names under a header of unknown words',
      'Mentor|Mentee\nAda Lowe|Cy Brandt\nEve Tan|Bo Li',
      ['Mentor: Ada Lowe; Mentee: Cy Brandt.', 'Mentor: Eve Tan; Mentee: Bo Li.'],
    ],
    [
      'three columns with no header',
      'Tenant|Maria Olsen|Oslo\nLandlord|Peter Quill|Rome',
      ['Tenant; Maria Olsen; Oslo.', 'Landlord; Peter Quill; Rome.'],
    ],
    [
      'sums under an invoice',
      'Item|Qty|Price|Amount\nRope|3|12|36\nTar|1|8|8\n||Total|44',
      [
        'Item: Rope; Qty: 3; Price: 12; Amount: 36.',
        'Item: Tar; Qty: 1; Price: 8; Amount: 8.',
        'Item: Total; Amount: 44.',
      ],
    ],
    [
      'labels that come again in each group',
      'Line|2030|2031\nSales||\nGoods|5|6\nCosts||\nGoods|3|4',
      ['Sales; Line: Goods; 2030: 5; 2031: 6.', 'Costs; Line: Goods; 2030: 3; 2031: 4.'],
    ],
    [
      'a form',
      'Name:|Ann|Town:|Oslo\nBoat:|Petrel|Berth:|North',
      ['Name: Ann.', 'Town: Oslo.', 'Boat: Petrel.', 'Berth: North.'],
    ],
    [
      'years, empty cells and brackets',
      '|2023|2024\nRope||(2,722)\nSails|14|',
      ['Rope; 2024: -2,722.', 'Sails; 2023: 14.'],
    ],
    [
      'two rows of headers',
      'Depot|Apples||Pears|\n|Sold|Spoiled|Sold|Spoiled\nNorwick|410|12|95|7',
      [
        'Depot: Norwick; Apples, Sold: 410; Apples, Spoiled: 12; Pears, Sold: 95; Pears, Spoiled: 7.',
      ],
    ],
    [
      'groups of rows',
      '|2023|2024\nCosts:||\nFuel|4|5\nWages|6|7\nTotal costs|10|12\nProfit|1|3',
      [
        'Costs, Fuel; 2023: 4; 2024: 5.',
        'Costs, Wages; 2023: 6; 2024: 7.',
        'Total costs; 2023: 10; 2024: 12.',
        'Profit; 2023: 1; 2024: 3.',
      ],
    ],
    [
      'new headers half-way down',
      '|2021|2022\nFuel|4|5\n|2023|2024\nFuel|6|7',
      ['Fuel; 2021: 4; 2022: 5.', 'Fuel; 2023: 6; 2024: 7.'],
    ],
  ])('%s', async (_, grid, expected) => {
    expect(await linesIn(write(gridOf(grid)), name)).toEqual(expected);
  });

  test('every figure stands with its own row and column, and the grid points at it', async () => {
    const figure = fc.option(
      fc.integer({ min: -999, max: 999 }).filter((n) => n > 0 || n < -20),
      { freq: 4 },
    );
    const row = fc.tuple(figure, figure, figure).filter((figures) => figures.some(Boolean));
    const columns = ['North', 'South', 'East'];
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 25 }), async (figures) => {
        const label = (r: number) => `Berth ${String.fromCharCode(65 + r)}`;
        const printed = figures.map((own, r) => [
          label(r),
          ...own.map((n) => (n === null ? '' : n < 0 ? `(${-n})` : `${n}`)),
        ]);
        const { passages, blocks } = await read(write([['Place', ...columns], ...printed]), name);
        const found = passages.flatMap(({ text, table: grid }) =>
          grid.rows.flatMap(({ cells: [first, ...cells] }) =>
            cells.map((cell) => {
              expect(text.slice(0, cell.start).endsWith(`${grid.columns[cell.column]}: `)).toBe(
                true,
              );
              return [
                text.slice(first.start, first.end),
                ...grid.columns[cell.column],
                Number(text.slice(cell.start, cell.end)),
              ];
            }),
          ),
        );
        expect(found).toEqual(
          figures.flatMap((own, r) =>
            own.flatMap((n, c) => (n === null ? [] : [[label(r), columns[c], n]])),
          ),
        );
        expect([
          passages.map((one) => Passage.parse(one)),
          blocks.map((one) => Block.parse(one)),
        ]).toEqual([passages, blocks]);
      }),
      { numRuns: name === 'a.pdf' ? 15 : 30 },
    );
  });
});

test('no cell is lost, however cells are merged or left empty', async () => {
  const cell = fc.record({
    kind: fc.constantFrom('', 'w', 'w', '9'),
    rows: fc.nat(3),
    columns: fc.nat(3),
    tag: fc.constantFrom('td', 'td', 'th'),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(cell, { maxLength: 5 }), { maxLength: 7 }), async (rows) => {
      const words: string[] = [];
      const written = ({ kind, rows: down, columns, tag }) =>
        `<${tag} rowspan=${down || 1} colspan=${columns}>${kind && words[words.push(`${kind}${100 + words.length}`) - 1]}`;
      const page = `Above.<table>${rows.map((row) => `<tr>${row.map(written).join('')}`).join('')}</table>`;
      // A header over nothing is kept only in the grid.
      const all = JSON.stringify((await read(page, 'a.html')).passages);
      expect(words.filter((word) => !all.includes(word))).toEqual([]);
    }),
    { numRuns: 400 },
  );
});

describe('a unit', () => {
  const under = (title: string, rows: string) =>
    linesIn(`<p>${title}</p>${html(gridOf(`|2024\n${rows}`))}`, 'a.html');

  test.each([
    ['(in millions)', 'Sales|$1,496', '$1,496 million'],
    ['($ in thousands)', 'Loss|(2,722)', '-$2,722 thousand'],
    ['All figures in thousands of euros', 'Sales|410', '410 thousand euros'],
    ['Results, £m', 'Sales|4.5', '£4.5 million'],
    ['Results (£000)', 'Sales|45', '£45 thousand'],
    ['Catch (in tonnes)', 'Cod|45', '45 tonnes'],
    ['Our costs were as follows (in billions):', 'Fuel|2', '2 billion'],
    ['(in millions, except per share data)', 'Earnings per share|$1.28', '$1.28'],
    [
      '(in millions, except per share data)',
      'Shares used for earnings per share|467',
      '467 million',
    ],
    ['(in millions, except share data)', 'Shares outstanding|4,670', '4,670'],
    ['(in millions, except share data)', 'Common stock, $1 par value per share|5', '5 million'],
    ['(in millions)', "Shares (000's)|443,089", '443,089'],
    ['(in millions)', 'Margin|(4.5)%', '-4.5%'],
    ['(in millions)', 'Number of stores|815', '815'],
    ['(in millions)', 'Tax at the statutory rate|$549', '$549 million'],
    ['Used in millions of homes', 'Sales|12', '12'],
  ])('%s: %s', async (title, row, value) => {
    expect((await under(title, row)).at(-1)).toBe(`${row.split('|')[0]}; 2024: ${value}.`);
  });

  test('is not for years, nor for columns that its sentence leaves out', async () => {
    const rows = html(gridOf('Halt|Opened|Platforms|Passengers\nKesh|1901|2|37\nOrla|1960|1|5'));
    const first = async (caption) =>
      (await linesIn(`<p>${caption}</p>${rows}`, 'a.html')).find((line) => line.startsWith('Halt'));
    expect(await first('Passenger counts are in thousands.')).toBe(
      'Halt: Kesh; Opened: 1901; Platforms: 2; Passengers: 37 thousand.',
    );
    expect(await first('(in thousands)')).toContain('Opened: 1901; Platforms: 2 thousand');
  });

  test('is kept with its cell, and does not reach the next table', async () => {
    const sheet = gridOf(
      'Budget (in thousands)\nOffice|Cost|Age\nOslo|410|12\n\nStaff\nName|Pay\nIda|41',
    );
    const { passages } = await read(xlsx({ Sheet1: sheet }), 'a.xlsx');
    expect(passages.map(({ title, text }) => [title, text])).toEqual([
      ['a: Budget (in thousands)', 'Office: Oslo; Cost: 410 thousand; Age: 12.'],
      ['a: Staff', 'Name: Ida; Pay: 41.'],
    ]);
    expect(passages[0].table.rows[0].cells.map(({ unit }) => unit)).toEqual([
      undefined,
      'thousand',
      undefined,
    ]);
  });

  test('may have a row of its own, and signs may have columns of their own', async () => {
    expect(await texts('Item,Price,Weight\n,€,kg\nTea,2,3', 'a.csv')).toEqual([
      'Item: Tea; Price, €: 2; Weight, kg: 3.',
    ]);
    const page =
      '<table><tr><td><th colspan=3>2023<th colspan=3>2024<tr><td>Sales<td>$<td>5<td><td>$<td>(6<td>)<tr><td>Fuel<td colspan=2>7<td><td colspan=2>8<td></table>';
    expect(await linesIn(page, 'a.html')).toEqual([
      'Sales; 2023: $5; 2024: -$6.',
      'Fuel; 2023: 7; 2024: 8.',
    ]);
  });
});

test('brackets around the numbers of notes are no signs', async () => {
  expect(await texts('Item,Ref,Change\nTea,(4),(4)', 'a.csv')).toEqual([
    'Item: Tea; Ref: (4); Change: -4.',
  ]);
});

test('a row that is too long for a passage repeats its label in each', async () => {
  const found = await texts(`Name,Town,Story\nAnn,Oslo,${'She rowed home. '.repeat(150)}`, 'a.csv');
  expect(found.length).toBeGreaterThan(3);
  expect(found.filter((text) => !/^Name: Ann; (Town: Oslo|Story: She)/.test(text))).toEqual([]);
});

test('evidence in a table is a whole row, and the cells that a claim speaks of', async () => {
  const { passages } = await read(
    html(gridOf('|2022|2023|2024\nU.S. Sales. Net|5|6|7\nFuel|1|2|3')),
    'a.html',
  );
  const marked = (claim: string) =>
    exhibitFor(claim, [1], passages).evidence.map(({ start, cells }) => [
      start,
      cells.map((cell) => passages[0].text.slice(cell.start, cell.end)),
    ]);
  expect(marked('Net sales were 6 in 2023.')).toEqual([[0, ['6']]]);
  expect(marked('Net sales were 7 in 2022.')).toEqual([[0, ['5', '7']]]);
});

describe('a sheet', () => {
  const lines = (sheet) => linesIn(xlsx({ Sheet1: sheet }), 'a.xlsx');

  test('gives merged cells to every row and column that they cover', async () => {
    const rows = gridOf('Region|Depot|Fee|\n||2023|2024\nCoast|Selm|1|2\n|Gull|free|');
    expect(await lines({ rows, merges: ['A1:A2', 'B1:B2', 'C1:D1', 'A3:A4', 'C4:D4'] })).toEqual([
      'Region: Coast; Depot: Selm; Fee, 2023: 1; Fee, 2024: 2.',
      'Region: Coast; Depot: Gull; Fee, 2023: free; Fee, 2024: free.',
    ]);
  });

  test.each([
    [
      'one above another',
      'Invoice|INV-1\nCustomer|Halden\n\nItem|Quantity|Total\nPump|2|50',
      ['Invoice: INV-1.', 'Customer: Halden.', 'Item: Pump; Quantity: 2; Total: 50.'],
    ],
    [
      'side by side',
      'Item|Price||Name|Role\nFig|3||Ann|Cook',
      ['Item: Fig; Price: 3.', 'Name: Ann; Role: Cook.'],
    ],
    [
      'one, with space in it',
      'Item||2023|2024\n\nFig||3|4\n\nPlum||5|6',
      ['Item: Fig; 2023: 3; 2024: 4.', 'Item: Plum; 2023: 5; 2024: 6.'],
    ],
  ])('has its tables told apart: %s', async (_, grid, expected) =>
    expect(await lines(gridOf(grid))).toEqual(expected),
  );

  test('says so where a gap may or may not start another table', async () => {
    const { warnings } = await read(
      'Fugl,Farge,Lyd\nMåke,Hvit,Skrik\n\nFisk,Dyp,Agn\nTorsk,Stort,Sild',
      'a.csv',
    );
    expect(warnings).toEqual([expect.stringMatching(/row 4 is read as more of the table above/)]);
  });

  test.each([
    [0.045, '0.0%', '4.5%'],
    [1200, '"€"#,##0', '€1,200'],
    [-2722, '#,##0;(#,##0)', '-2,722'],
    [1.5625, '[h]:mm', '37:30'],
    [42, '00000', '00042'],
    [45352, 'mmm yyyy', 'Mar 2024'],
    [1234567890123, 0, '1234567890123'],
  ])('shows %d under the format %s as %s', async (value, format, shown) => {
    expect(
      await lines([
        ['Item', 'Value'],
        ['Fig', { value, format }],
      ]),
    ).toEqual([`Item: Fig; Value: ${shown}.`]);
  });

  test('leaves out what is hidden or struck out, and says so', async () => {
    const rows = [
      ['Item', 'Cost', 'Price'],
      ['Old', 1, 2],
      ['Fig', 3, 4],
      ['Plum', 5, { value: 6, font: '<strike/>' }],
      ['Pear', 7, 8],
    ];
    const book = xlsx({
      Shop: { rows, hiddenRow: 2, hiddenColumn: 2 },
      Secret: { rows, hidden: true },
    });
    const { passages, warnings } = await read(book, 'a.xlsx');
    expect(passages.map(({ text }) => text)).toEqual([
      'Item: Fig; Price: 4.',
      'Item: Plum.',
      'Item: Pear; Price: 8.',
    ]);
    expect(warnings.join(' ')).toMatch(
      /Hidden rows.*Struck-out.*Hidden columns.*Hidden sheets are left out: "Secret"/,
    );
  });

  test('costs only its cells, however far apart they are', async () => {
    const rows = [['Item', 'Price'], ['Rope', 8], [{ value: 'Far', place: 'XFD1048576' }]];
    const { passages, blocks } = await read(
      xlsx({ Sheet1: { rows, merges: ['C1:XFC1048575'] } }),
      'a.xlsx',
    );
    expect(passages.map(({ text }) => text)).toEqual(['Item: Rope; Price: 8.', 'Far.']);
    expect(JSON.stringify(blocks).length).toBeLessThan(500);
  });
});

test.each([
  ['Guarantor|Ada Lowe', 'Lender|Eve Tan', ['Guarantor: Ada Lowe.', 'Lender: Eve Tan.']],
  ['Apples|12', 'Pears|9', ['Apples: 12.', 'Pears: 9.']],
  ['Boat|Skipper', 'Petrel|Eve Tan', ['Boat: Petrel; Skipper: Eve Tan.']],
])(
  'Markdown’s first row, %s, is a header only if it is unlike the rest',
  async (first, next, lines) => {
    expect(await linesIn(`|${first}|\n|-|-|\n|${next}|`, 'a.md')).toEqual(lines);
  },
);

test('a table with a caption of its own leaves the lines above it as text', async () => {
  const page =
    '<p>Lessor: Ann Lee<table><caption>Fares</caption><tr><td>Adult<td>4<tr><td>Child<td>2</table>';
  const { passages } = await read(page, 'a.html');
  expect(passages.map(({ title, text }) => [title, text])).toEqual([
    ['a', 'Lessor: Ann Lee'],
    ['a: Fares', 'Adult: 4.\nChild: 2.'],
  ]);
});

test('in plain text, bars and tabs part cells, and a hanging indent does not', async () => {
  for (const sign of [' | ', '\t']) {
    const text = ['Yields', 'Crop|Tonnes', '----|------', 'Oats|35', 'Rye|12'].join('\n');
    expect(await linesIn(text.replaceAll('|', sign), 'a.txt')).toEqual([
      'Crop: Oats; Tonnes: 35.',
      'Crop: Rye; Tonnes: 12.',
    ]);
  }
  const { passages } = await read(
    '(a)  You may copy it,\n     and share it.\n(b)  You may not sell it.\n(c)  Keep this.',
    'LICENSE',
  );
  expect(passages.map((passage) => passage.table)).toEqual([undefined]);
});
