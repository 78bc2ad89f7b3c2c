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

/** "(C)" and "(Option C)", or "C. " and "C) " after a word. */
const MARKED = /\((?:[Oo]ption |[Cc]hoice )?([A-J])\)|(?<=[\w:] )([A-J])[.)] /g;
/** `sentences()` would end one at the letter of "C. A rib". */
const FIRST_SENTENCE = /^.*?(?:(?<!\b[A-J])[.!?](?=\s)|$)/m;
const FAVOURS = /\b(?:most|best|correct)\b/i;
const DOUBTS = /n['’]t\b|\b(?:not|never|cannot|if|unlikely|rule out|exclude)\b/i;

/** "The most likely cause is anaemia (C)." A bare mention may only begin a walk through the choices. */
function openingChoice(text: string, choices: readonly string[]): string | undefined {
  const sentence = FIRST_SENTENCE.exec(text)![0];
  const [mark, ...others] = sentence.matchAll(MARKED);
  if (!mark || others.length > 0) return undefined;
  const letter = (mark[1] ?? mark[2])!;
  const choice = choices[LETTERS.indexOf(letter)];
  const rest = normalise(sentence.slice(mark.index + mark[0].length));
  const lead = sentence.slice(0, mark.index);
  const named = choice !== undefined && rest === (mark[1] ? '' : normalise(choice));
  return named && FAVOURS.test(lead) && !DOUBTS.test(lead) ? letter : undefined;
}

/** The last answer stated, or else a letter or choice that opens or closes the reply, or else what its first sentence favours. */
export function gradeChoice(reply: string, { choices, answer: right }: Choice): Grade {
  const text = reply.replace(/[*_`$]/g, '').trim();
  const listsChoices = (text.match(/^\(?[A-J][.)] /gm)?.length ?? 0) > 1;
  const places = [
    ...text.split(STATED).slice(1).reverse(),
    ...(listsChoices ? [] : [text, text.split('\n').at(-1)!]),
  ];
  const answer =
    places.map((place) => chosenIn(place, choices)).find(Boolean) ?? openingChoice(text, choices);
  if (!answer) return { answer: null, outcome: 'unreadable' };
  return { answer, outcome: answer === right ? 'right' : 'wrong' };
}
