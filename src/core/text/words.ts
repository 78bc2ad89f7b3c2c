// Words as search and overlap see them: folded, stemmed, without stop words, CJK as bigrams.

import { stemmer } from 'stemmer';

// "may" is absent because it is a month.
const STOP_WORDS = new Set(
  `a about also am an and any are as at be because been being both but by can could did do does
  doing each for from had has have having he her hers him his how i if in into is it its itself many
  me much my of on or our she should so some such than that the their theirs them then there these
  they this those to us was we were what when where which while who whom whose why will with would
  you your`.split(/\s+/),
);

/** Scripts written without spaces between words. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const TOKEN = new RegExp(
  `([${UNSPACED}]+)|\\d+(?:[.,]\\d+)+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`,
  'gu',
);
/** Latin and Greek letters and common punctuation, in which the same words are found faster. */
const BEYOND_PLAIN = /[^\t\n -~\u00a0-\u03ff\u2000-\u206f]/;
const PLAIN_TOKEN = /\d+(?:[.,]\d+)+|[\p{L}\p{N}\p{M}]+/gu;
const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, 'gu');

/** Letters that are no accented form of another, and what people type for them. */
const PLAIN_LETTERS: Record<string, string> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ð: 'd', đ: 'd' },
  ...{ ø: 'o', ł: 'l', ı: 'i', ħ: 'h', ς: 'σ' },
};
/** Accents, soft hyphens, and the optional vowel signs and stretching of Hebrew and Arabic. */
// eslint-disable-next-line no-misleading-character-class
const IGNORED = /[\u0300-\u036f\u00ad\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]/g;
const IN_CAPITALS = /(\b[A-Z]{2,}(?: [A-Z]+)*\b)/;

/** A stop word in capitals is a name, as "IT" and "WHO" are, and keeps them. Among shouted words, only those two do. */
function lowered(text: string): string {
  const parts = text.split(IN_CAPITALS).map((part, i) => {
    if (i % 2 === 0) return part.toLowerCase();
    const words = part.split(' ');
    const isName = (word: string): boolean =>
      word.length > 1 &&
      STOP_WORDS.has(word.toLowerCase()) &&
      (words.length < 3 || /^(?:IT|WHO)$/.test(word));
    return words.map((word) => (isName(word) ? word : word.toLowerCase())).join(' ');
  });
  return parts.join('');
}

function fold(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(IGNORED, '')
    .normalize('NFC')
    .replace(/\bU\.?S(?:\.?A)?\b/g, 'United States')
    .replace(/\bU\.?K\b/g, 'United Kingdom');
  return lowered(plain)
    .replace(/[ßæœþðđøłıħς]/g, (letter) => PLAIN_LETTERS[letter]!)
    .replace(/['’]s\b/g, '');
}

const known = new Map<string, string>();

/** Empty for a stop word. */
function termOf(word: string): string {
  let term = known.get(word);
  if (term === undefined) {
    if (known.size > 200_000) known.clear();
    // A copy, or the word would keep the whole text that it was cut from alive.
    const own = [...word].join('');
    term = STOP_WORDS.has(own)
      ? ''
      : /^\d/.test(own)
        ? own.replace(/,(?=\d{3}(?!\d))/g, '')
        : stemmer(own);
    known.set(own, term);
  }
  return term;
}

/**
 * The content words of a text, in order, repeats kept.
 *
 * @example
 * terms('The bridges are 1,280 m long'); // ['bridg', '1280', 'm', 'long']
 * terms('首都北京'); // ['首都', '都北', '北京']
 */
export function terms(text: string): string[] {
  const folded = fold(text);
  const found: string[] = [];
  const add = (word: string): void => {
    const term = termOf(word);
    if (term) found.push(term);
  };
  if (!BEYOND_PLAIN.test(folded)) {
    folded.match(PLAIN_TOKEN)?.forEach(add);
    return found;
  }
  for (const [word, unspaced] of folded.matchAll(TOKEN)) {
    if (unspaced) {
      const characters = [...unspaced];
      if (characters.length === 1) found.push(unspaced);
      for (let i = 1; i < characters.length; i++) found.push(characters[i - 1]! + characters[i]!);
    } else {
      add(word);
    }
  }
  return found;
}

/** Each character of a script without spaces, for queries too short to make a bigram. */
export function unspacedCharacters(text: string): string[] {
  if (!BEYOND_PLAIN.test(text)) return [];
  return text.normalize('NFKC').match(UNSPACED_CHARACTER) ?? [];
}

/** The share of the claim's distinct content words that the evidence holds; 0 if it has none. */
export function overlap(claim: string, evidence: string): number {
  const wanted = new Set(terms(claim));
  const held = new Set(terms(evidence));
  return wanted.size && [...wanted].filter((term) => held.has(term)).length / wanted.size;
}
