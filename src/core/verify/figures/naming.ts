// Finds the rows and columns that a claim names. It looks at words alone, so that a figure from the
// wrong row or year cannot choose its own cell.

import { terms } from '../../text/words.ts';

interface Word {
  term: string;
  /** Small words count for little, and only tell "owed by" from "owed to". */
  weight: number;
}

const SMALL = 0.1;
/** People leave these out of a row's name. */
const OPTIONAL = new Set(terms('total net less'));

/** Without footnotes' numbers, and with "FY19" as 2019. */
function wordsOf(text: string): Word[] {
  const plain = text
    .replace(/\bFY? ?['’]?(?:20)?(\d\d)\b/gi, '20$1')
    .replace(/\(\w\)|(?<=\p{Ll}{3}|\b20\d\d)\d\b|\btotal(?:l?ed|l?ing|s)\b/gu, ' ')
    .replaceAll('%', ' percent ')
    .replace(/\bpercentage\b/gi, 'percent');
  return (plain.match(/[\p{L}\p{M}\d]+(?:[.,]\d+)*/gu) ?? []).flatMap((word) => {
    const own = terms(word).map((term) => ({ term, weight: 1 }));
    return own.length > 0 ? own : [{ term: word.toLowerCase(), weight: SMALL }];
  });
}

export function yearsIn(text: string): number[] {
  return wordsOf(text).flatMap(({ term }) => (/^(?:1[89]|20)\d\d$/.test(term) ? Number(term) : []));
}

export interface Name {
  label: string;
  /** Words that tell rows with one label apart, such as their group. */
  around: string;
}

export interface Match {
  /** Its position among the names. */
  index: number;
  score: number;
  /** The share of its label that the claim has. */
  share: number;
  /** The places of the claim's words that it takes. */
  places: number[];
}

/** The best way to lay a label along the claim. Words that are `taken` count, but earn nothing. */
function lay(
  label: string,
  said: readonly Word[],
  taken: ReadonlySet<number>,
): Omit<Match, 'index'> {
  const words = wordsOf(label);
  const needed = new Set(wordsOf(label.replace(/\([^()]*\)/g, ' ')).map(({ term }) => term));
  const cost = ({ term, weight }: Word): number =>
    needed.has(term) && !OPTIONAL.has(term) ? weight : SMALL;
  const options = words.map(({ term }) => [...said.keys()].filter((at) => said[at]!.term === term));
  const whole = words.reduce((sum, word) => sum + cost(word), 0);
  const missing = words.reduce(
    (sum, word, i) => sum + (options[i]!.length > 0 ? 0 : cost(word)),
    0,
  );

  let best = { score: -Infinity, places: [] as number[] };
  for (const from of new Set([0, ...options.flatMap((all, i) => all.map((at) => at - i))])) {
    const places = options.map((all, i) =>
      all
        .filter((at) => !taken.has(at))
        .sort((a, b) => Math.abs(a - from - i) - Math.abs(b - from - i))
        .at(0),
    );
    const score = places.reduce<number>((sum, at, i) => {
      if (at === undefined) return sum;
      return sum + words[i]!.weight * (places[i - 1] === at - 1 ? 1.5 : 1);
    }, -0.6 * missing);
    if (score > best.score) best = { score, places: places.filter((at) => at !== undefined) };
  }
  return { ...best, share: whole && 1 - missing / whole };
}

const MAX_NAMED = 5;
/** Beyond this many rows, those that share fewest words with the claim are not tried. */
const MAX_TRIED = 60;

/** For each thing that the claim names, the rows that fit it equally well. The clearest comes first. */
export function namedRows(claim: string, names: readonly Name[]): Match[][] {
  const said = wordsOf(claim);
  const content = new Set(said.flatMap(({ term, weight }) => (weight === 1 ? term : [])));
  const shared = (text: string): string[] =>
    [...new Set(wordsOf(text).map(({ term }) => term))].filter((term) => content.has(term));
  const all = names.map(({ label, around }, index) => {
    const own = shared(label);
    return { index, label, own, near: shared(around).filter((term) => !own.includes(term)) };
  });
  let left = all
    .filter(({ own, near }) => own.length + near.length > 0)
    .sort((a, b) => b.own.length + b.near.length - a.own.length - a.near.length)
    .slice(0, MAX_TRIED);

  const found: Match[][] = [];
  const [taken, used] = [new Set<number>(), new Set<string>()];
  while (found.length < MAX_NAMED) {
    const matches = left.flatMap(({ index, label, near }) => {
      const laid = lay(label, said, taken);
      const fresh = near.filter(
        (term) => !used.has(term) && all.some((n) => !n.near.includes(term)),
      );
      const hasNews = laid.places.some((at) => said[at]!.weight === 1) || fresh.length > 0;
      const enough = found.length === 0 ? hasNews : hasNews && laid.share > 0.7;
      return enough ? [{ ...laid, index, score: laid.score + fresh.length / 2, near }] : [];
    });
    const top = Math.max(...matches.map(({ score }) => score));
    const best = matches.filter(({ score }) => score > top - SMALL / 4);
    if (best.length === 0) break;
    found.push(best);
    for (const at of best.flatMap(({ places }) => places)) taken.add(at);
    for (const term of [
      ...best.flatMap(({ near }) => near),
      ...[...taken].map((at) => said[at]!.term),
    ])
      used.add(term);
    left = left.filter(({ index }) => !best.some((match) => match.index === index));
  }
  return found;
}

const MOST_YEARS = 30;

/** "From 2015 to 2019" takes in the years between, and "since 2015" those after. */
export function spannedYears(claim: string): number[] {
  const [, from, to] =
    /\b(20\d\d|19\d\d) ?(?:[-–]|to|through) ?(20\d\d|19\d\d)\b/.exec(claim) ??
    /\bsince (\d{4})\b/i.exec(claim) ??
    [];
  const length = from
    ? Math.min(MOST_YEARS, Math.max(0, Number(to ?? Infinity) - Number(from)))
    : 0;
  return Array.from({ length }, (_, i) => Number(from) + i);
}

/** The headers that the claim names, in its own order. None if it gives no way to choose. */
export function namedColumns(claim: string, headers: readonly string[]): string[] {
  const said = wordsOf(claim).map(({ term }) => term);
  const years = yearsIn(claim);
  const words = headers.map((header) =>
    wordsOf(header).flatMap(({ term, weight }) => (weight === 1 ? term : [])),
  );
  const columns = headers.flatMap((header, i) => {
    const own = [...new Set(words[i])].filter(
      (term) => !words.every((other) => other.includes(term)),
    );
    const [held, dated] = [own.filter((term) => said.includes(term)), yearsIn(header)];
    const otherYear =
      years.length > 0 && dated.length > 0 && !dated.some((year) => years.includes(year));
    return held.length === 0 || otherYear
      ? []
      : [{ header, held, lacks: own.length - held.length }];
  });
  // "Domestic, 2019" leaves no room for "Abroad, 2019". "Change, 2019 on 2018" does for "2019".
  const isOutdone = ({ held, lacks }: (typeof columns)[number]): boolean =>
    columns.some(
      (other) =>
        other.held.length > held.length &&
        other.lacks <= lacks &&
        lacks > 0 &&
        held.every((term) => other.held.includes(term)),
    );
  const place = ({ held }: (typeof columns)[number]): number =>
    Math.max(...held.map((term) => said.indexOf(term)));
  return columns
    .filter((one) => !isOutdone(one))
    .sort((a, b) => place(a) - place(b))
    .map(({ header }) => header);
}
