// The two kinds of record that commands take: answers to check, and queries.

import { Problem } from '../errors.ts';
import { field, isFields, readRecords, requiredText, textField, type Row } from './records.ts';

/** An answer and the passages that it cites by number, in the shape that ALCE uses. */
export interface Item {
  /** As given, or the item's position from 1. */
  id: string | number;
  question?: string;
  output: string;
  docs: { title: string; text: string }[];
}

export interface Query {
  id: string | number;
  text: string;
}

export function someRecords(text: string, name: string): Row[] {
  const found = readRecords(text, name);
  if (found.length > 0) return found;
  throw new Problem('input', `${name} is empty. It should hold one JSON object a line.`);
}

export function idOf(row: Row, position: number): string | number {
  const names = ['id', '_id', 'sample_id'];
  const id = field(row.fields, ...names);
  return typeof id === 'number' ? id : (textField(row, ...names) ?? position + 1);
}

export function itemOf(row: Row, position: number, needsDocs: boolean): Item {
  const output = requiredText(row, 'output');
  const docs = field(row.fields, 'docs') ?? (needsDocs ? undefined : []);
  const question = field(row.fields, 'question');
  if (!Array.isArray(docs)) {
    throw new Problem(
      'input',
      `${row.place}: "docs" must list the cited passages, as [{"title": "…", "text": "…"}].`,
    );
  }
  return {
    id: idOf(row, position),
    ...(typeof question === 'string' && { question }),
    output,
    docs: docs.map((doc: unknown, i) => {
      const entry = {
        place: `${row.place}, passage ${i + 1}`,
        fields: isFields(doc) ? doc : { text: doc },
      };
      return { title: textField(entry, 'title') ?? '', text: requiredText(entry, 'text') };
    }),
  };
}

export function readItems(text: string, name: string, needsDocs = true): Item[] {
  return someRecords(text, name).map((row, position) => itemOf(row, position, needsDocs));
}

export function readQueries(text: string, name: string): Query[] {
  return someRecords(text, name).map((row, position) => ({
    id: idOf(row, position),
    text: requiredText(row, 'question', 'text', 'query'),
  }));
}

/** Items that have a question. A Run's `answer` and `passages` serve as `output` and `docs`. */
export function readAnswered(text: string, name: string): Required<Item>[] {
  return someRecords(text, name).map((row, position) => {
    const question = requiredText(row, 'question', 'instruction');
    if (!question.trim())
      throw new Problem('input', `${row.place}: the question is empty. Add one.`);
    const fields = {
      id: field(row.fields, 'item_id') ?? idOf(row, position),
      output: requiredText(row, 'output', 'answer'),
      docs: field(row.fields, 'docs', 'passages', 'ctxs'),
    };
    return { ...itemOf({ ...row, fields }, position, false), question };
  });
}
