// Anyone's own questions, and the bundled sets, once columns.ts has named their fields.

import { idOf } from '../../core/documents/items.ts';
import { field, requiredText, rowsIn, textField, type Row } from '../../core/documents/records.ts';
import { answersOf, asList, has, isYes, passageOf, spellings } from './fields.ts';
import type { Reader } from './item.ts';

/** A list of them, or the text of one. */
function passagesIn(row: Row): Row[] | undefined {
  const list = asList(row.fields.passages);
  if (list?.every((entry) => typeof entry !== 'number'))
    return rowsIn({ ...row, fields: { passages: list } }, 'passages');
  const text = textField(row, 'passages');
  const fields = { title: textField(row, 'title') ?? '', text };
  return text ? [{ place: row.place, fields }] : undefined;
}

export const questions: Reader = {
  kind: 'questions',
  reads: () => true,
  read(row, position, k) {
    const id = idOf(row, position);
    const question = requiredText(row, 'question');
    const given = passagesIn(row)?.slice(0, k);
    const passages = given?.map((entry, i) => passageOf(entry, id, i));

    const labelled = given?.some((entry) => has(entry, 'relevant'));
    const named = spellings(row.fields.passage_id, row.place);
    const relevant = labelled
      ? passages!.filter((_, i) => isYes(field(given![i]!.fields, 'relevant'))).map((p) => p.id)
      : !passages && named.length > 0
        ? named
        : undefined;
    const unanswerable = isYes(row.fields.unanswerable) || undefined;
    return [{ id, question, passages, gold: { answers: answersOf(row), relevant, unanswerable } }];
  },
};
