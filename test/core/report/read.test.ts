// What counts as a claim in a report, and what each one cites.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { citationsOf } from '../../../src/core/report/read/claim.ts';
import { markdownOfHtml } from '../../../src/core/report/read/html.ts';
import { readReport } from '../../../src/core/report/read/outline.ts';

const claimsIn = (markdown: string) =>
  readReport(markdown).claims.filter(({ role }) => role !== 'title');
const said = (markdown: string) =>
  claimsIn(markdown).flatMap(({ statements }) => statements.map(({ text }) => text));
const cited = (markdown: string) =>
  claimsIn(markdown).map((claim) =>
    citationsOf(claim)
      .map(({ label, pages }) => [label, ...pages].join('@'))
      .join(' + '),
  );

describe('claims', () => {
  test.each([
    [
      '# Title\n\nA is red. B is blue.\n\n```js\nconst c = d[1]; // C is green.\n```',
      ['A is red.', 'B is blue.'],
    ],
    ['---\ntitle: Notes\n---\n<think>B is pink.</think>\nA is **red**.', ['A is red.']],
    ['```markdown\n## Colours\n- A is red\n```', ['A is red']],
    ['Notes\r\n\r\n• A is red\r\n• B is blue\r\n', ['A is red', 'B is blue']],
    ['    A is red and B is blue.', ['A is red and B is blue.']],
    ['A is red. ~~B is pink.~~ ![C is green](c.png)', ['A is red.']],
    ['These items are banned:\n- Fireworks', ['Fireworks are banned.']],
    ['```\nA is red.\n```', ['A is red.']],
    ['1974. A is red.', ['1974.', 'A is red.']],
    ['It holds 10<sup>6</sup> books.', ['It holds 10^6 books.']],
    ['Did you know that A is red? Why not take 8000 mg?', ['A is red.', 'Take 8000 mg.']],
    ['According to Lee et al. (2021), A is red.', ['A is red.']],
    [
      'A is red.[^x]\n\n[^x]: The paint was bought in 1990.',
      ['A is red.', 'The paint was bought in 1990.'],
    ],
  ])('%j', (markdown, expected) => expect(said(markdown)).toEqual(expected));

  test.each([
    '## Sources\n1. The ferry timetable\n2. [Fares](https://x.example)',
    '**References**\n\n[1] Smith J. Coffee is good for adults. Lancet. 2020;395:1-10.',
    '## References\n1. Vaccines are safe, says the agency. Daily Post.',
    'Sources: [1] Timetable; [2] Fares',
    '[1] https://a.example/x\n[2] https://b.example/y',
    '[1]: https://a.example/x "A is blue"',
    'Smith, A. and Jones, B. (2019) Costs are rising. London: Penguin.',
    'The Floods of 1953 in Kelby\n\nBibliography\n\nLee, K. (2012). Floods.',
    '### Sources\n| # | Title |\n|-|-|\n| 1 | Timetable |',
    '<h3>References</h3><ol><li><a href="https://x.example">Fares</a></li></ol>',
  ])('a list of sources is none: %j', (list) => {
    expect(said(`A is red [1].\n\n${list}`)).toEqual(['A is red.']);
  });

  test('a bibliography may have an entry on each line', () => {
    const list =
      'Idowu, T., & Park, J. (2012). Lessons from the flood. Water Review, 4(2), 1–9.\nMarsh, E. (2010). A history.';
    expect(readReport(`References\n\n${list}`).references.map(({ label }) => label)).toEqual([
      'Idowu, 2012',
      'Marsh, 2010',
    ]);
  });

  test('entries that have run together are told apart', () => {
    const { references } = readReport(
      'A is red [2].\n\n## Sources\n1. a.pdf 2. b.pdf, vol 5. Paints',
    );
    expect(references.map(({ label, text }) => `${label} ${text}`)).toEqual([
      '[1] a.pdf',
      '[2] b.pdf, vol 5. Paints',
    ]);
  });

  test('claims under “Sources”, and after a list of them, are still claims', () => {
    expect(
      said('## Sources\n- Wind supplies 20% of power.\n- Coal is being phased out.'),
    ).toHaveLength(2);
    expect(said('A is red [1].\n\n## Sources\n1. a.txt\n\nAlso, B is blue.')).toEqual([
      'A is red.',
      'Also, B is blue.',
    ]);
  });

  test('a bullet stands under its headings, its lead-in and the bullet above', () => {
    const claim = claimsIn(
      '# Drugs\n## Aspirin\n## Ibuprofen\nThe limits are:\n- Adults\n  - 1200 mg a day',
    ).at(-1);
    expect(claim.context).toEqual(['Drugs', 'Ibuprofen', 'The limits are:', 'Adults']);
    expect(
      claimsIn('Here is the dosing for aspirin:\n## Adults\n## Children\n- 2 g').at(-1).context,
    ).toEqual(['aspirin', 'Children']);
    expect(claimsIn('The sheets say:\n\n**Volta**\n- 4 seats').at(-1).context).toEqual(['Volta']);
  });

  test.each([
    [
      '| Drug | Dose | With food? |\n|-|-|-|\n| Aspirin | 300 mg | ✅ |',
      ['Aspirin, Dose: 300 mg.', 'Aspirin, with food: yes.'],
    ],
    ['Drug\tDose\nAspirin\t300 mg', ['Aspirin, Dose: 300 mg.']],
    [
      '<table><tr><th>Drug</th><th>Dose</th></tr><tr><td>Aspirin</td><td>300 mg</td></tr></table>',
      ['Aspirin, Dose: 300 mg.'],
    ],
    ['| $ millions | 2024 |\n|-|-|\n| Net loss | (90) |', ['Net loss, 2024: -$90 million.']],
    [
      '| Drug | Group | Dose |\n|-|-|-|\n| Aspirin | Adults | 3 g |',
      ['Aspirin, Group: Adults.', 'Aspirin, Adults, Dose: 3 g.'],
    ],
    ['| Pros | Cons |\n|-|-|\n| Cheap | Slow |', ['Pros: Cheap.', 'Cons: Slow.']],
  ])('a row is one claim, and each cell is read with its names: %j', (markdown, expected) => {
    expect([claimsIn(markdown).length, said(markdown)]).toEqual([1, expected]);
  });
});

describe('citations', () => {
  test.each([
    ['A is red [1, p. 4; 2].', '[1]@4 + [2]'],
    ['A is red [2](https://x.example/2).', '[2]'],
    [
      'A is red ([Site](https://s.example/a?utm_source=chatgpt.com), [Other](https://o.example)).',
      'Site + Other',
    ],
    ['A is red.[^a]\n\n[^a]: Office of Colours, Paints, p. 7.', '[^a]@7'],
    ['A is red.<sup><a href="#r3">3</a></sup>', '[3]'],
    ['A is red.²', '²'],
    ['A is red (2).\n\nReferences\n(2) Paints', '(2)'],
    ['A is red [S1].\n\n[S1] paints.pdf', '[S1]'],
    ['A is red.^[Paints, p. 4]', 'Paints, p. 4@4'],
    ['A is red — [Paints](https://p.example).', 'Paints'],
    [
      'A is red (Smith, 2020; Lee et al., 2021a, pp. 3-4).',
      'Smith, 2020 + Lee et al., 2021a, pp. 3-4@3@4',
    ],
    ['A is red (Smith and Jones 2019, 45).', 'Smith and Jones 2019, 45@45'],
    ['A is red (Smith 45).\n\n# Works Cited\nSmith, Ann. Paints. Penguin, 2019.', 'Smith 45@45'],
    ['A is red [annual report.pdf, p. 12].', 'annual report.pdf, p. 12@12'],
    ['A is red (Source: notes.txt).', 'notes.txt'],
    ['A is red 【4:0†paints.pdf】.', 'paints.pdf'],
    ['A is red.\n\nSource: [3]', '[3]'],
  ])('%j', (markdown, expected) => {
    expect([said(markdown), cited(markdown)]).toEqual([['A is red.'], [expected]]);
  });

  test('each sentence keeps its own, and a list takes its lead-in’s', () => {
    expect(cited('A is red (Smith, 2020). B is blue (Jones, 2019).')).toEqual([
      'Smith, 2020',
      'Jones, 2019',
    ]);
    expect(cited('The colours are [2]:\n- A is red\n- B is blue [3]').slice(-2)).toEqual([
      '[2]',
      '[3]',
    ]);
    expect(cited('| Drug | Dose | Source |\n|-|-|-|\n| Aspirin | 3 g | leaflet.pdf |')).toEqual([
      'leaflet.pdf',
    ]);
  });

  test.each([
    'The summit (Paris, 2015) set a goal [1].',
    'It opened (March 2020) late.',
    'Use `rows[2]` here.',
    'It covers 5 km².',
    'It has two doors (2).',
  ])('what only looks like one stays in the claim: %j', (markdown) =>
    expect(said(markdown)).toEqual([markdown.replace(/`| \[1\]/g, '')]),
  );
});

test('rich text keeps its links, lists and tables, and loses its scripts and buttons', () => {
  const html = `<h2>Fares</h2><ul><li><b>Adults</b> pay €5 <a href="https://x.example/f">Ferries</a></li></ul>
    <table><tr><th>Day</th></tr><tr><td>Sunday [1]</td></tr></table><script>go()</script><button>Copy</button>`;
  expect(markdownOfHtml(html)).toBe(
    '## Fares\n\n- **Adults** pay €5 [Ferries](https://x.example/f)\n\n| Day |\n| - |\n| Sunday [1] |',
  );
});

test('whatever the text, claims come in order, within it, and each is shown once', () => {
  const piece = fc.constantFrom(
    ...'A is red.|Word|b|12|.|:|?|[1]|[^1]|[^1]: |[2](http://a.b)|(Lee, 2020)|¹|**|_|`|~~|<b>|</b>|<sup>|</sup>|<li>|<table>|<td>|&amp;|\\|😀|# |- |1. |> |---|Sources|Source: '.split(
      '|',
    ),
    ...[' ', ' ', '\n', '\n\n', '\r\n', '\t', '|', '|-|-|', '    '],
  );
  const shownIn = (value) =>
    Array.isArray(value)
      ? value.flatMap(shownIn)
      : typeof value === 'object' && value
        ? [value.claim ?? [], ...Object.values(value).flatMap(shownIn)].flat()
        : [];
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const markdown = pieces.join('');
      const { claims, parts } = readReport(markdown);
      const checked = claims.filter(({ role }) => role !== 'title');
      const offsets = [0, ...checked.flatMap(({ start, end }) => [start, end]), markdown.length];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      expect(shownIn(parts).filter((i) => claims[i].role !== 'title')).toEqual(
        checked.map((claim) => claims.indexOf(claim)),
      );
    }),
    { numRuns: 600 },
  );
});
