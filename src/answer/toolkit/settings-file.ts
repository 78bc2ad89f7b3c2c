// A file of named values, in JSON or YAML. JSON is YAML, so one reader takes both.

import { parseDocument, stringify } from 'yaml';
import { isFields, type Fields } from '../../core/documents/records.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { formatBytes } from '../../core/text/units.ts';

const MAX_BYTES = 100_000;

export type Syntax = 'json' | 'yaml';

export function checkSettingsSize(bytes: number, name: string): void {
  if (bytes <= MAX_BYTES) return;
  throw new Problem(
    'input',
    `${name} is over the limit of ${formatBytes(MAX_BYTES)} for settings. Check that it is the right file.`,
  );
}

export interface SettingsFile {
  /** Without `format` and `version`. */
  fields: Fields;
  /** It names the line of this key. */
  fault(key: string, cause: string): Problem;
}

interface Kind {
  head: { format: string; version: number };
  /** What such a file holds, and a line of one. */
  noun: string;
  example: string;
}

export function readSettingsFile(text: string, name: string, kind: Kind): SettingsFile {
  checkSettingsSize(text.length, name);
  const fail = (at: number, cause: string): Problem =>
    new Problem('input', `${name}, line ${text.slice(0, at).split('\n').length}: ${cause}.`);
  let found: unknown;
  try {
    const document = parseDocument(text, { prettyErrors: false, logLevel: 'error' });
    const [error] = document.errors;
    if (error) throw fail(error.pos[0], `not valid JSON or YAML (${error.message}). Correct it`);
    found = document.toJS();
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw fail(0, `not valid JSON or YAML (${messageOf(error)}). Correct it`);
  }
  if (!isFields(found))
    throw fail(0, `it holds no settings. Write one a line, such as "${kind.example}"`);

  const { format = kind.head.format, version = 1, ...fields } = found;
  if (format !== kind.head.format || Number(version) !== kind.head.version) {
    throw fail(
      0,
      `these are not ${kind.noun} that this Citeloop can read. If a newer one saved them, update`,
    );
  }
  const placeOf = (key: string): number =>
    Math.max(0, ...[`${key}:`, `"${key}"`].map((form) => text.indexOf(form)));
  return { fields, fault: (key, cause) => fail(placeOf(key), cause) };
}

export function writeSettingsFile(values: object, syntax: Syntax, kind: Kind): string {
  const fields = { ...kind.head, ...values };
  return syntax === 'json' ? `${JSON.stringify(fields, null, 2)}\n` : stringify(fields);
}
