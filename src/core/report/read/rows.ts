// Reads each row of a report's table as one claim, and each of its cells as a statement with its headers.

import type { Table } from '../../documents/blocks.ts';
import { kindOf } from '../../documents/tables/figures.ts';
import { valueWriter } from '../../documents/tables/values.ts';
import { wording } from '../../text/answer.ts';
import { sentences } from '../../text/sentences.ts';
import { NARROWING_HEADER, NO_VALUE, PLAIN_HEADER, SOURCE_COLUMN } from '../../text/table-words.ts';
import { hasVerb } from '../../verify/pronouns.ts';
import type { Piece } from '../model.ts';
import type { ReadClaim, Statement } from './claim.ts';
import { placeOf } from './line.ts';
import { FIGURE } from './roles.ts';
import type { Words } from './words.ts';

/** Such a column is a list of its own, and does not name its rows. */
const LISTING_HEADER =
  /^\W*(?:pros?|cons?|(?:dis)?advantages|benefits|strengths|weaknesses|dos?|don['’]ts?|before)$/i;
const SIGNS: [RegExp, string][] = [
  [/^[✓✔✅☑]\ufe0f?(?: yes)?$/iu, 'yes'],
  [/^[✗✘❌✕×]\ufe0f?(?: no)?$/iu, 'no'],
];
const MAX_LABEL_WORDS = 6;
const MAX_RIVALS = 50;

export type ReadRow = { cells: Piece[][] } & (
  | { claim?: undefined }
  | {
      claim: Pick<ReadClaim, 'text' | 'statements' | 'placed' | 'citeAt' | 'start' | 'end'>;
      group: string;
    }
);

function isSentence(text: string): boolean {
  return /[.!]$/.test(text) && hasVerb(text);
}

function stated(labels: readonly string[], header: string, value: string): string {
  // With its capital, "Daily dose" would be taken for a name.
  const names = [...labels, header.replace(/\?$/, '')].filter(Boolean);
  const subject = names
    .map((name, i) =>
      i > 0 && /^\p{Lu}\p{Ll}*(?: \p{Ll}+)+$/u.test(name) ? name.toLowerCase() : name,
    )
    .join(', ');
  return `${subject}${subject && ': '}${wording(value).replace(/^(?:Yes|No)$/, (word) => word.toLowerCase())}.`;
}

/** `caption` is the text above the table, which may give its unit. */
export function rowsOf([head = [], ...body]: readonly Words[][], caption: string): ReadRow[] {
  const names = head.map(({ text }) => text.trim().replace(/:$/, ''));
  const texts = body.map((row) =>
    row.map(
      ({ text, isEmpty }) =>
        SIGNS.find(([sign]) => sign.test(text.trim()))?.[1] ??
        (isEmpty || NO_VALUE.test(text.trim()) ? '' : text.trim()),
    ),
  );
  const write = valueWriter(
    { caption } as Table,
    Array.from({ length: Math.max(...[head, ...body].map((row) => row.length)) }, (_, i) =>
      names[i] ? [names[i]] : [],
    ),
    texts,
  );
  const isCounter =
    /^(?:#|no\.?|)$/i.test(names[0] ?? '') &&
    texts.every(([first = ''], i) => parseInt(first) === i + 1);
  const first = Number(isCounter);
  const hasRepeats =
    new Set(texts.map((row) => row[first])).size < texts.length || texts.some((row) => !row[first]);
  const isLabelled = !LISTING_HEADER.test(names[first] ?? '');
  const hasValues = names.slice(first + 1).some((name) => !SOURCE_COLUMN.test(name));
  const rowNames = [...new Set(texts.map((row) => row[first] ?? ''))].slice(0, MAX_RIVALS);
  // Under an empty corner, or one such as "Feature", the columns are the things compared.
  const columnNames =
    names[first] && !PLAIN_HEADER.test(names[first]) ? [] : names.slice(first + 1);
  let [group, above] = ['', ''];

  return body.map((row, r): ReadRow => {
    const filled = [...row.keys()].filter((column) => column >= first && texts[r]![column]);
    const plainCells = row.map((cell) => cell.pieces());
    const label = texts[r]![first] ?? '';
    const isBareLabel =
      hasValues &&
      isLabelled &&
      filled.join() === String(first) &&
      !hasVerb(label) &&
      !FIGURE.test(label);
    if (isBareLabel && row.slice(first + 1).every(({ line }) => !line.text)) group = label;
    if (isBareLabel || filled.length === 0) return { cells: plainCells };

    // An empty first cell repeats the one above it.
    const labels = filled[0] === first || !above ? [] : [above];
    const statements: Statement[] = [];
    let [text, isNaming] = [labels.join(), true];
    const cells = [...plainCells];
    for (const column of filled) {
      const [own, name = ''] = [texts[r]![column]!, names[column]];
      const header = PLAIN_HEADER.test(name) ? '' : name;
      text += `${text && '; '}${name && `${name}: `}`;
      const span = { start: text.length, end: (text += own).length };
      const from = row[column]!.text.indexOf(own);
      if (from >= 0)
        cells[column] = row[column]!.pieces(
          undefined,
          { start: from, end: from + own.length },
          span.start,
        );

      const value = write(own, column, labels).text;
      const isLabel = column === first && filled.length > 1 && !isSentence(own) && isLabelled;
      if (!isLabel)
        for (const part of sentences(value))
          statements.push({
            ...span,
            text: stated(labels, header, part),
            names: [
              ...labels.slice(0, 1).map((name) => ({ name, rivals: rowNames })),
              { name: header, rivals: columnNames },
            ],
          });
      // "Ibuprofen | Children | 400 mg" is not true of ibuprofen alone.
      const kind = kindOf(own);
      const narrows = hasRepeats || NARROWING_HEADER.test(name);
      isNaming &&=
        isLabel ||
        (narrows && own.split(' ').length <= MAX_LABEL_WORDS && !/^(?:yes|no)$/i.test(own));
      if (isLabel) labels.push((above = kind === 'number' ? `${header} ${own}`.trim() : own));
      else if (
        isNaming &&
        (NARROWING_HEADER.test(name) || (hasRepeats && (kind === 'period' || !/\d/.test(own))))
      )
        labels.push(own);
    }
    const written = row.filter(({ line }) => line.text);
    const places = written.map(({ line }) => placeOf(line, { start: 0, end: line.text.length }));
    const last = row[filled.at(-1)!]!;
    const claim = {
      text,
      statements,
      start: places[0]!.start,
      end: places.at(-1)!.end,
      placed: row.flatMap((cell) => cell.placed()),
      citeAt: last.after(wording(last.text.trimEnd()).length),
    };
    return { cells, claim, group };
  });
}
