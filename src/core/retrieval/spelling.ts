// Puts a query's misspelt words right, with the collection as its only dictionary.

import type { Passage } from '../ports.ts';
import { terms } from '../text/words.ts';
import type { Bm25 } from './bm25.ts';

/** One letter turns too many shorter words into others. */
const MIN_LETTERS = 5;
/** From this length a word may have two slips. Names lie closer: "Australia" is two from "Austria". */
const TWO_SLIPS_FROM = { word: 9, name: 11 };
/** With more unknown words, the query is in another language or on another subject. */
const MAX_UNKNOWN = 3;
/** The most that stemming takes off a word. */
const ENDING = 7;
/** How many of a term's passages are read for the ways in which it is written. */
const PASSAGES_READ = 20;
const WORD = /(?<![\p{L}\p{N}])[\p{Lu}\p{Ll}]+(?![\p{L}\p{N}])/gu;
const INFLECTION = /(?:ies|s|ed|ing)$/;

const plain = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The slips that turn `a` into each start of `b`, by its length. Two swapped letters are one slip. */
function slips(a: string, b: string): number[] {
  let [older, last]: number[][] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] && i > 1;
      const changed = last![j - 1]! + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(
        last![j]! + 1,
        row[j - 1]! + 1,
        changed,
        swapped ? older![j - 2]! + 1 : i + j,
      );
    }
    [older, last] = [last!, row];
  }
  return last!;
}

interface Candidate {
  word: string;
  slips: number;
  /** How many passages have it beside another word of the query. */
  company: number;
}

export class Spelling {
  constructor(
    private readonly passages: readonly Passage[],
    private readonly keyword: Bm25,
  ) {}

  /** The query as it should be searched. Words for which `isKnown` holds are left alone. */
  correct(query: string, isKnown: (word: string) => boolean): string {
    const unknown = [...new Set(query.match(WORD))].filter((word) => {
      const [term] = terms(word);
      return term && this.keyword.holders(term).length === 0 && !isKnown(word);
    });
    if (unknown.length === 0 || unknown.length > MAX_UNKNOWN) return query;
    const matches = this.keyword.scores(query);
    const isAlone = unknown.length > 1 || !matches.some(Boolean);
    const better = new Map(
      unknown.map((word) => {
        const [first] = this.#candidates(word, query.indexOf(word) > 0, matches)
          .filter(({ company }) => company > 0 || isAlone)
          .sort((a, b) => a.slips - b.slips || b.company - a.company);
        return [word, first?.word];
      }),
    );
    return query.replace(WORD, (word) => better.get(word) ?? word);
  }

  #candidates(typed: string, isInside: boolean, matches: Float32Array): Candidate[] {
    const word = plain(typed);
    if (word.length < MIN_LETTERS) return [];
    // "Apple" is a name that the collection lacks, and no slip for "apply".
    const isName = isInside && /^\p{Lu}\p{Ll}/u.test(typed);
    const allowed = word.length < TWO_SLIPS_FROM[isName ? 'name' : 'word'] ? 1 : 2;
    const found: Candidate[] = [];
    for (const term of this.keyword.terms()) {
      const spare = word.length - term.length;
      if (term[0] !== word[0] || spare < -allowed || spare > Math.min(ENDING, term.length + 1))
        continue;
      // Stemming may change a term's last letter.
      const stem = term.slice(0, -1);
      if (Math.min(...slips(stem, word)) > (stem.length > 4 ? allowed : 1)) continue;
      const holders = this.keyword.holders(term);
      for (const form of this.#forms(term, holders, isName ? '' : word)) {
        const distance = slips(plain(form), word).at(-1)!;
        if (distance > allowed || (isName && !/^\p{Lu}/u.test(form))) continue;
        const company = holders.filter((passage) => matches[passage]! > 0).length;
        found.push({ word: isName ? form : form.toLowerCase(), slips: distance, company });
      }
    }
    return found;
  }

  /** As the collection writes it, and with the ending of `typed`: "currency" also gives "currencies". */
  #forms(term: string, holders: Uint32Array, typed: string): Set<string> {
    const forms = new Set<string>();
    for (const passage of holders.subarray(0, PASSAGES_READ)) {
      const { title, text } = this.passages[passage]!;
      for (const word of `${title} ${text}`.match(WORD) ?? [])
        if (word[0]!.toLowerCase() === term[0] && word.length >= term.length) forms.add(word);
    }
    const isOfTerm = (word: string): boolean => terms(word)[0] === term;
    const [written, [ending]] = [[...forms].filter(isOfTerm), INFLECTION.exec(typed) ?? []];
    const inflected = written
      .filter((word) => ending && !INFLECTION.test(word))
      .map((word) => (ending === 's' ? word : word.replace(/[ey]$/, '')) + ending);
    return new Set([...written, ...inflected.filter(isOfTerm)]);
  }
}
