// Reads an Excel workbook as it is shown. It costs only as much as the cells that hold something.

import { bisectLeft } from 'd3-array';
import { raised } from '../inline.ts';
import { checkCells, checkPassages, MAX_PREAMBLE } from '../limits.ts';
import {
  child,
  childrenOf,
  isOn,
  switchAt,
  textIn,
  valueAt,
  type Element,
} from '../markup/tree.ts';
import type { Outline } from '../outline.ts';
import type { Cell, Row } from '../tables/grid.ts';
import { addSheet, type Region } from '../tables/sheet.ts';
import { Zipped } from '../zipped.ts';
import { builtInFormat, shownNumber } from './number-formats.ts';

const WORKBOOK = 'xl/workbook.xml';
const UNNAMED = /^(?:sheet|tabelle|feuil|hoja|foglio|blad|ark|planilha|лист) ?\d*$/i;

interface Style {
  format: string;
  strong: boolean;
  struck: boolean;
  indent: number;
}

/** Text whose runs may be struck out one by one. */
interface RichText {
  text: string;
  struck: boolean;
}

interface Book {
  file: Zipped;
  styles: Style[];
  strings: RichText[];
  from1904: boolean;
}

function stylesOf(sheet: Element | undefined): Style[] {
  const formats = new Map(
    childrenOf(child(sheet, 'numFmts')).map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  const fonts = childrenOf(child(sheet, 'fonts'));
  return childrenOf(child(sheet, 'cellXfs')).map((style) => {
    const { numFmtId = '0', fontId } = style.attributes;
    return {
      format: formats.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
      strong: switchAt(fonts[Number(fontId)], 'b') ?? false,
      struck: switchAt(fonts[Number(fontId)], 'strike') ?? false,
      indent: Number(child(style, 'alignment')?.attributes.indent ?? 0),
    };
  });
}

function richTextOf(string: Element | undefined): RichText {
  let [text, struck] = [textIn(child(string, 't')), false];
  for (const run of childrenOf(string, 'r')) {
    const words = textIn(child(run, 't'));
    if (switchAt(run, 'rPr', 'strike')) struck = true;
    else text += valueAt(run, 'rPr', 'vertAlign') === 'superscript' ? raised(words, text) : words;
  }
  // Excel writes a control character by its number.
  return { text: text.replace(/_x00[01][\dA-F]_/gi, ' '), struck };
}

/** "B4" is row 3 and column 1. */
function placeOf(name = ''): [row: number, column: number] | undefined {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/i.exec(name) ?? [];
  if (!letters) return undefined;
  return [
    Number(digits) - 1,
    [...letters.toUpperCase()].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1,
  ];
}

function cellOf(
  cell: Element,
  { styles, strings, from1904 }: Book,
  outline: Outline,
): Cell | undefined {
  const { t: type = 'n', s: styleNumber = 0 } = cell.attributes;
  const [value, style] = [textIn(child(cell, 'v')), styles[Number(styleNumber)]];
  let { text, struck }: RichText = { text: value, struck: false };
  if (type === 's') ({ text, struck } = strings[Number(value)] ?? { text: '', struck });
  else if (type === 'inlineStr') ({ text, struck } = richTextOf(child(cell, 'is')));
  else if (type === 'b' && value) text = value === '1' ? 'TRUE' : 'FALSE';
  else if (type === 'd') text = value.replace(/T00:00:00.*/, '');
  else if (type === 'n' && value) text = shownNumber(Number(value), style?.format ?? '', from1904);
  if (type === 'n' && !value && child(cell, 'f'))
    outline.warn(
      'Some formulas have no saved result, and are left out. Open it in a spreadsheet and save it.',
    );
  if (struck || (style?.struck && text.trim())) outline.leaveOut('struck');
  if (!text.trim() || style?.struck) return undefined;
  // Spaces are the other way in which people set a label in.
  const indent = (style?.indent ?? 0) + (type === 'n' ? 0 : text.search(/\S/) >> 1);
  return {
    text: text.trim(),
    ...(style?.strong && { strong: true }),
    ...(indent > 0 && { indent }),
  };
}

/** The numbers in order, with one more in each gap between them to stand for the gap. */
function withGaps(used: Iterable<number>): number[] {
  const sorted = [...used].sort((a, b) => a - b);
  return sorted.flatMap((number, i) =>
    i > 0 && number > sorted[i - 1]! + 1 ? [number - 1, number] : [number],
  );
}

type Placed = Cell & { column: number };

/** `bottom` and `right` are just outside it. */
type Range = Record<'top' | 'left' | 'bottom' | 'right', number>;

function regionOf(found: Map<number, Placed[]>, merges: Range[], name: string): Region {
  const used = new Set<number>();
  for (const cells of found.values()) for (const { column } of cells) used.add(column);
  const [rowNumbers, columnNumbers] = [withGaps(found.keys()), withGaps(used)];
  let places = 0;
  const rows = rowNumbers.map((number) => {
    const row: Row = [];
    for (const cell of found.get(number) ?? []) row[bisectLeft(columnNumbers, cell.column)] = cell;
    checkCells((places += row.length), name);
    return row;
  });
  for (const range of merges) {
    const [top, bottom] = [bisectLeft(rowNumbers, range.top), bisectLeft(rowNumbers, range.bottom)];
    const [left, right] = [
      bisectLeft(columnNumbers, range.left),
      bisectLeft(columnNumbers, range.right),
    ];
    const cell = top < bottom && left < right ? rows[top]![left] : undefined;
    if (!cell) continue;
    checkCells((places += (bottom - top) * (right - left)), name);
    for (const row of rows.slice(top, bottom))
      for (let column = left; column < right; column++) row[column] = cell;
  }
  return { rows, rowNumbers, columnNumbers };
}

function readSheet(path: string, book: Book, outline: Outline): Region {
  const found = new Map<number, Placed[]>();
  const merges: string[] = [];
  const hiddenColumns: [number, number][] = [];
  const omittedColumns = new Set<number>();
  // Hidden rows and columns are closed up, as they are on the screen.
  const hiddenRows: number[] = [];
  const shownRow = (row: number): number => row - bisectLeft(hiddenRows, row);
  const shownColumn = (column: number): number =>
    hiddenColumns.reduce(
      (shown, [from, to]) => shown - Math.max(0, Math.min(to + 1, column) - from),
      column,
    );
  let rowNumber = -1;
  /** A merged cell's text is in its first place, even if that is hidden. */
  const unseen = new Map<string, Cell>();

  book.file.xml(path, (element) => {
    const { r, hidden, min, max, ref } = element.attributes;
    if (element.name === 'col' && isOn(hidden))
      hiddenColumns.push([Number(min) - 1, Number(max) - 1]);
    if (element.name === 'mergeCell' && ref) merges.push(ref);
    if (element.name !== 'row') return false;
    rowNumber = r ? Number(r) - 1 : rowNumber + 1;
    const cells: Placed[] = [];
    let [column, omitted] = [-1, false];
    for (const listed of childrenOf(element, 'c')) {
      column = placeOf(listed.attributes.r)?.[1] ?? column + 1;
      const cell = cellOf(listed, book, outline);
      if (!cell) continue;
      const inHiddenColumn = hiddenColumns.some(([from, to]) => column >= from && column <= to);
      if (inHiddenColumn) omittedColumns.add(column);
      if ((omitted = isOn(hidden)) || inHiddenColumn) unseen.set(`${rowNumber},${column}`, cell);
      else cells.push({ ...cell, column: shownColumn(column) });
    }
    if (isOn(hidden)) hiddenRows.push(rowNumber);
    if (omitted) outline.leaveOut('rows');
    if (cells.length > 0) found.set(shownRow(rowNumber), cells);
    checkPassages(found.size - MAX_PREAMBLE, outline.name);
    return true;
  });
  outline.leaveOut('columns', omittedColumns.size);

  const ranges = merges.flatMap((range): Range[] => {
    const [first, last] = range.split(':').map(placeOf);
    if (!first || !last) return [];
    const [top, left, bottom, right] = [
      shownRow(first[0]),
      shownColumn(first[1]),
      shownRow(last[0] + 1),
      shownColumn(last[1] + 1),
    ];
    if (top >= bottom || left >= right) return [];
    const cell = unseen.get(first.join());
    if (cell) found.set(top, [...(found.get(top) ?? []), { ...cell, column: left }]);
    return [{ top, left, bottom, right }];
  });
  return regionOf(found, ranges, outline.name);
}

export function readXlsx(bytes: Uint8Array, outline: Outline): void {
  const file = new Zipped(bytes, outline, 'xlsx');
  const [workbook, links] = [file.xml(WORKBOOK), file.links(WORKBOOK)];
  const [stylesPath, stringsPath] = ['styles', 'sharedStrings'].map((type) =>
    file.linked(WORKBOOK, type, `xl/${type}.xml`),
  );
  const book: Book = {
    file,
    styles: stylesOf(stylesPath ? file.xml(stylesPath) : undefined),
    strings: [],
    from1904: isOn(child(workbook, 'workbookPr')?.attributes.date1904),
  };
  if (stringsPath)
    file.xml(
      stringsPath,
      (element) => element.name === 'si' && book.strings.push(richTextOf(element)) > 0,
    );

  const hidden: string[] = [];
  const sheets = childrenOf(child(workbook, 'sheets')).flatMap(
    ({ attributes: { name = '', state = 'visible', id = '' } }) => {
      if (state !== 'visible') hidden.push(`"${name}"`);
      if (state !== 'visible' || links.get(id)?.type === 'chartsheet') return [];
      const region = readSheet(links.get(id)?.path ?? `the sheet "${name}"`, book, outline);
      return region.rows.length > 0 ? [{ name, region }] : [];
    },
  );
  if (hidden.length > 0) outline.warn(`Hidden sheets are left out: ${hidden.join(', ')}.`);
  for (const { name, region } of sheets)
    addSheet(outline, region, sheets.length > 1 || !UNNAMED.test(name) ? name : undefined);
}
