// What kind of thing a cell holds, and the parts of a figure as accountants print it.

import { withoutCalls } from '../inline.ts';

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY)`;
const DIGITS = String.raw`(?:\d{1,3}(?: \d{3})+(?:[.,]\d+)?|\d[\d,.'’]*|\.\d+)`;
const FIGURE = new RegExp(
  `^(?<before>[-−–+(]?) ?(?<currency>${CURRENCY})? ?(?<inside>[-−–+(]?) ?(?<digits>${DIGITS}) ?(?<after>%|\\p{Sc})? ?(?<closed>\\))? ?(?<outside>%|\\p{Sc})?$`,
  'u',
);
const YEAR = /(?<![\d,.$€£])(?:1[89]|20)\d\d(?![\d%]|[,.]\d)/;
const MONTH =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b/i;
const DATE =
  /^(?:\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T][\d:.]+Z?)?|(?:1[89]|20)\d\d(?:[-/–]\d{2,4})?|(?:FY|[QH][1-4]) ?'?\d{0,4})$/;
const NOTHING = /^(?:\p{Sc}? ?(?:[-–—−]+|n\/?[am]|n\.[am]\.|\*+) ?%?)?$/iu;
const AMOUNT = new RegExp(`^[-−<>~(]?${CURRENCY}? ?\\d[\\d,.:]*\\)? ?[\\p{L}%°/²³]{0,12}$`, 'u');

export interface Figure {
  /** Printed with a minus, or in brackets. */
  sign: '' | '+' | '-' | '(';
  currency: string;
  digits: string;
  /** A percent sign, or a currency that is written last. */
  suffix: string;
}

export function figureOf(text: string): Figure | undefined {
  const parts = text.length < 40 ? FIGURE.exec(text)?.groups : undefined;
  if (!parts) return undefined;
  const sign = (parts.before! + parts.inside!).replace(/[−–]/, '-');
  if (sign.length > 1 || (sign === '(') !== Boolean(parts.closed)) return undefined;
  return {
    sign: sign as Figure['sign'],
    currency: parts.currency ?? '',
    digits: parts.digits!,
    suffix: parts.after ?? parts.outside ?? '',
  };
}

/**
 * - `nothing`: empty, a dash or "n/a".
 * - `period`: a year, a date or a quarter, perhaps with a few words.
 * - `amount`: a figure with a word, as in "950 pounds".
 */
export type Kind = 'nothing' | 'period' | 'number' | 'amount' | 'text';

export function kindOf(marked = ''): Kind {
  const text = withoutCalls(marked).trim();
  if (NOTHING.test(text)) return 'nothing';
  if (DATE.test(text)) return 'period';
  if (figureOf(text)) return 'number';
  if (text.length < 50 && (YEAR.test(text) || (MONTH.test(text) && /\d/.test(text))))
    return 'period';
  return AMOUNT.test(text) ? 'amount' : 'text';
}

/** The kind that most of the texts have, not counting those with nothing in them. */
export function usualKind(texts: readonly (string | undefined)[]): Kind {
  const tally = new Map<Kind, number>([['nothing', 0]]);
  for (const kind of texts.map(kindOf))
    if (kind !== 'nothing') tally.set(kind, (tally.get(kind) ?? 0) + 1);
  return [...tally].reduce((a, b) => (b[1] > a[1] ? b : a))[0];
}

/** Words that a date completes, as in "Year ended June 30,". */
export function leadsToDate(text: string): boolean {
  return (
    /\b(?:ended|ending|as of|as at)\b/i.test(text) ||
    (MONTH.test(text) && /\d,?$/.test(text) && !YEAR.test(text))
  );
}

/** A bullet, or the number of an item or a clause. */
export function isMarker(text: string): boolean {
  return /^(?:[•◦▪●○■‣∙·*–—☐☑☒\uf000-\uf0ff-]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)])$/i.test(text);
}
