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

/** These say where a text is from. They are kept beside it, so that a data set's text stays as it is. */
const ORIGIN = /^(?:source|url|split)$/i;
const VECTOR = /^(?:embeddings?|vectors?)$/i;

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
function bodyOf(row: Row, outline: Outline): { text: string; origin?: string } {
  const text = requiredText(row, ...TEXT_FIELDS);
  const [others, origins]: [Fields, string[]] = [Object.create(null), []];
  for (const [key, value] of Object.entries(row.fields)) {
    if (value === text || [...ID_FIELDS, 'title'].includes(key.trim().toLowerCase())) continue;
    if (ORIGIN.test(key) && typeof value === 'string') origins.push(value.trim());
    else if (VECTOR.test(key) && Array.isArray(value) && typeof value[0] === 'number')
      outline.warn(`The field "${key}" holds another model's vectors, and is left out.`);
    else others[key] = value;
  }
  const origin = origins.filter(Boolean).join(', ');
  return { text: [text, ...linesOfFields(others)].join('\n'), ...(origin && { origin }) };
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
    const body = free ? { text: linesOfFields(row.fields).join('\n') } : bodyOf(row, outline);
    const title =
      free && typeof field(row.fields, 'title') === 'object' ? '' : (textField(row, 'title') ?? '');
    const id = !free && textField(row, ...ID_FIELDS);
    outline.add({ kind: 'record', ...(id ? { id } : { number: i + 1 }), title, ...body });
  });
}
