// Finished answers to score, in the shape of ALCE's result files.

import { itemOf, someRecords } from '../../core/documents/items.ts';
import { field, rowsIn, textField } from '../../core/documents/records.ts';
import type { Answer } from '../metrics/scores.ts';
import { answersOf, has, spellings } from './fields.ts';

/** `cited` is false if no item has `docs`, or if `wanted` is, and then none needs them. */
export function readAnswers(
  text: string,
  name: string,
  wanted: boolean,
): { answers: Answer[]; cited: boolean } {
  const rows = someRecords(text, name);
  const cited = wanted && rows.some((row) => has(row, 'docs'));
  const answers = rows.map((row, position) => {
    const { question, output, docs } = itemOf(row, position, cited);
    const entries = docs.length > 0 ? rowsIn(row, 'docs') : [];
    const passages = docs.map((doc, i) => ({
      id: String(i),
      ...doc,
      sent: textField(entries[i]!, 'sent'),
    }));
    const short = field(row.fields, 'short_answers');
    const listed = Array.isArray(short)
      ? short.map((s) => spellings([s].flat(), row.place))
      : undefined;
    return { question, output, passages, gold: { answers: answersOf(row) ?? listed } };
  });
  return { answers, cited };
}
