// Chooses what of its headings and lead-ins a claim is read with. Judged alone, "Up to 1200 mg a day" is
// confirmed by any medicine of which that is true. Judged under every heading, it is confirmed by nothing,
// since no source says "What You Need to Know". English only.

import { terms } from '../text/words.ts';
import { hasVerb } from '../verify/pronouns.ts';
import { ASPECTS, isTelling, LAYOUT } from './heading-words.ts';
import type { Subject } from './rivals.ts';

/** What is known of the words in the sources, and in the report itself. */
export interface Vocabulary {
  inSources(term: string): boolean;
  inClaims(term: string): boolean;
  /** Whether the sources use it as a name, as in "the Business plan". */
  isName(word: string): boolean;
  /** Whether the text names what one source is about, and the others are not. */
  picksSource(text: string): boolean;
  /** Whether each source's name or top heading has these words, and no "and". */
  namesEverySource(text: string): boolean;
  /** The headings that stand at this depth anywhere in the report, from 0. */
  headingsAt(depth: number): readonly string[];
}

export interface Context {
  /** What the claim is read after, outermost first. */
  words: string[];
  /** Those among them that name what it is about. */
  subjects: Subject[];
}

const NUMBERING =
  /^(?:(?:step|part|section|chapter|table|figure) \d+(?:\.\d+)*[.:)]?|\d{1,2}(?:\.\d+)+\.?|\d{1,2}[.)]|[IVX]+\.)(?: +|$)/i;
/** Counts of the text's own words or points: "in 200 words or less", "the top 5 reasons". */
const LENGTH = /\(?(?:\w+ )?(?:\w+ than )?\d+[ -](?:word|sentence|bullet)s?\b(?: or \w+)?\)?/giu;
const POINTS = /(?<=^|\b(?:are|the|top) )\d{1,2} (?!year)(\p{L}+)/giu;
const PERIOD = /\b(?:(?:[QH][1-4]|FY) ?)?(?:1[5-9]|20)\d\d(?:[–/-]\d{2,4})?\b/g;
const MONTH_OF_YEAR = /(?<=\()\p{L}+ (?=\d{4}\))/u;
const BREAK = /[:：|()] ?| [–—-] /;
const SEVERAL = /\b(?:and|or|vs|versus)\b|&/i;
/** A lead-in that speaks of the list, and is no start of its items. */
const ANNOUNCES = /\b(?:here|below|follow\w*|these|steps?|passages?)\b/i;
/** Its steps name what they act on, and the task adds only words that no source has beside them. */
const HOW_TO = /\bsteps\b|\bhow to\b|^to \p{Ll}/iu;
/** As in "Option A" and "Year 2". */
const LETTERED = /^\p{L}+ (?:[A-Z]|\d{1,2})$/u;
/** The same before a name, which then says more: "Option A: The ridge path". */
const LABEL = /^(\p{L}+) (?:[A-Z]|\d{1,2})(?:[:.]| [–—-]) (?=\p{L})/u;
/** As a table's cell is stated: "Row, column: value". */
const CELL = /^[^:]+, [^:]+: /;
const NEGATED = /\b(?:not|never|avoid)\b|n['’]t/i;
const NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\d'’-]*(?: (?:of )?\p{Lu}[\p{L}\d'’-]*)*/gu;
/** A heading with more telling words than this is a description, and no name. */
const NAME_WORDS = 3;

function bare(heading: string): string {
  return heading
    .normalize()
    .replace(/^[^\p{L}\p{N}]+|[\s:：.]+$/gu, '')
    .replace(NUMBERING, '')
    .replace(LABEL, (whole, word: string) => (isTelling(word) ? whole : ''))
    .replace(LENGTH, '')
    .replace(POINTS, (whole, noun: string) => (isTelling(noun) ? whole : noun));
}

function tellingIn(text: string): string[] {
  return text.split(' ').filter(isTelling);
}

/** From its first telling word to its last. */
function trimmed(text: string): string {
  if (LETTERED.test(text)) return text;
  const words = text.split(' ');
  return words
    .slice(Math.max(0, words.findIndex(isTelling)), words.findLastIndex(isTelling) + 1)
    .join(' ')
    .replace(/[,;]$/, '');
}

/** Its telling parts, without its dates. */
function partsOf(heading: string): string[] {
  return heading
    .replace(MONTH_OF_YEAR, '')
    .replace(PERIOD, '')
    .split(BREAK)
    .map((part) => part.replace(/[?!]/g, '').replace(/ +/g, ' ').trim())
    .filter((part) => tellingIn(part).length > 0 || LETTERED.test(part));
}

function namesIn(text: string): string[] {
  const isInTitleCase = tellingIn(text).every((word) => !/^\p{Ll}/u.test(word));
  return isInTitleCase ? [] : (text.match(NAME) ?? []).filter(isTelling);
}

class Choosing implements Context {
  readonly words: string[] = [];
  readonly subjects: Subject[] = [];
  readonly #said: Set<string>;
  #isDated: boolean;

  constructor(
    private readonly claim: string,
    private readonly vocabulary: Vocabulary,
  ) {
    this.#said = new Set(terms(claim));
    this.#isDated = claim.match(PERIOD) !== null;
  }

  #isKnown(text: string): boolean {
    return terms(text).every((term) => this.vocabulary.inSources(term));
  }

  /** With `rivals`, it names what the claim is about. */
  keep(text: string, rivals?: readonly string[]): void {
    if (rivals && text) this.subjects.unshift({ name: text, rivals });
    if (terms(text).every((term) => this.#said.has(term))) return;
    this.words.unshift(text);
    for (const term of terms(text)) this.#said.add(term);
    this.#isDated ||= text.match(PERIOD) !== null;
  }

  /** A year in a title, as in "A guide for 2025", dates only figures, and only if the sources speak of it. */
  #date(heading: string, others: readonly string[], isTitle: boolean): void {
    const periods = heading.match(PERIOD) ?? [];
    if (this.#isDated || periods.length !== 1) return;
    const rivals = others
      .flatMap((other) => other.match(PERIOD) ?? [])
      .filter((other) => other !== periods[0]);
    // Beside "The 2007 flood", the year tells which. Beside "Lumen 4 (2024)", it only tells when.
    const nameOf = (text: string): string => tellingIn(text.replace(PERIOD, '')).join(' ');
    const tellsWhich =
      !nameOf(heading) || (!isTitle && others.some((other) => nameOf(other) === nameOf(heading)));
    if (tellsWhich) this.keep(periods[0], rivals);
    else if (/\d/.test(this.claim) && this.#isKnown(periods[0])) this.keep(periods[0]);
  }

  /** A word that no source has may be a subject that they do not cover, or a turn of phrase. */
  #subjectsIn(part: string): string[] {
    const telling = tellingIn(part);
    const [names, length] = [namesIn(part), part.split(' ').length];
    if (names.length > 0 && length > NAME_WORDS + 1 && !SEVERAL.test(part)) return names;
    if (HOW_TO.test(part) && telling.length > 1) return names;
    // A description is worth its noise where a figure or a fragment could be another thing's.
    if (telling.length > NAME_WORDS) {
      const isAtRisk = /\d|[^.!?]$/.test(this.claim) && !SEVERAL.test(part);
      const known = telling.filter((word) => this.#isKnown(word));
      return [known.filter((word) => isAtRisk || this.vocabulary.picksSource(word)).join(' ')];
    }
    if (telling.every((word) => this.#isKnown(word))) return [trimmed(part)];
    const mayBeName = length <= NAME_WORDS || telling.length === 1;
    if (mayBeName && namesIn(this.claim.replace(/.*: /, '')).length === 0) return [trimmed(part)];
    const used = (word: string): boolean =>
      terms(word).every((term) => this.vocabulary.inClaims(term));
    return [telling.filter((word) => this.#isKnown(word) || used(word)).join(' ')];
  }

  /**
   * A summary often stands under the last of the subjects that it compares, and each claim then opens
   * with its own. That must plainly be a name, since "Adults" may open a claim about any of them.
   */
  #isAboutAnother(heading: string, others: readonly string[]): boolean {
    const opening = terms(this.claim.split(/[,:]| than /)[0]!);
    const opensWith = (name: string): boolean =>
      name !== '' && terms(name).every((term, i) => opening[i] === term);
    const first = this.claim.replace(/^The /, '').split(' ')[0]!;
    return (
      others
        .map(trimmed)
        .some((other) => opensWith(other) && this.vocabulary.isName(other.split(' ')[0]!)) ||
      (this.vocabulary.picksSource(heading) &&
        this.vocabulary.picksSource(first) &&
        !terms(heading).includes(opening[0]!))
    );
  }

  /** Whether the report's title would only give the verifier more to doubt. `name` is its first telling part. */
  #isIdleTitle(name: string): boolean {
    const { words, claim, vocabulary } = this;
    if (vocabulary.picksSource([...words, ...(claim.match(/\p{Lu}\S*/gu) ?? [])].join(' ')))
      return true;
    const isNarrowed = this.subjects.length > 0 || CELL.test(claim);
    const isPhrase =
      tellingIn(name).length >= NAME_WORDS ||
      !this.#subjectsIn(name).join(' ').includes(trimmed(name));
    return (
      isNarrowed &&
      ((isPhrase && namesIn(name).length === 0) || vocabulary.namesEverySource(trimmed(name)))
    );
  }

  add(heading: string, depth: number): void {
    const others = this.vocabulary
      .headingsAt(depth)
      .map(bare)
      .filter((other) => other !== heading);
    const isTitle = depth === 0 && others.length === 0;
    this.#date(heading, others, isTitle);
    if (this.#isAboutAnother(heading, others)) return;
    const [first, ...rest] = this.vocabulary.isName(heading) ? [heading] : partsOf(heading);
    if (!first || (isTitle && this.#isIdleTitle(first))) return;
    // Under "Ibuprofen and paracetamol", an inner heading or the claim itself says which is meant.
    const isChosen =
      this.subjects.length > 0 ||
      terms(tellingIn(first).join(' ')).some((term) => this.#said.has(term));
    if (SEVERAL.test(trimmed(first)) && isChosen) return;

    // A word or two after a subject narrow it, as in "Ibuprofen (children)". More only explain it.
    const narrowing = rest.filter(
      (part) => part.split(' ').length < NAME_WORDS && this.#isKnown(part),
    );
    for (const part of narrowing.reverse()) this.keep(trimmed(part));
    const rivals = others.flatMap((other) => partsOf(other).slice(0, 1).map(trimmed));
    // Trimmed, "Annual leave" could be any leave.
    const isShort = !isTitle && first.split(' ').length <= NAME_WORDS && this.#isKnown(first);
    const isWhole = isShort || LETTERED.test(first) || this.vocabulary.isName(first);
    for (const subject of isWhole
      ? [first.replace(/^The /, '')]
      : this.#subjectsIn(first).reverse())
      this.keep(subject, rivals);
  }
}

/**
 * `above` are the headings and lead-ins, outermost first.
 *
 * @example
 * contextOf('Up to 1200 mg a day', ['What you need to know', '2. Ibuprofen'], vocabulary).words; // ['Ibuprofen']
 */
export function contextOf(
  claim: string,
  above: readonly string[],
  vocabulary: Vocabulary,
): Context {
  const headings = above.map(bare);
  const choosing = new Choosing(claim, vocabulary);
  const nearest = headings.at(-1) ?? '';
  // "Heartburn" and "pay the council tax" say nothing without the words just above them.
  const isPhrase = /^\p{Ll}/u.test(claim) || (!/\d|: |[.!?]$/.test(claim) && !hasVerb(claim));
  const needsNearest =
    isPhrase && !ANNOUNCES.test(nearest) && terms(nearest).some((term) => !LAYOUT.has(term));
  const isName =
    terms(nearest).length <= NAME_WORDS &&
    terms(nearest).every((term) => !ASPECTS.has(term)) &&
    !hasVerb(`${nearest} .`);
  const turnsItRound = NEGATED.test(nearest) && nearest.split(' ').length < 2 * NAME_WORDS;
  if (turnsItRound || (needsNearest && !isName)) choosing.keep(nearest);
  for (const [depth, heading] of [...headings.entries()].reverse()) choosing.add(heading, depth);
  return choosing;
}
