// SQuAD 1.1 and 2.0: articles of paragraphs, each with its questions. A question gets its paragraph.

import { field, requiredText, rowsIn, textField } from '../../core/documents/records.ts';
import { answersOf, has, isYes } from './fields.ts';
import type { Reader } from './item.ts';

export const squad: Reader = {
  kind: 'SQuAD',
  reads: (row) => has(row, 'paragraphs'),
  read(article, position) {
    const title = (textField(article, 'title') ?? '').replaceAll('_', ' ');
    return rowsIn(article, 'paragraphs').flatMap((paragraph, i) => {
      const id = `${position + 1}/${i + 1}`;
      const passages = [{ id, title, text: requiredText(paragraph, 'context') }];
      return rowsIn(paragraph, 'qas').map((row, n) => ({
        id: textField(row, 'id') ?? `${id}/${n + 1}`,
        question: requiredText(row, 'question'),
        passages,
        gold: isYes(field(row.fields, 'is_impossible'))
          ? { unanswerable: true }
          : { answers: answersOf(row) },
      }));
    });
  },
};
