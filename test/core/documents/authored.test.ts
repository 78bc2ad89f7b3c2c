// Word, PowerPoint, EPUB, HTML, Markdown and plain text are read as their authors see them.

import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { typeOf } from '../../../src/core/documents/types.ts';
import { Problem } from '../../../src/core/errors.ts';
import {
  docx,
  docxWith,
  epub,
  paragraph,
  pptx,
  read,
  run,
  shape,
  table,
  texts,
  titled,
  xlsx,
} from '../../support/documents.ts';

describe('Word', () => {
  const field = (type: string, inside = '') =>
    `<w:r><w:fldChar w:fldCharType="${type}">${inside}</w:fldChar></w:r>`;
  const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;

  test.each([
    [
      'struck text',
      run('Seats ') + run('120', '<w:strike/>') + run('80', '<w:strike w:val="0"/>'),
      'Seats 80',
      /Struck-out/,
    ],
    [
      'tracked changes',
      `${run('Seats ')}<w:del><w:r><w:delText>120</w:delText></w:r></w:del><w:ins>${run('80')}</w:ins>`,
      'Seats 80',
      /deleted/,
    ],
    [
      'hidden text',
      run('It is 900.') + run(' Or 610.', '<w:vanish/>'),
      'It is 900.',
      /Hidden text/,
    ],
    [
      'text that its style hides',
      run('It is 900.') + run(' Or 610.', '<w:rStyle w:val="Aside"/>'),
      'It is 900.',
      /Hidden text/,
    ],
    [
      'a power',
      run('10') +
        ['−', '12'].map((text) => run(text, '<w:vertAlign w:val="superscript"/>')).join(''),
      '10^−12',
    ],
    ['an ordinal', run('4') + run('th', '<w:vertAlign w:val="superscript"/>'), '4th'],
    [
      'a simple field',
      `${run('Ends ')}<w:fldSimple w:instr="DATE">${run('3 March')}</w:fldSimple>`,
      'Ends 3 March',
    ],
    [
      'a field',
      `${field('begin')}<w:r><w:instrText>REF a</w:instrText></w:r>${field('separate')}${run('clause 4')}${field('end')}`,
      'clause 4',
    ],
    [
      'a check box',
      `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="1"/></w14:checkbox></w:sdtPr></w:sdt>${run(' Failed')}`,
      '☒ Failed',
    ],
    [
      'an old check box',
      field('begin', '<w:ffData><w:checkBox/></w:ffData>') + field('end') + run(' Passed'),
      '☐ not Passed',
    ],
    [
      'a symbol',
      `${run('5 ')}<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>${run('g')}`,
      '5 μg',
    ],
    [
      'a prompt that nobody answered',
      `${run('Name:')}<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${run('Click here')}</w:sdtContent></w:sdt>`,
      'Name:',
    ],
    [
      'an equation',
      `<m:oMath><m:f><m:num>${math('a+b')}</m:num><m:den><m:sSup><m:e>${math('x')}</m:e><m:sup>${math('2')}</m:sup></m:sSup></m:den></m:f></m:oMath>`,
      '(a+b)/(x^2)',
    ],
    [
      'a text box, once',
      `<w:r><mc:AlternateContent>${['Choice', 'Fallback'].map((name) => `<mc:${name}><w:txbxContent>${paragraph('Boxed.')}</w:txbxContent></mc:${name}>`).join('')}</mc:AlternateContent></w:r>`,
      'Boxed.',
    ],
  ])('%s', async (_, runs, expected, warning = /^$/) => {
    const styles =
      '<w:style w:styleId="Aside"><w:basedOn w:val="Gone"/></w:style><w:style w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style>';
    const { passages, warnings } = await read(docxWith({ styles }, paragraph(runs)), 'a.docx');
    expect(passages.map(({ text }) => text)).toEqual([expected]);
    expect(warnings.join()).toMatch(warning);
  });

  test('numbers its clauses and lists', async () => {
    const level = (depth, format, text) =>
      `<w:lvl w:ilvl="${depth}"><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const numbering =
      `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}${level(1, 'decimal', '%1.%2')}${level(2, 'lowerRoman', '(%3)')}</w:abstractNum>` +
      '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>' +
      '<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>';
    const item = (text, depth, list = 1, style?) =>
      paragraph(
        text,
        style,
        `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`,
      );
    const body = [
      item('Boats', 0, 1, 'Heading1'),
      item('A.', 1),
      item('B.', 2),
      item('C.', 2),
      item('D.', 1),
      item('E.', 2),
      item('F.', 0, 2),
      item('G.', 0, 2),
    ];
    expect(await titled(docxWith({ numbering }, ...body), 'a.docx')).toEqual([
      ['1. Boats', '1.1 A. (i) B. (ii) C. 1.2 D. (i) E. 7. F. 8. G.'],
    ]);
  });

  test('merges cells across and down', async () => {
    const rows = [
      [
        ['Depot', '<w:vMerge w:val="restart"/>'],
        ['Apples', '<w:gridSpan w:val="2"/>'],
      ],
      [['', '<w:vMerge/>'], 'Sold', 'Spoiled'],
      ['Norwick', '410', '12'],
    ];
    expect(await texts(docx(table(rows)), 'a.docx')).toEqual([
      'Depot: Norwick; Apples, Sold: 410; Apples, Spoiled: 12.',
    ]);
  });
});

test('a footnote stays with the sentence that calls it, wherever passages are cut', async () => {
  const [call, note] = ['The fee', 'Paid in cash. No cards.'];
  const files = (before: string, after: string) => ({
    'a.md': `${before}${call}[^a] is 9. ${after}\n\n# Next\n\nOther.\n\n[^a]: ${note}`,
    'a.html': `<p>${before}${call}<sup><a href="#n1" id="r1">1</a></sup> is 9. ${after}<h1>Next</h1><p>Other.<ol><li id="n1">${note} <a href="#r1">↩</a></ol>`,
    'a.epub': epub({
      'a b.xhtml': `<p>${before}${call}<a href="notes.xhtml#n">*</a> is 9. ${after}</p>`,
      'notes.xhtml': `<p><a id="n"/>* ${note}</p>`,
    }),
    'a.docx': docxWith(
      { footnotes: `<w:footnote w:id="2">${paragraph(note)}</w:footnote>` },
      paragraph(
        `${run(before + call)}<w:r><w:footnoteReference w:id="2"/></w:r>${run(` is 9. ${after}`)}`,
      ),
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(60), fc.nat(60), async (...counts) => {
      for (const [name, file] of Object.entries(
        files(...counts.map((n) => 'The tide is out today. '.repeat(n))),
      )) {
        const holding = (await texts(file, name)).filter((text) => /fee|cash|cards/.test(text));
        expect(holding).toEqual([expect.stringContaining(`The fee is 9. (Note: ${note})`)]);
      }
    }),
    { numRuns: 20 },
  );
});

test('a long list repeats its lead-in in each passage, and no number leaves its item', async () => {
  const items = Array.from({ length: 60 }, (_, i) => `${i + 1}. Keep a goat in the yard.`);
  const found = await texts(`Read this. You must not:\n\n${items.join('\n')}`, 'a.md');
  expect(found.length).toBeGreaterThan(3);
  expect(found.slice(1).filter((text) => !/^You must not: \d+\. Keep.*yard\.$/.test(text))).toEqual(
    [],
  );
});

test.each([
  [
    'a.html',
    '<ol start=7 type=i><li>Fires.<li value=9>Dogs.<ul><li>Big.</ul></ol>',
    'vii. Fires. ix. Dogs. Big.',
  ],
  ['a.html', 'Seats <s>120</s><span style="text-decoration: line-through">90</span>80', 'Seats 80'],
  [
    'a.html',
    '<style>.x{display:none}@media print{.y{display:none}}</style><p class=x>No<p class=y>Yes',
    'Yes',
  ],
  [
    'a.html',
    '<div style="display:flex"><b>40</b><b>12</b></div><span class=a>7</span><span class=b>8</span>',
    '40 12\n7 8',
  ],
  [
    'a.html',
    '<input type=checkbox checked> Paid <input value=Ann> <select><option>A<option selected>B</select>',
    '☒ Paid Ann B',
  ],
  [
    'a.html',
    '<dl><dt>Tenant<dd>Maria.<dt>Landlord<dd>Peter.</dl>',
    'Tenant: Maria. Landlord: Peter.',
  ],
  ['a.html', 'Dose <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> and 10⁶', 'Dose 1/2 and 10^6'],
  ['a.md', 'R&amp;D at 5&nbsp;&deg;C, `a &amp; b`', 'R&D at 5 °C, a &amp; b'],
  [
    'a.md',
    'Run <path> for a List<Sack>, <b>now</b><br>m<sup>2</sup><!-- no -->',
    'Run <path> for a List<Sack>, now\nm^2',
  ],
  ['a.md', 'Seats ~~120~~ 80, or 5~10 or 20~30', 'Seats 80, or 5~10 or 20~30'],
  ['a.txt', 'Result: ☐ Passed ☒ Failed', 'Result: ☐ not Passed; ☒ Failed'],
  ['a.txt', 'Is it a shell company? Yes ☐ No ☒', 'Is it a shell company? ☐ not Yes; ☒ No'],
  ['a.md', '- [x] Paid\n- [ ] Signed', '☒ Paid\n☐ not Signed'],
  [
    'a.md',
    '| Tenant | Maria Olsen |\n|-|-|\n| Landlord | Peter Quill |',
    'Tenant: Maria Olsen.\nLandlord: Peter Quill.',
  ],
  [
    'a.md',
    '<table><tr><th>Route<th>Adult<th>Child\n<tr><td>Skerry<td><td>7</table>',
    'Route: Skerry; Child: 7.',
  ],
  [
    'LICENSE',
    'Use it\nfreely.\n\n1. Keep this\n2. No warranty',
    'Use it freely. 1. Keep this\n2. No warranty',
  ],
])('%s: %s', async (name, content, expected) =>
  expect(await texts(content, name)).toEqual([expected]),
);

test('Markdown’s front matter gives the title, and its blocks know where they stood', async () => {
  const text = '---\ntitle: "Trail: shut"\ndate: 2031-03-04\n---\n\nUntil *May*.\n\n- Go round\n';
  const { passages, blocks } = await read(text, 'a.md');
  expect(passages).toMatchObject([
    { title: 'Trail: shut', text: 'About this document: date: 2031-03-04. Until May. Go round' },
  ]);
  expect(blocks.slice(2).map(({ start, end }) => text.slice(start, end))).toEqual([
    'Until *May*.',
    '- Go round',
  ]);
});

test('a file with no extension is text', () => {
  expect(
    ['LICENSE', 'a.b/NOTICE', 'LICENSE-2.0', 'COPYING.LESSER', 'LICENSE.md', 'a.mp3', 'a.7z'].map(
      typeOf,
    ),
  ).toEqual([...['text', 'text', 'text', 'text', 'markdown', undefined, undefined]]);
});

const points = (name: string, values: unknown[]) =>
  `<c:${name}>${values.map((value, i) => `<c:pt idx="${i}"><c:v>${value}</c:v></c:pt>`).join('')}</c:${name}>`;
const SLIDES = pptx([
  {
    shapes: [
      shape(['Lower.'], '', 9e6),
      shape(['Goals'], 'title'),
      shape(
        [
          '<a:p><a:pPr><a:buAutoNum type="alphaLcParenR"/></a:pPr><a:r><a:rPr strike="sngStrike"/><a:t>Fill</a:t></a:r><a:r><a:t>Dredge.</a:t></a:r></a:p>',
        ],
        'body',
        1e6,
      ),
      shape(['Confidential'], 'ftr'),
    ],
    notes: 'It costs 4 million.',
  },
  { shapes: [shape(['Secret'], 'title')], hidden: true },
  {
    shapes: [shape(['Calls'], 'title')],
    chart: `<c:ser><c:tx>${points('strCache', [2031])}</c:tx><c:cat>${points('strCache', ['Ferries', 'Tankers'])}</c:cat><c:val>${points('numCache', [455, 28])}</c:val></c:ser>`,
  },
]);

test('slides come in their order, with their notes and the figures of their charts', async () => {
  const { passages, warnings } = await read(SLIDES, 'a.pptx');
  expect(passages.map(({ slide, title, text }) => [slide, title, text])).toEqual([
    [1, 'Goals', 'a) Dredge. Lower. Speaker notes: It costs 4 million.'],
    [3, 'Calls', 'Ferries; 2031: 455.\nTankers; 2031: 28.'],
  ]);
  expect(warnings.join()).toMatch(/Struck-out.*Hidden slides/);
});

const CHAPTERS = {
  'z.xhtml': '<h1>Ebb</h1><p>It goes out.</p>',
  'a.xhtml': '<h1>Flood</h1><p>It comes in.</p>',
};

test('a book comes in reading order, unless it is locked', async () => {
  expect(await titled(epub(CHAPTERS), 'a.epub')).toEqual([
    ['Tides: Ebb', 'It goes out.'],
    ['Tides: Flood', 'It comes in.'],
  ]);
  const locked = epub(CHAPTERS, {
    'META-INF/encryption.xml': '<e><CipherReference URI="book/a.xhtml"/></e>',
  });
  await expect(read(locked, 'a.epub')).rejects.toThrow(/locked against copying/);
});

test.each(
  Object.entries({
    'a.docx': docx(
      paragraph('Hi', 'Heading1'),
      table([[['A', '<w:gridSpan w:val="2"/>']], ['1', '2']]),
    ),
    'a.xlsx': xlsx({
      A: {
        rows: [
          ['A', 'B'],
          ['c', { value: 2, format: '0.0%' }],
        ],
        merges: ['A1:B1'],
      },
    }),
    'a.pptx': SLIDES,
    'a.epub': epub(CHAPTERS),
  }),
)('%s with any part damaged is read, or refused by name', async (name, file) => {
  const parts = Object.entries(unzipSync(file));
  const filler = fc.constantFrom('', '<', '>', '"', '-1', '99999999999', '</w:p>', '&');
  await fc.assert(
    fc.asyncProperty(
      fc.nat(parts.length - 1),
      fc.nat(),
      fc.nat(30),
      filler,
      async (i, at, length, put) => {
        const [path, xml] = [parts[i][0], Buffer.from(parts[i][1]).toString()];
        const changed = Buffer.from(
          xml.slice(0, at % xml.length) + put + xml.slice((at % xml.length) + length),
        );
        const result = await read(
          zipSync({ ...Object.fromEntries(parts), [path]: changed }),
          name,
        ).catch((error) => error);
        if (result instanceof Error)
          expect([result instanceof Problem, result.message]).toEqual([
            true,
            expect.stringContaining(name),
          ]);
        else expect(result.passages.length).toBeGreaterThan(0);
      },
    ),
    { numRuns: 150 },
  );
});

test('Markdown keeps every word, whatever marks stand between them', async () => {
  const mark = fc.constantFrom(
    '\n',
    '\n\n',
    '\n# ',
    '\n- ',
    '\n1. ',
    '\n> ',
    '*',
    '`',
    '|',
    '\n|-|-|\n',
    '\n```\n\n',
    '[^a]',
    '\n[^a]: ',
    '<x>',
    '&amp;',
    '\n---\n',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(mark, { minLength: 1, maxLength: 12 }), async (marks) => {
      const all = JSON.stringify(
        await titled(marks.map((one, i) => `w${i}x ${one} `).join(''), 'a.md'),
      );
      expect(marks.filter((_, i) => !all.includes(`w${i}x`))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});
