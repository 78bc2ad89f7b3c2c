// Puts a table's rows into words. Each value stands with its headers and its unit, so that a row
// is true by itself: "Net sales; 2019: $1,496 million; 2018: $1,202 million."

import type { Grid, Passage } from '../../passage.ts';
import { countColumns, type Table } from '../blocks.ts';
import { chunk, PASSAGE_WORDS, sizeOf } from '../chunk.ts';
import { withBoxesInWords } from '../inline.ts';
import { kindOf, leadsToDate } from './figures.ts';
import { valueWriter, type Value } from './values.ts';

/** Its cells' offsets are from the start of the line. */
type Line = Omit<Grid['rows'][number], 'start' | 'end'> & { text: string };

/** What names a row: the groups that it is in, and its cells in the header columns. */
interface Naming {
  groups: string[];
  labels: Value[];
}

/** However long its labels are, a line has room for this many words of values. */
const LEAST_ROOM = 40;

function bare(header: string): string {
  return header.replace(/[\s,:]+$/, '');
}

/** With each merged cell's text in every place that it covers. */
export function filledIn({ rows, merges }: Table): string[][] {
  const filled = merges.length > 0 ? rows.map((row) => [...row]) : rows;
  for (const { row, column, rows: down, columns: across } of merges)
    for (const covered of filled.slice(row, row + down))
      for (let i = column; i < column + across; i++) covered[i] = rows[row]![column]!;
  return filled;
}

/** For each column, its headers, outermost first. */
export function columnsOf(table: Table, rows: string[][]): string[][] {
  const columns = Array.from({ length: countColumns(rows) }, (_, column) => [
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

/** The values as one line, each after its headers. */
function lineOf(
  { groups, labels }: Naming,
  values: readonly Value[],
  columns: readonly string[][],
): Line {
  const isPair = columns.length === 2 && columns.flat().length === 0;
  let text = groups.join(', ');
  const cells = [...labels, ...values].map(({ column, text: value, unit }) => {
    const headers = columns[column]!.join(', ');
    if (text) text += column === 0 && !headers ? ', ' : isPair ? ': ' : '; ';
    if (headers) text += `${headers}: `;
    const [start, end] = [text.length, (text += value).length];
    return unit ? { column, start, end, unit } : { column, start, end };
  });
  if (!/[.!?。！？]$/.test(text)) text += '.';
  return groups.length > 0 ? { text, groups, cells } : { text, cells };
}

/** A row that is too long for a passage takes several lines, and each repeats what names it. */
function linesOfRow(naming: Naming, values: Value[], columns: string[][]): Line[] {
  const whole = lineOf(naming, values, columns);
  if (sizeOf(whole.text) <= PASSAGE_WORDS) return [whole];
  const room = PASSAGE_WORDS - sizeOf(lineOf(naming, [], columns).text);
  if (room < LEAST_ROOM)
    return linesOfRow(
      { groups: naming.labels.length > 0 ? naming.groups : [], labels: [] },
      [...naming.labels, ...values],
      columns,
    );
  const lines: Value[][] = [];
  let used = Infinity;
  for (const value of values) {
    const headers = sizeOf(columns[value.column]!.join(' '));
    chunk(value.text, Math.max(LEAST_ROOM, room - headers)).forEach((text, part) => {
      if (part > 0 || (used += headers + sizeOf(text)) > room) {
        lines.push([]);
        used = headers + sizeOf(text);
      }
      lines.at(-1)!.push({ ...value, text });
    });
  }
  return lines.map((line) => lineOf(naming, line, columns));
}

/** The places, as "row column", that a merged cell covers to the right of its first. */
function coveredAcross({ merges }: Table): Set<string> {
  return new Set(
    merges.flatMap(({ row, column, columns }) =>
      Array.from({ length: columns - 1 }, (_, i) => `${row} ${column + i + 1}`),
    ),
  );
}

function wordTable(table: Table): { columns: string[][]; lines: Line[] } {
  const [rows, covered] = [filledIn(table), coveredAcross(table)];
  const columns = columnsOf(table, rows);
  const write = valueWriter(table, columns, rows.slice(table.headerRows));
  const groupAt = new Map(table.groups.map((group) => [group.row, group]));
  const notesAt = new Map<number, string>();
  for (const { row, text } of table.notes)
    notesAt.set(row, `${notesAt.get(row) ?? ''} (Note: ${text})`);

  const valuesOf = (row: number, groups: string[]): Value[] => {
    const cells = rows[row]!;
    const names = [...groups, ...cells.slice(0, cells[0] ? table.headerColumns : 2)]
      .filter((text, i) => text && (cells[0] || i < groups.length || kindOf(text) === 'text'))
      .map(bare);
    return cells.flatMap((text, column): Value[] => {
      if (column === 0) return bare(text) ? [{ column, text: withBoxesInWords(bare(text)) }] : [];
      // A cell that covers several columns is repeated only under other headers, and a label never.
      const again =
        covered.has(`${row} ${column}`) &&
        (text === cells[0] || columns[column]!.join() === columns[column - 1]!.join());
      return text && !again ? [write(text, column, names)] : [];
    });
  };

  const lines: Line[] = [];
  let open: Table['groups'] = [];
  for (let row = table.headerRows; row < rows.length; row++) {
    open = open.filter(({ end }) => end > row);
    if (groupAt.has(row)) {
      open.push(groupAt.get(row)!);
      continue;
    }
    const groups = open.map((group) => bare(rows[group.row]![0]!));
    const values = valuesOf(row, groups);
    if (values.length === 0) continue;
    const labels = values.filter(({ column }) => column < table.headerColumns);
    lines.push(...linesOfRow({ groups, labels }, values.slice(labels.length), columns));
    for (const at of [...open.map((group) => group.row), row])
      lines.at(-1)!.text += notesAt.get(at) ?? '';
  }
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
    // A model takes in a figure one digit at a time.
    const size = ofRecords ? 0 : sizeOf(line.text) + line.text.replace(/\D/g, '').length / 2;
    if (ofRecords || (used += size) > PASSAGE_WORDS) {
      passages.push({ text: '', table: { columns, headerColumns: table.headerColumns, rows: [] } });
      used = size;
    }
    const passage = passages.at(-1)!;
    const start = passage.text ? passage.text.length + 1 : 0;
    passage.text += (start ? '\n' : '') + line.text;
    for (const cell of line.cells) [cell.start, cell.end] = [start + cell.start, start + cell.end];
    const { groups, cells } = line;
    passage.table.rows.push({ start, end: passage.text.length, ...(groups && { groups }), cells });
  }
  return passages;
}
