// A student, and their work on one lesson, as the browser keeps them.

import * as z from 'zod/mini';
import { parseStored } from '../../core/stored.ts';

/** How many sentences a student judges. */
export const CLAIMS = 6;

const Student = z.object({
  version: z.catch(z.int(), 1),
  name: z.catch(z.string(), ''),
  /** When they last changed anything. Empty for work from a release that did not note it. */
  seen: z.catch(z.string(), ''),
});
export type Student = z.infer<typeof Student> & { id: string };

/** Some runs, by their id and in words. */
const Runs = z.catch(z.optional(z.object({ id: z.string(), name: z.string() })), undefined);

// A field that cannot be read falls back alone.
const Sheet = z.object({
  version: z.catch(z.int(), 2),
  prediction: z.catch(z.string(), ''),
  /** Whether the prediction is final, and the results are shown. */
  committed: z.catch(z.boolean(), false),
  /** Those that the student chose, and those that were on show when an answer was last typed. */
  runs: Runs,
  answered_on: Runs,
  /** By experiment and claim, whether the student found the claim supported. */
  judged: z.catch(z.record(z.string(), z.record(z.string(), z.boolean())), () => ({})),
  /** The experiments whose verdicts have been shown. Their judgements are final. */
  revealed: z.catch(z.array(z.string()), () => []),
  answers: z.catch(z.array(z.string()), () => []),
  restarts: z.catch(z.int(), 0),
});
export type Sheet = z.infer<typeof Sheet>;

export function parseStudent(id: string, stored: string | null): Student {
  return { ...parseStored(Student, stored), id };
}

export function parseSheet(stored: string | null): Sheet {
  return parseStored(Sheet, stored);
}

/** Version 1 was one sheet for the whole browser, with a name on it. It showed the verdicts at the last judgement. */
export function fromFirstVersion(stored: string): { name: string; sheet: Sheet } {
  const { student } = parseStored(z.object({ student: z.catch(z.string(), '') }), stored);
  const sheet = parseSheet(stored);
  const judged = Object.entries(sheet.judged);
  const revealed = judged.filter(([, all]) => Object.keys(all).length >= CLAIMS).map(([id]) => id);
  return { name: student.trim(), sheet: { ...sheet, version: 2, revealed } };
}

/** `questions` is how many the lesson asks. */
export function progressOf({ prediction, committed, answers }: Sheet, questions: number): string {
  const answered = answers.filter((answer) => answer.trim()).length;
  if (answered > 0) return `${answered} of ${questions} answers written`;
  return committed ? 'Prediction made' : prediction && 'Begun';
}
