// Which way a claim says that two figures differ. NLI models read "rose" for "fell" too easily.

import { yearsIn } from './naming.ts';
import type { Operand } from './working.ts';

const UP =
  /\b(?:increas\w*|r[io]s(?:e|es|en|ing)|gr[eo]w\w*|climb\w*|jump\w*|surg(?:e|ed)|up|above|exceed\w*|surpass\w*|outp\w+|more|higher|larger|bigger|greater|longer|taller|heavier|dearer)\b/i;
const DOWN =
  /\b(?:decreas\w*|declin\w*|f[ae]ll(?:s|en|ing)?|drop\w*|shr[aiu]nk\w*|reduc\w*|slipp\w*|slid|dipp\w*|contracted|down|below|trail\w*|less|fewer|lower|smaller|shorter|lighter|cheaper)\b/i;

/** "More than $5 million" sets a figure against a bound, and "made up" is a share. */
const NO_DIRECTION =
  /\b(?:\w+ than|above|below|exceed\w*|surpass\w*|up to) (?=\p{Sc}|(?!(?:19|20)\d\d\b)\d)|\b(?:add\w*|made|makes?) up\b/giu;

/** Whether the claim has `a` on the wrong side of `b`. Over time, `a` is the later. False if it does not say. */
export function hasItBackwards(claim: string, a: Operand, b: Operand): boolean {
  // "Increase in stock" may be what a row is called, and a loss "grows" as its figure falls.
  const named = `${a.name} ${b.name}`;
  if ([UP, DOWN].some((words) => words.test(named)) || a.quantity.value < 0 || b.quantity.value < 0)
    return false;
  const words = claim.replace(NO_DIRECTION, '');
  const [up, down] = [UP.test(words), DOWN.test(words)];
  if (up === down || /\bnot\b|n['’]t\b|\bsame\b/i.test(words)) return false;

  const [, other] = words.split(/\b(?:than|above|below|exceed\w*)\b/);
  const isTurned =
    a.time === undefined
      ? /^(?:compared|against|next to|unlike)\b/i.test(words)
      : yearsIn(other ?? '')[0] === a.time;
  const gap = (a.quantity.value - b.quantity.value) * (isTurned ? -1 : 1);
  return up ? gap <= 0 : gap >= 0;
}
