// The sources that were supplied for a report: what each is about, and a search among their passages.

import { stemOf } from '../documents/types.ts';
import type { Passage } from '../ports.ts';
import { Bm25 } from '../retrieval/bm25.ts';
import { best } from '../retrieval/scores.ts';
import { overlap, terms } from '../text/words.ts';
import { findEvidence, premise } from '../verify/evidence.ts';
import { isTelling } from './heading-words.ts';
import { YEARS } from './read/patterns.ts';
import { withoutRivals, type Subject } from './rivals.ts';
import type { Supplied } from './supplied.ts';

/** A text with no title says what it is about within this many characters. */
const OPENING = 60;

const namings = new WeakMap<Supplied, string[]>();

/** As the source itself spells it, which may be "Best Buy" for "BESTBUY". */
function spelledIn(passages: readonly Passage[], word: string): string {
  if (!/^\p{L}{5,30}$/u.test(word)) return word;
  const opening = passages.slice(0, 5).map(premise).join(' ');
  return (
    new RegExp(`(?<!\\p{L})${[...word].join(' ?')}(?!\\p{L})`, 'iu').exec(opening)?.[0] ?? word
  );
}

/** The telling words of its file's name and its top heading. */
function namingOf(source: Supplied): string[] {
  if (!namings.has(source)) {
    const { name, passages } = source;
    const stem =
      passages[0]!.source === name ? stemOf(name).split(/(?<=\p{Ll})(?=\p{Lu})|[\d_ -]+/u) : [];
    const words = [
      ...stem.map((word) => spelledIn(passages, word)),
      ...passages[0]!.title.split(': ')[0]!.split(' '),
    ];
    namings.set(
      source,
      words.filter((word) => !/\d/.test(word) && isTelling(word)),
    );
  }
  return namings.get(source)!;
}

/** The claim's year, if its evidence gives none and that is the last one named above it, or else the source's own. */
function yearOf(passage: Passage, claim: string, { name, passages: [first] }: Supplied): string[] {
  const years = claim.match(YEARS) ?? [];
  if (years.length !== 1 || passage.table || passage.title.includes(years[0])) return [];
  const [closest] = findEvidence(claim.replace(YEARS, ''), [1], [passage]);
  if (!closest || passage.text.slice(closest.start, closest.end).match(YEARS)) return [];
  const own = `${first!.source === name ? stemOf(name) : ''} ${first!.title.split(': ')[0]}`;
  const above = `${own} ${passage.title} ${passage.text.slice(0, closest.start)}`.match(YEARS);
  return above?.at(-1) === years[0] ? years : [];
}

export class Sources {
  readonly passages: Passage[];
  readonly #owners = new Map<Passage, Supplied>();
  /** For each passage, the ways in which it has been read. */
  readonly #copies = new Map<Passage, Map<string, Passage>>();
  readonly #scopes = new Map<string, ReadonlySet<Supplied> | undefined>();
  /** For each source, the terms of its name, and those with its opening words. */
  #namings?: Set<string>[];
  #topics?: Set<string>[];
  #keywords?: Bm25;

  constructor(readonly all: readonly Supplied[]) {
    for (const source of all)
      for (const passage of source.passages) this.#owners.set(passage, source);
    this.passages = [...this.#owners.keys()];
  }

  ownerOf(passage: Passage): Supplied | undefined {
    return this.#owners.get(passage);
  }

  get #index(): Bm25 {
    return (this.#keywords ??= new Bm25(this.passages));
  }

  /** Whether any of them has this term. */
  hold(term: string): boolean {
    return this.#index.holders(term).length > 0;
  }

  /** Whether they write it with capitals within a sentence. A common word must also stand as in "the Business plan". */
  useAsName(words: string): boolean {
    if (!/^\p{Lu}\p{L}+(?: \p{Lu}\p{L}+){0,2}$/u.test(words)) return false;
    const before = words.split(' ').some(isTelling)
      ? '(?:The|\\p{Ll})'
      : '\\b(?:[Tt]he|[Aa]n?|[Oo]ur)';
    const asName = new RegExp(`${before} ${words}(?: \\p{Ll}|[.,])`, 'u');
    return this.#index
      .holders(terms(words).at(-1) ?? '')
      .some((i) => asName.test(this.passages[i]!.text));
  }

  areAllAbout(subject: string): boolean {
    return this.all.every(
      (source) =>
        overlap(subject, namingOf(source).join(' ')) === 1 &&
        !/\b(?:and|vs)\b/i.test(`${source.name} ${source.passages[0]!.title}`),
    );
  }

  /** Whether a word of the text is in the name of some of them, and not of all. */
  arePickedBy(text: string): boolean {
    this.#namings ??= this.all.map((source) => new Set(terms(namingOf(source).join(' '))));
    return terms(text).some((term) => {
      const named = this.#namings!.filter((naming) => naming.has(term)).length;
      return named > 0 && named < this.all.length;
    });
  }

  /** The sources that speak of the subject, if it is a name or a year, or one is about it. Otherwise it tells none from another. */
  #scopeOf(subject: string): ReadonlySet<Supplied> | undefined {
    const wanted = terms(subject.split(' ').filter(isTelling).join(' '));
    this.#topics ??= this.all.map(
      (source) =>
        new Set(
          terms(`${namingOf(source).join(' ')} ${source.passages[0]!.text.slice(0, OPENING)}`),
        ),
    );
    const about = this.all.filter((_, i) => wanted.every((term) => this.#topics![i]!.has(term)));
    const isDefinite = subject.match(YEARS) !== null || this.useAsName(subject);
    if (wanted.length === 0 || (about.length === 0 && !isDefinite)) return undefined;
    const speaking = wanted.map(
      (term) =>
        new Set(Array.from(this.#index.holders(term), (i) => this.ownerOf(this.passages[i]!)!)),
    );
    const scope = new Set([
      ...about,
      ...[...speaking[0]!].filter((source) => speaking.every((some) => some.has(source))),
    ]);
    return scope.size > 0 ? scope : undefined;
  }

  /**
   * Which passages may confirm a claim about these subjects. Beside a leaflet on ibuprofen, one that
   * never mentions it may not.
   */
  onSubjects(subjects: readonly string[]): (passage: Passage) => boolean {
    for (const subject of subjects)
      if (!this.#scopes.has(subject)) this.#scopes.set(subject, this.#scopeOf(subject));
    const scopes = subjects.flatMap((subject) => this.#scopes.get(subject) ?? []);
    return (passage) => scopes.every((scope) => scope.has(this.ownerOf(passage)!));
  }

  /** Page 57 of "Amazon 2017.pdf" says "we" and "now". For a claim that says "Amazon" and "2017", its title gains those. */
  asRead(passage: Passage, claim: string, subjects: readonly Subject[]): Passage {
    const source = this.ownerOf(passage);
    if (!source) return passage;
    const names = namingOf(source).filter(
      (word) => overlap(word, claim) === 1 && overlap(word, premise(passage)) === 0,
    );
    const once = [...new Map(names.map((word) => [word.toLowerCase(), word])).values()];
    const added = [...once, ...yearOf(passage, claim, source)].join(' ');
    const text = withoutRivals(passage, subjects, claim);
    if (!added && text === passage.text) return passage;
    const title = [added, passage.title].filter(Boolean).join(': ');
    const [copies, key] = [this.#copies.get(passage) ?? new Map<string, Passage>(), title + text];
    if (!copies.has(key)) this.#copies.set(passage, copies.set(key, { ...passage, title, text }));
    return copies.get(key)!;
  }

  /** The `k` best by keyword, of those that are `wanted`. */
  search(query: string, k: number, wanted: (passage: Passage) => boolean = () => true): Passage[] {
    const scores = this.#index
      .scores(query)
      .map((score, i) => (score > 0 && wanted(this.passages[i]!) ? score : 0));
    return best(scores, k).map((i) => this.passages[i]!);
  }
}
