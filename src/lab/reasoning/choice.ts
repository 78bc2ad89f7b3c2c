// Multiple-choice questions: how one is put, and how a reply is read.

import type { Choice } from '../datasets/item.ts';
import { normalise } from '../metrics/answers.ts';
import type { Grade } from './task.ts';

export const LETTERS = [...'ABCDEFGHIJ'];

export function choiceQuestion({ question, choices }: Choice): string {
  return `${question}\n\n${choices.map((text, i) => `${LETTERS[i]}. ${text}`).join('\n')}`;
}

export const CHOICE_FORMAT =
  'Reason briefly. Then end with "Answer:" and the letter of the one best choice.';

const STATED = /\b(?:answer|choice|option)(?:\s+(?:is|would be)\s*:?|\s*:)|\\boxed\{(?:\\text\{)?/i;
/** A letter on its own. "A lesion" is a phrase, and "A or B" is no choice. */
const LETTER =
  /^[\s:]*(?:(?:[Oo]ption|[Cc]hoice) )?[([]?(?:([A-J])\b(?!(?<=[AI]) (?!because|since)[a-z]|['’-]\w)|([a-j])(?=[).]|\s*$))(?![).]?\s*(?:or|and|,|\/)\s*\(?[A-J]\b)/;

function chosenIn(text: string, choices: readonly string[]): string | undefined {
  const [, upper, lower] = LETTER.exec(text) ?? [];
  const letter = upper ?? lower?.toUpperCase();
  if (letter && LETTERS.indexOf(letter) < choices.length) return letter;
  const line = normalise(text.trim().split('\n')[0]!);
  return line ? LETTERS[choices.findIndex((choice) => normalise(choice) === line)] : undefined;
}

/** The last answer that the reply states, or else a letter or a choice's text that opens or closes it. */
export function gradeChoice(reply: string, { choices, answer: right }: Choice): Grade {
  const text = reply.replace(/[*_`$]/g, '').trim();
  const listsChoices = (text.match(/^\(?[A-J][.)] /gm)?.length ?? 0) > 1;
  const places = [
    ...text.split(STATED).slice(1).reverse(),
    ...(listsChoices ? [] : [text, text.split('\n').at(-1)!]),
  ];
  const answer = places.map((place) => chosenIn(place, choices)).find(Boolean);
  if (!answer) return { answer: null, outcome: 'unreadable' };
  return { answer, outcome: answer === right ? 'right' : 'wrong' };
}
