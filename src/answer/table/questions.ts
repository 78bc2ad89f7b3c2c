// Reads the questions of a table as people save them: a line each, a column of a sheet, or records.

import { rowsOfCsv } from '../../core/documents/csv.ts';
import { readQueries } from '../../core/documents/items.ts';
import { messageOf, Problem } from '../../core/errors.ts';
import { checkQuestion } from '../../core/text/question.ts';

const HEADER = /^(?:questions?|query|queries|text)$/i;
const BULLET = /^(?:[-*•]|\d{1,3}[.)])\s+/;
/** A comment, a heading, or the fence around what was copied from a chat. */
const NO_QUESTION = /^(?:#|\/\/|```)/;

function inSheet(text: string, name: string): string[] {
  const rows = rowsOfCsv(text, name).filter(
    (row) => row.join('').trim() && !NO_QUESTION.test(row[0]!),
  );
  const columnIn = (row: string[]): number => row.findIndex((cell) => HEADER.test(cell.trim()));
  const head = rows.findIndex((row) => columnIn(row) >= 0);
  const width = (row: string[]): number => row.findLastIndex((cell) => cell.trim()) + 1;
  if (rows.every((row) => width(row) === 1)) return rows.slice(head + 1).map(([cell]) => cell!);
  // Under a lone header, a comma that was not quoted is part of the question.
  if (head >= 0 && rows[head]!.length === 1)
    return rows.slice(head + 1).map((row) => row.join(','));
  if (head >= 0) return rows.slice(head + 1).map((row) => row[columnIn(rows[head]!)] ?? '');
  throw new Problem(
    'input',
    `${name} has several columns. Put "question" at the top of the one that has the questions.`,
  );
}

function inRecords(text: string, name: string): string[] {
  const strings = /^\[\s*"/.test(text) && (JSON.parse(text) as unknown[]);
  return strings ? strings.map(String) : readQueries(text, name).map((query) => query.text);
}

export function readQuestions(saved: string, name: string): string[] {
  const lines = saved
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line && !NO_QUESTION.test(line));
  let found: string[];
  try {
    if (/\.[ct]sv$/i.test(name)) found = inSheet(saved, name);
    else if (/\.jsonl?$/i.test(name) || /^(?:\{|\[\s*(?:["{]|$))/.test(lines[0] ?? ''))
      found = inRecords(saved.trim(), name);
    else
      found = lines
        .map((line) => line.replace(BULLET, ''))
        .filter((line, i) => i > 0 || !HEADER.test(line.replace(/:$/, '')));
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(
      'input',
      `${name} is not valid JSON (${messageOf(error)}). Fix it, or put one question on each line.`,
    );
  }
  const questions = found.map((question) => question.replace(/\s+/g, ' ').trim()).filter(Boolean);
  if (questions.length === 0)
    throw new Problem('input', `${name} has no question. Put one on each line.`);
  return questions.map((question, i) => {
    try {
      return checkQuestion(question);
    } catch (error) {
      throw new Problem('input', `${name}, question ${i + 1}: ${messageOf(error)}`);
    }
  });
}
