// Questions with a true sentence from their passage, which does or does not answer them.

import { sentences } from '../../src/core/text/sentences.ts';
import type { Source } from '../../src/core/verify/evidence.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf, splitOf, type Split } from './files.ts';
import { closestFirst, partSentences, type Asked } from './squad.ts';

export interface Offered {
  split: Split;
  group: string;
  question: string;
  doc: Source;
  /** The passage's sentences that answer, and its others, each with the closest to the question first. */
  answering: string[];
  others: string[];
}

interface ClapRow {
  group: string;
  question: string;
  docs: [Source];
  sentences: string[];
  evidence: string[];
}

export async function clapNq(args: Arguments): Promise<Offered[]> {
  const rows = await rowsOf<ClapRow>(dataFile(args, 'clapnq/dev-half.jsonl'));
  return rows.map(({ group, question, docs: [doc], sentences: all, evidence }) => ({
    split: splitOf(group),
    group,
    question,
    doc,
    answering: closestFirst(question, evidence),
    others: closestFirst(
      question,
      all.filter((sentence) => !evidence.includes(sentence)),
    ),
  }));
}

export function offeredIn(asked: Asked): Offered {
  const [{ split, question, passage }, [answering, others]] = [asked, partSentences(asked)];
  return { split, group: passage.title, question, doc: passage, answering, others };
}

interface AsqaRow {
  qa_pairs: {
    question: string;
    short_answers: string[];
    context: string;
    wikipage: string | null;
  }[];
  question: string;
}

/** Real search questions. Their passages are those that ASQA's annotators chose. */
export async function asqaOffered(args: Arguments): Promise<Offered[]> {
  const rows = await rowsOf<AsqaRow>(dataFile(args, 'asqa/questions.jsonl'));
  return rows.flatMap(({ question, qa_pairs }) => {
    const answers = qa_pairs.flatMap(({ short_answers }) => short_answers);
    const holds = (text: string): boolean =>
      answers.some((answer) => text.toLowerCase().includes(answer.toLowerCase()));
    return qa_pairs
      .filter(
        ({ context }, i) =>
          holds(context) && qa_pairs.findIndex((pair) => pair.context === context) === i,
      )
      .slice(0, 2)
      .map(({ context, wikipage }) => {
        const all = closestFirst(question, sentences(context));
        const doc = { title: wikipage ?? '', text: context };
        return {
          split: 'tune' as const,
          group: question,
          question,
          doc,
          answering: all.filter(holds),
          others: all.filter((one) => !holds(one)),
        };
      });
  });
}
