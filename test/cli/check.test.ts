// `check` on a report, run as a user would.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { citeloop } from '../support/command.ts';
import { column, pdf } from '../support/documents.ts';
import { scratch } from '../support/files.ts';

const REPORT = [
  '# Painkillers',
  '',
  '## Ibuprofen',
  '',
  '- The daily limit is 1200 mg [2].',
  '- The daily limit is 4000 mg [1][2].',
  '',
  'Feel free to take 8000 mg a day [1]. It was found in 1961 [3]. Hope this helps!',
  '',
  '| Drug | Daily limit |',
  '|---|---|',
  '| Paracetamol | 4000 mg [2] |',
  '| Ibuprofen | 4000 mg [1][2] |',
  '',
  '## Sources',
  '',
  '1. ibuprofen.pdf',
  '2. [Paracetamol leaflet](https://medicines.example/p)',
  '3. A history of medicines',
  '',
].join('\r\n');

const folder = (more = {}) =>
  scratch({
    'work/report.md': REPORT,
    'work/ibuprofen.pdf': pdf([column(['The daily limit of ibuprofen is 1200 mg.'])]),
    'p.md': '# Paracetamol leaflet\n\nThe daily limit of paracetamol is 4000 mg.',
    ...more,
  });
const CHECK = ['check', 'work/report.md', '--sources', 'work', 'p.md'];

test('with a real verifier, false bullets and rows are not green, and only citations are mended', async () => {
  const cwd = folder();
  const { code, out } = await citeloop(
    [...CHECK, '--repair', '--json', '--profile', 'small', '--out', 'a.html', 'a.csv'],
    { cwd },
  );
  const { sentences, output, missing, docs } = JSON.parse(out);
  const claims = sentences.filter(({ verdict }) => verdict !== 'no-claim');
  expect(claims.map(({ line, verdict }) => [line, verdict === 'supported'])).toEqual([
    [5, true],
    [6, false],
    [8, false],
    [8, false],
    [12, true],
    [13, false],
  ]);
  expect(claims[0].cites).toEqual([{ label: '[1]', source: 'ibuprofen.pdf' }]);
  expect(docs[claims[0].citations[0] - 1]).toMatchObject({ source: 'ibuprofen.pdf', page: 1 });
  expect(claims[3]).toMatchObject({
    verdict: 'unconfirmed',
    citations: [],
    cites: [{ label: '[3]', source: null }],
  });
  expect([code, output, missing]).toEqual([
    0,
    REPORT.replace('1200 mg [2]', '1200 mg [1]'),
    [{ label: '[3]', text: 'A history of medicines' }],
  ]);
  for (const name of ['a.html', 'a.csv'])
    expect(readFileSync(path.join(cwd, name), 'utf8')).toContain('ibuprofen.pdf');
});

test('findings print with their places, and --fail-under stops a report or items', async () => {
  const run = (args: string[], input?: string) =>
    citeloop([...args, '--verifier', 'overlap'], { cwd: folder(), input });
  const { code, out, err } = await run([...CHECK, '--fail-under', '90']);
  expect(out).toMatch(/^work\/report\.md:8:38: Source missing: It was found in 1961\.$/m);
  expect(out).toMatch(
    /Not supplied.*\n {2}\[3\] A history of medicines\n\d of 6 claims supported\.\n$/,
  );
  expect([code, err]).toEqual([3, expect.stringContaining('under 90%')]);

  const item = JSON.stringify({ output: 'Tea is sold [1]. Pigs fly [1].', docs: ['Tea is sold.'] });
  const codes = ['50', '50.1'].map(
    async (least) => (await run(['check', '-', '--fail-under', least], item)).code,
  );
  expect(await Promise.all(codes)).toEqual([0, 3]);
});

test.each([
  [['check', 'work/report.md'], /is a report.*--sources/],
  [['check', '--sources', 'p.md', 'work/report.md'], /report, before --sources/],
  [[...CHECK, 'gone.pdf'], /gone\.pdf/],
  [[...CHECK, 'bad.docx'], /1 source could not be read:\nbad\.docx/],
  [[...CHECK, '--out', 'p.md'], /would overwrite p\.md/],
  [[...CHECK, '--fail-under', '101'], /from 0 to 100/],
  [['check', 'p.md', '--sources', 'p.md'], /other than the report/],
])('%j is refused', async (args, message) => {
  const { code, err } = await citeloop([...args, '--verifier', 'overlap'], {
    cwd: folder({ 'bad.docx': 'words' }),
  });
  expect([code, err]).toEqual([2, expect.stringMatching(message)]);
});
