// How a report's claims are tied to sources and judged, with a verifier that wants every word.

import { describe, expect, test } from 'vitest';
import { checkClaims } from '../../../src/core/report/check.ts';
import { contextOf } from '../../../src/core/report/context.ts';
import { missingIn, quotesOf, summaryOf } from '../../../src/core/report/describe.ts';
import { MAX_REPORT_CHARACTERS } from '../../../src/core/report/limits.ts';
import { Report, sentencesIn } from '../../../src/core/report/model.ts';
import { prepare } from '../../../src/core/report/prepare.ts';
import { Sources } from '../../../src/core/report/sources.ts';
import { pastedSources } from '../../../src/core/report/supplied.ts';
import { terms } from '../../../src/core/text/words.ts';
import { column, pdf } from '../../support/documents.ts';
import { withHeads } from '../../support/models.ts';
import { check, FERRY, sourcesOf } from '../../support/reports.ts';

const claimsOf = (report) => sentencesIn(report).filter(({ verdict }) => verdict !== 'no-claim');
const verdicts = (report) => claimsOf(report).map(({ verdict }) => verdict);

describe('a claim is read with', () => {
  const known = new Set(
    terms(
      'ibuprofen paracetamol children tenant brenna foods 2024 business doses healthy adults annual leave',
    ),
  );
  const vocabulary = {
    inSources: (term) => known.has(term),
    inClaims: () => false,
    isName: (word) => /Business|Panadol/.test(word),
    picksSource: () => false,
    namesEverySource: () => false,
    headingsAt: () => ['Ibuprofen', 'Panadol', 'Adults'],
  };
  test.each([
    [['What You Need to Know', '2. Ibuprofen', 'Dosage'], 'Up to 1200 mg a day', 'Ibuprofen'],
    [
      ['Ibuprofen vs. Paracetamol', 'Paracetamol (children)'],
      'The limit is 2 g.',
      'Paracetamol: children',
    ],
    [['Annual leave', 'Part-time'], '25 days', 'Annual leave: Part-time'],
    [['Option 1: Ibuprofen (June 2024)'], 'It is cheap.', 'Ibuprofen'],
    [['Aspirin'], 'The limit is 4 g.', 'Aspirin'],
    [['Ibuprofen'], 'Ibuprofen is cheap.', ''],
    [['Ibuprofen'], 'Panadol is cheaper.', ''],
    [['Ibuprofen'], 'Is cheaper than Panadol.', 'Ibuprofen'],
    [['Ibuprofen'], 'Adults take two.', 'Ibuprofen'],
    [['Top 5 tips', '50 mg tablets'], 'Take two.', '50 mg tablets'],
    [
      ['Brenna Foods: Fiscal 2024 Review', 'Looking Ahead'],
      'Revenue of $4 million',
      'Brenna Foods: 2024',
    ],
    [['Results for 2019'], 'Sales rose in 2018.', ''],
    [['Results for 2019'], 'Sales rose.', '2019'],
    [['The tenant must:'], 'pay the rent', 'The tenant must'],
    [['Key risks'], 'Heartburn', 'Key risks'],
    [['Key risks'], 'The loan is due in May.', ''],
    [['Not recommended:'], 'Take it with wine.', 'Not recommended'],
    [['Business', 'Option A'], 'It costs $8.', 'Business: Option A'],
    [
      ['These doses of ibuprofen are considered safe for healthy adults:'],
      '400 mg at a time',
      'ibuprofen healthy adults',
    ],
    [['Here is a summary of the article in 200 words or less:'], 'The jury met.', ''],
  ])('%j, %j: %j', (above, claim, expected) => {
    expect(contextOf(claim, above, vocabulary).words.join(': ')).toBe(expected);
  });
});

const DRUGS = {
  'ibuprofen.txt': 'The daily limit is 1200 mg.',
  'paracetamol.txt': 'The daily limit is 4000 mg.',
};

test.each([
  '## Ibuprofen\n- The daily limit is 1200 mg.\n- The daily limit is 4000 mg.',
  '## Ibuprofen\n- The daily limit is 1200 mg [1].\n- The daily limit is 4000 mg [2].',
  'About ibuprofen:\n- Daily limit: 1200 mg [1][2]\n- Daily limit: 4000 mg [1][2]',
  '## Ibuprofen\n| Drug | Daily limit |\n|-|-|\n| Paracetamol | 4000 mg |\n| Ibuprofen | 4000 mg |',
  '| | Ibuprofen |\n|-|-|\n| Daily limit | 1200 mg |\n| Daily limit | 4000 mg |',
])('what is true of another subject is not confirmed: %j', async (markdown) => {
  const found = verdicts(await check(markdown, DRUGS)).slice(-2);
  expect(found.map((verdict) => verdict === 'supported')).toEqual([true, false]);
});

test.each([
  '## Saver\n- The deposit is £1.\n- The deposit is £900.\n## Bond\nIt pays more.',
  '| Account | Deposit |\n|-|-|\n| Bond | £900 |\n| Saver | £900 |',
])('nor is what one passage says of the subject beside it: %j', async (markdown) => {
  const text =
    'The Saver account pays less. The deposit is £1. The Bond account pays more. The deposit is £900.';
  const found = verdicts(await check(markdown, { 'a.txt': text })).slice(0, 2);
  expect(found.map((verdict) => verdict === 'supported')).toEqual([true, false]);
});

describe('a citation is tied to its source', () => {
  const files = {
    'smith_2020.txt': 'Paints\n\nA is red.',
    'saved.md': '# The Norwick ferry: a guide\n\nhttps://www.ferries.example/guide\n\nA is red.',
    'AnnualReport2023.txt': 'A is red.',
    'fares-and-tickets.html': '<p>A is red.</p>',
    'TARN_2021_10K.txt': 'A is red.',
    'page.html':
      '<head><link rel="canonical" href="https://news.example/7"></head><p>A is red.</p>',
  };
  test.each([
    ['[7].\n\n[7]: https://ferries.example/guide/?utm_source=chatgpt.com', 'saved.md'],
    ['[7].\n\nSources:\n7. “The Norwick Ferry: A Guide”, Ferries, 2024', 'saved.md'],
    ['[^a].\n\n[^a]: See smith_2020.txt, p. 1', 'smith_2020.txt'],
    ['(Smith, 2020).', 'smith_2020.txt'],
    ['(Smith 2020).', 'smith_2020.txt'],
    ['(Annual Report 2023, p. 2).', 'AnnualReport2023.txt'],
    ['([Ferries](https://ferries.example/fares-and-tickets)).', 'fares-and-tickets.html'],
    ['[2].', 'saved.md'],
    ['[7](https://news.example/7#top).', 'page.html'],
    ['【7】.\n\nSources:\n- 【7】 smith_2020.txt', 'smith_2020.txt'],
    ['[7].\n\nSources:\n7. Tarn Stores Inc., Form 10-K, 2021', 'TARN_2021_10K.txt'],
    ['[7].\n\nSources:\n7. Tarn earnings call, 2021', null],
    ['(Smith et al., 2021).', null],
    ['(Annual Report 2022, p. 2).', null],
    ['[1].\n\nSources:\n1. https://ferries.example/history', null],
    ['[9].', null],
  ])('%j: %j', async (rest, source) => {
    const report = await check(`A is red ${rest}`, files);
    expect(claimsOf(report)).toMatchObject([
      { cites: [{ source }], verdict: source ? 'supported' : 'unconfirmed' },
    ]);
    expect(missingIn(report)).toHaveLength(source ? 0 : 1);
  });

  test('by the person, who can also undo a tie', async () => {
    const markdown = 'A is red [1].\n\nSources:\n1. Something else';
    const [{ key }] = (await check(markdown, files)).references;
    expect(verdicts(await check(markdown, files, { ties: { [key]: 'saved.md' } }))).toEqual([
      'supported',
    ]);
    expect(verdicts(await check('A is red [1].', files, { ties: { '1 ': null } }))).toEqual([
      'unconfirmed',
    ]);
  });

  test('and a pasted link is no source', () => {
    const { sources, notes } = pastedSources('[1] Colours, https://example.org/a\n[3] C is green.');
    expect([sources.map(({ number }) => number), notes]).toEqual([
      [3],
      [expect.stringMatching(/link.*\[1\]/)],
    ]);
  });
});

test('a citation of a long document means its best passages, and first those on its page', async () => {
  const pages = ['The rent is 950 pounds.', 'The garden is shared.', 'The rent is 950 pounds.'];
  const files = { 'lease.pdf': pdf(pages.map((text, i) => column([text], 72, 200 + 50 * i))) };
  const report = await check(
    'The garden is shared (lease.pdf). The rent is 950 pounds (lease.pdf, p. 3).',
    files,
  );
  expect(
    claimsOf(report).map((sentence) =>
      quotesOf(sentence, report).map(({ passage }) => passage.page),
    ),
  ).toEqual([[2], [3]]);
});

test('a figure is found in a long source, however that scales it, and under the source’s own name and year', async () => {
  const filler = Array.from(
    { length: 12 },
    (_, i) => `## Note ${i}\n\nRevenue of $${i + 20} billion is one billion too few.`,
  );
  const table =
    '## Accounts\n\n| $ thousands | 2017 |\n|-|-|\n| Revenue | 11,692,713 |\n| Fuel | 5 |';
  const files = { 'Tarn_2017.md': [...filler, table, '## Shops\n\nWe have 9 shops.'].join('\n\n') };
  const report = await check(
    '# Tarn (2017)\n\n- Revenue: $11.7 billion [1]\n- Has 9 shops [1]',
    files,
  );
  expect(
    claimsOf(report).map(({ verdict, citations }) => [
      verdict,
      report.passages[citations[0] - 1].title,
    ]),
  ).toEqual([
    ['supported', expect.stringContaining('Accounts')],
    ['supported', 'Shops'],
  ]);
});

test('a report with no citations is checked against all the sources, with evidence', async () => {
  const report = await check(
    'Bicycles travel free on Sundays. The ferry leaves Norwick at ten. Pigs fly.',
    FERRY,
  );
  expect(summaryOf(report)).toBe('1 of 3 claims supported');
  expect(claimsOf(report).map(({ verdict, evidence }) => [verdict, evidence.length])).toEqual([
    ['supported', 1],
    ['unconfirmed', 1],
    ['uncited', 0],
  ]);
  expect(Report.parse(report)).toEqual(report);
});

test('after an edit, only what it touches is checked again, and a tick never counts as support', async () => {
  const markdown = 'The ferry leaves Norwick at ten [1]. Bicycles travel free on Mondays [2].';
  const earlier = await check(markdown, FERRY);
  for (const claim of earlier.claims) claim.byMe = true;
  const { verifier, calls } = withHeads();
  const prepared = prepare({ markdown: markdown.replace('ten', 'nine') }, await sourcesOf(FERRY), {
    earlier,
  });
  const report = await checkClaims(prepared, verifier);
  expect(calls.map(({ claim }) => claim)).toEqual(['The ferry leaves Norwick at nine.']);
  expect(summaryOf(report)).toBe('1 of 2 claims supported, 1 checked by me');
});

test('a report past the limits is refused', () => {
  const tried = (markdown) => () => prepare({ name: 'a.md', markdown }, new Sources([]));
  expect(tried('a'.repeat(MAX_REPORT_CHARACTERS + 1))).toThrow(/a\.md has .* in parts/);
  expect(tried('A is red.\n'.repeat(2001))).toThrow(/2,001 claims/);
  expect(tried(`# A\n${'1,'.repeat(3000)}`)).toThrow(/a\.md, line 2.*sentence/);
  expect(tried(`\n${'[1]'.repeat(30_000)}`)).toThrow(/a\.md, line 2.*paragraph/);
  expect(tried(`${'a|'.repeat(60)}\n${'-|'.repeat(60)}`)).toThrow(/60 columns/);
  expect(tried('<div>\n'.repeat(600))).toThrow(/nested/);
  expect(tried(`${'> '.repeat(500)}a`)).toThrow(/a\.md, line 1/);
});
