// Which files a query names: by a word of their name or title, and then by their year.

import { stemOf } from '../documents/types.ts';
import { Problem } from '../errors.ts';
import { sourceNameOf } from '../passage.ts';
import type { Passage } from '../ports.ts';
import { isName } from '../text/subjects.ts';
import { terms } from '../text/words.ts';
import type { Bm25 } from './bm25.ts';

/** What a passage's score is multiplied by if the query names another file, year or part of a year. */
const OTHER = { name: 0.15, year: 0.4, yearAlone: 0.7, detail: 0.75 };
/** A word names some files if this share of the passages that have it are theirs. */
const OWN_SHARE = 0.6;
/** A cover page is in these first passages. */
const OPENING = 8;
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)|(?<=\bFY ?'?)\d\d\b/gi;
/** A quarter, or a kind of form such as 10-K. */
const DETAIL = /(?<![a-z])q[1-4](?!\d)|(?<![a-z\d])\d{1,2}-?[kqf](?![a-z\d])/gi;

interface Described {
  name: string;
  /** The positions of its passages. */
  rows: number[];
  /** The words of its name, in order. */
  words: string[];
  /** The terms of its first heading. */
  title: Set<string>;
  opening: Set<string>;
  year?: number;
  details: string[];
}

/** Where a document may have a word that names it, surest first. */
const PLACES = ['name', 'title', 'opening'] as const;

interface Mention {
  /** Of the query. */
  words: string;
  named: Described[];
  by: (typeof PLACES)[number];
}

export interface Naming {
  /** Those that suit the query best. */
  files: string[];
  /** For each passage, 1 in those files and less in the others. */
  weights: Float32Array;
  /** The query's terms that named them. They say little about which passage is wanted. */
  terms: Set<string>;
}

export function yearsIn(text: string): number[] {
  return (text.match(YEAR) ?? []).map((year) => Number(year.length < 4 ? `20${year}` : year));
}

function detailsIn(text: string): string[] {
  return (text.match(DETAIL) ?? []).map((detail) => detail.toLowerCase().replace('-', ''));
}

function describe(name: string, rows: number[], passages: readonly Passage[]): Described {
  const stem = name.replace(/[^/\\]*$/, '') + stemOf(name);
  const words = stem.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+/gu) ?? [];
  const first = rows.slice(0, OPENING).map((row) => passages[row]!);
  const opening = first.map(({ title, text }) => `${title} ${text}`).join(' ');
  const years = yearsIn(opening);
  const times = (year: number): number => years.filter((other) => other === year).length;
  const [commonest] = years.toSorted((a, b) => times(b) - times(a));
  return {
    name,
    rows,
    words: words.map((word) => word.toLowerCase()),
    title: new Set(terms(first[0]!.title.split(': ')[0]!)),
    opening: new Set(terms(opening)),
    year: yearsIn(stem.replaceAll('_', ' '))[0] ?? commonest,
    details: detailsIn(stem),
  };
}

/** "MGM" for "MGMResorts", and "J&J" for "Johnson Johnson". */
function isShortFor(word: string, [first = '', ...others]: readonly string[]): boolean {
  const capitals = word.replace(/\P{Lu}/gu, '').toLowerCase();
  const initials = [first, ...others].map((own) => own[0]).join('');
  return (
    (word.length > 2 && first.startsWith(word.toLowerCase())) ||
    (capitals.length > 1 && initials.startsWith(capitals))
  );
}

/** How well each suits the year, the quarter and the form that the query asks for. The best get 1. */
function fitsOf(group: readonly Described[], query: string, isNamed: boolean): number[] {
  const [wanted, details] = [Math.max(...yearsIn(query)), detailsIn(query)];
  // A report also gives the years before its own, so a later one suits better than an earlier one.
  const gaps = group.map(({ year = NaN }) =>
    year >= wanted ? year - wanted : wanted - year + 0.5,
  );
  const nearest = Math.min(...gaps.filter((gap) => gap < (isNamed ? Infinity : 1)));
  const fits = group.map((one, i) => {
    const lacking = details.filter((detail) => !one.details.includes(detail)).length;
    const unasked = isNamed && one.details.some((own) => own[0] === 'q' && !details.includes(own));
    const year = gaps[i]! > nearest ? OTHER[isNamed ? 'year' : 'yearAlone'] : 1;
    return year * OTHER.detail ** (2 * lacking + Number(unasked));
  });
  const top = fits.reduce((a, b) => Math.max(a, b));
  return fits.map((fit) => fit / top);
}

export class Files {
  /** By `source`. A file of records is among them, and can be chosen, but only documents can be named. */
  readonly #rows = new Map<string, number[]>();
  readonly #documents: Described[];

  constructor(
    private readonly passages: readonly Passage[],
    private readonly keyword: Bm25,
  ) {
    passages.forEach(({ source }, row) => {
      if (source) (this.#rows.get(source) ?? this.#rows.set(source, []).get(source)!).push(row);
    });
    this.#documents = [...this.#rows]
      .filter(([name, [first]]) => sourceNameOf(passages[first!]!) === name)
      .map(([name, rows]) => describe(name, rows, passages));
  }

  get names(): string[] {
    return [...this.#rows.keys()];
  }

  /** A record can be asked for by its id. */
  rowsOf(file: string): number[] {
    const rows = this.#rows.get(file);
    if (rows) return rows;
    const record = this.passages.findIndex(({ id }) => id === file);
    if (record >= 0) return [record];
    throw new Problem('input', `The collection has no file named ${file}. Choose another.`);
  }

  /** Whether a file's name has this word. */
  has(word: string): boolean {
    return this.#documents.some(({ words }) => words.includes(word.toLowerCase()));
  }

  /** Whether most of the passages that have this term are in these documents. */
  #isTheirs(term: string, documents: readonly Described[]): boolean {
    if (documents.length === 0) return false;
    const [names, holders] = [
      new Set(documents.map(({ name }) => name)),
      this.keyword.holders(term),
    ];
    const own = holders.filter((row) => names.has(this.passages[row]!.source!));
    return own.length >= OWN_SHARE * holders.length;
  }

  /** The documents that this word is a name of. */
  #mention(word: string, next: string, isProper: boolean): Mention | undefined {
    const [[term], lower] = [terms(word), word.toLowerCase()];
    const where = (holds: (one: Described) => boolean): Described[] =>
      this.#documents.filter(holds);
    // "Best Buy" for BESTBUY.pdf.
    const paired = where(({ words }) => next !== '' && words.includes(lower + next.toLowerCase()));
    if (paired.length > 0) return { named: paired, by: 'name', words: `${word} ${next}` };
    if (!term || /\d/.test(word)) return undefined;
    // A licence need not say its own name, which others may often say.
    const leading = where(({ words }) => isProper && words[0] === lower);
    if (leading.length > 0) return { named: leading, by: 'name', words: word };
    const tries = [
      ['name', ({ words }) => words.includes(lower) || (isProper && isShortFor(word, words))],
      ['title', ({ title }) => title.has(term)],
      ['opening', ({ opening }) => isProper && opening.has(term)],
    ] satisfies [Mention['by'], (one: Described) => boolean][];
    for (const [by, holds] of tries) {
      const named = where(holds);
      if (this.#isTheirs(term, named)) return { named, by, words: word };
    }
  }

  /** Only those of the surest kind that the query has. */
  #mentions(query: string): Mention[] {
    const words = query.replace(/['’]s\b/g, '').match(/[\p{L}\p{N}]+(?:&\p{L}+)?/gu) ?? [];
    const all = words
      .flatMap((word, i) => this.#mention(word, words[i + 1] ?? '', i > 0 && isName(word)) ?? [])
      .filter(({ named }) => named.length < this.#rows.size);
    const surest = PLACES.find((place) => all.some(({ by }) => by === place));
    return all.filter(({ by }) => by === surest);
  }

  /** Undefined if the query favours no file over another. */
  named(query: string): Naming | undefined {
    const all = this.#documents;
    if (all.length === 0 || this.#rows.size < 2) return undefined;
    const found = this.#mentions(query);
    const named = new Set(found.flatMap((one) => one.named));
    const isNamed = named.size > 0;
    const fits = new Map<Described, number>();
    for (const group of isNamed ? found.map((one) => one.named) : [all]) {
      const own = fitsOf(group, query, isNamed);
      group.forEach((one, i) => fits.set(one, Math.max(fits.get(one) ?? 0, own[i]!)));
    }
    if (!isNamed && [...fits.values()].every((fit) => fit === 1)) return undefined;

    const weights = new Float32Array(this.passages.length).fill(isNamed ? OTHER.name : 1);
    for (const [{ rows }, fit] of fits) for (const row of rows) weights[row] = fit;
    return {
      files: [...named].filter((one) => fits.get(one) === 1).map(({ name }) => name),
      weights,
      terms: new Set(found.flatMap(({ by, words }) => (by === 'opening' ? [] : terms(words)))),
    };
  }
}
