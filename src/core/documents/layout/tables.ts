// Finds the tables that have no grid of lines: rows whose cells line up. Tables of figures are found
// from their figures outwards, and then tables of words among the rows that are left.

import { withoutCalls } from '../inline.ts';
import { isMarker, kindOf, leadsToDate } from '../tables/figures.ts';
import { isUnitLine } from '../tables/units.ts';
import { baseOf, type FoundTable, type Row, type Run } from './rows.ts';
import { extentOf, linesUp, median, middle, right, type Rectangle } from './sheet.ts';
import { bodyGrid } from './table-body.ts';
import { columnOf, columnsUnder, findColumns } from './table-columns.ts';
import { headerGrid, underline } from './table-headers.ts';

/** In type sizes, from one line of a table to the next. */
const MAX_GAP = 4.2;
const MAX_HEADER_GAP = 3;
const EMPTY_LINE = 2.4;
/** Lines with one cell, between two rows. */
const MAX_LONE_LINES = 8;
const MAX_HEADER_LINES = 10;
const MAX_GROUP_LINES = 4;
/** How many of the rows so far a further one is compared with. */
const RECENT_ROWS = 11;
const SENTENCE = /^\p{Lu}\S*(?: \S+){2,} \p{Ll}{2,}[.!?]$/u;

function gapAbove(rows: readonly Row[], i: number): number {
  return (
    (baseOf(rows[i]!) - baseOf(rows[i - 1]!)) / Math.max(rows[i]![0]!.size, rows[i - 1]![0]!.size)
  );
}

/** An item of a list has two runs too. */
function hasCells(row: Row): boolean {
  return (
    row.length > 1 &&
    !row.some(({ table }) => table) &&
    !(row.length === 2 && isMarker(withoutCalls(row[0]!.text) || '*'))
  );
}

function figuresIn(row: Row): Run[] {
  const values = hasCells(row) ? row.slice(1) : [];
  const figures = values.filter(({ text }) => kindOf(text) === 'number');
  return figures.length > 0
    ? figures
    : values.filter(({ text }) => /^\p{Sc}? ?[-–—]+$/u.test(text));
}

/** Whether most of its cells, past the first, line up with some of those rows'. */
function fitsUnder(row: Row, others: readonly Row[], within: number): boolean {
  const cells = others.flatMap((other) => other.slice(1));
  return (
    2 * row.slice(1).filter((run) => cells.some((cell) => linesUp(run, cell, within))).length >=
    row.length - 1
  );
}

/** Where the second column starts, in these rows. */
function valuesStart(rows: readonly Row[]): number {
  const { left } = extentOf(rows.flat());
  const labelled = rows.filter((row) => hasCells(row) && row[0]!.x < left + 8 * row[0]!.size);
  return Math.min(...(labelled.length > 0 ? labelled : rows).map((row) => row[1]?.x ?? Infinity));
}

/** Whether the line names columns, as the top of the next table does. */
function namesColumns(row: Row, body: readonly Row[]): boolean {
  const figures = body.flatMap(figuresIn);
  const over = row.filter(
    (run, i) =>
      (i > 0 || run.x > valuesStart(body) - 4 * run.size) &&
      figures.some((figure) => run.x < right(figure) && figure.x < right(run)),
  );
  const named = over.filter(
    ({ text }) =>
      kindOf(text) === 'period' ||
      leadsToDate(text) ||
      (kindOf(text) === 'text' && (row[0]!.bold || over[0] === row[0])),
  );
  return over.length > 0 && named.length === over.length;
}

/** Whether the line, which has several cells, is one more row after `body`. `gap` is in type sizes. */
function isFurtherRow(row: Row, body: readonly Row[], gap: number, ofFigures: boolean): boolean {
  if (ofFigures) return fitsUnder(row, body, 1) || (figuresIn(row).length > 0 && gap < 2.2);
  // With no figures to go by, an empty line ends a table.
  const widest = Math.max(...body.slice(1).map((_, i) => gapAbove(body, i + 1)));
  return fitsUnder(row, body, 0.3) && (body.length < 2 || gap < 1.7 * widest);
}

/** Whether a line of one cell finishes the row above it, or is a total with no label. */
function belongsToRowAbove(run: Run, body: readonly Row[], gap: number): boolean {
  const start = valuesStart(body);
  const wraps =
    gap < 0.9 || (gap < 1.45 && (/^\p{Ll}/u.test(run.text) || run.x > start - run.size));
  const isTotal =
    run.x > start - 3 * run.size &&
    kindOf(run.text) === 'number' &&
    body.some((row) => linesUp(run, row.at(-1)!, 0.5));
  return wraps || isTotal;
}

/** The index of the last line of the table whose first row is `first`. */
function lastLine(rows: readonly Row[], first: number, ofFigures: boolean): number {
  let [body, last] = [[rows[first]!], first];
  for (let i = first + 1; i < rows.length && i - last <= MAX_LONE_LINES + 1; i++) {
    const [row, gap] = [rows[i]!, gapAbove(rows, i)];
    const [run] = row as [Run];
    const standsAlone = row.length === 1 && run.bold && gap > 1.3;
    const isHeading = run.size > (standsAlone ? 1.1 : 1.25) * rows[first]![0]!.size;
    if (gap > MAX_GAP || run.table || isHeading) break;
    if (ofFigures && figuresIn(row).length === 0 && namesColumns(row, body)) break;
    // After an empty line, a sentence or a row of words alone is no part of a table of figures.
    const ofWords =
      row.length > 1
        ? row.slice(1).every(({ text }) => kindOf(text) === 'text')
        : SENTENCE.test(run.text);
    if (ofFigures && ofWords && gap > EMPTY_LINE) break;
    if (hasCells(row)) {
      if (!isFurtherRow(row, body, i === last + 1 || !ofFigures ? gap : Infinity, ofFigures)) break;
      [body, last] = [[...body.slice(-RECENT_ROWS), row], i];
      continue;
    }
    // Among figures, the name of a group may reach into the columns. A whole sentence there is prose.
    const start = valuesStart(body);
    const crosses = row.length > 1 || (run.x < start - run.size && right(run) > start + run.size);
    if (crosses && (!ofFigures || /[.!?]$/.test(withoutCalls(row.at(-1)!.text)) || i - last > 3))
      break;
    if (i === last + 1 && !crosses && belongsToRowAbove(run, body, gap)) last = i;
  }
  return last;
}

/** What a line above the body is: over its values, over its labels alone, a centred title, or prose. */
function roleAbove(
  row: Row,
  body: readonly Row[],
  underHeaders: boolean,
): 'values' | 'label' | 'title' | 'prose' {
  const [run, { left, right: end }, start] = [
    row.at(-1)!,
    extentOf(body.flat()),
    valuesStart(body),
  ];
  const centred = row.length === 1 && Math.abs(middle(run) - (left + end) / 2) < 1.5 * run.size;
  if (centred && run.x < start + (underHeaders ? 0 : 0.25 * (end - start))) return 'title';
  const pastLabels = run.x > median(body.filter(hasCells).map(([label]) => right(label!)));
  const nearValues = hasCells(row) && right(run) > start - 4 * run.size;
  if (pastLabels && (nearValues || run.x > Math.max(start - 10 * run.size, (left + start) / 2)))
    return 'values';
  return right(run) > start || run.text.endsWith('.') ? 'prose' : 'label';
}

/** The index of a table's first line, and of the first after its headers. It looks no higher than `limit`. */
function linesAbove(
  rows: readonly Row[],
  first: number,
  last: number,
  limit: number,
): [top: number, body: number] {
  const body = rows.slice(first, last + 1);
  const isNear = (i: number, gap: number): boolean =>
    i >= limit &&
    gapAbove(rows, i + 1) <= gap &&
    !rows[i]![0]!.table &&
    rows[i]![0]!.size <= 1.3 * body[0]![0]!.size;

  // Names of groups may stand between the headers and the first figures.
  let [i, top] = [first - 1, first];
  for (; isNear(i, MAX_GAP) && first - i <= MAX_GROUP_LINES; i--) {
    const role = roleAbove(rows[i]!, body, true);
    if (role === 'values' || role === 'prose') break;
    // At the top of a page, or as the start of a wrapped label, it is in the table even with no headers above.
    if (role === 'label' && (i === 0 || /^\p{Ll}/u.test(rows[i + 1]![0]!.text))) top = i;
  }
  if (!isNear(i, MAX_GAP) || roleAbove(rows[i]!, body, true) !== 'values') return [top, top];

  const bodyStart = (top = i) + 1;
  const hasLabel = ([run]: Row): boolean => run!.x < extentOf(body.flat()).left + 2 * run!.size;
  for (i--; isNear(i, MAX_HEADER_GAP) && bodyStart - i <= MAX_HEADER_LINES && top - i <= 2; i--) {
    const [role, gap] = [roleAbove(rows[i]!, body, false), gapAbove(rows, i + 1)];
    // A full row, some way above full headers, is the end of another table.
    if (
      role === 'values' &&
      gap > 1.8 &&
      hasLabel(rows[i]!) &&
      hasLabel(rows[i + 1]!) &&
      rows[i]!.length >= rows[i + 1]!.length - 2 &&
      !isUnitLine(rows[i]![0]!.text)
    )
      break;
    if (role === 'values') top = i;
    else if (role !== 'label' || gap > 1.5) break;
  }
  return [top, bodyStart];
}

/** Lines above the first figure may also be rows whose values are words: "Tenant  Maria Olsen". */
function areHeaders(
  lines: readonly Row[],
  body: readonly Row[],
  rules: readonly Rectangle[],
): boolean {
  const columns = findColumns(body);
  const labelled = lines.filter((row) => row.length > 1 && columnOf(columns, row[0]!) === 0);
  if (labelled.length === 0 || lines.flat().every(({ bold }) => bold)) return true;
  if (labelled.length === 1) return columns.length > 2 || lines.length > 1;
  const ruled = labelled.map((row) => underline(row.at(-1)!, rules) !== undefined);
  const pitch = median(body.slice(1).map((_, i) => gapAbove(body, i + 1)));
  return (
    ruled.indexOf(true) === ruled.length - 1 ||
    labelled.some((row) => row.slice(1).some(({ text }) => leadsToDate(text))) ||
    gapAbove(labelled, 1) < 0.87 * pitch
  );
}

function tableOf(
  above: readonly Row[],
  rest: readonly Row[],
  rules: readonly Rectangle[],
): FoundTable | undefined {
  const [headers, body] =
    above.length > 0 && areHeaders(above, rest, rules) ? [above, rest] : [[], [...above, ...rest]];
  if (headers.length === 0 && body.filter(hasCells).length < 2) return undefined;
  const columns = findColumns(body, headers.findLast(hasCells));
  if (columns.length < 2) return undefined;
  // A unit in the middle of the values is for them all, and any other only for its own columns.
  const [from, to] = [columns[1]!.left, columns.at(-1)!.right];
  const unit = headers.find(
    ([run, other]) =>
      !other &&
      isUnitLine(run!.text) &&
      Math.abs(middle(run!) - (from + to) / 2) < Math.max(0.12 * (to - from), run!.width / 2),
  );
  const top = headerGrid(
    headers.filter((row) => row !== unit),
    columns,
    rules,
  );
  return {
    caption: unit?.[0]!.text,
    grid: [...top, ...bodyGrid(body, columns, rules)],
    headerRows: top.length,
    pieces: [...headers, ...body].flat(),
    columns,
  };
}

type Part = Row[] | FoundTable;

function split(rows: readonly Row[], rules: readonly Rectangle[], ofFigures: boolean): Part[] {
  const parts: Part[] = [];
  let done = 0;
  for (let first = 0; first < rows.length; first++) {
    const row = rows[first]!;
    // Justified prose has gaps of about one type size. A narrower one parts two runs only on purpose.
    const wide =
      hasCells(row) &&
      row.some(
        (run, i) => i > 0 && Math.abs((run.x - right(row[i - 1]!)) / run.size - 1.05) > 0.15,
      );
    if (ofFigures ? figuresIn(row).length === 0 : !wide) continue;
    const last = lastLine(rows, first, ofFigures);
    // In a table of words, only bold type shows which lines are headers.
    const plain = rows.slice(first, last + 1).findIndex((line) => !line.every(({ bold }) => bold));
    const below = ofFigures ? first : first + Math.max(0, plain);
    const headed = ofFigures || (plain > 0 && rows.slice(below, last + 1).some(hasCells));
    const [top, body] = headed ? linesAbove(rows, below, last, done) : [first, first];
    const table = tableOf(rows.slice(top, body), rows.slice(body, last + 1), rules);
    if (!table) continue;
    parts.push(rows.slice(done, top), table);
    [done, first] = [last + 1, last];
  }
  return [...parts, rows.slice(done)].filter((part) => !Array.isArray(part) || part.length > 0);
}

/**
 * The rows at the top of a page that go on with the table at the foot of the page before, under its
 * headers. They may be too few to show their columns by themselves, or leave one of them empty.
 */
function restOf(
  earlier: FoundTable,
  rows: readonly Row[],
  rules: readonly Rectangle[],
): [FoundTable, number] | undefined {
  const { columns, headerRows, grid } = earlier;
  if (!columns || headerRows === 0 || figuresIn(rows[0] ?? []).length === 0) return undefined;
  const body = rows.slice(0, lastLine(rows, 0, true) + 1);
  const fits = (row: Row): boolean =>
    new Set(row.map((run) => columnOf(columns, run))).size === row.length &&
    row.slice(1).every((run) => columnsUnder(columns, run).length === 1);
  if (columnOf(columns, body[0]![0]!) > 0 || !body.every(fits)) return undefined;
  const headers = structuredClone(grid.slice(0, headerRows));
  return [
    { ...earlier, grid: [...headers, ...bodyGrid(body, columns, rules)], pieces: body.flat() },
    body.length,
  ];
}

/**
 * The rows of one column of a page, as tables and the stretches of rows between them. `earlier` is
 * the table that comes right before them, if one does.
 */
export function findTables(
  rows: readonly Row[],
  rules: readonly Rectangle[],
  earlier?: FoundTable,
): Part[] {
  const [rest, taken] = (earlier && restOf(earlier, rows, rules)) ?? [];
  const parts = split(rows.slice(taken), rules, true).flatMap((part) =>
    Array.isArray(part) ? split(part, rules, false) : [part],
  );
  return rest ? [rest, ...parts] : parts;
}
