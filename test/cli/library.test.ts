// Documents and exported files, through the built command.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { citeloop } from '../support/command.ts';
import {
  column,
  docx,
  drawn,
  japanese,
  MANUAL,
  paragraph,
  pdf,
  SCAN,
  xlsx,
} from '../support/documents.ts';
import { fixture, fixturePath, jsonLines, scratch } from '../support/files.ts';
import { lines, towns } from '../support/lab.ts';
import { scriptedEndpoint } from '../support/server.ts';

const FILES = {
  'in/manual.PDF': MANUAL,
  'in/same.pdf': MANUAL,
  'in/tokyo.pdf': pdf([japanese('東京は日本の首都です。')]),
  'in/scan.pdf': pdf([SCAN]),
  'in/staff.docx': docx(paragraph('Cooks get fourteen crowns.')),
  'in/~$staff.docx': 'a lock',
  'in/stock.xlsx': xlsx({
    A: [
      ['Item', 'Left'],
      ['Saffron', 4],
    ],
  }),
};

test('index reads every type, and names what it could not', async () => {
  const cwd = scratch(FILES);
  const { code, out, err } = await citeloop(
    ['index', 'in', '--out', 'index', '--keyword-only', '--json'],
    { cwd },
  );
  expect([code, JSON.parse(out).passages]).toEqual([2, 6]);
  expect(err).toMatch(
    /same\.pdf: it is the same file as manual\.PDF.*lacks 1 file:\nscan\.pdf has only pictures/s,
  );
  const input = lines(['warranty', '東京', 'cooks', 'saffron'].map((text) => ({ text })));
  const found = await citeloop(['search', '--index', 'index', '--queries', '-', '--json'], {
    cwd,
    input,
  });
  expect(jsonLines(found.out).map(({ hits: [{ source, page }] }) => [source, page])).toEqual([
    ['manual.PDF', 3],
    ['tokyo.pdf', 1],
    ['staff.docx', undefined],
    ['stock.xlsx', undefined],
  ]);
});

test('index recognises a scan, names encodings, and passes over a logo and a program', async () => {
  const cwd = scratch({
    'in/lease.png': (
      await drawn(pdf([column(['The rent is 950 pounds a month, paid on the first day.'])]))
    ).toBuffer('image/png'),
    'in/logo.png': (await drawn(pdf([SCAN]))).toBuffer('image/png'),
    'in/program': Buffer.from('7f454c460201010000000000', 'hex'),
    'in/LICENSE': Buffer.from('Licencja kosztuje 5 z\xb3.', 'latin1'),
  });
  const index = (encoding) =>
    citeloop(['index', 'in', '--out', 'index', '--keyword-only', '--encoding', encoding], { cwd });
  expect(await index('klingon')).toMatchObject({
    code: 2,
    err: expect.stringContaining('"klingon" is not an encoding'),
  });
  const { code, err } = await index('windows-1250');
  expect([code, err]).toEqual([
    0,
    expect.stringMatching(
      /Read LICENSE as windows-1250.*Recognising.*Skipped: logo\.png.*Skipped: program/s,
    ),
  ]);
  const { out } = await citeloop(['search', 'rent licencja', '--index', 'index'], { cwd });
  expect([out.includes('5 zł'), out]).toEqual([
    true,
    expect.stringMatching(/page 1, recognised from a scan.*\n.*950 pounds/),
  ]);
});

test('index writes one file with vectors, which ask searches and follows up in', async () => {
  const cwd = scratch(FILES);
  const index = () =>
    citeloop(['index', 'in/manual.PDF', 'in/staff.docx', '--out', 'shop.citeloop'], { cwd });
  expect([(await index()).code, (await index()).code]).toEqual([0, 2]);
  const { url } = await scriptedEndpoint(
    'How long is the guarantee of the kettle?',
    'The warranty of the kettle lasts seven years [1].',
  );
  const input = scratch({
    'run.json': JSON.stringify({
      ...JSON.parse(fixture('run-v1.json')),
      question: 'How do I fill the kettle?',
    }),
  });
  const flags = [
    '--index',
    'shop.citeloop',
    '--endpoint',
    url,
    '--verifier',
    'overlap',
    '--after',
    path.join(input, 'run.json'),
  ];
  const { out } = await citeloop(['ask', 'How long is its guarantee?', ...flags], { cwd });
  expect(out).toMatch(
    /^Understood as: How long is the guarantee of the kettle\?.*Supported.*manual\.PDF, page 3/s,
  );
});

test('show, search and report read what the page exported', async () => {
  const file = fixturePath('archive-v1.citeloop');
  const shown = jsonLines((await citeloop(['show', file, '--json'])).out);
  expect(shown.map(({ format }) => format)).toEqual([
    'citeloop-collection',
    'citeloop-experiment',
    'citeloop-run',
  ]);
  expect((await citeloop(['search', 'warranty', '--index', file, '--keyword-only'])).out).toContain(
    'page 3',
  );
  expect((await citeloop(['search', 'x', '--index', file, '--collection', 'Other'])).err).toMatch(
    /holds "Shop".*--collection/,
  );
  expect(JSON.parse((await citeloop(['report', file, '--json'])).out).strategies[0]).toMatchObject({
    name: 'baseline',
    items: 2,
  });
  expect((await citeloop(['show', fixture('link-v1.txt').trim()])).out).toContain(
    JSON.parse(fixture('run-v1.json')).question,
  );
});

test('a key that a server repeats in an error is not stored', async () => {
  const key = 'sk-SECRET-123';
  const { url } = await scriptedEndpoint((response) =>
    response.writeHead(400).end(`{"error": "bad key ${key}"}`),
  );
  const cwd = scratch({ 'towns.jsonl': lines(towns(1)) });
  const flags = [
    '--strategy',
    'baseline',
    '--out',
    'out',
    '--endpoint',
    url,
    '--verifier',
    'overlap',
    '--judge',
    'overlap',
  ];
  await citeloop(['run', '--dataset', 'towns.jsonl', ...flags], {
    cwd,
    env: { OPENAI_API_KEY: key },
  });
  expect(readFileSync(path.join(cwd, 'out/failures.jsonl'), 'utf8')).toContain('bad key [key]');
});
