// Reads objects from JSON Lines, a JSON array, `{"data": […]}` or one object, with their lines.

import { messageOf, Problem } from '../errors.ts';
import { MAX_DEPTH, tooDeep } from './limits.ts';

export type Fields = Record<string, unknown>;

/** What a passage's id and text may be called. */
export const ID_FIELDS = ['id', '_id'];
export const TEXT_FIELDS = ['text', 'contents', 'content', 'body'];

export interface Row {
  /** Names the file and line, to open a message. */
  place: string;
  fields: Fields;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A string with its escapes, a long integer, a bracket or a line break. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])|[{}[\]\n]/g;

interface Piece {
  start: number;
  end: number;
  line: number;
  /** The line of each bracket that opens one level down, and of each two levels down. */
  inner: [number[], number[]];
}

/** The top-level values, found by matching brackets, so that a record may span lines. */
function pieces(
  text: string,
  name: string,
  line: number,
  fail: (line: number, cause: string) => Problem,
): Piece[] {
  const found: Piece[] = [];
  let depth = 0;
  let after = 0;
  const nothingBefore = (end: number): void => {
    if (/[^\s,]/.test(text.slice(after, end))) throw fail(line, 'it does not start with { or [');
    after = end + 1;
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const opens = token === '{' || token === '[';
    if (depth === 0) {
      nothingBefore(opens || token === '\n' ? index : index + 1);
      if (opens) found.push({ start: index, end: text.length, line, inner: [[], []] });
    }
    if (opens && depth >= MAX_DEPTH) throw tooDeep(`${name}, line ${line}`, 'its lists or objects');
    if (token === '\n') line++;
    else if (opens) found.at(-1)!.inner[depth++ - 1]?.push(line);
    else if ((token === '}' || token === ']') && --depth === 0) {
      found.at(-1)!.end = after = index + 1;
    }
  }
  if (depth === 0) nothingBefore(text.length);
  return found;
}

export function readRecords(file: string, name: string, firstLine = 1): Row[] {
  // Comment lines, and the fence around JSON copied from a chat. No line of JSON starts so.
  const text = file.replace(/(?<=^|\n)[ \t]*(?:```|\/\/|#)[^\n]*/g, '');
  const fail = (line: number, cause: string): Problem =>
    new Problem(
      'input',
      `${name}, line ${line}: not valid JSON (${cause}). Fix that line; ` +
        'the file should hold one object a line, or an array of objects.',
    );

  return pieces(text, name, firstLine, fail).flatMap(({ start, end, line, inner }) => {
    const raw = text.slice(start, end);
    let value: unknown;
    try {
      // Ids such as ASQA's are integers too long for a JavaScript number.
      const exact = (token: string): string => (/^[-\d]/.test(token) ? `"${token}"` : token);
      value = JSON.parse(/\d{16}/.test(raw) ? raw.replace(TOKEN, exact) : raw);
    } catch (error) {
      const at = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
      // A line of JSON Lines that never closes is at fault itself, not the line it runs into.
      const spansLines = /^(?:\[|\{[ \t]*\n|\{\s*"data")/.test(raw);
      const offset = spansLines ? raw.slice(0, at).split('\n').length - 1 : 0;
      throw fail(line + offset, messageOf(error).replace(/ in JSON at.*|, (?:\.\.\.)?".*/s, ''));
    }
    const wrapped =
      isFields(value) && Array.isArray(value.data) && !('text' in value || 'output' in value);
    const list = wrapped ? (value as Fields).data : value;
    const items: unknown[] = Array.isArray(list) ? list : [list];
    const lines = Array.isArray(list) ? inner[wrapped ? 1 : 0] : [line];
    return items.map((fields, i) => {
      const known = lines.length === items.length;
      const item = items.length > 1 || !known ? ` (item ${i + 1})` : '';
      const place = `${name}, line ${known ? lines[i]! : line}${item}`;
      if (isFields(fields)) return { place, fields };
      throw new Problem('input', `${place}: expected an object in {braces}. Fix or remove it.`);
    });
  });
}

/** The first of these fields that has a value, whatever its capitals. */
export function field(fields: Fields, ...names: string[]): unknown {
  const keys = Object.keys(fields);
  return names
    .map((name) => fields[keys.find((key) => key.trim().toLowerCase() === name) ?? name])
    .find((value) => value !== undefined && value !== null);
}

/** As `field`, for text. A number counts as text; anything else is refused. */
export function textField({ place, fields }: Row, ...names: string[]): string | undefined {
  const value = field(fields, ...names);
  if (value === undefined || typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  throw new Problem('input', `${place}: "${names[0]}" must be text, in double quotes.`);
}

/** The entries of a field that is a list. An entry that is not an object is taken as its `text`. */
export function rowsIn({ place, fields }: Row, ...names: string[]): Row[] {
  const list = field(fields, ...names);
  if (!Array.isArray(list)) {
    throw new Problem('input', `${place}: "${names[0]}" must be a list, in [brackets].`);
  }
  return list.map((entry: unknown, i) => ({
    place: `${place}, entry ${i + 1} of "${names[0]}"`,
    fields: isFields(entry) ? entry : { text: entry },
  }));
}

export function requiredText(row: Row, ...names: string[]): string {
  const value = textField(row, ...names);
  if (value !== undefined) return value;
  const wanted = names
    .slice(0, 2)
    .map((name) => `"${name}"`)
    .join(' or ');
  const held =
    Object.keys(row.fields)
      .filter((key) => row.fields[key] !== null)
      .slice(0, 8)
      .join(', ') || 'none';
  throw new Problem(
    'input',
    `${row.place}: there is no ${wanted} field (it has: ${held}). Add one.`,
  );
}

/** Values after their names, as one sentence. Empty ones are left out. */
export function writeFields(fields: readonly (readonly [name: string, value: string])[]): string {
  const text = fields
    .filter(([, value]) => value)
    .map(([name, value]) => (name ? `${name.replace(/\s*:$/, '')}: ${value}` : value))
    .join('; ')
    .replace(/\s+/g, ' ');
  return !text || /[.!?。！？]$/.test(text) ? text : `${text}.`;
}

/** Each value after the path of its keys. An object in a list gets a line of its own. */
export function linesOfFields(fields: Fields, path: readonly string[] = []): string[] {
  const entries = Object.entries(fields).map(([key, value]) => ({
    path: [...path, key.toLowerCase()],
    values: [value].flat(MAX_DEPTH),
  }));
  const own = entries.map(
    ({ path: keys, values }) =>
      [
        keys.join(' '),
        values
          .filter((one) => typeof one !== 'object')
          .join(', ')
          .trim(),
      ] as const,
  );
  const nested = entries.flatMap(({ path: keys, values }) =>
    values.filter(isFields).flatMap((one) => linesOfFields(one, keys)),
  );
  return [writeFields(own), ...nested].filter(Boolean);
}
