// Small PDF, DOCX and XLSX files, written out in the test that needs them.

import { strToU8, zipSync } from 'fflate';
import { readDocument } from '../../src/core/documents/read.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';

export const read = (content: string | Uint8Array, name: string, options = {}) =>
  readDocument(Buffer.from(content), name, { ...nodeReaders(), ...options });
export const texts = async (content: string | Uint8Array, name: string) =>
  (await read(content, name)).passages.map(({ text }) => text);

/** `y` is from the top of a letter page. */
export const line = (text: string, x: number, y: number, size = 10) =>
  `BT /F1 ${size} Tf ${x} ${792 - y} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET\n`;
export const column = (lines: string[], x = 72, y = 120) =>
  lines.map((text, i) => line(text, x, y + 12 * i));
/** In a font that is not embedded, and whose letters only a character map can name. */
export const japanese = (text: string) =>
  `BT /F2 12 Tf 72 700 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET\n`;
/** In a font with no map of its letters. */
export const JUNK = `BT /F3 12 Tf 72 700 Td <${'000300070012001a0005001100040019'.repeat(4)}> Tj ET\n`;
export const SCAN = 'q 400 0 0 500 72 100 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n';

const cidFont = (name: string, encoding: string, ordering: string) =>
  `<</Type/Font/Subtype/Type0/BaseFont/${name}/Encoding/${encoding}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/${name}` +
  `/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/${name}/Flags 6>>>>]>>`;

export function pdf(pages: (string | string[])[], { password = false, page = '' } = {}) {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${7 + 2 * i} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>',
    cidFont('HeiseiMin-W3', 'UniJIS-UCS2-H', 'Japan1'),
    cidFont('Subset', 'Identity-H', 'Identity'),
    `<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`,
    ...pages.flatMap((content, i) => {
      const stream = [content].flat().join('');
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${page}/Resources<</Font<</F1 3 0 R/F2 4 0 R/F3 5 0 R>>>>/Contents ${8 + 2 * i} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let text = '%PDF-1.4\n';
  const offsets = objects.map(
    (object, i) => [text.length, (text += `${i + 1} 0 obj\n${object}\nendobj\n`)][0],
  );
  const table = offsets.map((at) => `${String(at).padStart(10, '0')} 00000 n \n`).join('');
  const trailer = `<</Size ${objects.length + 1}/Root 1 0 R${password ? '/Encrypt 6 0 R/ID[<00><00>]' : ''}>>`;
  return Buffer.from(
    `${text}xref\n0 ${objects.length + 1}\n0000000000 65535 f \n${table}trailer\n${trailer}\nstartxref\n${text.length}\n%%EOF\n`,
    'latin1',
  );
}

const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
const SCHEMAS = 'http://schemas.openxmlformats.org';

export const paragraph = (text: string, style?: string) =>
  `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ''}<w:r><w:t>${text}</w:t></w:r></w:p>`;
export const table = (rows: string[][]) =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;
export const docx = (...body: string[]) =>
  zip({
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`,
  });

/** A cell is text, a number, or `{ date: serial }`. */
export function xlsx(sheets: Record<string, unknown[][]>) {
  const names = Object.keys(sheets);
  const cell = (value, at: string) =>
    typeof value === 'string'
      ? `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${at}"${value.date ? ' s="1"' : ''}><v>${value.date ?? value}</v></c>`;
  const rows = (grid) =>
    grid
      .map(
        (row, r) =>
          `<row r="${r + 1}">${row.map((value, c) => cell(value, 'ABCDEF'[c] + (r + 1))).join('')}</row>`,
      )
      .join('');
  const related = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  return zip({
    'xl/workbook.xml': `<workbook xmlns:r="${SCHEMAS}/officeDocument/2006/relationships"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => related(`r${i}`, 'worksheet', `worksheets/sheet${i}.xml`)).join('')}${related('s', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet><sheetData>${rows(sheets[name])}</sheetData></worksheet>`,
      ]),
    ),
  });
}

/** Its fact is on the third page. */
export const MANUAL = pdf(
  [
    [
      line('Kettle manual', 72, 100, 20),
      ...column(['Fill the kettle before you switch it on.'], 72, 140),
    ],
    column(['Keep the base dry, and unplug it for cleaning.']),
    [
      line('Warranty', 72, 100, 14),
      ...column(
        [
          'Keep your receipt. The warranty of the kettle lasts seven years. Repairs are made in Tarn.',
        ],
        72,
        300,
      ),
    ],
  ].map((page, i) => [...page, line(`Page ${i + 1}`, 290, 760)]),
);
