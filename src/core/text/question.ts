// The limits of a question.

import { Problem } from '../errors.ts';

const MAX_QUESTION_LENGTH = 1000;

/** The question as it will be asked, or a Problem. */
export function checkQuestion(question: string): string {
  const text = question.trim();
  if (!text) throw new Problem('input', 'The question is empty. Type one first.');
  if (text.length > MAX_QUESTION_LENGTH) {
    throw new Problem(
      'input',
      `The question has ${text.length} characters and the limit is ${MAX_QUESTION_LENGTH}. Shorten it.`,
    );
  }
  return text;
}
