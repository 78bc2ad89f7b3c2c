// Replacements for the prompts, as a JSON or YAML file. docs/using/prompts.md describes it.

import * as z from 'zod/mini';
import type { Fields } from '../../core/documents/records.ts';
import type { Problem } from '../../core/errors.ts';
import {
  PLACEHOLDER,
  promptsOf,
  type AllPrompts,
  type Phrasing,
  type Prompts,
} from './instructions.ts';
import { readSettingsFile, writeSettingsFile, type Syntax } from './settings-file.ts';

const KIND = {
  head: { format: 'citeloop-prompts', version: 1 },
  noun: 'prompts',
  example: 'system: Answer from the passages.',
};
const Examples = z.array(
  z.object({
    question: z.string(),
    passages: z.array(z.object({ title: z._default(z.string(), ''), text: z.string() })),
    answer: z.string(),
  }),
);
/** Without these, the model would never see what it is to work on. */
const NEEDED = ['critique', 'feedback', 'problem'];

const placeholdersIn = (text: string): string[] =>
  Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name!);

function checkText(value: unknown, usual: string, fail: (cause: string) => Problem): string {
  if (typeof value !== 'string')
    throw fail('must be text. Put it in quotes, or on the lines below after a |');
  const [used, known] = [placeholdersIn(value), placeholdersIn(usual)];
  const unknown = used.find((name) => !known.includes(name));
  const offered = known.map((name) => `{${name}}`).join(', ') || 'none';
  if (unknown)
    throw fail(`has {${unknown}}, which would not be filled in. It may have: ${offered}`);
  const lacking = known.find((name) => NEEDED.includes(name) && !used.includes(name));
  if (lacking) throw fail(`lacks {${lacking}}. Add it`);
  return value.trimEnd();
}

export function checkPrompts(
  fields: Fields,
  fault: (key: string, cause: string) => Problem,
): Prompts {
  const usual = promptsOf();
  const entries = Object.entries(fields).map(([written, value]) => {
    const key = written.toLowerCase().replaceAll('-', '_') as keyof AllPrompts;
    const fail = (cause: string): Problem => fault(written, `${key} ${cause}`);
    if (!Object.hasOwn(usual, key)) {
      const names = Object.keys(usual).join(', ');
      throw fault(written, `there is no prompt "${written.slice(0, 60)}". Choose from ${names}`);
    }
    if (key !== 'examples') return [key, checkText(value, usual[key], fail)];
    const { data } = Examples.safeParse(value);
    if (data) return [key, data];
    throw fail('must list {question, passages: [{title, text}], answer}, or be [] for none');
  });
  return Object.fromEntries(entries) as Prompts;
}

export function readPrompts(text: string, name: string): Prompts {
  // Only a fence around the whole is dropped: a prompt may hold any line.
  const plain = text.replace(/^\s*```\w*([^]*)```\s*$/, '$1').replaceAll('\u00a0', ' ');
  const { fields, fault } = readSettingsFile(plain, name, KIND);
  return checkPrompts(fields, fault);
}

/** Every prompt is written out, so that the file shows what there is to change. */
export function writePrompts(phrasing: Phrasing, syntax: Syntax): string {
  return writeSettingsFile(promptsOf(phrasing), syntax, KIND);
}
