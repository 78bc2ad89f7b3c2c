// MMLU: the authors' tables, records with `choices`, or a prompt with its choices under `meta`.

import { idOf } from '../../core/documents/items.ts';
import {
  field,
  isFields,
  requiredText,
  textField,
  type Row,
} from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import { LETTERS } from '../reasoning/choice.ts';
import { asList, has } from './fields.ts';
import type { Reader } from './item.ts';

const COLUMNS = ['a', 'b', 'c', 'd'];

/** The authors' tables have no header: a question, four choices and a letter. */
export function mmluHeader(firstRow: readonly string[]): string[] | undefined {
  const [letter = '', ...rest] = firstRow.slice(5).map((cell) => cell.trim());
  const fits = /^[A-D]$/i.test(letter) && !rest.some(Boolean);
  return fits ? ['question', ...COLUMNS, 'answer'] : undefined;
}

function choicesOf(row: Row): unknown[] | undefined {
  const { meta } = row.fields;
  if (COLUMNS.every((name) => has(row, name))) return COLUMNS.map((name) => textField(row, name));
  return asList(
    isFields(meta) ? (meta.raw_choices ?? row.fields.choices) : field(row.fields, 'choices'),
  );
}

export const mmlu: Reader = {
  kind: 'MMLU',
  reads: (row) => choicesOf(row) !== undefined,
  read(row, position) {
    const choices = (choicesOf(row) ?? []).map(String);
    const given = requiredText(row, 'answer', 'gold_answer').trim().toUpperCase();
    const answer = /^\d$/.test(given) ? (LETTERS[Number(given)] ?? given) : given;
    if (choices.length > LETTERS.length || !LETTERS.slice(0, choices.length).includes(answer)) {
      throw new Problem(
        'input',
        `${row.place}: it needs up to ${LETTERS.length} choices, and an answer that is the letter of one or its place from 0.`,
      );
    }
    const question = requiredText(row, 'question', 'prompt')
      .replace(/^Question:\s*/, '')
      .split(/\n+Choices:\n/)[0]!;
    return [{ id: idOf(row, position), question, choices, answer }];
  },
};
