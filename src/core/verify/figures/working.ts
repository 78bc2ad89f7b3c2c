// Works out differences, totals and comparisons. The figures to work on are chosen by the claim's
// words, and so is the operation. Nothing is searched for, so a wrong result cannot match by luck.

import { overlap, terms } from '../../text/words.ts';
import { backs, type Known } from './agree.ts';
import { yearsIn } from './naming.ts';
import { writeLike, type Quantity } from './quantities.ts';

export interface Operand {
  /** In full, as "Net sales in 2019". */
  name: string;
  text: string;
  quantity: Quantity;
  /** Its place in time, if the figures are of one thing at several times. */
  time?: number;
}

/** Figures that belong together, in the order in which the claim names them. */
export interface Series {
  /** What they have in common: a row's label, or a column's header. */
  subject: string;
  operands: Operand[];
  /** All that they can be ranked among. */
  peers?: Operand[];
  /** What they may be a share of. */
  whole?: Operand;
}

export interface Working {
  /** For the model. */
  statement: string;
  /** For the reader. */
  sum: string;
  /** Absent for a comparison. */
  result?: Known;
  /** The two figures that it sets against each other. */
  pair?: [Operand, Operand];
}

export const CHANGE =
  /\b(?:than|differ|chang|varian|gap|(?:in|de)creas|declin|gr[eo]w|r[io]se|risen|f[ae]ll|drop|shr[aiu]nk|climb|jump|surg|gain|improv|expand|contract|reduc|slip|slid|dip|exceed|trail|outp|surpass|(?:up|down|above|below|more|less|fewer|higher|lower|larger|smaller|greater|doubled|tripled|halved|same|unchanged)\b)/i;
export const TOTAL =
  /\b(?:total|sum\b|together|combined|altogether|aggregate|cumulative|add(?:s|ed)? up|in all\b|between them|plus\b)/i;
export const AVERAGE = /\b(?:averag|mean\b)/i;
const SHARE =
  /(?:%|per ?cent(?:age)?) of\b|\b(?:share|proportion|ratio|times|twice|doubled|tripled|halved|half|margin|fraction|accounted|made up|represent)/i;
const EXTREME =
  /\b(?:most|least|peak|top|(?:high|low|larg|small|bigg|great|few|long|short|tall|heavi|light|cheap|old|young)est)\b/i;

const PERCENT = { unit: '%', scale: 1 };
const PLAIN = { unit: '', scale: 1 };

function resultOf(
  value: number,
  like: Quantity,
  form: Pick<Quantity, 'unit' | 'scale'> = like,
): Known & { text: string } {
  const text =
    writeLike(value, form) + (form === like && like.noun && !like.unit ? ` ${like.noun}` : '');
  return { ...like, unit: form.unit, scale: form.scale, value, or: [], from: 'working', text };
}

function term({ text, quantity }: Operand): string {
  return quantity.value < 0 ? `(${text})` : text;
}

function writeSize({ text }: Operand): string {
  return text.replace(/^-/, '');
}

/** Each with the next, and the ends. The later comes first. */
function pairsOf(operands: readonly Operand[]): [Operand, Operand][] {
  const timed = operands.every(({ time }) => time !== undefined);
  const all = timed ? operands.toSorted((a, b) => b.time! - a.time!) : operands;
  const pairs = all.slice(1).map((b, i): [Operand, Operand] => [timed ? all[i]! : all[0]!, b]);
  return timed && all.length > 2 ? [...pairs, [all[0]!, all.at(-1)!]] : pairs;
}

function changes({ subject, operands }: Series): Working[] {
  return pairsOf(operands).flatMap(([a, b]) => {
    const gap = a.quantity.value - b.quantity.value;
    const [more, less] = gap > 0 ? [a, b] : [b, a];
    const overTime = a.time !== undefined && b.time !== undefined && a.time !== b.time;
    const compare = (by = ''): string => {
      if (gap === 0) return `${a.name} is the same as ${b.name}, so it did not change.`;
      const than = `${a.name} is ${by && `${by} `}${gap > 0 ? 'higher' : 'lower'} than ${b.name}`;
      const moved = `${subject || 'It'} ${gap > 0 ? 'increased' : 'decreased'}${by && ` by ${by}`}`;
      return overTime ? `${than}. ${moved}.` : `${than}.`;
    };
    const size = resultOf(Math.abs(gap), a.quantity);
    const share = resultOf(Math.abs((100 * gap) / b.quantity.value), a.quantity, PERCENT);
    const names = `${a.name} against ${b.name}`;
    const signed = (result: Known): Known => ({ ...result, isLoss: gap < 0 });
    const found = [
      {
        statement: compare(),
        sum: `${names}: ${a.text} ${gap > 0 ? '>' : gap < 0 ? '<' : '='} ${b.text}`,
      },
      {
        statement: `${compare(size.text)} The difference is ${size.text}.`,
        sum: `${more.name} less ${less.name}: ${more.text} − ${term(less)} = ${size.text}`,
        result: signed(size),
      },
      {
        statement: `${compare(share.text)} The percentage change is ${gap < 0 ? '-' : ''}${share.text}.`,
        sum: `${names}: (${a.text} − ${term(b)}) ÷ ${writeSize(b)} = ${gap < 0 ? '-' : ''}${share.text}`,
        result: signed(share),
      },
    ];
    return found.map((one): Working => ({ ...one, pair: [a, b] }));
  });
}

function listed(operands: readonly Operand[]): string {
  return new Intl.ListFormat('en').format(operands.map(({ name }) => name));
}

function added({ operands }: Series, average: boolean): Working[] {
  if (operands.length < 2) return [];
  const total = operands.reduce((sum, { quantity }) => sum + quantity.value, 0);
  const result = resultOf(average ? total / operands.length : total, operands[0]!.quantity);
  const [what, parts] = [
    `${average ? 'average' : 'total'} of ${listed(operands)}`,
    operands.map(term).join(' + '),
  ];
  const sum = `The ${what}: ${average ? `(${parts}) ÷ ${operands.length}` : parts} = ${result.text}`;
  return [
    { statement: `The ${average ? '' : 'combined '}${what} is ${result.text}.`, sum, result },
  ];
}

function shares({ operands, whole }: Series): Working[] {
  const pairs =
    operands.length === 1 && whole ? [[operands[0]!, whole] as const] : pairsOf(operands);
  return pairs.flatMap(([a, b]) => {
    const ratio = a.quantity.value / b.quantity.value;
    const [share, times] = [
      resultOf(100 * ratio, a.quantity, PERCENT),
      resultOf(ratio, a.quantity, PLAIN),
    ];
    const sum = `${a.name} over ${b.name}: ${a.text} ÷ ${term(b)} = `;
    return [
      {
        statement: `${a.name} is ${share.text} of ${b.name}.`,
        sum: sum + share.text,
        result: share,
      },
      {
        statement: `${a.name} is ${times.text} times ${b.name}: the ratio is ${times.text}.`,
        sum: sum + times.text,
        result: times,
      },
    ];
  });
}

function extremes({ peers = [] }: Series): Working[] {
  if (peers.length < 2) return [];
  const ranked = peers.toSorted((a, b) => b.quantity.value - a.quantity.value);
  const ends = [
    ['highest', ranked[0]!, ranked[1]!],
    ['lowest', ranked.at(-1)!, ranked.at(-2)!],
  ] as const;
  return ends
    .filter(([, end, next]) => end.quantity.value !== next.quantity.value)
    .map(([word, { name, text }]) => ({
      statement: `${name} is the ${word}.`,
      sum: `The ${word} of the ${peers.length} figures given: ${name}, ${text}`,
    }));
}

/** Each is tried only if the claim has a word for it. */
const OPERATIONS: [RegExp, (series: Series) => Working[]][] = [
  [AVERAGE, (series) => added(series, true)],
  [CHANGE, changes],
  [TOTAL, (series) => added(series, false)],
  [SHARE, shares],
  [EXTREME, extremes],
];
/** With more results to choose from, one might match by chance. */
const MAX_RESULTS = 12;
const MAX_COMPARISONS = 4;

/** A small figure with no scale, beside one in millions, has more likely lost its scale than not. */
function canCombine(operands: readonly Operand[]): boolean {
  const all = operands.map(({ quantity }) => quantity);
  const lostScale =
    all.some(({ scale }) => scale > 1) &&
    all.some(({ scale, value }) => scale === 1 && Math.abs(value) < 1e5);
  const units = new Set(all.flatMap(({ unit }) => unit || []));
  const toldApart = new Set(operands.map(({ name }) => name)).size === operands.length;
  return (
    toldApart && !lostScale && units.size < 2 && (!units.has('%') || all.every(({ unit }) => unit))
  );
}

/**
 * Of comparisons of the same things by different measures, those that the claim has words for. If it
 * has none, and they point different ways, "larger" could mean either, and none is offered.
 */
export function byOneMeasure<S extends Series>(claim: string, all: readonly S[]): S[] {
  const measureOf = ({ subject, operands: [first] }: Series): string =>
    `${subject} ${first!.quantity.noun}`;
  const pairs = all.filter(
    ({ operands }) => operands.length === 2 && operands[0]!.time === undefined,
  );
  const said = new Set(terms(claim));
  const named = pairs.filter((series) => terms(measureOf(series)).some((word) => said.has(word)));
  // "A larger population" is not about the population's growth rate, nor the other way round.
  const saidInFull = ({ subject }: Series): number =>
    overlap(subject, claim) === 1 ? terms(subject).length : 0;
  const most = Math.max(...named.map(saidInFull));
  const meant = named.length > 0 ? named.filter((series) => saidInFull(series) === most) : pairs;
  const ways = new Set(meant.map(({ operands: [a, b] }) => a!.quantity.value > b!.quantity.value));
  return all.filter(
    (series) => !pairs.includes(series) || (ways.size === 1 && meant.includes(series)),
  );
}

/** In "from the first quarter to the second", the claim's own order is that of time. */
function inTime(claim: string, series: Series): Series {
  const { operands } = series;
  const isMove =
    operands.length === 2 &&
    new Set(yearsIn(claim)).size < 2 &&
    operands[0]!.time === undefined &&
    /\bfrom\b.*\bto\b/i.test(claim);
  return isMove ? { ...series, operands: operands.map((one, time) => ({ ...one, time })) } : series;
}

export function needsWorking(claim: string): boolean {
  return OPERATIONS.some(([words]) => words.test(claim));
}

/**
 * The working that a claim needs. `open` are its figures that no source gives. For each, this is the
 * result that equals it, or else the likeliest one, so that the reader sees the right value.
 */
export function workOut(
  claim: string,
  all: readonly Series[],
  open: readonly Quantity[],
): Working[] {
  const alike = all
    .filter(({ operands }) => canCombine(operands))
    .map((series) => inTime(claim, series));
  const tried = OPERATIONS.flatMap(([words, operation]) =>
    words.test(claim) ? alike.flatMap(operation) : [],
  );
  const results = tried
    .filter(({ result }) => result && Number.isFinite(result.value))
    .slice(0, MAX_RESULTS);
  const chosen = open.flatMap((said) => {
    if (said.unit === 'year' || said.unit === 'time') return [];
    const inPercent = ({ result }: Working): boolean =>
      (result!.unit === '%') === (said.unit === '%');
    return (
      results.find(({ result }) => backs(result!, said, claim)) ?? results.find(inPercent) ?? []
    );
  });
  return chosen.length > 0
    ? [...new Set(chosen)]
    : tried.filter(({ result }) => !result).slice(0, MAX_COMPARISONS);
}
