// Lines up a table's chosen cells for working on: along each row, and down each column.

import { figuresOf, isTotal, operandOf, showsChange, subjectOf, type CitedRow } from './cells.ts';
import { yearsIn } from './naming.ts';
import type { Cell, Row } from './rows.ts';
import type { Operand, Series } from './working.ts';

function cellsUnder(rows: readonly Row[], headers: readonly string[]): [Row, Cell][] {
  return rows.flatMap((row) =>
    headers.flatMap((header) =>
      figuresOf(row)
        .filter((cell) => cell.header === header)
        .map((cell): [Row, Cell] => [row, cell]),
    ),
  );
}

/** They get times only if each has its own year. `whenOf` gives the words that hold it. */
function operandsOf(
  cells: readonly [Row, Cell][],
  columns: readonly string[],
  whenOf: (row: Row, cell: Cell) => string,
): Operand[] {
  const times = cells.map((found) => yearsIn(whenOf(...found)).at(-1));
  const isTimed = new Set(times).size === times.length;
  return cells.map(([row, cell], i) => {
    // Where its year is enough to tell a column from the others, the working calls it by that.
    const year = yearsIn(cell.header).join();
    const isEnough =
      year.length === 4 && columns.filter((other) => yearsIn(other).join() === year).length < 2;
    const operand = operandOf(row, isEnough ? { ...cell, header: year } : cell);
    return isTimed ? { ...operand, time: times[i] } : operand;
  });
}

/** Under two rows of headers, "2019, Tonnes" goes with "2018, Tonnes", and not with "2019, Price". */
function measureIn(header: string): string {
  return /\d{4}\W*, (\D+)$/.exec(header.replace(/\([^()]*\)/g, ''))?.[1]?.trim() ?? '';
}

function isPeriod(header: string): boolean {
  return yearsIn(header).length > 0 && !showsChange(header);
}

function along(row: Row, columns: readonly string[]): Series[] {
  const periods = columns.filter(isPeriod);
  const amounts = periods.length > 1 ? periods : columns.filter((header) => !showsChange(header));
  const groups = [...new Set(amounts.map(measureIn))].map((measure) =>
    amounts.filter((header) => measureIn(header) === measure),
  );
  const under = (headers: readonly string[]): Operand[] =>
    operandsOf(cellsUnder([row], headers), columns, (_, { header }) => header);
  const everyPeriod = [...new Set(row.cells.map(({ header }) => header))].filter(isPeriod);
  return (groups.some(({ length }) => length > 1) ? groups : [amounts]).map((headers) => ({
    subject: subjectOf(row),
    operands: under(headers),
    peers: under(everyPeriod.filter((header) => measureIn(header) === measureIn(headers[0] ?? ''))),
  }));
}

export function seriesOf(
  chosen: readonly CitedRow[],
  columns: readonly string[],
  rows: readonly CitedRow[],
): Series[] {
  const peers = rows.filter((row) => !isTotal(row) && row.group === chosen[0]!.group);
  const totals = rows.slice(rows.indexOf(chosen[0]!) + 1).filter(isTotal);
  const down = columns.map((header) => {
    const of = (some: readonly Row[]): Operand[] =>
      operandsOf(cellsUnder(some, [header]), columns, subjectOf);
    return {
      subject: header,
      operands: of(chosen),
      peers: of(peers),
      whole: of(totals.slice(0, 1))[0],
    };
  });
  const across = chosen.flatMap((row) => along(row, columns));
  // Two rows that are named are set against each other first, and each against itself only over time.
  return chosen.length > 1
    ? [...down, ...across.filter(({ operands }) => operands.every(({ time }) => time))]
    : [...across, ...down];
}
