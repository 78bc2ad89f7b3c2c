// Fields that several data set formats share.

import { field, isFields, rowsIn, textField, type Row } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import type { Passage } from '../../core/ports.ts';

export function has(row: Row, ...names: string[]): boolean {
  return field(row.fields, ...names) !== undefined;
}

export function isYes(value: unknown): boolean {
  return /^(?:true|yes|1)$/i.test(String(value).trim());
}

const ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|.)/g;

function unescaped(_: string, code: string): string {
  if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
  return { n: '\n', r: '\r', t: '\t' }[code] ?? code;
}

/** A list, or a list written into one cell of a table, as JSON or as Python prints it. */
export function asList(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'string' || !/^\[.*\]$/s.test(value.trim())) return undefined;
  try {
    return JSON.parse(value) as unknown[];
  } catch {
    const quoted = [...value.matchAll(/'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g)];
    return quoted.length > 0
      ? quoted.map(([, a, b]) => (a ?? b)!.replace(ESCAPE, unescaped))
      : undefined;
  }
}

/** The accepted spellings of one answer: a list, text with `|` between them, or SQuAD's `{text}`. */
export function spellings(value: unknown, place: string): string[] {
  if (value === undefined || value === null) return [];
  if (isFields(value)) {
    if ('text' in value) return spellings(value.text, place);
    throw new Problem('input', `${place}: an answer must be text, or a list of texts.`);
  }
  const list = asList(value) ?? String(value).split('|');
  const found = list.flatMap((entry) =>
    typeof entry === 'object' ? spellings(entry, place) : String(entry).trim(),
  );
  return [...new Set(found)].filter(Boolean);
}

/** ALCE's `qa_pairs` if there are any, and otherwise one answer. Undefined if there is none. */
export function answersOf(row: Row): string[][] | undefined {
  const answers = has(row, 'qa_pairs')
    ? rowsIn(row, 'qa_pairs').map(({ fields, place }) => {
        const given = field(fields, 'short_answers');
        if (Array.isArray(given)) return given.map(String);
        throw new Problem('input', `${place}: "short_answers" must be a list of texts.`);
      })
    : [spellings(field(row.fields, 'answers', 'answer', 'possible_answers'), row.place)].filter(
        (list) => list.length > 0,
      );
  return answers.length > 0 ? answers : undefined;
}

/** Ids are made unique within the item, since labels and citations go by them. */
export function passageOf(row: Row, item: string | number, position: number): Passage {
  const source = textField(row, 'source');
  const text = textField(row, 'text');
  if (text === undefined) throw new Problem('input', `${row.place}: there is no "text". Add it.`);
  const title = textField(row, 'title') ?? '';
  return { id: `${item}/${position + 1}`, title, text, ...(source && { source }) };
}
