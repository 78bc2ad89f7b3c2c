// Self-RAG's settings as a JSON or YAML file. docs/developing/formats.md describes it.

import { parseDocument, stringify } from 'yaml';
import { messageOf, Problem } from '../../../core/errors.ts';
import { formatBytes } from '../../../core/text/units.ts';
import { readValue } from '../../toolkit/setting.ts';
import { DEFAULT_PRESET, SELF_RAG_SETTINGS, withPreset, type SelfRagChoice } from './settings.ts';

const HEAD = { format: 'citeloop-self-rag', version: 1 } as const;
const KEYS = Object.keys(SELF_RAG_SETTINGS) as (keyof SelfRagChoice)[];
const MAX_BYTES = 100_000;

export type Syntax = 'json' | 'yaml';

export function checkSettingsSize(bytes: number, name: string): void {
  if (bytes <= MAX_BYTES) return;
  throw new Problem(
    'input',
    `${name} is over the limit of ${formatBytes(MAX_BYTES)} for settings. Check that it is the right file.`,
  );
}

/** JSON is YAML, so one reader takes both whatever the file is called. */
export function readSettings(text: string, name: string): SelfRagChoice {
  checkSettingsSize(text.length, name);
  const fail = (at: number, cause: string): Problem =>
    new Problem('input', `${name}, line ${text.slice(0, at).split('\n').length}: ${cause}.`);
  // Comment lines, the fence around text copied from a chat, and the spaces that it brings.
  const plain = text.replace(/^[ \t]*(?:```|\/\/).*|[^\S\r\n]/gm, (found) =>
    ' '.repeat(found.length),
  );
  let fields: unknown;
  try {
    const document = parseDocument(plain, {
      prettyErrors: false,
      logLevel: 'error',
    });
    const [error] = document.errors;
    if (error) throw fail(error.pos[0], `not valid JSON or YAML (${error.message}). Correct it`);
    fields = document.toJS();
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw fail(0, `not valid JSON or YAML (${messageOf(error)}). Correct it`);
  }
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) {
    throw fail(0, 'it holds no settings. Write one a line, such as "preset: factual_qa"');
  }

  const { format = HEAD.format, version = 1, ...settings } = fields as Record<string, unknown>;
  if (format !== HEAD.format || Number(version) !== HEAD.version) {
    throw fail(
      0,
      'these are not Self-RAG settings that this Citeloop can read. If a newer one saved them, update',
    );
  }
  const chosen: SelfRagChoice = {};
  for (const [written, value] of Object.entries(settings)) {
    const at = Math.max(0, ...[`${written}:`, `"${written}"`].map((form) => text.indexOf(form)));
    const key = KEYS.find((known) => known === written.toLowerCase().replaceAll('-', '_'));
    if (!key) {
      const cause = `there is no setting "${written.slice(0, 60)}". Choose from ${KEYS.join(', ')}`;
      throw fail(at, cause);
    }
    const refuse = (expected: string): Problem => fail(at, `${key} must be ${expected}`);
    if (value !== null)
      Object.assign(chosen, { [key]: readValue(SELF_RAG_SETTINGS[key], value, refuse) });
  }
  return chosen;
}

/** Every value is written out, so that the file shows what there is to change. */
export function writeSettings(chosen: SelfRagChoice, syntax: Syntax): string {
  const fields = { ...HEAD, preset: chosen.preset ?? DEFAULT_PRESET, ...withPreset(chosen) };
  return syntax === 'json' ? `${JSON.stringify(fields, null, 2)}\n` : stringify(fields);
}
