// A table of answers: each of several questions, asked of each of several documents alone.

import * as z from 'zod/mini';
import { Problem } from '../../core/errors.ts';
import type { Retriever } from '../../core/ports.ts';
import { mixSeed } from '../../core/random.ts';
import { checkQuestion } from '../../core/text/question.ts';
import { count } from '../../core/text/units.ts';
import type { Run } from '../run.ts';

export const MAX_QUESTIONS = 30;
export const MAX_DOCUMENTS = 500;

export const TableHead = z.object({
  /** A column for each. */
  questions: z.array(z.string()).check(z.maxLength(MAX_QUESTIONS)),
  /** A row for each. */
  documents: z.array(z.string()).check(z.maxLength(MAX_DOCUMENTS)),
});
export type TableHead = z.infer<typeof TableHead>;

export interface Cell {
  document: string;
  /** It changes with the document's text. */
  digest: string;
  run: Run;
}

export interface AnswerTable extends TableHead {
  /** Those that have been answered, in any order. Of two for one place, the later counts. */
  cells: Cell[];
}

/** A question or a document that comes twice is taken once. */
export function tableOf(questions: readonly string[], documents: readonly string[]): TableHead {
  const head = {
    questions: [...new Set(questions.map(checkQuestion))],
    documents: [...new Set(documents)],
  };
  for (const [{ length }, most, noun] of [
    [head.questions, MAX_QUESTIONS, 'question'],
    [head.documents, MAX_DOCUMENTS, 'document'],
  ] as const) {
    if (length === 0) throw new Problem('input', `A table needs a ${noun}. Give it at least one.`);
    if (length > most)
      throw new Problem(
        'input',
        `A table can have ${count(most, noun)}, and this has ${length.toLocaleString('en')}. Choose fewer.`,
      );
  }
  return head;
}

/** For each document, its cell under each question. */
export function gridOf({ questions, documents, cells }: AnswerTable): (Cell | undefined)[][] {
  const known = new Map(cells.map((cell) => [`${cell.document}\n${cell.run.question}`, cell]));
  return documents.map((document) =>
    questions.map((question) => known.get(`${document}\n${question}`)),
  );
}

/**
 * Answers the cells that are missing, or whose document has changed, and yields each as it is done.
 * It ends at the first that is stopped.
 *
 * @example
 * const table = { ...tableOf(['What is the notice period?'], ['a.pdf', 'b.pdf']), cells: [] };
 * const answer = (question, files) => ask(question, ports, { files });
 * for await (const cell of fillTable(table, ports.retriever, answer)) table.cells.push(cell);
 */
export async function* fillTable(
  table: AnswerTable,
  retriever: Retriever,
  answer: (question: string, files: [document: string]) => Promise<Run>,
): AsyncGenerator<Cell> {
  const grid = gridOf(table);
  for (const [row, document] of table.documents.entries()) {
    const passages = (await retriever.read?.([document])) ?? [];
    const digest = mixSeed(passages.map(({ text }) => text).join('\n')).toString(36);
    for (const [column, question] of table.questions.entries()) {
      if (grid[row]![column]?.digest === digest) continue;
      const run = await answer(question, [document]);
      if (run.stopped) return;
      yield { document, digest, run };
    }
  }
}
