// Works out what the parts of a grid are: titles, headers, rows that name a group, and notes below.

import type { Merge, Table } from '../blocks.ts';
import { tidy, withoutCalls, wordsOf } from '../inline.ts';
import { MAX_PREAMBLE } from '../limits.ts';
import type { Outline } from '../outline.ts';
import { isMarker, kindOf, usualKind } from './figures.ts';
import { cellsOf, compact, figureColumns, isLone, textsIn, widthOf, type Row } from './grid.ts';
import { groupsOf } from './groups.ts';
import { countHeaderRows, headsFigures, isForm } from './headers.ts';
import { isUnitLine } from './units.ts';

const MAX_CAPTION = 200;

/** What the file itself says of the table. */
export interface Stated {
  caption?: string;
  headerRows?: readonly Row[];
}

/** The first row that is about as wide as most. Rows with a gap on the left are its upper headers. */
function firstFullRow(rows: readonly Row[]): number {
  const top = rows.slice(0, MAX_PREAMBLE);
  const reaches = top.filter((row) => !isLone(row)).map((row) => widthOf([row]));
  const width = reaches.sort((a, b) => a - b)[reaches.length >> 1] ?? 0;
  const isPair = (row: Row, i: number): boolean =>
    width > 2 && widthOf([row]) === 2 && row[0] !== undefined && rows[i + 1]?.[0] !== undefined;
  return Math.max(
    0,
    top.findIndex((row, i) => !isLone(row) && !isPair(row, i)),
  );
}

/** A file with no merged cells leaves gaps to the right of a name that stands over several columns. */
function spreadOverGaps(headers: readonly Row[], width: number): void {
  headers.slice(0, -1).forEach((row, i) => {
    if (row.some((cell, column) => cell && cell === row[column + 1])) return;
    for (let column = 2; column < width; column++) {
      const sameParent = headers[i - 1]?.[column] === headers[i - 1]?.[column - 1];
      const under = headers[i + 1]!;
      if (sameParent && under[column] && under[column - 1] && under[column - 1] !== row[column - 1])
        row[column] ??= row[column - 1];
    }
  });
}

/** An invoice sets "Subtotal" beside its sum, under the prices. It is that row's label, and no price. */
function moveLabelsLeft(body: readonly Row[]): void {
  const figures = figureColumns(body.filter((row) => row[0]));
  for (const row of body) {
    const at = row.findIndex(Boolean);
    const isLabel =
      figures.includes(at) &&
      kindOf(row[at]!.text) === 'text' &&
      kindOf(row[at + 1]?.text) === 'number';
    if (isLabel) [row[0], row[at]] = [row[at], undefined];
  }
}

function tableOf(rows: readonly Row[], headerRows: number, caption: string): Table {
  const [merges, notes]: [Merge[], Table['notes']] = [[], []];
  const texts = rows.map((cells, row) =>
    Array.from(cells, (cell, column) => {
      if (!cell || cell === cells[column - 1] || cell === rows[row - 1]?.[column]) return '';
      const merge = { row, column, rows: 1, columns: 1 };
      while (cells[column + merge.columns] === cell) merge.columns++;
      while (rows[row + merge.rows]?.[column] === cell) merge.rows++;
      if (merge.rows * merge.columns > 1) merges.push(merge);
      const words = wordsOf(cell.text);
      for (const { text } of words.notes ?? []) notes.push({ row, text });
      return words.text.trim();
    }),
  );
  // A label that covers several rows leaves it to the next column to tell them apart.
  const covering = new Set(
    merges.filter((merge) => merge.row >= headerRows && merge.rows > 1).map(({ column }) => column),
  );
  let headerColumns = 1;
  while (
    covering.has(headerColumns - 1) &&
    usualKind(textsIn(rows.slice(headerRows), headerColumns)) === 'text'
  )
    headerColumns++;
  return {
    kind: 'table',
    caption,
    rows: texts,
    merges,
    headerRows,
    headerColumns: Math.min(headerColumns, widthOf(rows) - 1),
    groups: groupsOf(rows, headerRows),
    notes,
  };
}

function addHeaded(outline: Outline, rows: Row[], caption: string, marked: number): void {
  for (let rest = rows; rest.length > 0; marked = 0) {
    const headers = rest.slice(0, countHeaderRows(rest, marked));
    const spelling = (row: Row): string =>
      row
        .map((cell) => cell?.text.toLowerCase())
        .join('\t')
        .trimEnd();
    const repeated = new Set(headers.map(spelling));
    const body = rest.slice(headers.length).filter((row) => !repeated.has(spelling(row)));
    moveLabelsLeft(body);
    const figures = headers.length > 0 ? figureColumns(body) : [];
    const next = body.findIndex(
      (row, i) => i > 0 && i < body.length - 1 && headsFigures(row, figures),
    );
    spreadOverGaps(headers, widthOf(rest));
    outline.add(
      tableOf([...headers, ...(next < 0 ? body : body.slice(0, next))], headers.length, caption),
    );
    rest = next < 0 ? [] : body.slice(next);
  }
}

/** Adds the grid as a table, or as whatever it only lays out: paragraphs, a list, or several tables. */
export function addTable(outline: Outline, grid: readonly Row[], stated: Stated = {}): void {
  const headerCells = new Set(stated.headerRows?.flatMap(cellsOf));
  for (const row of grid) for (const cell of cellsOf(row)) cell.text = tidy(cell.text);
  let rows = compact(grid);
  const [captions, top] = [stated.caption ? [stated.caption] : [], firstFullRow(rows)];
  const asParagraphs = (some: readonly Row[]): void =>
    some.forEach((row) =>
      outline.paragraph(
        cellsOf(row)
          .map(({ text }) => text)
          .join(' '),
      ),
    );

  if (
    rows.every((row) => cellsOf(row).length < 2) &&
    (headerCells.size === 0 || widthOf(rows) < 2)
  ) {
    outline.paragraph(stated.caption ?? '');
    return asParagraphs(rows);
  }
  if (
    rows.every(
      (row) =>
        cellsOf(row).length === 2 &&
        isMarker(row[0]?.text ?? '') &&
        kindOf(row[1]?.text) === 'text',
    )
  ) {
    outline.paragraph(stated.caption ?? '');
    for (const [marker, item] of rows.map(cellsOf))
      outline.item(item!.text, 0, /[\w☐☑☒]/.test(marker!.text) ? marker!.text : undefined);
    return;
  }

  const above = rows.splice(0, top);
  if (above.some((row) => !isLone(row))) addTable(outline, above);
  for (const row of above.filter(isLone)) {
    if (row[0]!.text.length <= MAX_CAPTION) captions.push(row[0]!.text);
    else if (above.every(isLone)) asParagraphs([row]);
  }
  // A unit may stand in any corner of the header. On a line of its own, a scale is for every column.
  for (const row of rows.slice(0, 5)) {
    const [first, ...others] = cellsOf(row);
    const centred =
      others.length === 0 && first !== row[0] && /^\(.*\bin \w+s\b/i.test(first?.text ?? '');
    if (!centred && rows.indexOf(row) > 2) continue;
    const overAll =
      centred || (others.length === 0 && (!rows[0]![0] || row === rows[0] || row[1] === first));
    if (!first || !isUnitLine(first.text) || !(first === row[0] || overAll)) continue;
    captions.push(first.text);
    for (const covered of rows.slice(0, 6))
      covered.forEach((cell, i) => cell === first && (covered[i] = undefined));
  }
  rows = rows.filter((row) => row.some(Boolean));
  const below = rows.splice(rows.findLastIndex((row) => !isLone(row)) + 1);

  const marked = rows.findIndex((row) => !cellsOf(row).every((cell) => headerCells.has(cell)));
  const caption = tidy(withoutCalls(captions.join(' ')));
  if (marked <= 0 && isForm(rows)) {
    const pairs = rows.flatMap((row) =>
      row.flatMap((cell, i) => (i % 2 === 0 && (cell || row[i + 1]) ? [[cell, row[i + 1]]] : [])),
    );
    outline.add(tableOf(pairs, 0, caption));
  } else if (rows.length > 0) {
    addHeaded(outline, rows, caption, Math.max(0, marked));
  } else {
    outline.paragraph(caption);
  }
  for (const note of wordsOf(captions.join(' ')).notes ?? []) outline.note('Note', note.text);
  asParagraphs(below);
}
