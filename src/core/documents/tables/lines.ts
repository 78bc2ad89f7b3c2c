// Puts a table's rows into words. Each value stands with its headers and its unit, so that a row
// is true by itself: "Net sales; 2019: $1,496 million; 2018: $1,202 million."

import type { Cell, Grid, Passage } from '../../passage.ts';
import type { Table } from '../blocks.ts';
import { chunk, PASSAGE_WORDS, sizeOf } from '../chunk.ts';
import { withBoxesInWords } from '../inline.ts';
import { figureOf, kindOf, leadsToDate, usualKind } from './figures.ts';
import { SAMPLE_ROWS } from './grid.ts';
import { isScale, unitIn, unitUnder, writeFigure } from './units.ts';

/** One cell of a row, in words. */
interface Value {
  column: number;
  text: string;
  unit?: string;
}

/** Offsets are from the start of the line. */
export interface Line {
  text: string;
  cells: Cell[];
}

/** However long its labels are, a line has room for this many words of values. */
const LEAST_ROOM = 40;

function bare(header: string): string {
  return header.replace(/[\s,:]+$/, '');
}

/** With each merged cell's text in every place that it covers. */
function filledIn({ rows, merges }: Table): string[][] {
  const filled = merges.length > 0 ? rows.map((row) => [...row]) : rows;
  for (const { row, column, rows: down, columns: across } of merges)
    for (const covered of filled.slice(row, row + down))
      for (let i = column; i < column + across; i++) covered[i] = rows[row]![column]!;
  return filled;
}

/** For each column, its headers, outermost first. */
function columnsOf(table: Table, rows: readonly string[][]): string[][] {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, column) => [
    ...new Set(rows.slice(0, table.headerRows).flatMap((row) => bare(row[column] ?? '') || [])),
  ]);
  // "Year ended June 30" in the corner belongs to the years beside it.
  const [corner = [], ...others] = columns;
  const overDates = leadsToDate(corner.join(' ')) || /^(?:fiscal )?years?$/i.test(corner.join(' '));
  const ofDates =
    overDates &&
    kindOf(rows.at(-1)![0]) !== 'period' &&
    others.some((path) => kindOf(path.at(-1)) === 'period');
  return ofDates ? [[], ...others.map((path) => [...new Set([...corner, ...path])])] : columns;
}

/** Brackets mean a negative figure, but not around the numbers of a list or of notes. */
function bracketsAreSigns(
  body: readonly string[][],
  column: number,
  headers: readonly string[],
): boolean {
  const texts = body.slice(0, SAMPLE_ROWS).flatMap((row) => row[column] || []);
  const numbers =
    texts.length > 1 &&
    /^\(1?\d\)$/.test(texts[0]!) &&
    texts.every((text, i) => text === `(${parseInt(texts[0]!.slice(1)) + i})`);
  return (
    column > 0 &&
    !numbers &&
    !/\b(?:notes?|refs?|references?|code|s\.?[ed]\.?|errors?)$/i.test(headers.at(-1) ?? '')
  );
}

/** Makes the function that puts a value into words, given its column and the labels of its row. */
function valueWriter(
  table: Table,
  columns: string[][],
  body: string[][],
): (text: string, column: number, labels: string[]) => Value {
  const ownUnits = columns.map((headers) => headers.map(unitIn).findLast(Boolean));
  // A scale above the labels, as in "Debt (in millions)", is for the figures beside them.
  const inCorner =
    usualKind(body.slice(0, SAMPLE_ROWS).map(([label]) => label)) !== 'number' &&
    isScale(ownUnits[0]);
  const stated = unitIn(table.caption) ?? (inCorner ? ownUnits[0] : undefined);
  const signed = columns.map((headers, column) => bracketsAreSigns(body, column, headers));
  // Reports print signs in the first row only. A column with no currency there, beside percentages, is one more of them.
  const firsts = columns.map((_, column) =>
    body.slice(0, SAMPLE_ROWS).flatMap((row) => figureOf(row[column] ?? '') ?? []),
  );
  const ofPercent = firsts.map((figures, column) => {
    const marked = firsts
      .slice(0, column + 1)
      .findLast(([first]) => first?.suffix || first?.currency);
    const small = marked === figures || figures.every(({ digits }) => /^\d{1,3}\.\d$/.test(digits));
    return marked?.[0]!.suffix === '%' && small && !figures.some(({ currency }) => currency);
  });
  const ofWholeNumbers = firsts.map(
    (figures) => 2 * figures.filter(({ digits }) => !digits.includes('.')).length >= figures.length,
  );
  return (text, column, labels) => {
    const figure = figureOf(text);
    if (!figure)
      return { column, text: withBoxesInWords(text.replace(/^\p{Sc} ?(?=[-–—]$)/u, '')) };
    // A bracketed figure on a line of its own is the standard error of the one above.
    const isSign = signed[column] && !/^0\d/.test(figure.digits) && labels.length > 0;
    if (figure.sign === '(' && !isSign) return { column, text };
    const own = labels.map(unitIn).findLast(Boolean) ?? ownUnits[column];
    // Among whole numbers, one with cents is a price or a ratio, whatever its row is called.
    const isOdd = /^\d{1,3}\.\d{2,}$/.test(figure.digits) && ofWholeNumbers[column];
    const applies = stated && !own && !ofPercent[column] && !(isOdd && isScale(stated));
    const given = applies ? unitUnder(stated, labels, columns[column]!, figure) : undefined;
    const { word = '', currency = '' } = given ?? (own && unitUnder(own, [], [], figure)) ?? {};
    const unit = [figure.currency || figure.suffix || currency, word].filter(Boolean).join(' ');
    return { column, text: writeFigure(figure, given), ...(unit && { unit }) };
  };
}

/** The values as one line, each after its headers. */
function lineOf(values: readonly Value[], columns: readonly string[][]): Line {
  const isPair = columns.length === 2 && columns.flat().length === 0;
  let text = '';
  const cells = values.map(({ text: value, ...cell }, i) => {
    const headers = columns[cell.column]!.join(', ');
    text += (i === 0 ? '' : isPair ? ': ' : '; ') + (headers && `${headers}: `);
    return { ...cell, start: text.length, end: (text += value).length };
  });
  return { text: /[.!?。！？]$/.test(text) ? text : `${text}.`, cells };
}

/** A row that is too long for a passage takes several lines, and each repeats its labels. */
function linesOfRow(labels: Value[], values: Value[], columns: string[][]): Line[] {
  const whole = lineOf([...labels, ...values], columns);
  if (sizeOf(whole.text) <= PASSAGE_WORDS) return [whole];
  const taken = sizeOf(lineOf(labels, columns).text);
  const repeats = taken <= PASSAGE_WORDS - LEAST_ROOM;
  const room = PASSAGE_WORDS - (repeats ? taken : 0);
  const lines: Value[][] = [];
  let used = Infinity;
  for (const value of repeats ? values : [...labels, ...values]) {
    const headers = sizeOf(columns[value.column]!.join(' '));
    chunk(value.text, Math.max(LEAST_ROOM, room - headers)).forEach((text, part) => {
      if (part > 0 || (used += headers + sizeOf(text)) > room) {
        lines.push(repeats ? [...labels] : []);
        used = headers + sizeOf(text);
      }
      lines.at(-1)!.push({ ...value, text });
    });
  }
  return lines.map((line) => lineOf(line, columns));
}

function wordTable(table: Table): { columns: string[][]; lines: Line[] } {
  const rows = filledIn(table);
  const columns = columnsOf(table, rows);
  const write = valueWriter(table, columns, rows.slice(table.headerRows));
  const groupAt = new Map(table.groups.map((group) => [group.row, group]));
  const notesAt = new Map<number, string>();
  for (const { row, text } of table.notes)
    notesAt.set(row, `${notesAt.get(row) ?? ''} (Note: ${text})`);
  const covered = new Set(
    table.merges.flatMap(({ row, column, columns: across }) =>
      Array.from({ length: across - 1 }, (_, i) => `${row} ${column + i + 1}`),
    ),
  );

  let open: Table['groups'] = [];
  const lines = rows.flatMap((cells, row): Line[] => {
    if (row < table.headerRows) return [];
    open = open.filter(({ end }) => end > row);
    if (groupAt.has(row)) {
      open.push(groupAt.get(row)!);
      return [];
    }
    const first = [...open.map((group) => rows[group.row]![0]!), cells[0] ?? '']
      .map(bare)
      .filter(Boolean);
    const names =
      cells[0] || open.length > 0
        ? [...first, ...cells.slice(1, table.headerColumns)]
        : cells.slice(1, 2).filter((text) => kindOf(text) === 'text');
    const values = cells.flatMap((text, column): Value[] => {
      if (column === 0)
        return first.length > 0 ? [{ column, text: withBoxesInWords(first.join(', ')) }] : [];
      // A cell that covers several columns is repeated only under other headers, and a label never.
      const again =
        covered.has(`${row} ${column}`) &&
        (text === cells[0] || columns[column]!.join() === columns[column - 1]!.join());
      return text && !again ? [write(text, column, names)] : [];
    });
    if (values.length === 0) return [];
    const labels = values.filter(({ column }) => column < table.headerColumns);
    const own = linesOfRow(labels, values.slice(labels.length), columns);
    own.at(-1)!.text += [...open.map((group) => group.row), row]
      .map((at) => notesAt.get(at) ?? '')
      .join('');
    return own;
  });
  // What a header's footnote says holds for every row, but is too long to repeat.
  for (const { row, text } of table.notes)
    if (row < table.headerRows) lines.push({ text: `Note on the headers: ${text}`, cells: [] });
  // Headers over nothing are still what the document says.
  if (lines.length === 0) lines.push({ text: columns.flat().join('; '), cells: [] });
  return { columns, lines };
}

export function linesOfTable(table: Table): Line[] {
  return wordTable(table).lines;
}

/** A spreadsheet's records get a passage each. Other rows are packed together. */
export function passagesOfTable(table: Table): Required<Pick<Passage, 'text' | 'table'>>[] {
  const { columns, lines } = wordTable(table);
  const ofRecords = table.cell !== undefined && (table.headerRows > 0 || columns.length > 2);
  const passages: { text: string; table: Grid }[] = [];
  let used = Infinity;
  for (const line of lines) {
    if (ofRecords || (used += sizeOf(line.text)) > PASSAGE_WORDS) {
      passages.push({ text: '', table: { columns, headerColumns: table.headerColumns, rows: [] } });
      used = ofRecords ? 0 : sizeOf(line.text);
    }
    const passage = passages.at(-1)!;
    const start = passage.text ? passage.text.length + 1 : 0;
    passage.text += (start ? '\n' : '') + line.text;
    const cells = line.cells.map((cell) => ({
      ...cell,
      start: start + cell.start,
      end: start + cell.end,
    }));
    passage.table.rows.push({ start, end: passage.text.length, cells });
  }
  return passages;
}
