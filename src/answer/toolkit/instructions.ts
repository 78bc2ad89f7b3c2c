// Every instruction that a model is given, by the name under which a file can replace it.
// A word in {braces} is filled in.

import type { DraftWording, Style } from '../../core/ports.ts';
import { NO_ANSWER, WORDINGS } from './styles.ts';

const JUDGE = 'You judge passages. Reply with one word: Yes or No.';

const USUAL = {
  closed_book:
    'You answer questions from what you know. Write one to four short, complete sentences.',

  feedback:
    'Review your last answer against the passages. Is each sentence true to the passage that it ' +
    'cites, and does it answer the question? In two or three sentences, say what should change. ' +
    'Do not write a new answer.',
  generic_critique:
    'Check each sentence against the passages, and end it with the number of the passage that says it.',
  targeted_critique: 'Sentence {number} is not supported{quoted} {remedy}',
  // A small model continues from whatever it read last. So a critique that holds replacements comes
  // last, and any other is followed by the question again, or it would be repeated as the answer.
  revise:
    'Feedback on your answer: {critique}\n\nWrite the corrected answer.\nQuestion: {question}\n{reminder}',
  revise_targeted: 'Write your answer again, corrected.\n{critique}',
  rewrite:
    'You correct one wrong sentence using only the numbered passages. Reply with one short sentence on ' +
    'the same point, ending with the number of the passage that says it, like [2]. ' +
    `If the passages say nothing on that point, write only: ${NO_ANSWER}`,
  query:
    'Turn the question into a few search keywords. Keep its names, and add other words that a ' +
    'document might use. Write only the keywords.',

  segment:
    'You answer questions using only the passage. Write one to four short, complete sentences. ' +
    `If the passage does not hold the answer, or nothing new, write only: ${NO_ANSWER}`,
  segment_unaided: 'Do what is asked, in a few short sentences or lines.',
  critic_kind:
    'You sort requests. Facts: anything to look up, such as a name, a figure, a rule or a reason. ' +
    'Math: a sum to work out. Creative: writing or inventing something. Reply with one word.',
  critic_more: JUDGE,
  critic_missing: 'You compare an answer with its question. Reply with one word: Yes or No.',
  critic_relevance: JUDGE,
  critic_support:
    'You check statements against a passage, using nothing else. Reply with one word: Yes, Partly or No.',
  critic_utility:
    'You rate answers, true or not. 5: just what was asked. 3: part of it. 1: something else. ' +
    'Reply with one digit.',

  reasoning_draft: '{problem}\n\n{format}',
  reasoning_feedback:
    'Check your answer step by step against the problem. Name any mistake, or say that you find none. ' +
    'Be brief, and do not write a new answer.',
  reasoning_refine:
    'Feedback on your answer: {feedback}\n\nSolve the problem again, using the feedback where it is right. {format}',
};

export type AllPrompts = DraftWording & typeof USUAL;
/** Those that someone replaced. */
export type Prompts = Partial<AllPrompts>;

/** A Run's settings are one of these. */
export interface Phrasing {
  style?: Style;
  prompts?: Prompts;
}

export function promptsOf({ style = 'brief', prompts }: Phrasing = {}): AllPrompts {
  return { ...WORDINGS[style], ...USUAL, ...prompts };
}

export const PLACEHOLDER = /\{([a-z_]+)\}/g;

/** In one pass, so that a value is never taken for a placeholder. */
export function filled(template: string, values: Record<string, string | number>): string {
  return template.replace(PLACEHOLDER, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}
