// Ties each source that a report names to one that was supplied. In doubt it ties none, since a source
// that is wrongly taken for the cited one is worse than one that is listed as missing.

import { stemOf } from '../documents/types.ts';
import { terms } from '../text/words.ts';
import { ASPECTS, LAYOUT } from './heading-words.ts';
import { ADDRESS, EXTENSION, plainAddress, YEARS } from './read/patterns.ts';
import type { Reference } from './read/references.ts';
import type { Supplied } from './supplied.ts';

/** How sure each kind of match is. */
const SURE = { address: 6, file: 5, title: 4, slug: 3, author: 2, words: 1 };
/** A source gives its own title, authors and address within this many characters. */
const OPENING = 600;
const ADDRESSES = new RegExp(ADDRESS, 'giu');
const PARTS = /[,;:|“”"()[\]]|\.(?: |$)| [–—-] /;

/** "AnnualReport_2023" and "annual report 2023" have the same. */
function wordsOf(text: string): string[] {
  return terms(text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, ' '));
}

function same(a: readonly string[], b: readonly string[]): boolean {
  return a.length > 0 && a.every((word) => b.includes(word)) && b.every((word) => a.includes(word));
}

/** What a supplied source can be known by. */
interface Known {
  source: Supplied;
  file: string;
  addresses: string[];
  stem: string[];
  /** The words of that name which say what it is about, as "Costco" and "2021" do in "COSTCO_2021_10K". */
  naming: string[];
  /** Its file's name, its heading and its first line. */
  titles: string[][];
  years: string[];
  opening: Set<string>;
}

const known = new WeakMap<Supplied, Known>();

function knownOf(source: Supplied): Known {
  if (!known.has(source)) known.set(source, describe(source));
  return known.get(source)!;
}

function describe(source: Supplied): Known {
  const { title, text, origin = '' } = source.passages[0]!;
  const opening = source.passages
    .slice(0, 3)
    .map((one) => `${one.title}\n${one.text}`)
    .join('\n')
    .slice(0, OPENING);
  const stem = /^Source \d+$/.test(source.name) ? '' : stemOf(source.name);
  const firstLine = /^(?:title: *)?(.{3,150}?)(?:\n|$)/i.exec(text)?.[1] ?? '';
  const titles = [stem, title, ...title.split(/: | [|–—-] /).slice(0, 1), firstLine];
  return {
    source,
    file: source.name.toLowerCase(),
    addresses: (`${origin} ${opening}`.match(ADDRESSES) ?? []).map(plainAddress),
    stem: wordsOf(stem),
    naming: wordsOf(stem).filter(
      (word) => word.length > 2 && !LAYOUT.has(word) && !ASPECTS.has(word),
    ),
    titles: titles.map(wordsOf),
    years: `${stem} ${title}`.match(YEARS) ?? [],
    opening: new Set(wordsOf(`${stem} ${opening.replace(ADDRESSES, ' ')}`)),
  };
}

function matcher(reference: Reference): (known: Known) => number {
  const address = reference.address && plainAddress(reference.address);
  const words = reference.text.replace(ADDRESSES, ' ').replace(/\b(?:accessed|retrieved)\b.*/i, '');
  const lowered = ` ${words.toLowerCase()}`;
  const last = address?.split('?')[0]!.split('/').slice(1).at(-1) ?? '';
  const [slug, site] = [wordsOf(stemOf(last)), wordsOf(address ?? '')];
  const parts = [words, ...words.split(PARTS)].map((part) =>
    wordsOf(part.replace(new RegExp(EXTENSION, 'iu'), '')),
  );
  const longest = parts.slice(1).reduce((a, b) => (b.length > a.length ? b : a), []);
  const years: string[] = `${words} ${last}`.match(YEARS) ?? [];
  const author = wordsOf(`${reference.author ?? ''} ${reference.year?.replace(/\D/g, '') ?? ''}`);
  const names = (file: string): boolean => {
    const at = lowered.indexOf(file);
    return (
      file.includes('.') &&
      at > 0 &&
      !/[\p{L}\p{N}_-]/u.test(lowered[at - 1]! + (lowered[at + file.length] ?? ''))
    );
  };

  return ({ file, addresses, stem, naming, titles, opening, years: own }) => {
    if (address && addresses.includes(address)) return SURE.address;
    const base = file.replace(/.*\//, '');
    // The longer name wins, so that "a/notes.txt" and "old notes.txt" are told from "notes.txt".
    if (names(file) || names(base)) return SURE.file + (names(file) ? file : base).length / 1000;
    // It says that it is another page, or of another year.
    if (
      address &&
      addresses.length === 1 &&
      address.includes('/') &&
      address.split('/')[0] === addresses[0]!.split('/')[0] &&
      addresses[0]!.includes('/')
    )
      return 0;
    if (last === base) return SURE.file;
    if (years.length > 0 && own.length > 0 && !own.some((year) => years.includes(year))) return 0;
    if (
      titles.some((title) =>
        parts.some(
          (part) =>
            same(part, title) && (part.length > 1 || part === longest || title === titles[0]),
        ),
      )
    )
      return SURE.title;
    if (
      same(slug, stem) ||
      same(site, stem) ||
      (slug.length > 1 && titles.some((title) => same(slug, title)))
    )
      return SURE.slug;
    const isAuthors =
      reference.year !== undefined &&
      author.length > 1 &&
      author.every((word) => stem.includes(word) || (!reference.listed && opening.has(word)));
    if (isAuthors) return SURE.author;
    // It holds the whole of the file's name, or the telling part and nothing that the cover lacks.
    const sharesName =
      naming.some((word) => !/\d/.test(word)) && naming.every((word) => parts[0]!.includes(word));
    const hasWholeName = stem.length > 1 && stem.every((word) => parts[0]!.includes(word));
    if (
      sharesName &&
      (hasWholeName || (parts[0]!.length > 2 && parts[0]!.every((word) => opening.has(word))))
    )
      return SURE.author;
    const inTitle = Math.max(
      ...titles.map((title) => longest.filter((word) => title.includes(word)).length),
    );
    const isTitle =
      longest.length > 1 &&
      longest.every((word) => opening.has(word)) &&
      (inTitle > longest.length / 2 || longest.length > 4);
    return isTitle ? SURE.words + inTitle / 100 : 0;
  };
}

/** Whether a file is called after this author and year, as "smith_2020.pdf" is. */
export function isNamedLike(
  { author = '', year = '' }: Reference,
  supplied: readonly Supplied[],
): boolean {
  const words = wordsOf(`${author} ${year.replace(/\D/g, '')}`);
  return (
    words.length > 1 &&
    supplied.some((source) => words.every((word) => knownOf(source).stem.includes(word)))
  );
}

export interface Ties {
  /** By the key of the reference. */
  sources: Map<string, Supplied>;
  /** Whether any was tied by nothing but the order of the sources. */
  byOrder: boolean;
}

/** `chosen` holds the person's own ties: the name of a source, or null for none. */
export function tie(
  references: readonly Reference[],
  supplied: readonly Supplied[],
  chosen: Readonly<Record<string, string | null>> = {},
): Ties {
  const sources = new Map<string, Supplied>();
  const matches = references.flatMap((reference) => {
    const { key, number, text } = reference;
    const given = Object.hasOwn(chosen, key)
      ? supplied.find(({ name }) => name === chosen[key])
      : supplied.find((one) => number !== undefined && one.number === number);
    if (given) sources.set(key, given);
    if (given || chosen[key] === null || !text) return [];
    const scores = supplied.map(knownOf).map(matcher(reference));
    const top = scores.reduce((a, b) => Math.max(a, b), 0);
    const isClear = top > 0 && scores.indexOf(top) === scores.lastIndexOf(top);
    return isClear ? [{ reference, score: top, source: supplied[scores.indexOf(top)]! }] : [];
  });
  // One file is not two different pages.
  const placeOf = ({ address }: Reference): string | undefined => address && plainAddress(address);
  for (const { reference, score, source } of matches) {
    const isRivalled = matches.some(
      (other) =>
        other.source === source &&
        other.score >= score &&
        placeOf(reference) &&
        placeOf(other.reference) &&
        placeOf(other.reference) !== placeOf(reference),
    );
    if (score >= SURE.address || !isRivalled) sources.set(reference.key, source);
  }

  // Order counts where the report says nothing of a source, or the sources nothing of themselves.
  const numbered = references.filter(({ number }) => number !== undefined);
  const ordered = supplied.filter(({ position }) => position);
  const fits = numbered.every(
    ({ number, key }) => (sources.get(key)?.position ?? number) === number,
  );
  const last = numbered.reduce((most, { number }) => Math.max(most, number!), 0);
  let byOrder = false;
  for (const { key, number, text } of fits ? numbered : []) {
    const source = ordered.find(({ position }) => position === number);
    if (!source || sources.has(key) || Object.hasOwn(chosen, key)) continue;
    const isPasted = source.passages[0]!.source === undefined;
    const given = ordered.at(-1)!.position!;
    if (text ? !isPasted || given !== last : !isPasted && given < last) continue;
    sources.set(key, source);
    byOrder ||= Boolean(text) || !isPasted;
  }
  return { sources, byOrder };
}
