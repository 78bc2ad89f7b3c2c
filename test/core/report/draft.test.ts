// A report's file as Markdown.

import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { draftOf } from '../../../src/core/report/draft.ts';
import { nodeReaders } from '../../../src/platform/node/readers.ts';
import {
  bold,
  column,
  docxWith,
  line,
  paragraph,
  pdf,
  rowsAt,
  run,
  table,
  texts,
} from '../../support/documents.ts';

const draft = (content, name) => draftOf(Buffer.from(content), name, nodeReaders());
const field = (step) => `<w:r><w:fldChar w:fldCharType="${step}"/></w:r>`;

test('Markdown stays as it was written, in any encoding', async () => {
  const text = '# Café\r\n\r\n*  A is red [1].  \r\n';
  for (const bytes of [text, `\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le')])
    expect((await draft(bytes, 'a.md')).markdown).toBe(text);
});

test('a Word file keeps its links, footnotes, raised numbers and tables, which a source does without', async () => {
  const note = (id) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`;
  const raised = (text) => run(text, '<w:vertAlign w:val="superscript"/>');
  const parts = unzipSync(
    docxWith(
      {
        styles: '<w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>',
        footnotes: `<w:footnote w:id="1">${paragraph('Lee, Paints, p. 4.')}</w:footnote><w:footnote w:id="2">${paragraph('The paint was bought in 1990.')}</w:footnote>`,
      },
      paragraph('Colours', 'H'),
      paragraph(`${run('A is *red*.')}${note(1)}${run(' B is blue.')}${note(2)}`),
      paragraph(`${run('C is 10')}${raised('6')}${run(' m wide.')}${raised('3,4')}`),
      paragraph(
        `${run('D is pink (')}<w:hyperlink r:id="a">${run('Site')}</w:hyperlink>${run(').')}`,
      ),
      paragraph(
        `${field('begin')}<w:r><w:instrText>HYPERLINK "https://b.example"</w:instrText></w:r>${field('separate')}${run('Other')}${field('end')}`,
      ),
      table([
        ['Item', 'Price'],
        ['Tea', '€2'],
        ['Cake', '€3'],
      ]),
    ),
  );
  const links =
    '<Relationships><Relationship Id="a" Target="https://a.example/(x)" TargetMode="External"/></Relationships>';
  const file = zipSync({
    ...parts,
    'word/_rels/document.xml.rels': new TextEncoder().encode(links),
  });
  expect((await draft(file, 'a.docx')).markdown.trim().split('\n\n')).toEqual([
    '## Colours',
    'A is \\*red\\*.[^1] B is blue.[^note2]',
    'C is 10^6 m wide.[3,4]',
    'D is pink ([Site](https://a.example/%28x%29)).',
    '[Other](https://b.example)',
    '| Item | Price |\n| --- | --- |\n| Tea | €2 |\n| Cake | €3 |',
    '[^1]: Lee, Paints, p. 4.',
    '[^note2]: The paint was bought in 1990.',
  ]);
  expect((await texts(file, 'a.docx'))[0]).toMatch(/C is 10\^6 m wide\.\sD is pink \(Site\)\./);
});

test('a PDF keeps its raised numbers and tables, and where each page starts', async () => {
  const first = [
    bold(line('Colours', 72, 90, 18)),
    line('The boat is red.', 72, 120),
    line('1-2', 133, 116, 6),
  ];
  const rows = [
    ['Item', '2023', '2024'],
    ['Tea', '12', '14'],
    ['Cake', '30', '31'],
  ];
  const { markdown, pages } = await draft(
    pdf([first, [...column(['The car is blue [3].']), ...rowsAt(rows, [72, 250, 330])]]),
    'a.pdf',
  );
  expect(markdown).toMatch(
    /^# Colours\n\nThe boat is red\.\[1-2\]\n\nThe car is blue \[3\]\.\n\n\| Item \| 2023 \| 2024 \|.*\| Tea \| 12 \| 14 \|/s,
  );
  expect(pages).toEqual([
    { page: 1, start: 0 },
    { page: 2, start: markdown.indexOf('The car') },
  ]);
});

test.each([
  ['a.xlsx', 'x', /cannot be checked as a report/],
  ['a.md', ' \n', /has no text/],
  ['a.docx', 'plain words', /damaged or mislabelled/],
])('%s is refused by name', async (name, content, message) => {
  await expect(draft(content, name)).rejects.toThrow(message);
});
