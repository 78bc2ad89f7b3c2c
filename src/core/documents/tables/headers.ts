// Decides which rows of a table are its headers. Most files do not say, or say so by default.

import { figureOf, kindOf, usualKind } from './figures.ts';
import { cellsOf, SAMPLE_ROWS, textsIn, widthOf, type Row } from './grid.ts';

const MAX_HEADER_ROWS = 5;
/** A list of labels and values is seldom longer. */
const MAX_LABELS = 40;

/**
 * Words that name a field. Nothing else can tell "Country | Capital" above "Norway | Oslo" from
 * "Country | Norway" above "Capital | Oslo".
 */
const FIELD_WORDS = new Set(
  `account action activity address age agent amount answer area assignee author balance base branch
  brand budget buyer capital category change city class client code color colour column comment
  company condition contact cost count country course currency customer date day deadline
  definition department deposit depot description destination detail director district division
  dose driver duration effect email employee entity equipment event example expense explanation
  feature fee field file founder function gender goal grade group guest hour id income instructor
  interest issue item job key kind label landlord language lead length lessee lessor level limit
  location manager material meaning measure member method metric model month name note number
  office option order organisation organization origin outcome owner party payment percent period
  person phone place plan policy population position price priority product project property
  province purpose qty quantity question rate rating reason recipient reference region remark rent
  requirement response responsibility result revenue risk role room route salary sales score
  section sector seller service setting share site size skill source species staff state status
  step student subject summary supplier surname symbol task tax teacher team tenant term text time
  title tool topic total town translation type unit usage value variable vehicle vendor venue
  version volume weight word year`.split(/\s+/),
);

export function namesField(text = ''): boolean {
  const last =
    /(\p{L}+)\P{L}*$/u.exec(text.slice(-60).replace(/\([^()]*\)$/, ''))?.[1]?.toLowerCase() ?? '';
  return [last, last.replace(/s$/, ''), last.replace(/ies$/, 'y')].some((word) =>
    FIELD_WORDS.has(word),
  );
}

function isName(text: string): boolean {
  return /^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+$/u.test(text);
}

function share<T>(items: readonly T[], holds: (item: T) => unknown): number {
  return items.filter(holds).length / (items.length || 1);
}

/** Bold all along, above a row that is not. */
export function standsOut(row: Row, next: Row = []): boolean {
  const values = (of: Row): boolean[] => cellsOf(of.slice(1)).map(({ strong }) => strong === true);
  return values(row).length > 0 && values(row).every(Boolean) && !values(next).every(Boolean);
}

/** In doubt it is a label and its value, since "Item: Price" misleads nobody and "Tenant: Landlord" does. */
function headsTwoColumns([first = [], ...below]: readonly Row[], marked: boolean): boolean {
  const [label, value] = [first[0]?.text, first[1]?.text ?? ''];
  const [labels, values] = [textsIn(below, 0), textsIn(below, 1)];
  const [kind, kindBelow] = [kindOf(value), usualKind(values)];
  const overFigures =
    kind !== kindBelow &&
    kind !== 'number' &&
    share(values, (text) => kindOf(text) !== 'text') > 0.9;
  if (!label) return marked || kind === 'text' || overFigures;
  if (label.endsWith(':') && !value.endsWith(':')) return false;
  if (
    kind === 'text' &&
    namesField(value) &&
    (marked || overFigures || share(values, namesField) < 0.3)
  )
    return true;
  if (marked && kind === 'period' && overFigures) return true;
  if (share(labels, namesField) >= 0.5) return false;
  const ofNames = share(values, isName) > 0.5;
  // Markdown marks a header in every table, even one that is only the first of its values.
  const isAlike = kind === 'text' ? isName(value) && ofNames : kind === kindBelow;
  if (marked) return !isAlike;
  if (ofNames && share(labels, isName) > 0.5 && !isName(label) && !isName(value)) return true;
  if (kind !== 'text')
    return kind === 'period' && overFigures && below.length > 1 && namesField(label);
  const mayBeValue = /^\p{Lu}\p{Ll}+ \p{Lu}|\d/u.test(value);
  const repeats = new Set(labels).size < 0.8 * labels.length;
  return (overFigures && (!mayBeValue || below.length > 5)) || repeats || below.length > MAX_LABELS;
}

/** Whether the row holds the same kind of figures as the rows under it, and so is one of them. */
function isData(row: Row, below: readonly Row[]): boolean {
  const numbers = cellsOf(row.slice(1)).map(({ text }) => Number(figureOf(text)?.digits));
  const counts = numbers.length > 2 && numbers.every((number, i) => number === numbers[0]! + i);
  if (counts && kindOf(row[0]?.text) !== 'number') return false;
  return row.some((cell, column) => {
    const kind = kindOf(cell?.text);
    if (kind === 'text' || kind === 'nothing') return (cell?.text.length ?? 0) > 200;
    return kind === 'number' || kind === usualKind(textsIn(below, column));
  });
}

/** Whether a first row of words is only the first entry, as "Tenant | Maria Olsen | 555-0101" is. */
function isFirstEntry(row: Row, below: readonly Row[]): boolean {
  const [label, ...values] = row.map((cell) => cell?.text ?? '');
  if (values.some(namesField)) return false;
  const patternOf = (text: string): string => text.replace(/\p{L}+/gu, 'a').replace(/\d+/g, '9');
  const ofFields = namesField(label) && share(textsIn(below, 0), namesField) >= 0.5;
  return values.some((text, i) => {
    const column = textsIn(below, i + 1);
    const alike =
      kindOf(text) === 'text' &&
      /[\d@]/.test(text) &&
      share(column, (other) => patternOf(other) === patternOf(text)) > 0.5;
    const comesAgain = column.includes(text) && !textsIn(below, 0).includes(label!);
    return alike || comesAgain || (ofFields && isName(text) && share(column, isName) > 0.5);
  });
}

/** Whether a header leaves room for another row of them: by a merged cell, or by gaps between its names. */
function isUpperHeader(row: Row, next: Row, below: readonly Row[]): boolean {
  if (isData(next, below) || cellsOf(next.slice(1)).every(({ text }) => kindOf(text) === 'nothing'))
    return false;
  const overFigures = next.every(
    (cell, column) =>
      !cell || column === 0 || cell === row[column] || usualKind(textsIn(below, column)) !== 'text',
  );
  const merged = row.some(
    (cell, column) => cell && (cell === row[column + 1] || cell === next[column]),
  );
  const gaps = next.some((cell, column) => cell && column > 0 && !row[column]);
  const repeats = new Set(cellsOf(next).map(({ text }) => text)).size < cellsOf(next).length;
  const sparse = 2 * cellsOf(row).length < cellsOf(next).length;
  const names =
    !next[0] ||
    next[0] === row[0] ||
    standsOut(next, below[0]) ||
    share(cellsOf(next), ({ text }) => namesField(text)) >= 0.5;
  return (
    ((merged || gaps) && (overFigures || repeats)) ||
    ((merged || (gaps && sparse)) && names) ||
    (overFigures && (!next[0] || repeats))
  );
}

/** `marked` is how many the file says it has. */
export function countHeaderRows(rows: readonly Row[], marked = 0): number {
  if (rows.length < 2) return 0;
  const [first = [], second] = rows;
  const stated = marked > 0 || standsOut(first, second);
  const width = widthOf(rows);
  if (width === 2 && marked < 2) return Number(headsTwoColumns(rows, stated));
  const below = rows.slice(1, 1 + SAMPLE_ROWS);
  const corner = !first[0] && second?.[0] !== undefined;
  const sideways =
    first[0]?.strong &&
    cellsOf(first.slice(1)).every((cell) => !cell.strong && kindOf(cell.text) === 'number');
  if (!stated && !corner && (sideways || isData(first, below) || isFirstEntry(first, below)))
    return 0;
  let found = Math.min(Math.max(1, marked), rows.length - 1);
  while (
    found < Math.min(MAX_HEADER_ROWS, rows.length - 1) &&
    isUpperHeader(rows[found - 1]!, rows[found]!, rows.slice(found + 1, found + 1 + SAMPLE_ROWS))
  )
    found++;
  return found;
}

/** Whether the row puts names or dates over columns of figures, as the top of a further table does. */
export function headsFigures(row: Row, figureColumns: readonly number[]): boolean {
  const cells = figureColumns.flatMap((column) => row[column] ?? []);
  const names = cells.every(({ text }) => kindOf(text) === 'text' && namesField(text));
  const years = cells.map(({ text }) => Number(text)).filter(Boolean);
  const dates =
    cells.every(({ text }) => kindOf(text) === 'period') &&
    Math.max(...years) - Math.min(...years) < 10;
  // A lone 2019 among figures is one of them.
  const sure = !row[0] || row[0].strong || namesField(row[0].text) || years.length === 0;
  return (
    cells.length === figureColumns.length &&
    cells.length > 0 &&
    (names || (dates && cells.length > 1 && Boolean(sure)))
  );
}

/** A form that sets two or more pairs of label and value side by side. */
export function isForm(rows: readonly Row[]): boolean {
  const width = widthOf(rows);
  if (width < 4 || width % 2 > 0 || rows.length > MAX_LABELS) return false;
  const side = (odd: number): Row =>
    rows.flatMap((row) => row.filter((cell, column) => cell && column % 2 === odd));
  const [labels, values] = [side(0), side(1)];
  const looksLikeLabel = (cell: Row[0]): unknown => cell!.strong || cell!.text.endsWith(':');
  if (labels.every(looksLikeLabel) && !values.some(looksLikeLabel)) return true;
  const named = (cells: Row): number => share(cells, (cell) => namesField(cell!.text));
  return named(labels) >= 0.6 && named(values) < 0.1;
}
