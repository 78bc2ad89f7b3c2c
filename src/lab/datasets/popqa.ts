// PopQA: the authors' table, which has no passages, or Self-RAG's copy with retrieved ones in `ctxs`.

import { idOf } from '../../core/documents/items.ts';
import { requiredText, rowsIn } from '../../core/documents/records.ts';
import { answersOf, has, passageOf } from './fields.ts';
import type { Reader } from './item.ts';

const TOP = 5;

export const popqa: Reader = {
  kind: 'PopQA',
  reads: (row) => has(row, 'prop') && has(row, 's_wiki_title', 'subj'),
  read(row, position, k = TOP) {
    const id = idOf(row, position);
    const retrieved = has(row, 'ctxs') ? rowsIn(row, 'ctxs').slice(0, k) : undefined;
    const passages = retrieved?.map((entry, i) => passageOf(entry, id, i));
    const question = requiredText(row, 'question');
    return [{ id, question, passages, gold: { answers: answersOf(row) } }];
  },
};
