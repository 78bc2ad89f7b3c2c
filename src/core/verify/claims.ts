// Tells sentences that assert something from those that only decline, ask or introduce. A fitted
// head does that where there is one. The patterns serve other verifiers, and the Lab's scores.

import type { Verifier } from '../ports.ts';
import { terms } from '../text/words.ts';
import { sentencesOf, type Source } from './evidence.ts';

const SOURCES = '(?:passages?|sources?|documents?|texts?|context|information)';
const DECLINES = [
  `^(?:(?:the|these|your) )?(?:(?:provided|given|available|numbered|above) )?${SOURCES}(?: \\w+){0,2} (?:do|does|did)(?: not|n['’]t)(?: \\w+ly)? (?:answer|say|state|mention|specify|contain|provide|give|include|cover|have|address)\\b`,
  `^none of the (?:\\w+ )?${SOURCES}\\b`,
  `^there is (?:no|not enough) (?:\\w+ )?(?:information|mention)\\b`,
  `^I (?:do not|don['’]t|cannot|can['’]t|could not|couldn['’]t|am unable to|am not able to) (?:know|answer|find|tell|say|determine|provide|have)\\b`,
  `^(?:the answer|this|that|it) is not (?:\\w+ ){0,2}in the (?:\\w+ )?${SOURCES}`,
].map((pattern) => new RegExp(pattern, 'i'));
const APOLOGY = /^(?:(?:I['’]m |I am )?sorry|unfortunately|however),? (?:but )?/i;
/** "…do not say, but it is Paris" goes on to make a claim. */
const GOES_ON = /[,;] (?:but|however|although|though)\b/i;

/** Whether the sentence says that there is no answer to give, and nothing more. English only. */
export function declines(sentence: string): boolean {
  const text = sentence.replace(APOLOGY, '');
  return DECLINES.some((pattern) => pattern.test(text)) && !GOES_ON.test(text);
}

/** Each matches a whole sentence, so that a claim cannot ride on a pleasantry. */
const SMALL_TALK = [
  "(?:sure|certainly|of course|absolutely|okay|ok|hello|hi|thanks?(?: you)?|you['’]re welcome|good luck)(?: thing| there| for (?:asking|your question))?",
  "(?:that['’]s |that is |what )?(?:an? )?(?:very )?(?:great|good|excellent|interesting) question",
  '(?:I )?hope (?:this|that)(?: \\w+)? (?:helps|helped|is helpful|was helpful|answers your question)',
  '(?:please )?(?:let me know|feel free to (?:ask|reach out|follow up)|just ask)(?: [^,;:\\d]*)?',
  'if you (?:have|need|want|would like) [^,;:]*, (?:please |just )?(?:let me know|(?:feel free to )?(?:ask|reach out))[^,;:\\d]*',
  "I(?:['’]d| would|['’]m| am) (?:be )?(?:happy|glad) to (?:help|assist|answer|clarify|explain)[^,;:\\d]*",
  "let(?:['’]s| me| us) (?:explain|look|take a look|break|summari[sz]e|see|go through)[^,;:]*",
].map((pattern) => new RegExp(`^(?:${pattern})[.!…]*$`, 'i'));
const INTRODUCES = [
  /^(?:\w+[,!] )?(?:here (?:is|are)|here['’]s|below (?:is|are))\b.*[:：]$/i,
  /^(?:\w+[,!] )?here(?: is| are|['’]s) (?:what I found|(?:an?|the|some|my) (?:\w+ )?(?:answer|summary|overview|details|facts|points))[^,;:\d]*\.$/i,
  /^\D*\b(?:as follows|the following(?: \w+)?)[:：]$/i,
  /^(?:[^\s\d]+ ){0,3}[^\s\d]+[:：]$/,
];

const QUESTION = /[?？]$/;

export function makesClaim(sentence: string): boolean {
  if (QUESTION.test(sentence) || declines(sentence)) return false;
  const empty = [...SMALL_TALK, ...INTRODUCES].some((pattern) => pattern.test(sentence));
  return !empty && terms(sentence).length > 0;
}

/** What the head weighs beside the model's own reading. */
export function claimSignals(sentence: string): Record<string, number> {
  return {
    patterns: Number(makesClaim(sentence)),
    digits: Number(/\d/.test(sentence)),
    colon: Number(/[:：]$/.test(sentence)),
  };
}

/** A statement with this share of its words in the sources is about them, and needs no call to say so. */
const DRAWN_FROM_SOURCES = 0.7;

export async function isClaim(
  sentence: string,
  sources: readonly Source[],
  { heads }: Verifier,
): Promise<boolean> {
  if (!heads) return makesClaim(sentence);
  const words = terms(sentence);
  if (words.length === 0 || QUESTION.test(sentence)) return false;
  const held = words.filter((word) =>
    sources.some((source) => sentencesOf(source).some((one) => one.words.has(word))),
  );
  const isDrawn = words.length > 2 && held.length >= DRAWN_FROM_SOURCES * words.length;
  return (
    (isDrawn && !sentence.endsWith(':') && !declines(sentence)) ||
    (await heads.isClaim(sentence, claimSignals(sentence))) >= 0.5
  );
}
