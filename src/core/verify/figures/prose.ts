// Finds the figures in prose that a claim may add up or compare, and what each is a figure of.

import { overlap, terms } from '../../text/words.ts';
import { sentencesOf, type Evidence, type Source } from '../evidence.ts';
import { yearsIn } from './naming.ts';
import { quantities, type Quantity } from './quantities.ts';
import { CHANGE, type Operand, type Series } from './working.ts';

interface Stated extends Omit<Operand, 'name'> {
  /** The part of its sentence that is about it, and the passage's title. */
  clause: string;
  /** The first part of its sentence. */
  opening: string;
  title: string;
  /** Whether it follows "from", as the earlier of two figures does. */
  from: boolean;
  evidence: Evidence;
}

export interface ProseSeries extends Series {
  evidence: Evidence[];
  /** Whether the claim's own words tell the figures apart, and fit what they measure. */
  named: boolean;
}

const SENTENCES_A_PASSAGE = 4;
const MAX_OPERANDS = 5;
const BETWEEN_FIGURES = /[;,] | (?:and|but|while|whereas|from|to|compared|against|versus|plus) /;
const OF_SIZE = /\b(?:more|less|fewer|(?:larg|small|bigg|great|high|low)er)\b/i;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? ?$/i;

function isAmount(sentence: string, { unit, start, end, spelled, value }: Quantity): boolean {
  const inDate =
    MONTH.test(sentence.slice(0, start)) ||
    MONTH.test(/^ \p{Lu}\w+/u.exec(sentence.slice(end))?.[0] ?? '');
  const inName = /\p{L}-?$/u.test(sentence.slice(0, start));
  return unit !== 'year' && unit !== 'time' && !inDate && !inName && !(spelled && value < 2);
}

/** Its figures, apart from dates and those in names. */
export function amountsIn(sentence: string): Quantity[] {
  return quantities(sentence).filter((one) => isAmount(sentence, one));
}

function statedIn({ title, text }: Source, evidence: Evidence): Stated[] {
  const sentence = text.slice(evidence.start, evidence.end);
  const found = amountsIn(sentence);
  const cuts = found.slice(1).map(({ start }, i) => {
    const gap = sentence.slice(found[i]!.end, start).search(BETWEEN_FIGURES);
    return gap < 0 ? start : found[i]!.end + gap;
  });
  return found.map((quantity, i) => {
    const { start, end, unit } = quantity;
    const noun =
      unit || !quantity.noun
        ? ''
        : (/^ (?:(?:square|sq|cubic|metric) )?\p{L}+/u.exec(sentence.slice(end))?.[0] ?? '');
    return {
      text: sentence.slice(start, end) + noun,
      quantity: { ...quantity, noun: noun.trim() },
      clause: sentence.slice(cuts[i - 1] ?? 0, start) + sentence.slice(end, cuts[i]),
      opening: sentence.slice(0, found[0]!.start),
      title,
      from: /\bfrom (?:\w+ )?$/.test(sentence.slice(0, start)),
      evidence,
    };
  });
}

/** A capital letter on its own is a name, as in "Plant A". */
function keyOf(word: string): string {
  return /^\p{Lu}$/u.test(word) ? word : terms(word).join(' ');
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{M}\d]+/gu) ?? [];
}

/** A figure, with the places of the claim's words that are said of it. Years and figures do not count. */
type Placed = Stated & { places: number[]; year?: number };

function placed(said: readonly string[], one: Stated): Placed {
  const placesIn = (text: string): number[] => {
    const about = new Set(wordsIn(text).map(keyOf));
    return [...said.keys()].filter(
      (at) => /^\D/.test(keyOf(said[at]!)) && about.has(keyOf(said[at]!)),
    );
  };
  // In "Sales were 12 in 2019 and 9 in 2018", the 9 is of sales too.
  const own = placesIn(one.clause).length > 0 ? one.clause : one.opening;
  return { ...one, places: placesIn(`${one.title} ${own}`), year: yearsIn(one.clause).at(-1) };
}

/** Those that the most of the claim's words are said of. */
function closest(all: readonly Placed[]): Placed[] {
  const most = Math.max(...all.map(({ places }) => places.length));
  return all.filter(({ places }) => places.length === most);
}

/** What they are all figures of, as "life expectancy": the words that their clauses share. */
function measureOf(all: readonly Stated[]): string {
  const [first = [], ...rest] = all.map(({ clause }) => wordsIn(clause.replace(/\([^()]*\)/g, '')));
  const counted = terms(all[0]!.quantity.noun);
  const isShared = (key: string): boolean =>
    /^\D/.test(key) &&
    !counted.includes(key) &&
    rest.every((words) => words.some((word) => keyOf(word) === key));
  return first.filter((word) => isShared(keyOf(word))).join(' ');
}

/** Figures of different things, each named by the words that are said of it and not of all the others. */
function ofSeveralThings(said: readonly string[], all: readonly Placed[]): [Placed, Operand][] {
  const named = all
    .map((one) => ({
      ...one,
      places: one.places.filter((at) => !all.every(({ places }) => places.includes(at))),
    }))
    .filter(({ places }) => places.length > 0)
    .sort((a, b) => a.places[0]! - b.places[0]!);
  const names = named.map(({ places }) => [...new Set(places.map((at) => said[at]))].join(' '));
  if (named.length < 2 || new Set(names).size < names.length) return [];
  return named.map((one, i) => [one, { ...one, name: `${names[i]} (${one.text})` }]);
}

/**
 * Told that one "population growth rate" is the higher, a verifier passes "has more people". It can be
 * left to match one word, as "weighs" to "heavier", if a unit guides it or the claim is only about size.
 * That word may not be one of change: "revenue growth" is no measure of revenue.
 */
function isOtherMeasure(measure: string, { unit, noun }: Quantity, claim: string): boolean {
  const said = new Set(terms(`${claim} total`));
  const unsaid = terms(measure).filter((word) => !said.has(word));
  if (unsaid.some((word) => CHANGE.test(word))) return true;
  const allowed = unit || noun || OF_SIZE.test(claim) ? 1 : 0;
  return unsaid.length > allowed && overlap(measure, claim) < 0.5;
}

/** "Ghana" beside "Ghana growth" is another figure of the same thing, and no other thing. */
function hasOneThingTwice(all: readonly Placed[]): boolean {
  return all.some((one) =>
    all.some((other) => other !== one && one.places.every((at) => other.places.includes(at))),
  );
}

/** Figures of one thing: the one for each year, or the two of "from 9 to 12". */
function overTime(years: readonly number[], all: readonly Placed[]): [Placed, Operand][] {
  const wanted = years.length === 1 ? [years[0]!, years[0]! - 1] : years;
  const dated = closest(
    all.filter(({ year }) => year && (wanted.length === 0 || wanted.includes(year))),
  );
  if (dated.length > 1 && new Set(dated.map(({ year }) => year)).size === dated.length)
    return dated.map((one) => [
      one,
      { ...one, name: `${one.text} in ${one.year}`, time: one.year },
    ]);
  const [a, b, ...more] = closest(all);
  const moved = a && b && more.length === 0 && a.from !== b.from;
  return moved
    ? [a, b].map((one) => [one, { ...one, name: one.text, time: one.from ? 1 : 2 }])
    : [];
}

function seriesOf(claim: string, alike: readonly Stated[]): ProseSeries[] {
  const [said, years] = [wordsIn(claim), [...new Set(yearsIn(claim))]];
  const all = alike.map((one) => placed(said, one));
  const current = all.filter(({ year }) => !year || years.length === 0 || years.includes(year));
  const things = years.length < 2 ? ofSeveralThings(said, current) : [];
  const timed = things.length > 0 ? [] : overTime(years, all);
  // Failing those, "they come to 200 in all" is about all that there are.
  const unnamed = current.map((one): [Placed, Operand] => [one, { ...one, name: one.text }]);
  const chosen = [things, timed, unnamed].find(({ length }) => length > 1) ?? [];
  if (chosen.length === 0 || chosen.length > MAX_OPERANDS) return [];
  const figures = things.map(([one]) => one);
  const subject = chosen === things ? measureOf(figures) : '';
  return [
    {
      subject,
      operands: chosen.map(([, operand]) => operand),
      named:
        (chosen === things &&
          !hasOneThingTwice(figures) &&
          !isOtherMeasure(subject, figures[0]!.quantity, claim)) ||
        (chosen === timed && years.length > 0 && timed[0]![0].places.length > 0),
      evidence: chosen.map(([{ evidence }]) => evidence),
    },
  ];
}

/** Parts figures of one kind by the words around them, so that a birth rate is not set against a death rate. */
function byWording(claim: string, alike: readonly Stated[]): Stated[][] {
  const said = new Set(terms(claim));
  const wordingOf = ({ clause }: Stated): string =>
    terms(clause)
      .filter((word) => !said.has(word))
      .join(' ');
  const wordings = alike.map(wordingOf);
  return [...new Set(wordings)].map((wording) => alike.filter((_, i) => wordings[i] === wording));
}

/** For each kind of figure in the sentences closest to the claim, those that it may be working on. */
export function seriesInProse(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
): ProseSeries[] {
  const kinds = new Map<string, Stated[]>();
  const close = citations.flatMap((passage) => {
    const source = sources[passage - 1]!;
    return sentencesOf(source)
      .filter(({ words }) => [...words].some((word) => /\d/.test(word)))
      .map(({ start, end }) => ({
        passage,
        start,
        end,
        share: overlap(claim, `${source.title} ${source.text.slice(start, end)}`),
      }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share)
      .slice(0, SENTENCES_A_PASSAGE);
  });
  for (const { passage, start, end } of close.sort((a, b) => b.share - a.share)) {
    let last = '';
    for (const one of statedIn(sources[passage - 1]!, { passage, start, end })) {
      // "120 pupils in Orna and 80 in Sull" counts pupils twice.
      const kind = (last = one.quantity.unit || keyOf(one.quantity.noun) || last);
      kinds.set(kind, [...(kinds.get(kind) ?? []), one]);
    }
  }
  return [...kinds.values()].flatMap((alike) => {
    const whole = seriesOf(claim, alike);
    if (whole.some(({ named }) => named)) return whole;
    const apart = byWording(claim, alike).flatMap((some) => seriesOf(claim, some));
    return [...whole, ...apart.filter(({ named, subject }) => named && subject)];
  });
}
