// Spoils a true claim in one small way, and says which of its words are then wrong.

import { shuffled } from '../../src/core/random.ts';
import type { Span } from '../../src/core/text/sentences.ts';

export interface Spoiled {
  claim: string;
  faults: Span[];
}

/** `excerpt` is what backs the claim, and `elsewhere` is other text on its subject. */
type Change = (
  claim: string,
  excerpt: string,
  elsewhere: string,
  pick: Pick,
) => Spoiled | undefined;
type Pick = <T>(options: readonly T[]) => T | undefined;

const NAME = /(?<=[a-z,] )(?:\p{Lu}\p{Ll}{2,})(?: \p{Lu}\p{Ll}+)*/gu;
const FIGURE = /(?<![\w.,])\d+(?:[.,]\d+)*(?!\w)/g;
const OPPOSITES = `before/after increase/decrease increased/decreased increases/decreases more/less
  most/least higher/lower high/low highest/lowest larger/smaller largest/smallest large/small won/lost
  first/last north/south east/west northern/southern eastern/western over/under above/below
  always/never all/some many/few with/without inside/outside early/late earlier/later hot/cold
  supported/opposed accepted/rejected allowed/banned began/ended opened/closed bought/sold rose/fell
  men/women son/daughter mother/father wife/husband common/rare long/short longer/shorter older/younger
  include/exclude including/excluding legal/illegal public/private add/remove days/weeks minutes/hours
  months/years million/billion two/three three/five four/six second/third Monday/Friday March/May
  June/October January/August April/November only/also killed/injured can/must may/must`
  .split(/\s+/)
  .flatMap((pair) => [pair.split('/'), pair.split('/').reverse()]);
const ADDITIONS = [
  ...['because of a shortage of money', 'after a long public campaign', 'for the first time'],
  ...['against the advice of experts', 'according to a government study', 'while living abroad'],
  ...['and won a national prize for it', 'which made it the largest in the country', 'in secret'],
  ...['despite heavy rain', 'with help from a local charity', 'and has never been repeated'],
  ...['at no cost', 'during the winter', 'which is required by law', 'to avoid paying tax'],
];

function replaced(claim: string, at: number, length: number, words: string): Spoiled {
  return {
    claim: claim.slice(0, at) + words + claim.slice(at + length),
    faults: [{ start: at, end: at + words.length }],
  };
}

function backed(claim: string, pattern: RegExp, excerpt: string): RegExpExecArray[] {
  return [...claim.matchAll(pattern)].filter(([found]) => excerpt.includes(found));
}

/** One of the claim's names or figures gives way to another from the same text. */
function swapped(pattern: RegExp): Change {
  return (claim, excerpt, elsewhere, pick) => {
    const found = pick(backed(claim, pattern, excerpt));
    const isLike = (other: string): boolean =>
      pattern === NAME || Math.abs(other.length - found![0].length) < 2;
    const fresh = (text: string): string[] =>
      (text.match(pattern) ?? []).filter(
        (other) => isLike(other) && !other.split(' ').some((part) => claim.includes(part)),
      );
    const other = found && pick([...fresh(excerpt), ...fresh(elsewhere).slice(0, 3)]);
    return other ? replaced(claim, found.index, found[0].length, other) : undefined;
  };
}

const CHANGES: Change[] = [
  swapped(NAME),
  swapped(FIGURE),
  (claim, excerpt, _, pick) => {
    const found = pick(backed(claim, FIGURE, excerpt));
    const other = found?.[0].replace(/\d$/, (digit) =>
      String((Number(digit) + pick([2, 3, 5, 7])!) % 10),
    );
    return found && replaced(claim, found.index, found[0].length, other!);
  },
  (claim, excerpt, _, pick) => {
    const not =
      /(?<=\b(?:is|are|was|were|do|does|did|has|have|should|will|may)) not\b|(?<=\bcan)not\b/.exec(
        claim,
      );
    if (not)
      return {
        ...replaced(claim, not.index, not[0].length, ''),
        faults: [{ start: not.index - 2, end: not.index + 3 }],
      };
    const verb = pick(
      backed(claim, /\b(?:is|are|was|were|should|will|could) (?=[a-z])/g, excerpt).slice(0, 1),
    );
    return verb && replaced(claim, verb.index + verb[0].length, 0, 'not ');
  },
  (claim, excerpt, _, pick) => {
    const inBoth = (word: string): boolean =>
      [claim, excerpt].every((text) => text.includes(` ${word} `));
    const [word, opposite] =
      pick(OPPOSITES.filter(([a, b]) => inBoth(a!) && !excerpt.includes(` ${b} `))) ?? [];
    return word
      ? replaced(claim, claim.indexOf(` ${word} `) + 1, word.length, opposite!)
      : undefined;
  },
  (claim, excerpt, elsewhere, pick) => {
    const borrowed =
      elsewhere.match(/(?<=[a-z]) (?:in|at|with|for|after) (?:\p{Lu}\p{Ll}+ ?)+(?=[.,])/gu) ?? [];
    const extra = pick([
      ...borrowed.filter((words) => !excerpt.includes(words.trim().split(' ')[1]!)).slice(0, 8),
      ...ADDITIONS.map((words) => ` ${words}`),
    ]);
    return claim.endsWith('.') ? replaced(claim, claim.length - 1, 0, extra!) : undefined;
  },
  // Two names or figures change places.
  (claim, excerpt, _, pick) => {
    const [a, ...later] = backed(claim, pick([NAME, FIGURE])!, excerpt);
    const b = later.find(
      ({ 0: other, index }) =>
        other !== a![0] &&
        index - a!.index - a![0].length > 14 &&
        !claim.slice(a!.index, index).includes(','),
    );
    if (!a || !b) return undefined;
    const moved = replaced(
      replaced(claim, b.index, b[0].length, a[0]).claim,
      a.index,
      a[0].length,
      b[0],
    );
    const end = b.index + b[0].length;
    return { ...moved, faults: [...moved.faults, { start: end - a[0].length, end }] };
  },
];

export function inventedName(random: () => number): string {
  const part = (options: string): string => shuffled(options.split(' '), random)[0]!;
  return (
    part('B Dr H K M N Ol S T V Y Zh') +
    part('a e i o u aa ou') +
    part('vd rn l sk mb t ng') +
    part('a en or is ul ara ovo ')
  );
}

/** A name gives way to one that the sources never mention, as when a model answers from memory. */
export function withStranger(
  claim: string,
  excerpt: string,
  random: () => number,
): Spoiled | undefined {
  const [found] = shuffled(backed(claim, NAME, excerpt), random);
  return (
    found &&
    replaced(claim, found.index, found[0].length, found[0].replace(/\S+$/, inventedName(random)))
  );
}

export function nearMiss(
  claim: string,
  excerpt: string,
  elsewhere: string,
  random: () => number,
): Spoiled | undefined {
  const pick: Pick = (options) => options[Math.floor(random() * options.length)];
  for (const change of shuffled(CHANGES, random)) {
    const spoiled = change(claim, excerpt, elsewhere, pick);
    if (spoiled && spoiled.claim !== claim) return spoiled;
  }
  return undefined;
}
