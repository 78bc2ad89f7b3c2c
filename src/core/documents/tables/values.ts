// Writes a table's value with its sign and its unit, as its own cell alone does not give them.

import type { Table } from '../blocks.ts';
import { withBoxesInWords } from '../inline.ts';
import { figureOf, usualKind } from './figures.ts';
import { SAMPLE_ROWS } from './grid.ts';
import { columnsNamed, isScale, unitIn, unitUnder, writeFigure } from './units.ts';

/** One cell of a row, in words. */
export interface Value {
  column: number;
  text: string;
  unit?: string;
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
export function valueWriter(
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
  const ofYears = firsts.map(
    (figures) =>
      figures.length > 1 &&
      figures.every(({ currency, digits }) => !currency && /^(?:1[89]|20)\d\d$/.test(digits)),
  );
  const named = columnsNamed(table.caption, columns);
  const isCovered = (column: number): boolean =>
    !ofPercent[column] && !ofYears[column] && (named.length === 0 || named.includes(column));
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
    const applies = stated && !own && isCovered(column) && !(isOdd && isScale(stated));
    const given = applies ? unitUnder(stated, labels, columns[column]!, figure) : undefined;
    const { word = '', currency = '' } = given ?? (own && unitUnder(own, [], [], figure)) ?? {};
    const unit = [figure.currency || figure.suffix || currency, word].filter(Boolean).join(' ');
    return { column, text: writeFigure(figure, given), unit };
  };
}
