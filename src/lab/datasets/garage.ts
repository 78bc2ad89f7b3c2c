// GaRAGe: up to 15 passages a question, each labelled for relevance and for use in a person's answer.

import { idOf } from '../../core/documents/items.ts';
import { field, requiredText, rowsIn, textField } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import { has } from './fields.ts';
import type { Reader } from './item.ts';

export const garage: Reader = {
  kind: 'GaRAGe',
  reads: (row) => has(row, 'grounding'),
  read(row, position, k) {
    const id = idOf(row, position);
    const all = rowsIn(row, 'grounding').map((entry, i) => {
      // The text's key carries its number: cite_1, cite_2 and so on.
      const key = Object.keys(entry.fields).find((name) => /^cite_\d+$/i.test(name)) ?? 'cite_1';
      const source = [textField(entry, 'provider'), textField(entry, 'date')].filter(Boolean);
      const text = requiredText(entry, key.toLowerCase());
      return { id: `${id}/${i + 1}`, title: '', text, source: source.join(', ') };
    });
    const labelled = (name: string, label: string): string[] => {
      const labels = field(row.fields, name);
      if (!Array.isArray(labels) || labels.length !== all.length) {
        throw new Problem(
          'input',
          `${row.place}: "${name}" must list one label for each of the ${all.length} passages.`,
        );
      }
      return all
        .filter((_, i) => String(labels[i]).trim().toUpperCase() === label)
        .map((p) => p.id);
    };
    const gold = {
      relevant: labelled('evidence_relevant', 'YES'),
      answering: labelled('evidence_correct', 'ANSWER-THE-QUESTION'),
      cited: labelled('evidence_cited', 'YES'),
    };
    // No field says that a question should be declined. Here it should if no passage answers it.
    const unanswerable = gold.answering.length === 0;
    const question = requiredText(row, 'question');
    return [{ id, question, passages: all.slice(0, k), gold: { ...gold, unanswerable } }];
  },
};
