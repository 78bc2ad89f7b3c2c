// A student's work on a lesson, as the page that is handed in.

import { el, type Child } from '../../core/text/markup.ts';
import { count } from '../../core/text/units.ts';
import { htmlPage, htmlTable } from '../report/html.ts';
import { agreementTable, type Evidence, type Example } from './evidence.ts';
import { LESSONS, type LessonName } from './lessons.ts';
import type { Sheet } from './sheet.ts';

function example({ change, run }: Example): Child {
  const part = (label: string, text = ''): Child =>
    el('p', { dir: 'auto' }, el('b', {}, `${label}: `), text);
  return [
    el('h3', {}, `An answer that self-critique ${change}`),
    part('Question', run.question),
    part('Draft', run.draft?.text),
    part('Its feedback to itself', run.rounds[0]?.critique?.text),
    part('Final answer', run.answer),
  ];
}

/** Empty unless the answers were written beside other runs than those that are chosen now. */
export function describeOtherRuns({ runs, answered_on }: Sheet): string {
  if (!answered_on || answered_on.id === runs?.id) return '';
  return `These answers were last changed with other runs on show (${answered_on.name}).`;
}

/** The evidence is from the sheet's `runs`. */
export function handIn(
  name: LessonName,
  student: string,
  sheet: Sheet,
  evidence: Evidence,
): string {
  const [lesson, { prediction, answers, restarts, runs }] = [LESSONS[name], sheet];
  const { about, caveats, tables, claims, examples } = evidence;
  const caveat = (text: string): Child => text && el('p', { class: 'caveat' }, text);
  const today = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' });
  const judgements =
    claims.length > 0 ? [agreementTable(claims, sheet.judged[runs!.id] ?? {})] : [];
  return htmlPage(lesson.title, [
    el('p', { dir: 'auto' }, `${student.trim() || 'No name given'}, ${today}`),
    caveat(restarts > 0 ? `The lesson was started again ${count(restarts, 'time')}.` : ''),
    el('h2', {}, 'Prediction'),
    el('p', {}, `${lesson.prediction.question} `, el('b', {}, prediction)),
    el('h2', {}, 'Results'),
    el('p', { class: 'soft' }, `${runs!.name}. ${about}`),
    caveats.map(caveat),
    [...judgements, ...tables].map(htmlTable),
    examples.map(example),
    el('h2', {}, 'Answers'),
    caveat(describeOtherRuns(sheet)),
    lesson.questions.map((question, i) => [
      el('h3', {}, question),
      (answers[i]?.trim() || 'Not answered.')
        .split('\n')
        .map((line) => el('p', { dir: 'auto' }, line)),
    ]),
  ]);
}
