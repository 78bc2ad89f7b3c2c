// What the head that tells whether an answer answers its question is fitted on.

import { seeded } from '../../src/core/random.ts';
import { readAnswer } from '../../src/core/text/answer.ts';
import { overlap } from '../../src/core/text/words.ts';
import { gist } from '../../src/core/verify/answered.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { asqaOffered, clapNq, offeredIn, type Offered } from '../labelled/answers.ts';
import { dataFile, rowsOf } from '../labelled/files.ts';
import { ragTruth } from '../labelled/ragtruth.ts';
import { squad, statementOf } from '../labelled/squad.ts';
import { tableAnswers } from '../labelled/table-claims.ts';
import { eventAnswers } from './advice.ts';
import { isChatter } from './claim-examples.ts';
import { everydayScene } from './everyday.ts';

export interface AnswerExample {
  set: string;
  group: string;
  question: string;
  answer: string;
  answers: boolean;
}

/** Both kinds come in each of these numbers of sentences, so that length gives nothing away. */
function fromPassage(
  set: string,
  { group, question, doc, answering, others }: Offered,
  lengths: readonly number[],
  withOthers: boolean,
): AnswerExample[] {
  const example = (chosen: string[], answers: boolean): AnswerExample => {
    const inOrder = chosen.toSorted((a, b) => doc.text.indexOf(a) - doc.text.indexOf(b));
    return { set, group, question, answer: gist(question, inOrder), answers };
  };
  return lengths.flatMap((length) => [
    ...(answering.length > 0 ? [example([...answering, ...others].slice(0, length), true)] : []),
    ...(others.length > 0 && (withOthers || answering.length === 0)
      ? [example(others.slice(0, length), false)]
      : []),
  ]);
}

/** Answers as a language model writes them: a statement, or a few words. */
function asWritten(all: Awaited<ReturnType<typeof squad>>): AnswerExample[] {
  return all.slice(0, 1500).flatMap(({ question, answers: [right], passage }, i) => {
    const other = all.find(
      (one) =>
        one.passage === passage &&
        one.question.slice(0, 4) !== question.slice(0, 4) &&
        overlap(question, one.question) < 0.5 &&
        overlap(right!, `${one.question} ${one.answers[0]}`) === 0 &&
        (i % 4 === 0 || statementOf(one.question, '')),
    );
    const whole = statementOf(question, right!);
    if (!whole && i % 4) return [];
    const texts = whole
      ? [whole, other && statementOf(other.question, other.answers[0]!)]
      : [
          `${right}.`,
          other && /\d/.test(right!) !== /\d/.test(other.answers[0]!) && `${other.answers[0]}.`,
        ];
    return texts.flatMap((answer, n) =>
      answer ? { set: 'written', group: passage.title, question, answer, answers: n === 0 } : [],
    );
  });
}

async function longAnswers(args: Arguments): Promise<AnswerExample[]> {
  const rows = (await ragTruth(args, 'qa')).filter(({ split }) => split === 'tune');
  const told = rows.flatMap(({ group, question, output }) => {
    const claims = readAnswer(output, 0)
      .map(({ text }) => text)
      .filter((text) => !isChatter(text));
    return claims.length === 0 || /unable to answer/i.test(output)
      ? []
      : { group, question: question!, claims };
  });
  return told.flatMap(({ group, question, claims }, i) => {
    const other = told
      .filter((one) => one.group !== group)
      .sort(
        (a, b) => overlap(question, b.claims.join(' ')) - overlap(question, a.claims.join(' ')),
      )[i % 6]!;
    return [claims, other.claims].slice(0, i % 2 ? 1 : 2).map((some, n) => ({
      set: 'long',
      group,
      question,
      answer: gist(question, some),
      answers: n === 0,
    }));
  });
}

async function shortAnswers(args: Arguments): Promise<AnswerExample[]> {
  const hotpot = await rowsOf<{ group: string; question: string; answer: string }>(
    dataFile(args, 'hotpotqa/dev-half.jsonl'),
  );
  const short = hotpot.filter(({ answer }, i) => /^(?:yes|no)$/.test(answer) || i % 3 === 0);
  const figures = (await tableAnswers(args)).filter(
    ({ split, kind }) => split === 'tune' && kind === 'answer',
  );
  return [
    ...short.map(({ group, question, answer }) => ({
      group,
      question,
      answer: `${answer[0]!.toUpperCase()}${answer.slice(1)}.`,
      answers: true,
    })),
    ...figures.map(({ group, output }) => {
      const answer = readAnswer(output, 0)[0]!.text;
      return {
        group,
        question: answer.replace(/^T(.*) (is|was) .*$/, 'What $2 t$1?'),
        answer,
        answers: true,
      };
    }),
    ...Array.from({ length: 150 }, (_, i) => everydayScene(i)).flatMap(
      ({ group, answers: all }, i) =>
        [...all, ...eventAnswers(i)].map(([question, answer, answers]) => ({
          group,
          question,
          answer,
          answers,
        })),
    ),
  ].map((one) => ({ ...one, set: 'written' }));
}

export async function answerExamples(args: Arguments): Promise<AnswerExample[]> {
  const random = seeded('answers');
  const tuning = <T extends { split: string }>(rows: T[]): T[] =>
    rows.filter(({ split }) => split === 'tune');
  const [first, second] = [
    tuning(await squad(args, 'questions')),
    tuning(await squad(args, 'questions-v2')),
  ];
  const length = (): number[] => [random() < 0.85 ? 1 : 2];
  const all = [
    ...tuning(await clapNq(args)).flatMap((one) => fromPassage('clapnq', one, [1, 2, 3], false)),
    ...(await asqaOffered(args)).flatMap((one) => fromPassage('asqa', one, length(), true)),
    ...second.flatMap((one) => fromPassage('squad', offeredIn(one), length(), false)),
    ...first
      .slice(-1200)
      .flatMap((one) => fromPassage('squad others', offeredIn(one), length(), true)),
    ...asWritten(first),
    ...(await longAnswers(args)),
    ...(await shortAnswers(args)),
  ];
  return [...new Map(all.map((one) => [one.question + one.answer, one])).values()];
}
