// Self-RAG's settings as a JSON or YAML file. docs/developing/formats.md describes it.

import { isFields } from '../../../core/documents/records.ts';
import type { Problem } from '../../../core/errors.ts';
import { readValue } from '../../toolkit/setting.ts';
import {
  readSettingsFile,
  writeSettingsFile,
  type SettingsFile,
  type Syntax,
} from '../../toolkit/settings-file.ts';
import {
  DEFAULT_PRESET,
  SELF_RAG_SETTINGS,
  settingNamed,
  withPreset,
  type SelfRagChoice,
} from './settings.ts';

const KIND = {
  head: { format: 'citeloop-self-rag', version: 1 },
  noun: 'Self-RAG settings',
  example: 'preset: factual_qa',
};
const KEYS = Object.keys(SELF_RAG_SETTINGS) as (keyof SelfRagChoice)[];
const WEIGHTS = ['alpha', 'beta', 'gamma'];

/** The three `reflection_weights` are taken out of their list or mapping. */
function entriesOf({ fields, fault }: SettingsFile): [string, unknown][] {
  return Object.entries(fields).flatMap(([written, value]): [string, unknown][] => {
    if (settingNamed(written) !== 'reflection_weights') return [[written, value]];
    if (Array.isArray(value) && value.length === WEIGHTS.length)
      return WEIGHTS.map((key, i) => [key, value[i]]);
    if (isFields(value) && Object.keys(value).every((key) => WEIGHTS.includes(settingNamed(key))))
      return Object.entries(value);
    throw fault(
      written,
      `${written} must give relevance, support and utility, by name or as a list`,
    );
  });
}

export function readSettings(text: string, name: string): SelfRagChoice {
  // Comment lines, the fence around text copied from a chat, and the spaces that it brings.
  const plain = text.replace(/^[ \t]*(?:```|\/\/).*|[^\S\r\n]/gm, (found) =>
    ' '.repeat(found.length),
  );
  const file = readSettingsFile(plain, name, KIND);
  const chosen: SelfRagChoice = {};
  for (const [written, given] of entriesOf(file)) {
    const fail = (cause: string): Problem => file.fault(written, cause);
    const key = KEYS.find((known) => known === settingNamed(written));
    if (!key)
      throw fail(`there is no setting "${written.slice(0, 60)}". Choose from ${KEYS.join(', ')}`);
    if (given === null) continue;
    const refuse = (expected: string): Problem => fail(`${written} must be ${expected}`);
    const value = readValue(SELF_RAG_SETTINGS[key], given, refuse);
    if (key in chosen && chosen[key] !== value)
      throw fail(`${written} gives ${key} a second value. Keep one`);
    Object.assign(chosen, { [key]: value });
  }
  return chosen;
}

/** Every value is written out, so that the file shows what there is to change. */
export function writeSettings(chosen: SelfRagChoice, syntax: Syntax): string {
  const values = { preset: chosen.preset ?? DEFAULT_PRESET, ...withPreset(chosen) };
  return writeSettingsFile(values, syntax, KIND);
}
