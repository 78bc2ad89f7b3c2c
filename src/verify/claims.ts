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

export function makesClaim(sentence: string): boolean {
  const introduces = /^(?:here (?:is|are)|here['’]s)\b.*[:：]$/i.test(sentence);
  const asks = /[?？]$/.test(sentence);
  return !introduces && !asks && !declines(sentence) && terms(sentence).length > 0;
}
