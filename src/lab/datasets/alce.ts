// ALCE's ASQA files: each question with its short answers and up to 100 ranked passages.

import { idOf } from '../../core/documents/items.ts';
import { requiredText, rowsIn } from '../../core/documents/records.ts';
import { answersOf, has, passageOf } from './fields.ts';
import type { Reader } from './item.ts';

/** As in ALCE's reference run. */
const TOP = 5;

export const alce: Reader = {
  kind: 'ALCE',
  reads: (row) => has(row, 'docs'),
  read(row, position, k = TOP) {
    const id = idOf(row, position);
    const passages = rowsIn(row, 'docs')
      .slice(0, k)
      .map((doc, i) => passageOf(doc, id, i));
    const question = requiredText(row, 'question');
    return [{ id, question, passages, gold: { answers: answersOf(row) } }];
  },
};
