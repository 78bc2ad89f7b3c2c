// How large a report may be. docs/using/limits.md lists these.

import { Problem } from '../errors.ts';
import { count } from '../text/units.ts';
import type { Part } from './model.ts';
import type { ReadReport } from './read/outline.ts';

export const MAX_REPORT_CHARACTERS = 300_000;
const MAX = { paragraph: 60_000, sentence: 4000, claims: 2000, columns: 50 };

interface Text {
  markdown: string;
  name?: string;
}

function holdTo(limit: number, size: number, noun: string, what: string, remedy: string): void {
  if (size > limit)
    throw new Problem(
      'input',
      `${what} has ${count(size, noun)} and the limit is ${limit.toLocaleString('en')}. ${remedy}.`,
    );
}

export function checkLength({ markdown, name = 'The report' }: Text): void {
  holdTo(MAX_REPORT_CHARACTERS, markdown.length, 'character', name, 'Check it in parts');
  for (const [i, { length }] of markdown.split('\n').entries())
    holdTo(
      MAX.paragraph,
      length,
      'character',
      `${name}, line ${i + 1}: the paragraph`,
      'Break it up',
    );
}

function widthOf(part: Part): number {
  if (part.kind === 'table')
    return part.rows.reduce((most, { cells }) => Math.max(most, cells.length), part.head.length);
  const inner =
    part.kind === 'list'
      ? part.items.flatMap(({ parts }) => parts)
      : part.kind === 'quote'
        ? part.parts
        : [];
  return inner.reduce((most, one) => Math.max(most, widthOf(one)), 0);
}

/** What only reading it shows. */
export function checkShape(
  { markdown, name = 'The report' }: Text,
  { claims, parts }: ReadReport,
): void {
  holdTo(
    MAX.claims,
    claims.filter(({ role }) => role !== 'title').length,
    'claim',
    name,
    'Check it in parts',
  );
  for (const part of parts)
    holdTo(MAX.columns, widthOf(part), 'column', `${name}: a table`, 'Split it');
  const long = claims.find(({ statements }) =>
    statements.some(({ text }) => text.length > MAX.sentence),
  );
  if (!long) return;
  const line = markdown.slice(0, long.start).split('\n').length;
  holdTo(
    MAX.sentence,
    long.text.length,
    'character',
    `${name}, line ${line}: a sentence`,
    'Break it up, or put it in a code block',
  );
}
