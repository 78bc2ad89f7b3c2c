// What a verifier is shown of tables, and what is worked out for it. No model takes part.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPasted } from '../../../src/core/documents/pasted.ts';
import { readDocument } from '../../../src/core/documents/read.ts';
import { exhibitFor } from '../../../src/core/verify/exhibit.ts';
import { quotesOf } from '../../../src/core/report/describe.ts';

const ACCOUNTS = `Results (in millions, except per share)

| | 2019 | 2018 | 2017 |
|---|---|---|---|
| Net sales | $1,496 | $1,202 | $1,100 |
| Non-GAAP net income | 310 | 250 | 240 |
| Net income (loss) | (2,722) | 95 | 80 |
| Interest expense | (41) | (38) | (30) |
| Earnings per share | $5.06 | $2.13 | $1.90 |`;
const LANDS = `| Country | Area (km²) | Population |
|---|---|---|
| Peru | 1,285,216 | 34,000,000 |
| Chile | 756,102 | 19,600,000 |
| Bolivia | 1,098,581 | 12,400,000 |`;

const inMarkdown = async (text) => [{ title: '', text }];
const asGrid = async (text) =>
  (await readDocument(new TextEncoder().encode(text), 'a.md', {})).passages;
const show = (claim, sources) =>
  exhibitFor(
    claim,
    sources.map((_, i) => i + 1),
    sources,
  );

describe.each([
  ['Markdown', inMarkdown],
  ['a passage’s grid', asGrid],
])('in %s', (_, read) => {
  test.each([
    ['Net sales were $1,496 million in 2019.', true],
    ['In FY19, net sales were about $1.5bn.', true],
    ['Net sales were 1,496 in 2019.', true],
    ['Net sales were $1,496 in 2019.', false],
    ['Net sales were $1,496 million in 2018.', false],
    ['Net sales were $1,496 million in 2016.', false],
    ['Net sales were $1,496 thousand in 2019.', false],
    ['Net income was $250 million in 2018.', false],
    ['Non-GAAP net income was $250 million in 2018.', true],
    ['Net income was $2,722 million in 2019.', false],
    ['The company made a net loss of $2,722 million in 2019.', true],
    ['The company made a net loss of $95 million in 2018.', false],
    ['Interest expense was $41 million in 2019.', true],
    ['Earnings per share were $5.06 million in 2019.', false],
    ['Net sales were $1,496 million and $1,202 million in 2019 and 2018, respectively.', true],
    ['Net sales were $1,202 million and $1,496 million in 2019 and 2018, respectively.', false],
    ['Net sales rose by $294 million from 2018 to 2019.', true],
    ['Net sales rose 24.5% in 2019.', true],
    ['Net sales averaged $1,266 million from 2017 to 2019.', true],
    ['Net sales came to $2,698 million in 2018 and 2019 combined.', true],
    // Each of these is a true result of another sum than the claim names.
    ['Net sales were $294 million in 2019.', false],
    ['Net sales rose by $102 million from 2018 to 2019.', false],
    ['Net sales rose by $60 million from 2018 to 2019.', false],
    ['Net sales rose by $2,698 million from 2018 to 2019.', false],
  ])('the figures of %j are the table’s: %s', async (claim, agree) => {
    expect(show(claim, await read(ACCOUNTS)).strayFigures.length === 0).toBe(agree);
  });

  test('a cell is given with its headers, unit and sign, and is marked', async () => {
    const sources = await read(ACCOUNTS);
    const { excerpt, evidence } = show('Net income was negative in 2019.', sources);
    expect(excerpt).toMatch(/Net income \(loss\) in 2019 was -\$?2,722 million\./);
    expect(excerpt).not.toMatch(/95|310/);
    const [{ passage, cells }] = evidence.filter((one) => one.cells);
    expect(cells.map(({ start, end }) => sources[passage - 1].text.slice(start, end))).toEqual([
      expect.stringContaining('2,722'),
    ]);
  });

  test.each([
    [
      ACCOUNTS,
      'Net sales rose by $300 million in 2019.',
      /\$1,496 million − \$1,202 million = \$294 million$/,
    ],
    [LANDS, 'Peru is larger than Chile.', /Peru against .*Chile: 1,285,216 > 756,102/],
    [LANDS, 'Chile has a larger population than Bolivia.', /19,600,000 > 12,400,000$/],
    [
      LANDS,
      'Bolivia has the smallest population.',
      /lowest of the 3 figures given: Population of Bolivia/,
    ],
    [LANDS, 'Peru and Chile together have a population of 53.6 million.', /= 53,600,000$/],
    // By area it is not, and by population it is.
    [LANDS, 'Chile is larger than Bolivia.', /^$/],
  ])('the reader sees the working, case %#', async (table, claim, working) => {
    expect(show(claim, await read(table)).working.join('\n')).toMatch(working);
  });
});

test.each([
  ['Orna School has 40 more pupils than Sull School.', /Orna \(120 pupils\).*= 40 pupils$/],
  ['Together the two schools have 200 pupils.', /120 pupils \+ 80 pupils = 200 pupils$/],
  ['Sull School has fewer pupils than Orna School.', /80 pupils < 120 pupils$/],
  ['The budget of Orna School grew by 25%.', /\(\$5 million − \$4 million\) ÷ \$4 million = 25%$/],
  ['Orna School has 200 more pupils than Sull School.', /^$/],
  ['Orna School has 200 pupils.', /^$/],
])('across passages of prose, %j', (claim, working) => {
  const sources = [
    {
      title: 'Orna School',
      text: 'Orna School has 120 pupils. Its budget went from $4 million to $5 million.',
    },
    { title: 'Sull School', text: 'Sull School opened on 3 May 1990. It has 80 pupils.' },
  ];
  expect(show(claim, sources).working.join('\n')).toMatch(working);
});

describe('prose that gives several measures of each thing', () => {
  const town = (name, people, growth, life, literacy) => ({
    title: `${name}: population`,
    text:
      `The population of ${name} is ${people}. The population growth rate of ${name} is ${growth}% (2015 est.). ` +
      `Its largest district has 1,200 (2015). Life expectancy in ${name} is ${life} years. The literacy rate in ${name} is ${literacy}%.`,
  });
  const towns = [town('Orna', '45,900', 1.9, 63, 78), town('Sull', '26,300', 2.2, 66, 76)];

  test.each([
    ['Sull has a larger population than Orna.', /^[^\n]*26,300 < 45,900$/],
    ['Sull has a higher population growth rate than Orna.', /^[^\n]*2.2% > 1.9%$/],
    ['Sull has a higher literacy rate than Orna.', /^[^\n]*76% < 78%$/],
    ['Sull has a higher life expectancy than Orna.', /^[^\n]*66 years > 63 years$/],
    ['Sull is richer than Orna.', /^$/],
    ['Sull has more people than Orna.', /^[^\n]*26,300 < 45,900$/],
  ])('compares by the one that is meant in %j', (claim, working) => {
    expect(show(claim, towns).working.join('\n')).toMatch(working);
  });

  test.each(['has more people', 'has a larger population', 'is larger', 'is older'])(
    'works nothing out for “%s” from other measures',
    (words) => {
      const others = towns.map((one) => ({ ...one, text: one.text.replace(/^.*?\. /, '') }));
      expect(show(`Sull ${words} than Orna.`, others).working).toEqual([]);
    },
  );
});

describe('a ranking that no working fits', () => {
  const firms = (first, second = first) => [
    { title: 'Acme', text: first.replace('#', '14') },
    { title: 'Borel', text: second.replace('#', '6') },
  ];
  const GROWTH = firms('Its revenue growth was #% in 2023.');

  test.each([
    ['Acme has more revenue than Borel.', 'Its revenue growth was higher than that of Borel.'],
    ['Borel is richer than Acme.', 'Its revenue growth was lower than that of Acme.'],
  ])('is set beside what the figures show, in %j', (claim, ranking) => {
    expect(show(claim, GROWTH)).toMatchObject({ working: [], rankings: [ranking] });
  });

  test.each([
    ['it is worked out', 'Acme had higher revenue growth than Borel.', GROWTH],
    ['it gives its figures', 'Acme, at 14%, did better than Borel.', GROWTH],
    ['it ranks nothing', 'Buy from Acme rather than Borel.', GROWTH],
    ['the sources rank', 'Acme is richer than Borel.', firms('It grew #%, more than most.')],
    [
      'the figures are unlike',
      'Acme is richer than Borel.',
      firms('It owns # ships.', 'Its rent is $#.'),
    ],
  ])('is left to the verifier if %s', (_, claim, sources) => {
    expect(show(claim, sources).rankings).toEqual([]);
  });
});

test.each([
  ['as it is', LANDS],
  ['with Windows line ends', LANDS.replaceAll('\n', '\r\n')],
  ['with no outer bars', LANDS.replace(/^\| ?| ?\|$/gm, '')],
  ['in bold and aligned', LANDS.replace('Peru', '**Peru**').replaceAll('---', ':--:')],
  ['with no line of dashes', LANDS.replace(/\n\|---.*/, '')],
])('a table that is pasted %s keeps its headers', (_, table) => {
  for (const sources of [readPasted(table), [{ title: '', text: table }]])
    expect(show('The population of Peru is 34 million.', sources).excerpt).toMatch(
      /^Population of Peru was 34,000,000 \(34 million\)\.$/,
    );
});

test('whatever the bars hold, evidence lies within the passage', () => {
  const cell = fc.constantFrom(
    '',
    'Sales',
    'Total',
    '2019',
    '2018',
    '(5)',
    '$1,200',
    '4%',
    '—',
    '---',
    '\\|',
    '(in millions)',
    'a (b',
    '*',
  );
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 6 }), (rows) => {
      const text = rows.map((row) => `| ${row.join(' | ')} |`).join('\n');
      const { evidence, excerpt } = show(
        'Total sales rose by 4% to $1,200 in 2019, the highest average share.',
        [{ title: '', text }],
      );
      for (const { start, end } of evidence.flatMap((one) => [one, ...(one.cells ?? [])]))
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
      expect(excerpt).not.toMatch(/NaN|undefined|∞/);
    }),
  );
});

test.each([
  [ACCOUNTS, 'Net sales fell in 2019.', true],
  [ACCOUNTS, 'Net sales were lower in 2018 than in 2019.', false],
  [ACCOUNTS, 'Net sales were higher in 2018 than in 2019.', true],
  [ACCOUNTS, 'Net sales did not fall in 2019.', false],
  [ACCOUNTS, 'Interest expense rose in 2019.', false],
  [ACCOUNTS, 'Net sales exceeded $1.4 billion in 2019.', false],
  [LANDS, 'Chile is larger than Peru.', true],
  [LANDS, 'Compared with Chile, Peru is larger.', false],
])('case %#: the claim has its figures the wrong way round', (text, claim, backwards) => {
  expect(show(claim, [{ title: '', text }]).backwards).toBe(backwards);
});

test('evidence includes a figure in another spelling, and a row in Markdown is quoted with its headers', () => {
  const text = 'The clinic opens at two. It cost five million dollars.';
  const quoted = (claim, sources) =>
    quotesOf(show(claim, sources), { passages: sources }).map((quote) => quote.text);
  expect(quoted('The clinic cost $5m.', [{ title: '', text }])).toContain(
    'It cost five million dollars.',
  );
  expect(quoted('Net sales were $9 million in 2018.', [{ title: '', text: ACCOUNTS }])).toContain(
    'Net sales in 2018 was $1,202 million.',
  );
});
