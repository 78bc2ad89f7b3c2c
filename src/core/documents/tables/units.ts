// The unit that a table's title gives its figures, and which of them it does not apply to.

import { terms } from '../../text/words.ts';
import type { Figure } from './figures.ts';

export interface Unit {
  /** "million", "tonnes" or "%". */
  word: string;
  /** "$" or "euros", if the title names one. */
  currency: string;
  /** What follows "except", as in "except per share data". */
  except: string;
}

const SIGNS = String.raw`(?:US|[AC])?\$|[€£¥₹]`;
const NAMES = String.raw`(?:(?:U\.?S\.?|Canadian|Australian|Swiss) )?(?:dollars|euros?|pounds|yen|francs|kron[eo]r|crowns|rupees|yuan)|USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|INR|CNY|RMB`;
const CURRENCY = new RegExp(String.raw`${SIGNS}|\b(?:${NAMES})\b`, 'i');
const SCALE = '(thousand|million|billion)';
const MEASURES = String.raw`tonnes|tons|kg|kilograms|grams|lit(?:re|er)s|km|kilomet(?:re|er)s|met(?:re|er)s|miles|hours|minutes|days|[kMG]Wh?|hectares|per ?cent|%`;
/** A statement ends here, so that "in millions of homes" is none. */
const END = String.raw`(?=\s*(?:[,;:.)(]|$|except|unless|and (?:shares|per)))`;

/** The first that matches gives the word. */
const STATEMENTS = [
  String.raw`(?:\bin |\(|^|(?:${SIGNS}|${NAMES}) ?)${SCALE}s?(?: (?:of )?(?:${SIGNS}|${NAMES}|(${MEASURES})))?${END}`,
  String.raw`(?:${SIGNS}|\b(?:${NAMES})) ?['‘’]?(000|k|mn?|mm|bn?)(?:['’]?s)?${END}`,
  String.raw`(?:\(|\bin )['’]?(000)(?:['’]?s)?(?: omitted)?${END}`,
  String.raw`(?:\(|^|\b(?:figures|amounts|values|prices)(?: are)? |, )in (${MEASURES}|${SIGNS}|${NAMES})${END}`,
  String.raw`\((${MEASURES})\)$`,
].map((pattern) => new RegExp(pattern, 'i'));
const SHORT_SCALES: Record<string, string> = {
  ...{ '000': 'thousand', k: 'thousand', b: 'billion', bn: 'billion' },
  ...{ m: 'million', mn: 'million', mm: 'million', percent: '%', 'per cent': '%' },
};

/**
 * @example
 * unitIn('($ in millions, except per share)'); // { word: 'million', currency: '$', except: 'per share)' }
 */
export function unitIn(text: string): Unit | undefined {
  for (const pattern of STATEMENTS) {
    const found = pattern.exec(text);
    if (!found) continue;
    const [written = '', measure] = found.slice(1);
    const [lower, end] = [written.toLowerCase(), found.index + found[0].length];
    const word = SHORT_SCALES[lower] ?? (/^(?:thousand|[mb]illion)$/.test(lower) ? lower : written);
    return {
      word: CURRENCY.test(word) ? '' : [word, measure].filter(Boolean).join(' '),
      currency:
        CURRENCY.exec(text.slice(Math.max(0, found.index - 25), end))?.[0].replace(
          /^dollars$/i,
          '$',
        ) ?? '',
      except: /(?:except|\bshares in)(.*)/i.exec(text.slice(end))?.[0] ?? '',
    };
  }
  return undefined;
}

/** The columns that a sentence such as "Passenger counts are in thousands" speaks of, if it names any. */
export function columnsNamed(caption: string, columns: readonly string[][]): number[] {
  const subject = terms(/[^.;:()]*(?= (?:are|is) (?:\w+ )?in )/i.exec(caption)?.[0] ?? '');
  return [...columns.keys()].filter(
    (column) =>
      column > 0 &&
      terms(columns[column]!.join(' ')).some(
        (word) => !/\d|^(?:amount|figur|valu|total)/.test(word) && subject.includes(word),
      ),
  );
}

export function isScale(unit: Unit | undefined): boolean {
  return /^(?:thousand|[mb]illion)/.test(unit?.word ?? '');
}

/** Whether the text says little besides the unit. */
export function isUnitLine(text: string): boolean {
  const opens = /^\(|^(?:all |\S+ (?:and \S+ )?)?(?:\S+ )?in |^\p{Sc}|^[A-Z]{3}\b/iu.test(text);
  return opens && text.length < 160 && unitIn(text) !== undefined;
}

/** Figures for one of something. */
const FOR_EACH =
  /\bper\b(?![- ]?cent)|\/ ?(?:share|unit|hour|kg)|\beps\b|\bprices?\b|\baverage\b.*\b(?:value|cost)\b/i;
/** Measures that are no sums of anything. Their figures are small and have no currency. */
const MEASURE =
  /%|per ?cent|\bratios?\b|\brates?\b|\bbasis points|\bdays\b|\bin years|\b(?:life|lives|term)$/i;
const IDENTIFIER =
  /^(?:years?|notes?|no\.?|id|code|age|rank|page|date|employees|staff|headcount)$/i;
const COUNTED = /\bshares\b|\bnumber of\b|\bunits\b|\bquantity\b|\bheadcount\b/i;
/** Sums of money whose labels speak of shares or prices in passing: "Common stock, $1 par value per share". */
const IN_PASSING =
  /^(?:class \w )?(?:common|preferred|ordinary|treasury) (?:stock|shares)\b ?[,:(—–-].*|^treasury shares|\b(?:par|stated) value.*|\bshares ?[—–:-] ?\d.*|\p{Sc}\d[\d.,]* per \w+|purchase price|^(?:total )?(?:re)?(?:purchases?|proceeds|payments?|issuances?|cost) .*/giu;

/**
 * The unit that the table's title gives a figure, whose headers come with the nearest last. It errs
 * towards none, since a missing unit still stands in the passage's title, and a wrong one would make
 * a false claim true.
 */
export function unitUnder(
  stated: Unit,
  labels: readonly string[],
  column: readonly string[],
  figure: Figure,
): Unit | undefined {
  const [inRow, large] = [
    labels.map((label) => label.replace(IN_PASSING, '')),
    /\d[, ]\d{3}/.test(figure.digits),
  ];
  const says = (pattern: RegExp, headers: readonly string[] = [...inRow, ...column]): boolean =>
    headers.some((header) => pattern.test(header));
  if (figure.suffix === '%' || says(IDENTIFIER)) return undefined;
  if (!isScale(stated)) return stated.word && figure.currency ? undefined : stated;

  // "Shares used for earnings per share" are shares, and "Net income" under "Earnings per share" is income.
  const ofShares = !figure.currency && says(/^(?:\S+ ){0,5}shares\b/i);
  const forEach =
    says(FOR_EACH, column) || (!ofShares && says(FOR_EACH, large ? inRow.slice(-1) : inRow));
  if (
    forEach ||
    (!figure.currency &&
      !large &&
      says(MEASURE, [
        ...inRow.map((label) => label.replace(/exchange rates?|\d ?%/gi, '')),
        ...column,
      ]))
  )
    return undefined;
  if (figure.currency || !says(COUNTED)) return stated;
  const sharesExcepted = /(?<!per[- ](?:common )?)\bshares?\b/i.test(stated.except);
  return ofShares && !sharesExcepted ? { ...stated, currency: '' } : undefined;
}

/** As a sentence would have it: "-$2,722 million". */
export function writeFigure({ sign, currency, digits, suffix }: Figure, unit?: Unit): string {
  const money = currency || (suffix ? '' : (unit?.currency ?? ''));
  const [before, after] = /\p{Sc}/u.test(money)
    ? [money, '']
    : currency
      ? [`${currency} `, '']
      : ['', money];
  const words = [digits, unit?.word, suffix, after].filter(Boolean).join(' ').replace(' %', '%');
  return (sign === '(' ? '-' : sign) + before + words;
}
