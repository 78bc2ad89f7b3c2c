// Reads the quantities in a text, however they are spelled: "$5m", "5,000 thousand", "five million".

import type { Span } from '../../text/sentences.ts';
import { terms } from '../../text/words.ts';
import { SCALES, SPELLED, spelledValue } from './spelled.ts';

export interface Quantity extends Span {
  /** With its sign and scale. A time of day is in minutes. */
  value: number;
  /** What else it may mean: "5m" may be five million, and the 19 of "2018-19" is 2019. */
  or: number[];
  /** The place of its last digit: 100,000 for "5.2 million". */
  step: number;
  scale: number;
  /** A currency's sign, "%", "time", "year", or nothing. */
  unit: string;
  /** The content word that follows it, as in "3 doses". */
  noun: string;
  spelled: boolean;
  /** Set by a word before it, such as "over" or "about". */
  hedge?: 'above' | 'below' | 'near';
}

const CURRENCIES: Record<string, string> = {
  ...{ usd: '$', dollar: '$', eur: '€', euro: '€', gbp: '£', jpy: '¥', yen: '¥' },
};
const SHORT_SCALES: Record<string, number> = {
  ...{ k: 1e3, m: 1e6, mn: 1e6, mm: 1e6, mln: 1e6, b: 1e9, bn: 1e9, tn: 1e12 },
};
const HEDGES = [
  ['above', /\b(?:over|above|at least|(?:more|greater|higher) than|exceed\w*) $/],
  ['below', /\b(?:under|below|nearly|almost|up to|(?:less|fewer|lower) than) $/],
  ['near', /(?:\b(?:about|around|roughly|approximately|some|close to|estimated) |~ ?)$/],
] as const;

const TIME = String.raw`(?<![\d.,:])(?<hour>[012]?\d)(?:(?::(?<minute>[0-5]?\d)|\.(?<dotted>[0-5]\d))? ?(?<half>[ap])\.?m\b|:(?<exact>[0-5]?\d)(?!\d))|\b(?<named>noon|midday|midnight)\b`;
const MINUS = String.raw`(?<![\p{L}\d%)])[-−–](?=[\p{Sc}\d])|\b(?:minus|(?:a )?negative) `;
const MONEY = String.raw`(?:\b(?:us|a|c))?\p{Sc}|\b(?:usd|eur|gbp|jpy)`;
const DIGITS = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\d.])\.\d+`;
const QUANTITY = new RegExp(
  String.raw`${TIME}|(?<minus>${MINUS})?(?:(?<money>${MONEY}) ?(?<inner>[-−(])?)?` +
    String.raw`(?:(?<digits>${DIGITS})|(?<words>${SPELLED}))(?:(?<=\p{Sc} ?\([\d.,]+)\))?` +
    String.raw`(?:[ -]?(?<scale>${Object.keys(SCALES).join('|')})s?\b| ?(?<short>${Object.keys(SHORT_SCALES).join('|')})\b)?` +
    String.raw`(?: ?(?<after>%|per ?cent(?:age points?)?\b|\p{Sc}(?! ?\d)|(?:${Object.keys(CURRENCIES).join('|')})s?\b(?! ?\d)))?`,
  'gu',
);

type Parts = Partial<Record<string, string>>;
type Reading = Pick<Quantity, 'value' | 'or' | 'step' | 'scale' | 'unit'>;

function readTime({ hour, minute, dotted, exact, half, named }: Parts): Reading {
  const minutes = Number(minute ?? dotted ?? exact ?? 0);
  const written = named ? (named === 'midnight' ? 0 : 12) : Number(hour);
  const hours = half ? (written % 12) + (half === 'p' ? 12 : 0) : written % 24;
  // With no "am" or "pm", 2:30 may be either.
  const later = !half && !named && hours < 12 ? [(hours + 12) * 60 + minutes] : [];
  return { value: hours * 60 + minutes, or: later, step: 1, scale: 1, unit: 'time' };
}

function readAmount(parts: Parts, before: string, hedged: boolean): Reading {
  const { minus, money, inner, digits = '', words, short, after } = parts;
  const named = money ?? after ?? '';
  const sign = /\p{Sc}/u.exec(named)?.[0] ?? CURRENCIES[named.replace(/s$/, '')];
  const unit = sign ?? (after ? '%' : '');
  const shortScale = SHORT_SCALES[short ?? ''] ?? 1;
  // Without a currency, "m" is more often metres.
  const scale = SCALES[parts.scale ?? ''] ?? (sign || short === 'bn' ? shortScale : 1);
  const size = words ? spelledValue(words) : Number(digits.replaceAll(',', ''));
  const value = size * scale * (minus || inner ? -1 : 1);

  if (/^(?:1\d|20)\d\d$/.test(digits) && !unit && scale === 1 && !minus && !hedged)
    return { value, or: [], step: 1, scale, unit: 'year' };
  const century = /(?:(19|20)\d\d[-–/]|\bfy? ?['’]?)$/.exec(before);
  const or = [
    ...(scale === 1 && shortScale > 1 ? [value * shortScale] : []),
    ...(century && digits.length === 2 ? [Number((century[1] ?? 20) + digits)] : []),
  ];
  // "332,000" and "about 1,300" are rounded, and "1,300" may not be.
  const zeros = (hedged ? /0*$/ : /(?:000)*$/).exec(String(size))![0].length;
  const places = (words ? String(size) : digits).split('.')[1]?.length ?? -(size ? zeros : 0);
  return { value, or, step: scale / 10 ** places, scale, unit };
}

/** Lower case and plain digits, at the same offsets. */
function folded(text: string): string {
  return text.replace(/[A-Z\u00a0\u202f０-９％．]/g, (one) => one.normalize('NFKC').toLowerCase());
}

/**
 * @example
 * quantities('It cost $5.2m.'); // [{ value: 5200000, step: 100000, unit: '$', start: 8, end: 13, … }]
 */
export function quantities(text: string): Quantity[] {
  const plain = folded(text);
  const found = [...plain.matchAll(QUANTITY)].map(
    ({ 0: whole, index: start, groups }): Quantity => {
      const [parts, end] = [groups as Parts, start + whole.length];
      const before = plain.slice(Math.max(0, start - 16), start);
      const hedge = HEDGES.find(([, pattern]) => pattern.test(before))?.[0];
      const isTime = parts.hour ?? parts.named;
      const isYear = /^(?:19|20)\d[1-9]$/.test(whole);
      const reading = isTime ? readTime(parts) : readAmount(parts, before, !!hedge && !isYear);
      const next = /^[ -]?(\p{L}+)/u.exec(plain.slice(end, end + 30))?.[1] ?? '';
      const noun = (reading.scale === 1 && parts.short) || (terms(next)[0] ?? '');
      const spelled = Boolean(parts.words ?? parts.named);
      return { ...reading, start, end, noun, spelled, ...(hedge && !isYear && { hedge }) };
    },
  );
  // In "5 to 10 million", the scale is for both.
  for (const [i, first] of found.slice(0, -1).entries()) {
    const second = found[i + 1]!;
    const isRange = /^ ?(?:[-–]|to|and|or) ?$/.test(plain.slice(first.end, second.start));
    if (isRange && first.scale === 1 && second.scale > 1) first.or.push(first.value * second.scale);
  }
  return found;
}

/** A round figure may stand for one that is off by this share at most. "$1 billion" is not 1.4. */
const MOST_ROUNDING = 0.1;

function isNear({ step, hedge, unit }: Quantity, said: number, known: number): boolean {
  const [gap, slack] = [Math.abs(known) - Math.abs(said), Math.abs(known) * 1e-12];
  if (hedge === 'above' && gap >= 0) return gap < step;
  if (hedge === 'below' && gap <= 0) return -gap < Math.min(step, 2 * MOST_ROUNDING * said);
  const limit = unit === '%' ? step / 2 : Math.min(step / 2, MOST_ROUNDING * Math.abs(said));
  return Math.abs(gap) <= limit + slack;
}

/** The ways to read a quantity beside one in another unit. "At 9" is 9:00, and "9 to 5 pm" ends at 17:00. */
function valuesOf({ value, or, unit }: Quantity, other: Quantity): number[] {
  if (unit !== 'time' || other.unit === 'time') return [value, ...or];
  return [Math.floor(value / 60), Math.floor(value / 60) % 12 || 12, value % 60];
}

/** Whether `said` is `known`, exactly or rounded. Signs are left to the caller. */
export function sameSize(said: Quantity, known: Quantity): boolean {
  const units = [said.unit, known.unit].filter((unit) => unit && unit !== 'year');
  if (units.length === 2 && said.unit !== known.unit) return false;
  return valuesOf(said, known).some((a) => valuesOf(known, said).some((b) => isNear(said, a, b)));
}

/** A value in the unit and scale of `like`, to two decimal places or three significant ones. */
export function writeLike(value: number, like: Pick<Quantity, 'unit' | 'scale'>): string {
  const word = Object.keys(SCALES).find((name) => SCALES[name] === like.scale);
  const size = Math.abs(value / like.scale);
  const digits = size.toLocaleString(
    'en',
    size < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
  );
  const [money, percent] = [/\p{Sc}/u.exec(like.unit)?.[0] ?? '', like.unit === '%' ? '%' : ''];
  return `${value < 0 ? '-' : ''}${money}${digits}${percent}${word ? ` ${word}` : ''}`;
}
