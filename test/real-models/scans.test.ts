// Text recognition, with the real Tesseract, on pages that are drawn here.

import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { explain } from '../../src/core/verify/report.ts';
import { overlapVerifier, verify } from '../../src/index.ts';
import {
  column,
  drawn,
  JUNK,
  line,
  pdf,
  read,
  rowsAt,
  rule,
  SCAN,
  scanOf,
} from '../support/documents.ts';

const RENT = 'The rent is 950 pounds a month, and the tenant pays it on the first day.';
const PAGE = pdf([
  [
    line(RENT, 72, 100),
    ...rowsAt(
      [
        ['Depot', 'Paid in', 'Paid out'],
        ['Norwick', '', '410'],
        ['Tarnby', '300', '(25)'],
      ],
      [72, 200, 300],
    ),
    rule(72, 204, 400, 204),
  ],
]);
const WORDS = [RENT, 'Depot: Norwick; Paid out: 410.\nDepot: Tarnby; Paid in: 300; Paid out: -25.'];

function turned(page, angle: number) {
  const canvas = createCanvas(page.height, page.height);
  const context = canvas.getContext('2d');
  context.fillStyle = '#ddd';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate(angle);
  context.drawImage(page, -page.width / 2, -page.height / 2);
  return canvas;
}

test('a scan under a stamp is recognised, with its table, its place and its progress', async () => {
  const steps = [];
  const file = scanOf(await drawn(PAGE), line('Scanned by Kesh', 450, 780));
  const { passages, warnings } = await read(file, 'a.pdf', {
    onProgress: (...step) => steps.push(step),
  });
  expect(passages.slice(0, 2).map(({ text }) => text)).toEqual(WORDS);
  expect(passages[0]).toMatchObject({
    page: 1,
    recognised: { boxes: [{ x: expect.closeTo(72 / 612, 2), y: expect.closeTo(92 / 792, 1) }] },
  });
  expect(warnings).toEqual([expect.stringMatching(/page 1 was recognised/)]);
  expect(steps).toEqual([
    [1, 1, false],
    [0, 1, true],
    [1, 1, true],
  ]);
});

test.each([
  ['a.png', 'image/png', 0.03],
  ['a.JPG', 'image/jpeg', Math.PI / 2],
])('%s is recognised though it is turned', async (name, type, angle) => {
  const { passages } = await read(turned(await drawn(PAGE), angle).toBuffer(type), name);
  expect(passages.map(({ text }) => text)).toEqual(WORDS);
});

test('pages with nothing legible are named, and the others are read', async () => {
  const { passages, warnings } = await read(pdf([SCAN, column([RENT]), JUNK]), 'a.pdf');
  expect(passages.map(({ page, recognised }) => [page, recognised])).toEqual([[2, undefined]]);
  expect(warnings).toEqual([expect.stringMatching(/No text could be recognised.*pages 1, 3/)]);
});

test('a verdict that rests on a smudged figure says so', async () => {
  const page = await drawn(
    pdf([column([RENT, '', 'The hall has 12 windows, and they all look out over the harbour.'])]),
  );
  const context = page.getContext('2d');
  context.filter = 'blur(1.5px)';
  context.fillStyle = '#555';
  context.fillRect(254, 234, 12, 18);
  const { passages } = await read(page.toBuffer('image/png'), 'a.png');
  const [figure] = passages[0].recognised.doubtful;
  const [rent, hall] = await verify(
    `The rent is ${figure} pounds a month [1]. The hall has 12 windows [1].`,
    passages,
    overlapVerifier,
  );
  expect([rent.verdict, explain(rent)]).toEqual([
    'supported',
    expect.stringContaining(`“${figure}” was hard to read`),
  ]);
  expect([hall.verdict, explain(hall)]).toEqual(['supported', '']);
});

test('the sides of boxed cells are not read as digits', async () => {
  const rows = [
    ['Drug', 'Dose', 'Most'],
    ['Aspirin', '600', '3600'],
    ['Codeine', '30', '240'],
  ];
  const boxes = [189, 205, 221].flatMap((y) =>
    [70, 120, 170].flatMap((x) => [
      ...[y, y + 14].map((at) => rule(x, at, x + 48, at)),
      ...[x, x + 48].map((at) => rule(at, y, at, y + 14)),
    ]),
  );
  const page = await drawn(pdf([[...rowsAt(rows, [71.5, 121.5, 171.5]), ...boxes]]));
  expect((await read(page.toBuffer('image/png'), 'a.png')).passages[0].text).toBe(
    'Drug: Aspirin; Dose: 600; Most: 3600.\nDrug: Codeine; Dose: 30; Most: 240.',
  );
});
