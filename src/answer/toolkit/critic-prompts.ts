// The questions that a stock model is asked in place of Self-RAG's reflection tokens. Each has a
// one-word reply. Measure any change with bench/self-rag/critic.ts on the tuning split.

import type { Message } from '../../core/ports.ts';
import { promptsOf, type Phrasing } from './instructions.ts';
import { fewShot, quoted } from './prompts.ts';

const LIBRARY = 'Tarn Library. It was founded in 1911 by Mira Solen. It holds 80,000 books.';
const FERRY =
  'Orla Island. The ferry leaves from Kesh. The crossing takes 40 minutes. A ticket costs 12 crowns.';
const MARKET = 'Vell. The market sells fish and cheese. It closes at 2 pm.';
const PUFFINS = 'Orla Island. Puffins nest on the cliffs from April to August.';

export const KINDS = { facts: 'Facts', math: 'Math', creative: 'Creative' } as const;
export const YES_NO = { yes: 'Yes', no: 'No' } as const;
export const DEGREES = { full: 'Yes', partial: 'Partly', none: 'No' } as const;
export const RATINGS = { 1: '1', 2: '2', 3: '3', 4: '4', 5: '5' } as const;

/** A small model can sort requests by kind, where it cannot say whether one "needs a search". */
export function kindPrompt(question: string, how?: Phrasing): Message[] {
  const task = (request: string): string => `Request: ${request}\nKind:`;
  return fewShot(
    promptsOf(how).critic_kind,
    // Most are facts, and so is the last, since a wrong "no" costs more than a needless search.
    [
      [task('Who founded the Tarn Library?'), KINDS.facts],
      [task('What is 14 plus 9?'), KINDS.math],
      [task('Why do the tides change?'), KINDS.facts],
      [task('Write a short poem about rain.'), KINDS.creative],
      [task('How many people live on Orla Island?'), KINDS.facts],
      [task('Divide 84 by 7.'), KINDS.math],
      [task('What is the limit on a refund?'), KINDS.facts],
      [task('Think of a title for my story.'), KINDS.creative],
      [task('What kind of film is The Long Winter?'), KINDS.facts],
      [task('Make up a joke about a cat.'), KINDS.creative],
      [task('Tell me about the market in Vell.'), KINDS.facts],
    ],
    task(quoted(question)),
  );
}

export function relevancePrompt(question: string, passage: string, how?: Phrasing): Message[] {
  const task = (asked: string, text: string): string =>
    `Passage: ${text}\n\nQuestion: ${asked}\nDoes the passage answer the question? Reply Yes or No.`;
  return fewShot(
    promptsOf(how).critic_relevance,
    [
      [task('Who founded the Tarn Library?', LIBRARY), 'Yes'],
      [task('How long is the crossing to Orla Island?', PUFFINS), 'No'],
      [task('Who is the mayor of Kesh?', MARKET), 'No'],
      [task('What does the ferry to Orla Island cost?', FERRY), 'Yes'],
    ],
    task(quoted(question), quoted(passage)),
  );
}

export function morePrompt(
  question: string,
  passage: string,
  soFar: string,
  how?: Phrasing,
): Message[] {
  const task = (asked: string, text: string, said: string): string =>
    `Passage: ${text}\n\nQuestion: ${asked}\nAnswer so far: ${said}\n` +
    'Does the passage say more on the question than the answer has said? Reply Yes or No.';
  return fewShot(
    promptsOf(how).critic_more,
    [
      [task('Tell me about the ferry to Orla Island.', FERRY, 'It leaves from Kesh.'), 'Yes'],
      [task('Who founded the Tarn Library?', LIBRARY, 'Mira Solen founded it.'), 'No'],
      [task('What is there to see on Orla Island?', PUFFINS, 'Puffins nest there.'), 'No'],
      [task('Describe the Vell market.', MARKET, 'The market sells fish and cheese.'), 'Yes'],
    ],
    task(quoted(question), quoted(passage), quoted(soFar)),
  );
}

export function missingPrompt(question: string, soFar: string, how?: Phrasing): Message[] {
  const task = (asked: string, said: string): string =>
    `Question: ${asked}\nAnswer so far: ${said}\n` +
    'Is any part of the question still unanswered? Reply Yes or No.';
  const [both, from] = [
    'Where does the ferry leave from, and what does it cost?',
    'It leaves from Kesh.',
  ];
  const library = 'What are the age and the size of the Tarn Library?';
  return fewShot(
    promptsOf(how).critic_missing,
    [
      [task('Who founded the Tarn Library?', 'Mira Solen founded the Tarn Library.'), 'No'],
      [task(both, from), 'Yes'],
      [task(both, `${from} A ticket costs 12 crowns.`), 'No'],
      [task(library, 'The Tarn Library holds 80,000 books.'), 'Yes'],
      [task('When does the Vell market close?', 'The Vell market sells fish.'), 'Yes'],
      [task('When do puffins nest on Orla Island?', 'They nest from April to August.'), 'No'],
    ],
    task(quoted(question), quoted(soFar)),
  );
}

export function supportPrompt(claim: string, evidence: string, how?: Phrasing): Message[] {
  const task = (statement: string, text: string): string =>
    `Passage: ${text}\n\nStatement: ${statement}\n` +
    'Does the passage say this? Reply Yes, Partly or No.';
  return fewShot(
    promptsOf(how).critic_support,
    [
      [task('Mira Solen founded the Tarn Library.', LIBRARY), 'Yes'],
      [task('The Vell market closes at 6 pm.', MARKET), 'No'],
      [task('The ferry leaves from Kesh and carries cars.', FERRY), 'Partly'],
      [task('Seals live on Orla Island.', PUFFINS), 'No'],
      [task('A ticket to Orla Island costs 12 crowns.', FERRY), 'Yes'],
    ],
    task(quoted(claim), quoted(evidence)),
  );
}

export function utilityPrompt(question: string, answer: string, how?: Phrasing): Message[] {
  const task = (asked: string, reply: string): string =>
    `Question: ${asked}\nAnswer: ${reply}\nHow well does the answer give what was asked, from 1 to 5?`;
  return fewShot(
    promptsOf(how).critic_utility,
    [
      [task('Who founded the Tarn Library?', 'Mira Solen founded the Tarn Library.'), '5'],
      [task('When does the Vell market close?', 'Vell has two primary schools.'), '1'],
      [
        task('Where does the ferry leave from, and what does it cost?', 'It leaves from Kesh.'),
        '3',
      ],
      [task('How many books has the Tarn Library?', 'The Tarn Library was founded in 1911.'), '1'],
      [task('When do puffins nest on Orla Island?', 'They nest from April to August.'), '5'],
    ],
    task(quoted(question), quoted(answer)),
  );
}
