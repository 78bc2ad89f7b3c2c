// Tells sentences that assert something from those that only decline, ask or introduce.

import { terms } from '../text/words.ts';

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
  '(?:please )?(?:let me know|feel free to \\w+|just ask)(?: [^,;:]*)?',
  'if you (?:have|need|want|would like) [^,;:]*, (?:please |just )?(?:let me know|feel free to|ask)[^,;:]*',
  "I(?:['’]d| would|['’]m| am) (?:be )?(?:happy|glad) to [^,;:]*",
  "let(?:['’]s| me| us) (?:explain|look|take a look|break|summari[sz]e|see|go through)[^,;:]*",
].map((pattern) => new RegExp(`^(?:${pattern})[.!…]*$`, 'i'));
const INTRODUCES = [
  /^(?:\w+[,!] )?(?:here (?:is|are)|here['’]s|below (?:is|are))\b.*[:：]$/i,
  /^(?:\w+[,!] )?here(?: is| are|['’]s) (?:what I found|(?:an?|the|some|my) (?:\w+ )?(?:answer|summary|overview|details|facts|points))[^,;:\d]*\.$/i,
  /^\D*\b(?:as follows|the following(?: \w+)?)[:：]$/i,
  /^(?:[^\s\d]+ ){0,3}[^\s\d]+[:：]$/,
];

export function makesClaim(sentence: string): boolean {
  if (/[?？]$/.test(sentence) || declines(sentence)) return false;
  const empty = [...SMALL_TALK, ...INTRODUCES].some((pattern) => pattern.test(sentence));
  return !empty && terms(sentence).length > 0;
}
