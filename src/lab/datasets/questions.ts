// Anyone's own questions, and the bundled sets. docs/using/lab-data.md lists the fields.

import { idOf } from '../../core/documents/items.ts';
import { field, requiredText, rowsIn, textField } from '../../core/documents/records.ts';
import { answersOf, has, isYes, passageOf, spellings } from './fields.ts';
import type { Reader } from './item.ts';

export const questions: Reader = {
  kind: 'questions',
  reads: () => true,
  read(row, position, k) {
    const id = idOf(row, position);
    const question = requiredText(row, 'question', 'query', 'questions', 'ambiguous_question');
    const context = textField(row, 'context', 'passage');
    const title = textField(row, 'title') ?? '';
    const given = has(row, 'passages', 'ctxs')
      ? rowsIn(row, 'passages', 'ctxs').slice(0, k)
      : context
        ? [{ place: row.place, fields: { title, text: context } }]
        : undefined;
    const passages = given?.map((entry, i) => passageOf(entry, id, i));

    const labelled = given?.some((entry) => has(entry, 'relevant'));
    const named = spellings(field(row.fields, 'passage_id', 'passage_ids'), row.place);
    const relevant = labelled
      ? passages!.filter((_, i) => isYes(field(given![i]!.fields, 'relevant'))).map((p) => p.id)
      : !passages && named.length > 0
        ? named
        : undefined;
    const unanswerable = isYes(field(row.fields, 'unanswerable', 'is_impossible')) || undefined;
    return [{ id, question, passages, gold: { answers: answersOf(row), relevant, unanswerable } }];
  },
};
