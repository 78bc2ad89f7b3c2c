// A student's work on a lesson: as it is kept in the browser, and as the page that is handed in.

import * as z from 'zod/mini';
import { parseStored } from '../../core/stored.ts';
import { htmlPage, htmlTable } from '../report/html.ts';
import { el } from '../../core/text/markup.ts';
import { agreementTable, type Evidence } from './evidence.ts';
import { LESSONS, type LessonName } from './lessons.ts';

// A field that cannot be read falls back alone.
const Sheet = z.object({
  version: z.catch(z.int(), 1),
  student: z.catch(z.string(), ''),
  prediction: z.catch(z.string(), ''),
  /** Whether the prediction is final, and the results are shown. */
  committed: z.catch(z.boolean(), false),
  /** By experiment and claim, whether the student found the claim supported. */
  judged: z.catch(z.record(z.string(), z.record(z.string(), z.boolean())), () => ({})),
  answers: z.catch(z.array(z.string()), () => []),
});
export type Sheet = z.infer<typeof Sheet>;

export function parseSheet(stored: string | null): Sheet {
  return parseStored(Sheet, stored);
}

/** `source` says whose runs the evidence is from. */
export function handIn(
  name: LessonName,
  { student, prediction, answers }: Sheet,
  { about, caveats, tables, claims }: Evidence,
  { source, judged }: { source: string; judged: Record<string, boolean> },
): string {
  const lesson = LESSONS[name];
  const soft = { class: 'soft' };
  return htmlPage(lesson.title, [
    el('p', {}, `${student.trim() || 'No name given'}, ${new Date().toISOString().slice(0, 10)}`),
    el('h2', {}, 'Prediction'),
    el('p', {}, `${lesson.prediction.question} `, el('b', {}, prediction)),
    el('h2', {}, 'Results'),
    el('p', soft, `${source}. ${about}`),
    caveats.map((caveat) => el('p', { class: 'caveat' }, caveat)),
    [...(claims.length > 0 ? [agreementTable(claims, judged)] : []), ...tables].map(htmlTable),
    el('h2', {}, 'Answers'),
    lesson.questions.map((question, i) => [
      el('h3', {}, question),
      (answers[i]?.trim() || 'Not answered.').split('\n').map((line) => el('p', {}, line)),
    ]),
  ]);
}
