// Compares a claim's figures with those of its evidence. NLI models often let one changed digit pass.

import { quantities, sameSize, type Quantity } from './quantities.ts';
import { SCALES } from './spelled.ts';

/** A figure of the evidence. */
export interface Known extends Quantity {
  /** Absent for prose. */
  from?: 'cell' | 'working';
  /** Whether it is a loss or a fall that is given without a minus. */
  isLoss?: boolean;
  /** The year that a cell is for. */
  year?: number;
}

/** Numbers that only point to a place. */
const POINTER = /\b(?:passage|source|document|step)s? (?:id )?(?:\d+(?:,|,? and| &) )*$/i;

const LOSS = /\b(?:loss|losses|lost|deficit|outflows?|negative)\b/i;
/** Accounts print these in brackets, and people say them without a minus. */
const DEDUCTION =
  /^(?:expen[sd]|cost|charge|paid|pay|spen[dt]|purchase|repurchase|repa|used|less$|below|deprec|amorti|impair|allowance|dividend|decreas|declin|reduc|fell|fall|drop|down|lower)/i;
const GAIN = /^(?:income|profit|gain|earn|surplus|inflow|provided|benefit|increas|rose|grew|up$)/i;

/** What the words beside a figure say of its sign. "Income (loss)" says income. */
function signInWords(claim: string, { start, end }: Quantity): 'loss' | 'deduction' | undefined {
  const next = claim.slice(end).match(/^ (?:net |operating )?(\p{L}+)/u)?.[1] ?? '';
  const before = claim.slice(0, start).replace(/\([^()]*\)/g, '');
  const word = [...(before.match(/\p{L}+/gu) ?? []), next].findLast((one) =>
    [LOSS, DEDUCTION, GAIN].some((pattern) => pattern.test(one)),
  );
  return !word || GAIN.test(word) ? undefined : LOSS.test(word) ? 'loss' : 'deduction';
}

export function namesLoss(headers: string): boolean {
  return LOSS.test(headers.replace(/\([^()]*\)/g, ''));
}

function sameSign(claim: string, said: Quantity, { value, from, isLoss }: Known): boolean {
  const inWords = signInWords(claim, said);
  const bracketed = claim[said.start - 1] === '(' && claim[said.end] === ')';
  if (value < 0) return said.value < 0 || inWords !== undefined || bracketed;
  if (isLoss || value === 0) return true;
  // Where prose has a sign in words, so may the claim, and those are the model's to read.
  return said.value > 0 && (from !== 'cell' || inWords !== 'loss');
}

/** The year that the claim gives a figure, as in "12 in 2019", or "12 and 9 in 2019 and 2018, respectively". */
function yearOf(claim: string, said: Quantity): number | undefined {
  const all = quantities(claim).filter(({ spelled }) => !spelled);
  const [years, amounts] = [true, false].map((isYear) =>
    all.filter(({ unit }) => (unit === 'year') === isYear),
  ) as [Quantity[], Quantity[]];
  if (years.length < 2) return undefined;
  if (/\brespectively\b/.test(claim))
    return years.length === amounts.length
      ? years[amounts.findIndex(({ start }) => start === said.start)]?.value
      : undefined;
  return years.find(({ start }) =>
    /^ (?:in|for|during) (?:fiscal (?:year )?|FY ?)?$/.test(claim.slice(said.end, start)),
  )?.value;
}

export function backs(known: Known, said: Quantity, claim: string): boolean {
  // "1,496" may quote a cell as it is printed. "$1,496" is another sum than $1,496 million.
  const quoted = known.from !== undefined && said.scale === 1 && !said.unit;
  const printed = { ...known, value: known.value / known.scale };
  const same = sameSize(said, known) || (quoted && sameSize({ ...said, step: 0 }, printed));
  return (
    same &&
    sameSign(claim, said, known) &&
    (!known.year || known.year === (yearOf(claim, said) ?? known.year))
  );
}

const NEARBY_CHARACTERS = 40;

/** The figures of a text that may be under a heading such as "in millions". */
export function knownIn(text: string): Known[] {
  const [, heading = ''] = /\bin (thousand|[mb]illion)s\b(?! of)/.exec(text.toLowerCase()) ?? [];
  const scale = SCALES[heading] ?? 1;
  return quantities(text).map((one) => {
    const from = Math.max(0, one.start - NEARBY_CHARACTERS);
    const near = text.slice(from, one.end + NEARBY_CHARACTERS);
    const isLoss =
      near[one.start - from - 1] === '(' ||
      signInWords(near, { ...one, start: one.start - from, end: one.end - from }) !== undefined;
    return {
      ...one,
      isLoss,
      or: scale > 1 && one.scale === 1 ? [...one.or, one.value * scale] : one.or,
    };
  });
}

/**
 * The figures that a claim asserts. A small one in words may be the writer's own count, so it is
 * left out unless the evidence counts the same thing.
 */
export function assertedIn(claim: string, known: readonly Known[]): Quantity[] {
  return quantities(claim).filter(({ start, spelled, value, unit, noun }) => {
    if (POINTER.test(claim.slice(0, start))) return false;
    if (!spelled || unit || value > 20) return true;
    return value !== 1 && noun.length > 2 && known.some((other) => other.noun === noun);
  });
}

export function unbackedFigures(claim: string, known: readonly Known[]): Quantity[] {
  return assertedIn(claim, known).filter((said) => !known.some((one) => backs(one, said, claim)));
}

export function figuresAgree(claim: string, evidence: string): boolean {
  return unbackedFigures(claim, knownIn(evidence)).length === 0;
}

/** The evidence, with the claim's spelling after each figure that it spells otherwise: "14:00 (2 pm)". */
export function withSpellings(evidence: string, claim: string): string {
  const known = knownIn(evidence);
  const digits = (text: string, { start, end }: Quantity): string =>
    text.slice(start, end).replace(/[^\d.-]/g, '');
  const added = new Map<number, string>();
  for (const said of assertedIn(claim, known)) {
    // A minus that the evidence lacks is never added to it.
    const same = known.filter(
      (one) => backs(one, said, claim) && (said.value >= 0 || one.value < 0),
    );
    const isBound = said.hedge === 'above' || said.hedge === 'below';
    if (isBound || same.some((one) => digits(evidence, one) === digits(claim, said))) continue;
    for (const { end } of same) added.set(end, ` (${claim.slice(said.start, said.end)})`);
  }
  return [...added]
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, words]) => text.slice(0, at) + words + text.slice(at), evidence);
}
