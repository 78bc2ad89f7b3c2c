// Rewrites a follow-up question to stand alone, since a search knows nothing of what came before.

import type { Message, Retriever } from '../core/ports.ts';
import { liftMarkers } from '../core/text/markers.ts';
import { overlap, terms } from '../core/text/words.ts';
import { premise } from '../core/verify/evidence.ts';
import type { Run } from './run.ts';
import type { Job } from './toolkit/job.ts';
import { fewShot, quoted } from './toolkit/prompts.ts';
import type { BaseRun } from './toolkit/record.ts';

/** An earlier question, as it was understood, and its answer. That is empty if it was stopped or failed. */
export type Earlier = Pick<Run, 'question' | 'answer'> &
  Partial<Pick<Run, 'files' | 'reading' | 'passages'>>;

const REWRITE_TOKENS = 48;
const ANSWER_CHARACTERS = 400;
const MAX_CHARACTERS = 400;

const OPENER =
  /^(?:and|but|also|so|then|what about|how about|what else|why not|tell me more|more)\b/i;
const PRONOUN =
  /\b(?:it|its|they|them|their|he|him|his|she|her|this|these|those|that(?= \w+\W*$|\W*$)|the (?:same|former|latter)|(?<!\b(?:is|are|was|were) )there(?! (?:is|are|was|were)\b))\b/i;
/** These can only stand for something, where "it" and "this" need not. */
const PERSONAL = /\b(?:its|their|he|him|his|she|her)\b/i;
/** An "it" that only holds the place of a later clause, as in "Is it illegal to split deposits?", and "this year". */
const POINTS_NOWHERE = new RegExp(
  [
    String.raw`(?:(?<=\b(?:is|was|isn['’]t|wasn['’]t) )it|\bit(?:['’]s| is| was| be| takes?| took| costs?| means?| matters?| makes? sense))(?=(?: [\p{Ll}-]+){0,4}? (?:to (?!the |an? )\p{Ll}+|that|if|whether|when) [\p{L}\p{N}$])`,
    String.raw`\bit(?= (?:rains?|snows?)\b)`,
    String.raw`\b(?:this|these)(?= (?:year|month|week|quarter|days)\b)`,
  ].join('|'),
  'giu',
);
/** A question of this many content words may well have a subject of its own. */
const OWN_SUBJECT_WORDS = 3;
/** "What is structuring?" brings its own subject. */
const DEFINING = /^(?:what|who) (?:is|are|was|were) (?!the )|^define /i;
const NAME = /(?<=\S )(?!I\b)\p{Lu}[\p{L}\p{N}’'-]*(?: \p{Lu}[\p{L}\p{N}’'-]*)*/gu;

/**
 * `surely` has a word that points back, with nothing in the question for it to point to. `perhaps` is
 * short and names nothing, as "What is the population?" is. In other languages there is only `perhaps`.
 */
export function refersBack(typed: string): 'surely' | 'perhaps' | 'no' {
  const question = typed.replace(POINTS_NOWHERE, 'a');
  const before = PRONOUN.exec(question)?.index;
  const lead = question.slice(0, before);
  const ownSubject =
    lead.search(NAME) >= 0 ||
    (terms(lead).length > 0 && /[,;.?]|\b(?:and|that|if|when) /.test(lead.slice(5)));
  const short = terms(question).length <= 3 && !DEFINING.test(question) && question === typed;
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

export function namesIn(question: string): string[] {
  return question.replace(/\((?:about|after): /, ' ').match(NAME) ?? [];
}

/** "What is its population?", with nothing before it, would be answered for whatever came first. */
export function pointsAtNothing({ question, asked, files, passages }: BaseRun): boolean {
  const isOpen =
    !asked && !files && new Set(passages.map(({ title }) => title.split(': ')[0])).size > 1;
  return (
    isOpen &&
    PERSONAL.test(question) &&
    refersBack(question) === 'surely' &&
    terms(question).length < OWN_SUBJECT_WORDS
  );
}

/** A follow-up that was stopped, or failed, has no subject of its own to hand on. */
function withSubjects(turns: readonly Earlier[]): Earlier[] {
  return turns.filter(({ question, answer }) => answer || refersBack(question) === 'no');
}

/** The turns that may choose among a question's passages. One that names its own subject needs none. */
export function turnsToSearchBy(
  { question, asked = question }: Pick<Run, 'question' | 'asked'>,
  turns: readonly Earlier[],
): Earlier[] {
  const last = withSubjects(turns).at(-1);
  const isNew = (name: string): boolean => overlap(name, `${last?.question} ${last?.answer}`) === 0;
  if (namesIn(asked).some(isNew) || (DEFINING.test(asked) && refersBack(asked) === 'no')) return [];
  return withSubjects(turns).map(({ question, answer }) => ({ question, answer }));
}

/** Whether the collection has the question's own words together, but not in a passage on the earlier subject. */
async function leavesSubject(
  question: string,
  names: string,
  retriever: Retriever,
): Promise<boolean> {
  const own = question.replace(OPENER, '');
  if (!names || PERSONAL.test(own) || terms(own).length < OWN_SUBJECT_WORDS) return false;
  const { hits } = await retriever.search(`${own} ${names}`, 20);
  const fit = (onSubject: boolean): number =>
    Math.max(
      0,
      ...hits
        .map(premise)
        .filter((text) => overlap(names, text) > 0 === onSubject)
        .map((text) => overlap(own, text)),
    );
  return fit(false) >= 0.75 && fit(true) <= 0.34;
}

/** Where the model gives no usable rewrite of a sure follow-up, the earlier subject is added to it. */
export async function standAlone(
  { recorder, ports }: Job,
  turns: readonly Earlier[],
): Promise<void> {
  const [asked, before] = [recorder.run.question, withSubjects(turns)];
  const [refers, earlier] = [refersBack(asked), before.at(-1)];
  if (refers === 'no' || !earlier) return;
  const named = before.findLast(
    ({ question }) => namesIn(question).length > 0 || refersBack(question) === 'no',
  );
  const names = namesIn(named?.question ?? '').join(', ');
  if (await leavesSubject(asked, names, ports.retriever)) return;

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
  const context =
    names && namesIn(asked).length === 0
      ? `about: ${names}`
      : `after: ${earlier.question.replace(/^.* \(after: (.*)\)$/, '$1').slice(0, MAX_CHARACTERS)}`;
  recorder.set({ asked, question: `${asked} (${context})` });
}
