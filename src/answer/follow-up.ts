// Rewrites a follow-up question to stand alone, since a search knows nothing of what came before.

import type { Message } from '../core/ports.ts';
import { liftMarkers } from '../core/text/markers.ts';
import { terms } from '../core/text/words.ts';
import type { Run } from './run.ts';
import { fewShot, quoted } from './toolkit/prompts.ts';
import type { Recorder } from './toolkit/recorder.ts';

/** The last question, as it was understood, and its answer. */
export type Earlier = Pick<Run, 'question' | 'answer'>;

const REWRITE_TOKENS = 48;
const ANSWER_CHARACTERS = 400;
const MAX_CHARACTERS = 400;

const OPENER =
  /^(?:and|but|also|so|then|what about|how about|what else|why not|tell me more|more)\b/i;
const PRONOUN =
  /\b(?:it|its|they|them|their|he|him|his|she|her|this|these|those|that(?= \w+\W*$|\W*$)|the (?:same|former|latter)|(?<!\b(?:is|are|was|were) )there(?! (?:is|are|was|were)\b))\b/i;
/** "What is structuring?" brings its own subject. */
const DEFINING = /^(?:what|who) (?:is|are|was|were) (?!the )|^define /i;
const NAME = /(?<=\S )(?!I\b)\p{Lu}[\p{L}\p{N}’'-]*(?: \p{Lu}[\p{L}\p{N}’'-]*)*/gu;

/**
 * `surely` has a word that points back, with nothing in the question for it to point to. `perhaps` is
 * short and names nothing, as "What is the population?" is. In other languages there is only `perhaps`.
 */
export function refersBack(question: string): 'surely' | 'perhaps' | 'no' {
  const before = PRONOUN.exec(question)?.index;
  const lead = question.slice(0, before);
  const ownSubject =
    lead.search(NAME) >= 0 ||
    (terms(lead).length > 0 && /[,;.?]|\b(?:and|that|if|when) /.test(lead.slice(5)));
  const short = terms(question).length <= 3 && !DEFINING.test(question);
  if (OPENER.test(question) || (before !== undefined && !ownSubject)) return 'surely';
  return before === undefined && question.search(NAME) < 0 && short ? 'perhaps' : 'no';
}

function task(earlier: string, answer: string, question: string): string {
  return `Earlier question: ${earlier}\nIts answer: ${answer}\nFollow-up: ${question}\nThe follow-up, standing alone:`;
}

function rewritePrompt(question: string, { question: earlier, answer }: Earlier): Message[] {
  const founded = [
    'Who founded the Tarn Library?',
    'Mira Solen founded the Tarn Library.',
  ] as const;
  const ferry = [
    'How long is the crossing to Orla Island?',
    'The crossing takes 40 minutes.',
  ] as const;
  const market = ['When does the Vell market close?', 'It closes at 2 pm.'] as const;
  return fewShot(
    'Rewrite the follow-up so that it can be understood alone. Put names in place of words like "it". ' +
      'Do not answer it. If it is on a new subject, repeat it unchanged.',
    [
      [
        task(...founded, 'How many books does it hold?'),
        'How many books does the Tarn Library hold?',
      ],
      [task(...market, 'What about the Kesh market?'), 'When does the Kesh market close?'],
      [task(...ferry, 'What is photosynthesis?'), 'What is photosynthesis?'],
      [task(...founded, 'Where was she born?'), 'Where was Mira Solen born?'],
      [task(...ferry, 'What is the population?'), 'What is the population of Orla Island?'],
      [task(...market, 'And what is sold there?'), 'What is sold at the Vell market?'],
    ],
    task(
      quoted(earlier),
      quoted(liftMarkers(answer).text.slice(0, ANSWER_CHARACTERS)),
      quoted(question),
    ),
  );
}

/** It must keep what was asked, take something from before, and make up next to nothing. */
function isFaithful(
  rewrite: string,
  question: string,
  { question: earlier, answer }: Earlier,
): boolean {
  const [said, asked, before] = [rewrite, question.replace(OPENER, ''), `${earlier} ${answer}`].map(
    terms,
  ) as [string[], string[], string[]];
  const added = said.filter((term) => !asked.includes(term));
  const answers = question.endsWith('?') && !/[?？]$/.test(rewrite);
  return (
    rewrite.length <= MAX_CHARACTERS &&
    !answers &&
    said.join() !== terms(earlier).join() &&
    asked.every((term) => said.includes(term)) &&
    added.some((term) => before.includes(term)) &&
    added.filter((term) => !before.includes(term)).length <= 1
  );
}

/** Where the model gives no usable rewrite of a sure follow-up, the earlier subject is added to it. */
export async function standAlone(recorder: Recorder, earlier: Earlier): Promise<void> {
  const asked = recorder.run.question;
  const refers = refersBack(asked);
  if (refers === 'no') return;
  const { text } = await recorder.stage('query', () =>
    recorder.write({
      messages: rewritePrompt(asked, earlier),
      maxTokens: REWRITE_TOKENS,
      temperature: 0,
    }),
  );
  const rewrite = text
    .split('\n')[0]!
    .replace(/^["“]|["”]$/g, '')
    .trim();
  if (isFaithful(rewrite, asked, earlier)) return recorder.set({ asked, question: rewrite });
  if (refers === 'perhaps') return;
  const names =
    asked.search(NAME) < 0 &&
    earlier.question
      .replace(/\((?:about|after): /, ' ')
      .match(NAME)
      ?.join(', ');
  const context = names
    ? `about: ${names}`
    : `after: ${earlier.question.replace(/^.* \(after: (.*)\)$/, '$1').slice(0, MAX_CHARACTERS)}`;
  recorder.set({ asked, question: `${asked} (${context})` });
}
