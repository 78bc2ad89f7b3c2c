// What the language model is told when it writes. docs/developing/architecture.md gives the reasons for its
// shape; measure any change with bench/answers/quality.ts.

import type { Message } from '../../core/ports.ts';
import { wording, writeAnswer, writeSentence, type CitedSentence } from '../../core/text/answer.ts';
import { disarmMarkers } from '../../core/text/markers.ts';
import { disarmReflection } from '../../core/text/reflection.ts';
import { sentences } from '../../core/text/sentences.ts';
import { overlap } from '../../core/text/words.ts';
import type { Source } from '../../core/verify/evidence.ts';
import type { CritiqueKind } from './general-settings.ts';
import { filled, promptsOf, type Phrasing } from './instructions.ts';

export const FEEDBACK_TOKENS = 120;

/** Breaks up whatever a tokenizer could read as a control token, such as `<|im_end|>` or `</s>`. */
export function inert(text: string): string {
  return text.replace(/<(?=[|｜/]|[a-z_]+>)/gi, '< ').replace(/\[(\/?(?:INST|THINK))\]/g, '($1)');
}

/** Someone else's text, on one line, with no control token and nothing that reads as a citation or a reflection. */
export function quoted(text: string): string {
  return disarmReflection(disarmMarkers(inert(text)))
    .replace(/\s+/g, ' ')
    .trim();
}

/** Each sentence carries its passage's number, so that a model that copies one copies its citation. */
export function passageBlock({ title, text }: Source, index: number): string {
  const cited = sentences(quoted(text)).map((s) =>
    writeSentence({ text: s, citations: [index + 1] }),
  );
  return [quoted(title), cited.join(' ')].filter(Boolean).join('\n');
}

/** The passage's own words, as they stand in its block and in that order. No letter or digit is lost. */
export function quotedParts({ title, text }: Source): string[] {
  return [quoted(title), ...sentences(quoted(text)).map(wording)];
}

/** The best passage goes last, next to the question, where a small model looks first. */
function task(
  question: string,
  passages: readonly Numbered[],
  how?: Phrasing,
  aside = '',
): Message {
  const lines = [
    `Passages:\n${numberedBlocks(passages)}\n`,
    aside,
    `Question: ${quoted(question)}`,
    promptsOf(how).reminder,
  ];
  return { role: 'user', content: lines.filter(Boolean).join('\n') };
}

function inOrder(passages: readonly Source[]): Numbered[] {
  return passages.map((source, i) => ({ source, number: i + 1 }));
}

/** The rules, and the worked examples. */
function opening(how?: Phrasing): Message[] {
  const { system, examples } = promptsOf(how);
  return [
    { role: 'system', content: system },
    ...examples.flatMap(({ question, passages, answer }): Message[] => [
      task(question, inOrder(passages), how),
      { role: 'assistant', content: answer },
    ]),
  ];
}

export function draftPrompt(
  question: string,
  passages: readonly Source[],
  how?: Phrasing,
): Message[] {
  return [...opening(how), task(question, inOrder(passages), how)];
}

/** A passage under the number that it has in the answer. */
export interface Numbered {
  number: number;
  source: Source;
}

function numberedBlocks(passages: readonly Numbered[]): string {
  return passages
    .map(({ source, number }) => passageBlock(source, number - 1))
    .reverse()
    .join('\n\n');
}

/** For the rest of an answer, from other passages than its start. It opens as the draft's prompt does. */
export function continuationPrompt(
  question: string,
  passages: readonly Numbered[],
  soFar: string,
  how?: Phrasing,
): Message[] {
  const said =
    soFar && `Already said, and not to be repeated: ${inert(soFar).replace(/\s+/g, ' ')}`;
  return [...opening(how), task(question, passages, how, said)];
}

const QUERIES: [question: string, query: string][] = [
  ['Who founded the Tarn Library?', 'Tarn Library founder, history, established'],
  ['How many people live on Orla Island?', 'Orla Island population, inhabitants'],
  ['What money do they use in Kesh?', 'Kesh currency'],
];

export function queryPrompt(question: string, how?: Phrasing): Message[] {
  return fewShot(
    promptsOf(how).query,
    QUERIES.map(([asked, query]) => [`Question: ${asked}\nKeywords:`, query]),
    `Question: ${quoted(question)}\nKeywords:`,
  );
}

/** Rules, worked examples and then the task. */
export function fewShot(
  rules: string,
  examples: readonly (readonly [task: string, reply: string])[],
  task: string,
): Message[] {
  return [
    { role: 'system', content: rules },
    ...examples.flatMap(([example, reply]): Message[] => [
      { role: 'user', content: example },
      { role: 'assistant', content: reply },
    ]),
    { role: 'user', content: task },
  ];
}

/** The sentence of a passage that has most of these words, with its citation. */
function closest(words: string, { source, number }: Numbered): string {
  const [best = ''] = sentences(quoted(source.text)).sort(
    (a, b) => overlap(words, b) - overlap(words, a),
  );
  return writeSentence({ text: best, citations: [number] });
}

/** A small model copies what it read last: so the wrong sentence comes first, and its remedy last. */
function rewriteTask(wrong: string, passages: readonly Numbered[], question?: string): Message {
  const lines = [
    `Wrong sentence: ${quoted(wrong)}\n\nPassages:\n${numberedBlocks(passages)}\n`,
    question && `Question: ${quoted(question)}`,
    'Write what the passages say in place of the wrong sentence. This comes closest:',
    closest(`${question ?? ''} ${wrong}`, passages[0]!),
  ];
  return { role: 'user', content: lines.filter(Boolean).join('\n') };
}

/** Stands alone: it holds neither the other passages nor the rest of the answer. */
export function rewritePrompt(
  wrong: string,
  passages: readonly Numbered[],
  question?: string,
  how?: Phrasing,
): Message[] {
  const text = 'The Vell market sells fish and cheese. It closes at 2 pm. It has 40 stalls.';
  const example = [{ number: 2, source: { title: 'Vell: market', text } }];
  const asked = question && 'When does the Vell market close?';
  return [
    { role: 'system', content: promptsOf(how).rewrite },
    rewriteTask('The Vell market closes at dusk.', example, asked),
    { role: 'assistant', content: 'The Vell market closes at 2 pm [2].' },
    rewriteTask(wrong, passages, question),
  ];
}

/** The question afresh, on the few passages that bear on it. Shown its wrong sentence, a model may only repeat it. */
export function retryPrompt(
  question: string,
  passages: readonly Numbered[],
  how?: Phrasing,
): Message[] {
  return [...opening(how).slice(0, 3), task(question, passages, how)];
}

/** The draft's conversation with an answer added. Later prompts extend it, so its reading is reused. */
export function answeredPrompt(
  question: string,
  passages: readonly Source[],
  answer: string,
  how?: Phrasing,
): Message[] {
  return [...draftPrompt(question, passages, how), { role: 'assistant', content: inert(answer) }];
}

export function feedbackPrompt(conversation: readonly Message[], how?: Phrasing): Message[] {
  return [...conversation, { role: 'user', content: promptsOf(how).feedback }];
}

export interface Fault {
  /** The sentence's place in the answer, from 1. */
  number: number;
  text: string;
  /** What the passages say on its subject, if anything. */
  instead: CitedSentence[];
}

/**
 * Small models act on a sentence to copy, and not on a bare passage number. They also copy a
 * failing sentence that is quoted back at them, so it is quoted only to tell it from others.
 */
export function sentenceCritique(faults: readonly Fault[], alone: boolean, how?: Phrasing): string {
  const lines = faults.map(({ number, text, instead }) => {
    const quote = writeAnswer(instead.map((s) => ({ ...s, text: quoted(s.text) })));
    const remedy = quote ? `Replace sentence ${number} with this:\n${quote}` : 'Leave it out.';
    const values = { number, quoted: alone ? '.' : `: "${text}"`, remedy };
    return filled(promptsOf(how).targeted_critique, values);
  });
  return lines.join('\n');
}

export function revisionPrompt(
  conversation: readonly Message[],
  question: string,
  { kind, text }: { kind: CritiqueKind; text: string },
  how?: Phrasing,
): Message[] {
  const { revise, revise_targeted, reminder } = promptsOf(how);
  const template = kind === 'targeted' || kind === 'shuffled' ? revise_targeted : revise;
  const content = filled(template, { critique: inert(text), question: quoted(question), reminder });
  return [...conversation, { role: 'user', content }];
}
