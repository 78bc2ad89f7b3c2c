// Reads the records of a JSON file as documents.

import { checkLines, checkPassages } from './limits.ts';
import type { Outline } from './outline.ts';
import {
  field,
  ID_FIELDS,
  isFields,
  linesOfFields,
  readRecords,
  requiredText,
  TEXT_FIELDS,
  textField,
  type Fields,
  type Row,
} from './records.ts';

/** What data sets keep about a text for their own use. As words of the text they would mislead a search. */
const BOOKKEEPING = /^(?:source|url|split|embeddings?|vectors?)$/i;

/** `{"articles": […]}` is its list, if those are the texts. */
function unwrapped(rows: Row[]): Row[] {
  const [only] = rows;
  if (rows.length !== 1 || field(only!.fields, ...TEXT_FIELDS) !== undefined) return rows;
  const lists = Object.values(only!.fields).filter(
    (value) => Array.isArray(value) && value.length > 0,
  );
  const list = lists.length === 1 ? (lists[0] as unknown[]) : [null];
  const texts = list.every(
    (one) => isFields(one) && typeof field(one, ...TEXT_FIELDS) === 'string',
  );
  return texts
    ? list.map((one, i) => ({ place: `${only!.place} (item ${i + 1})`, fields: one as Fields }))
    : rows;
}

/** The record's text, and then its other fields in words. */
function bodyOf(row: Row, outline: Outline): string {
  const text = requiredText(row, ...TEXT_FIELDS);
  const others = Object.entries(row.fields).filter(([key, value]) => {
    if (value === text || [...ID_FIELDS, 'title'].includes(key.trim().toLowerCase())) return false;
    if (BOOKKEEPING.test(key))
      outline.warn(`The field "${key}" is taken for bookkeeping, and left out.`);
    return !BOOKKEEPING.test(key);
  });
  return [text, ...linesOfFields(Object.fromEntries(others))].join('\n');
}

/** If no record has a text, all their fields are put into words. */
export function readJson(text: string, outline: Outline): void {
  checkLines(text, outline.name, /^\{/);
  const rows = unwrapped(readRecords(text, outline.name));
  checkPassages(rows.length, outline.name);
  const content = ({ fields }: Row): boolean =>
    Object.keys(fields).some((key) => !/^(?:_?id|title)$/i.test(key));
  const free =
    rows.some(content) && rows.every(({ fields }) => field(fields, ...TEXT_FIELDS) === undefined);
  rows.forEach((row, i) => {
    const body = free ? linesOfFields(row.fields).join('\n') : bodyOf(row, outline);
    const title =
      free && typeof field(row.fields, 'title') === 'object' ? '' : (textField(row, 'title') ?? '');
    const id = !free && textField(row, ...ID_FIELDS);
    outline.add({ kind: 'record', ...(id ? { id } : { number: i + 1 }), title, text: body });
  });
}
