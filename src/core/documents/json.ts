// Turns the records of a JSON file into passages.

import type { Passage } from '../ports.ts';
import { chunkSections } from './chunk.ts';
import { rowText } from './grid.ts';
import { checkLines, checkPassages } from './limits.ts';
import {
  field,
  ID_FIELDS,
  isFields,
  readRecords,
  requiredText,
  TEXT_FIELDS,
  textField,
  type Fields,
  type Row,
} from './records.ts';

const MAX_DEPTH = 20;

/** Each value after the path of its keys. An object in a list gets a line of its own. */
function linesOf(fields: Fields, path: string[] = []): string[] {
  const [names, cells, nested]: [string[], string[], string[][]] = [[], [], []];
  for (const [key, value] of Object.entries(fields)) {
    const list = [value].flat(MAX_DEPTH);
    const inner = [...path, key.toLowerCase()];
    names.push(inner.join(' '));
    cells.push(
      list
        .filter((one) => typeof one !== 'object')
        .join(', ')
        .trim(),
    );
    if (path.length < MAX_DEPTH)
      nested.push(list.filter(isFields).flatMap((one) => linesOf(one, inner)));
  }
  return [rowText(cells, names), ...nested.flat()].filter(Boolean);
}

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

/**
 * A record with an id and a text is kept whole under it, and one with only a text is chunked. If no
 * record has a text, their fields are put into words.
 */
export function jsonPassages(text: string, name: string): Passage[] {
  checkLines(text, name, /^\{/);
  const rows = unwrapped(readRecords(text, name));
  checkPassages(rows.length, name);
  const content = ({ fields }: Row): boolean =>
    Object.keys(fields).some((key) => !/^(?:_?id|title)$/i.test(key));
  const free =
    rows.some(content) && rows.every(({ fields }) => field(fields, ...TEXT_FIELDS) === undefined);
  return rows.flatMap((row, i) => {
    const body = free ? linesOf(row.fields).join('\n') : requiredText(row, ...TEXT_FIELDS);
    const title =
      free && typeof field(row.fields, 'title') === 'object' ? '' : (textField(row, 'title') ?? '');
    const id = !free && textField(row, ...ID_FIELDS);
    if (id) return [{ id, title, text: body, source: name }];
    return chunkSections(name, [{ headings: title ? [title] : [], text: body }]).map(
      (passage, part) => ({
        ...passage,
        id: `${name}#${i + 1}.${part + 1}`,
      }),
    );
  });
}
