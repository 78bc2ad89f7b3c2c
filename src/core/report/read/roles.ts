// Tells from its look what some text does in a report: whether it heads, labels, introduces or claims.

import { wording } from '../../text/answer.ts';
import { liftMarkers } from '../../text/markers.ts';
import { hasVerb } from '../../verify/pronouns.ts';
import type { ReadClaim } from './claim.ts';
import type { Node } from './nodes.ts';
import type { Words } from './words.ts';

const MAX_TITLE_WORDS = 10;
export const ENDS_SENTENCE = /[.!?。！？]["”’)]*$/;
export const LEADS_IN = /[:：]$/;
/** Not a year, a section's number, or a name such as "Q3". */
export const FIGURE =
  /(?<![\p{L}\d.,-])(?<!^|(?:step|part|phase|section|chapter|option|table|figure|top) )(?!(?:1[5-9]|20)\d\d\b)\d/iu;
/** In "The following are banned:", each item takes the place of the subject. */
export const STANDS_FOR_ITEMS =
  /^(?:the following|these)(?: \p{L}+s)? ((?:are|were|may|can|cannot|must|should|will) .+?)[:：]$/iu;
/** As in "Here is the dosing for ibuprofen:". */
export const NAMES_SUBJECT = /\b(?:of|for|about|on) (?:the )?([\p{L}\d-]+(?: [\p{L}\d-]+)?)[:：]$/u;
const IN_TITLE_CASE = /^(?:(?:[\p{Lu}\d]\S*|\p{Ll}{1,4}) ){2,}\p{Lu}\S*$/u;

/** The words that open a bullet and name its subject, as in "**Ibuprofen:** It is…". */
export function labelOf({ text, line }: Words): string | undefined {
  const bold = line.wrappers.find(({ look, start }) => look === 'strong' && start === 0);
  const label =
    bold && /^[:.]|^ ?[–—-] /.test(line.text.slice(bold.end - 1).replace(/^[^:.]/, ''))
      ? line.text.slice(0, bold.end)
      : /^[^:.!?]{1,60}(?=: )/.exec(text)?.[0];
  return label && label.split(' ').length <= MAX_TITLE_WORDS
    ? label.replace(/[:.]$/, '')
    : undefined;
}

/**
 * Whether a paragraph is laid out as a heading: in bold, in capitals, or short and unfinished above what
 * it introduces. `isPoint` says that it stands under a lead-in, as a bullet would.
 */
export function looksLikeHeading(
  { text, line, marks }: Words,
  next: Node | undefined,
  isPoint: boolean,
): boolean {
  if (!next || /[.!。]$/.test(text) || text.split(' ').length > MAX_TITLE_WORDS) return false;
  const isBold = line.wrappers.some(
    ({ look, start, end }) =>
      look === 'strong' && start === 0 && end >= line.text.replace(LEADS_IN, '').length,
  );
  if (isBold || isPoint || marks.length > 0 || /[:：] \S|\?$/.test(text)) return isBold;
  if (LEADS_IN.test(text)) return next.kind === 'paragraph' && !hasVerb(text);
  if (IN_TITLE_CASE.test(text) && !hasVerb(text)) return true;
  if (next.kind !== 'paragraph') return /list|table/.test(next.kind);
  const below = liftMarkers(next.line.text).text;
  return ENDS_SENTENCE.test(below) || /:(?: |$)/.test(below);
}

/** Such a paragraph is checked all the same if it has a figure, a plain verb or a citation. */
export function mayClaim({ text, marks }: Words): boolean {
  return (
    FIGURE.test(text) ||
    /\b(?:is|are|was|were|has|have|can|will|must)\b/.test(text) ||
    marks.length > 0
  );
}

export interface Standing {
  /** The label that its paragraph opens with, if more follows it. */
  label?: string;
  /** Whether it is the last thing before a list or table. */
  leads: boolean;
  /** Whether it opens a bullet that has a heading or lead-in to complete it. */
  completes: boolean;
}

export function roleOf(text: string, { label, leads, completes }: Standing): ReadClaim['role'] {
  const isLabel = wording(text) === label || (leads && !ENDS_SENTENCE.test(text));
  if (isLabel && !FIGURE.test(text) && (!hasVerb(text) || LEADS_IN.test(text))) return 'title';
  return completes && !/[:：?]$/.test(text) && !hasVerb(text) ? 'fact' : 'sentence';
}
