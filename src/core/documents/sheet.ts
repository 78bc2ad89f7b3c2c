// Turns a spreadsheet into passages: a row each, or a record each if it has an id and a text.

import { Problem } from '../errors.ts';
import type { Passage } from '../ports.ts';
import { chunk, stemOf } from './chunk.ts';
import { couldBeHeader, filled, firstFullRow, MAX_PREAMBLE, rowText, type Grid } from './grid.ts';
import { checkPassages } from './limits.ts';
import { ID_FIELDS, TEXT_FIELDS } from './records.ts';

export interface Sheet {
  /** Absent if the file has only one. */
  name?: string;
  rows: Grid;
}

type Piece = Pick<Passage, 'title' | 'text'> & { id?: string };

/** Headers read alike in any case. Units in brackets keep theirs. */
function lowered(cell: string): string {
  return cell.replace(/\([^()]*\)|[^(]+/g, (part) =>
    part.startsWith('(') ? part : part.toLowerCase(),
  );
}

function piecesOf({ name: sheet, rows: all }: Sheet, name: string): Piece[] {
  const rows = all.filter((row) => filled(row) > 0);
  const column = (row: string[], names: string[]): number =>
    row.findIndex((cell) => names.includes(cell.toLowerCase()));
  const ofRecords = rows
    .slice(0, MAX_PREAMBLE)
    .findIndex((row) => column(row, TEXT_FIELDS) >= 0 && column(row, [...ID_FIELDS, 'title']) >= 0);
  const at = ofRecords >= 0 ? ofRecords : firstFullRow(rows);
  const first = rows[at] ?? [];
  const titled = filled(first) > 1 || column(first, TEXT_FIELDS) >= 0;
  const headed = ofRecords >= 0 || (rows.length > at + 1 && titled && couldBeHeader(first));
  const names = headed ? first.map(lowered) : [];
  const isHeader = (row: string[]): boolean =>
    headed && row.every((cell, i) => cell === (first[i] ?? ''));
  const data = (headed ? rows.slice(at + 1) : rows).filter((row) => !isHeader(row));
  checkPassages(data.length, name);

  const [id, title, text] = [ID_FIELDS, ['title'], TEXT_FIELDS].map((wanted) =>
    column(names, wanted),
  ) as [number, number, number];
  const whole = id >= 0 && text >= 0;
  const usual = [stemOf(name), sheet].filter(Boolean).join(': ');
  return data.flatMap((row): Piece[] => {
    const body = row[text];
    if (whole && row.slice(names.length).some(Boolean)) {
      throw new Problem(
        'input',
        `${name}: the row "${row.join(' ').slice(0, 40)}" has more cells than there are columns. Put its text in double quotes.`,
      );
    }
    if (whole && body && row[id]) return [{ id: row[id], title: row[title] ?? '', text: body }];
    const others = rowText(
      row.map((cell, i) => (i === text || (body && i === title) ? '' : cell)),
      names,
    );
    const heading = (body && row[title]) || usual;
    return chunk([others, body].filter(Boolean).join('\n')).map((piece) => ({
      title: heading,
      text: piece,
    }));
  });
}

export function sheetPassages(name: string, sheets: readonly Sheet[]): Passage[] {
  return sheets
    .flatMap((sheet) => piecesOf(sheet, name))
    .map(({ id, ...piece }, i) => ({ id: id ?? `${name}#${i + 1}`, ...piece, source: name }));
}
