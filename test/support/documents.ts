// Small PDF, Office and EPUB files, written out in the test that needs them.

import { strToU8, zipSync } from 'fflate';
import { pictureOfPage } from '../../src/core/documents/pdf/read.ts';
import { readDocument } from '../../src/core/documents/read.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';

export const read = (content: string | Uint8Array, name: string, options = {}) =>
  readDocument(Buffer.from(content), name, { ...nodeReaders(), ...options });
export const texts = async (content: string | Uint8Array, name: string) =>
  (await read(content, name)).passages.map(({ text }) => text);

export const titled = async (content: string | Uint8Array, name: string) =>
  (await read(content, name)).passages.map(({ title, text }) => [title, text]);
/** Each row of each table, and each other line. */
export const linesIn = async (content: string | Uint8Array, name: string) =>
  (await texts(content, name)).flatMap((text) => text.split('\n'));

/** `y` is from the top of a letter page. */
export const line = (text: string, x: number, y: number, size = 10) =>
  `BT /F1 ${size} Tf ${x} ${792 - y} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET\n`;
export const bold = (drawn: string) => drawn.replace('/F1', '/F4');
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

export const rule = (left: number, top: number, right: number, bottom: number) =>
  `${left} ${792 - top} m ${right} ${792 - bottom} l S\n`;
/** Rows of cells, each starting at its column's position. */
export const rowsAt = (rows: string[][], columns: number[], y = 200) =>
  rows.flatMap((row, r) => row.map((cell, c) => (cell ? line(cell, columns[c], y + 16 * r) : '')));

/** `font` is added to the description of the usual one. `more` are further objects, numbered from 100. */
export function pdf(
  pages: (string | string[])[],
  { password = false, page = '', more = [], font = '' } = {},
) {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${7 + 2 * i} 0 R`).join(' ')}]>>`,
    `<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding${font}>>`,
    cidFont('HeiseiMin-W3', 'UniJIS-UCS2-H', 'Japan1'),
    cidFont('Subset', 'Identity-H', 'Identity'),
    `<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`,
    ...pages.flatMap((content, i) => {
      const stream = [content].flat().join('');
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${page}/Resources<</Font<</F1 3 0 R/F2 4 0 R/F3 5 0 R/F4<</Type/Font/Subtype/Type1/BaseFont/Times-Bold>>>>>>/Contents ${8 + 2 * i} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  while (more.length > 0 && objects.length < 99) objects.push('null');
  objects.push(...more);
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

export const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
const SCHEMAS = 'http://schemas.openxmlformats.org';

const related = (links: Record<string, [type: string, target: string]>) =>
  `<Relationships>${Object.entries(links)
    .map(
      ([id, [type, target]]) =>
        `<Relationship Id="${id}" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
    )
    .join('')}</Relationships>`;

export const run = (text: string, looks = '') =>
  `<w:r><w:rPr>${looks}</w:rPr><w:t>${text}</w:t></w:r>`;
/** `text` may be runs. */
export const paragraph = (text: string, style?: string, settings = '') =>
  `<w:p><w:pPr>${style ? `<w:pStyle w:val="${style}"/>` : ''}${settings}</w:pPr>${text.startsWith('<') ? text : run(text)}</w:p>`;
/** A cell is its text, or that and its settings. */
export const table = (rows: (string | [string, string])[][]) =>
  `<w:tbl>${rows
    .map(
      (row) =>
        `<w:tr>${row
          .map((cell) => [cell].flat())
          .map(
            ([text, settings = '']) =>
              `<w:tc><w:tcPr>${settings}</w:tcPr>${paragraph(text)}</w:tc>`,
          )
          .join('')}</w:tr>`,
    )
    .join('')}</w:tbl>`;
/** `parts` are the contents of others, such as `styles`. */
export const docxWith = (parts: Record<string, string>, ...body: string[]) =>
  zip({
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`,
    ...Object.fromEntries(
      Object.entries(parts).map(([name, xml]) => [
        `word/${name}.xml`,
        `<w:${name}>${xml}</w:${name}>`,
      ]),
    ),
  });
export const docx = (...body: string[]) => docxWith({}, ...body);

/**
 * A cell is text, a number, null, or `{ value, format, font, place }`. A sheet is its rows, or
 * `{ rows, merges, hidden, hiddenRow, hiddenColumn }`.
 */
export function xlsx(book: Record<string, unknown>) {
  const sheets = Object.entries(book).map(([name, sheet]) => ({
    name,
    ...(Array.isArray(sheet) ? { rows: sheet } : sheet),
  }));
  const styles = [{}];
  const cell = (given, place: string) => {
    if (given === null || given === '') return '';
    const {
      value,
      place: at = place,
      ...style
    } = typeof given === 'object' ? given : { value: given };
    const start = `<c r="${at}" s="${styles.push(style) - 1}"`;
    return typeof value === 'string'
      ? `${start} t="inlineStr"><is><t>${value}</t></is></c>`
      : `${start}><v>${value}</v></c>`;
  };
  const contents = ({ rows, merges = [], hiddenRow, hiddenColumn }) =>
    `<worksheet>${hiddenColumn ? `<cols><col min="${hiddenColumn}" max="${hiddenColumn}" hidden="1"/></cols>` : ''}<sheetData>` +
    rows
      .map(
        (row, r) =>
          `<row r="${row[0]?.place?.replace(/\D/g, '') ?? r + 1}" hidden="${r + 1 === hiddenRow}">${row.map((value, c) => cell(value, 'ABCDEFGH'[c] + (r + 1))).join('')}</row>`,
      )
      .join('') +
    `</sheetData><mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`;
  const each = (write) => styles.map(write).join('');
  return zip({
    ...Object.fromEntries(
      sheets.map((sheet, i) => [`xl/worksheets/sheet${i}.xml`, contents(sheet)]),
    ),
    'xl/workbook.xml': `<workbook><sheets>${sheets.map(({ name, hidden }, i) => `<sheet name="${name}" state="${hidden ? 'hidden' : 'visible'}" r:id="r${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': related(
      Object.fromEntries(
        sheets.map((_, i) => [`r${i}`, ['worksheet', `worksheets/sheet${i}.xml`]]),
      ),
    ),
    'xl/styles.xml':
      `<styleSheet><numFmts>${each(({ format }, i) => (typeof format === 'string' ? `<numFmt numFmtId="${200 + i}" formatCode='${format}'/>` : ''))}</numFmts>` +
      `<fonts>${each(({ font = '' }) => `<font>${font}</font>`)}</fonts>` +
      `<cellXfs>${each(({ format = 0 }, i) => `<xf numFmtId="${typeof format === 'string' ? 200 + i : format}" fontId="${i}"/>`)}</cellXfs></styleSheet>`,
  });
}

/** `role` is its place in the layout, such as "title". A line is text, or a whole paragraph. */
export const shape = (lines: string[], role = '', y = 0) =>
  `<p:sp><p:nvSpPr><p:nvPr>${role && `<p:ph type="${role}"/>`}</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="${y}"/></a:xfrm></p:spPr>` +
  `<p:txBody>${lines.map((text) => (text.startsWith('<') ? text : `<a:p><a:r><a:t>${text}</a:t></a:r></a:p>`)).join('')}</p:txBody></p:sp>`;
export const slideTable = (rows: string[][]) =>
  `<p:graphicFrame><a:tbl>${rows.map((row) => `<a:tr>${row.map((text) => `<a:tc><a:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></a:txBody></a:tc>`).join('')}</a:tr>`).join('')}</a:tbl></p:graphicFrame>`;
/** The slides' files are numbered backwards, as they may be once slides have been moved. */
export function pptx(
  slides: { shapes: string[]; notes?: string; chart?: string; hidden?: boolean }[],
) {
  const drawn = (shapes: string[], hidden = false) =>
    `<p:sld show="${Number(!hidden)}"><p:cSld><p:spTree>${shapes.join('')}</p:spTree></p:cSld></p:sld>`;
  const number = (i: number) => slides.length - i;
  const parts = slides.flatMap(({ shapes, notes = '', chart, hidden }, i) => [
    [
      `ppt/slides/slide${number(i)}.xml`,
      drawn(
        [...shapes, chart ? '<p:graphicFrame><c:chart r:id="c"/></p:graphicFrame>' : ''],
        hidden,
      ),
    ],
    [
      `ppt/slides/_rels/slide${number(i)}.xml.rels`,
      related({ n: ['notesSlide', `../notes${i}.xml`], c: ['chart', `../chart${i}.xml`] }),
    ],
    [`ppt/notes${i}.xml`, drawn([shape([notes], 'body'), shape([String(i + 1)], 'sldNum')])],
    [`ppt/chart${i}.xml`, `<c:chartSpace>${chart}</c:chartSpace>`],
  ]);
  return zip({
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${slides.map((_, i) => `<p:sldId r:id="r${i}" id="${256 + i}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': related(
      Object.fromEntries(
        slides.map((_, i) => [`r${i}`, ['slide', `slides/slide${number(i)}.xml`]]),
      ),
    ),
    ...Object.fromEntries(parts),
  });
}

/** Chapters in reading order, by their files' names. */
export function epub(chapters: Record<string, string>, others = {}) {
  const names = Object.keys(chapters);
  return zip({
    'META-INF/container.xml': '<container><rootfile full-path="book/all.opf"/></container>',
    'book/all.opf': `<package><dc:title>Tides</dc:title><manifest>${names
      .toReversed()
      .map((name) => `<item id="${name}" href="${encodeURI(name)}"/>`)
      .join(
        '',
      )}</manifest><spine>${names.map((name) => `<itemref idref="${name}"/>`).join('')}</spine></package>`,
    ...Object.fromEntries(
      names.map((name) => [
        `book/${name}`,
        `<html><head><title/></head><body>${chapters[name]}</body></html>`,
      ]),
    ),
    ...others,
  });
}

/** A PDF's first page as a canvas, at 150 dots an inch. */
export async function drawn(file: Uint8Array) {
  const { openPdf, scanner } = nodeReaders();
  const opened = await (await openPdf(new Uint8Array(file), true)).promise;
  return pictureOfPage(opened, 1, scanner, 1650).finally(() => opened.destroy());
}

/** A PDF whose one page is this canvas, with whatever is printed over it. */
export function scanOf(canvas, over = '') {
  const jpeg = canvas.toBuffer('image/jpeg', 90).toString('hex');
  const picture = `q 612 0 0 792 0 0 cm BI /W ${canvas.width} /H ${canvas.height} /CS /RGB /BPC 8 /F [/AHx /DCT] ID ${jpeg}> EI Q\n`;
  return pdf([[picture, over]]);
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
