// Intervals and tests for scores that are paired by item. A test holds them to SciPy's values.

import { seeded } from '../core/random.ts';

/** One value an item. Columns given together have the same items in the same order. */
export type Column = readonly number[];
/** A figure made from the means of some columns. */
export type Statistic = (means: ArrayLike<number>) => number;
export type Interval = [low: number, high: number];

export const ALPHA = 0.05;
/** Fewer paired items than this never name a winner, whatever the test says. */
export const MIN_ITEMS = 20;

export function mean(values: Column): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function harmonic(a: number, b: number): number {
  return a + b > 0 ? (2 * a * b) / (a + b) : 0;
}

/** As many as keep a report quick, within what gives a steady second digit. */
function resamples(items: number): number {
  return Math.round(Math.min(20_000, Math.max(2000, 1e6 / items)));
}

/** The middle 95%, interpolated as NumPy does. */
function middle(values: Float64Array): Interval {
  values.sort();
  const at = (share: number): number => {
    const place = share * (values.length - 1);
    const below = values[Math.floor(place)]!;
    return below + (values[Math.ceil(place)]! - below) * (place % 1);
  };
  return [at(ALPHA / 2), at(1 - ALPHA / 2)];
}

/**
 * Percentile intervals. Columns of one length get the same draws of items, which makes a difference
 * between them paired, and lets each column be resampled once however many figures use it.
 */
export class Bootstrap {
  readonly #draws = new Map<number, Uint8Array[]>();
  readonly #means = new Map<string, Float64Array>();

  interval(columns: readonly Column[], statistic: Statistic): Interval {
    const resampled = columns.map((column) => this.#resample(column));
    const means = new Float64Array(columns.length);
    return middle(
      resampled[0]!.map((_, r) => {
        resampled.forEach((column, c) => (means[c] = column[r]!));
        return statistic(means);
      }),
    );
  }

  /** For each resample, how often each item is drawn. */
  #counts(items: number): Uint8Array[] {
    let draws = this.#draws.get(items);
    if (!draws) {
      const random = seeded('bootstrap', items);
      draws = Array.from({ length: resamples(items) }, () => {
        const counts = new Uint8Array(items);
        for (let i = 0; i < items; i++) counts[Math.floor(random() * items)]!++;
        return counts;
      });
      this.#draws.set(items, draws);
    }
    return draws;
  }

  #resample(column: Column): Float64Array {
    const key = column.join();
    let means = this.#means.get(key);
    if (!means) {
      // Most items score the same, so only the others' distances from them are summed.
      const usual = Float64Array.from(column).sort()[column.length >> 1]!;
      const others = Uint32Array.from([...column.keys()].filter((i) => column[i] !== usual));
      const distances = Float64Array.from(others, (i) => column[i]! - usual);
      means = Float64Array.from(this.#counts(column.length), (counts) => {
        let sum = 0;
        for (let k = 0; k < others.length; k++) sum += counts[others[k]!]! * distances[k]!;
        return usual + sum / column.length;
      });
      this.#means.set(key, means);
    }
    return means;
  }
}

/** Items are swapped eight at a time, by looking up what each of the 256 ways would move. */
const BLOCK = 8;
/** With fewer, no p could be small enough to outlast the correction for a few hundred tests. */
const MIN_SWAPS = 6000;

function swapSums(changes: Column): Float64Array {
  const sums = new Float64Array(Math.ceil(changes.length / BLOCK) << BLOCK);
  for (let i = 0; i < sums.length; i++) {
    const way = i % 256;
    if (way === 0) continue;
    const item = BLOCK * (i >> BLOCK) + 31 - Math.clz32(way & -way);
    sums[i] = sums[i - (way & -way)]! + (changes[item] ?? 0);
  }
  return sums;
}

/**
 * The two-sided p-value of a paired permutation test: how often swapping the two sides within items
 * gives a difference as large. It is exact when few items differ. On right-or-wrong scores it is
 * McNemar's test.
 */
export function pairedTest(a: readonly Column[], b: readonly Column[], of: Statistic): number {
  const items = a[0]!.length;
  const differing = [...a[0]!.keys()].filter((i) => a.some((column, c) => column[i] !== b[c]![i]));
  const tables = a.map((column, c) =>
    swapSums(differing.map((i) => (column[i]! - b[c]![i]!) / items)),
  );
  const [meansA, meansB] = [a.map(mean), b.map(mean)];
  const observed = Math.abs(of(meansA) - of(meansB));

  const exact = differing.length <= 2 * BLOCK;
  const trials = exact ? 2 ** differing.length : Math.max(MIN_SWAPS, resamples(differing.length));
  const random = seeded('permutation', items);
  const ways = new Uint8Array(Math.ceil(differing.length / BLOCK));
  const [swappedA, swappedB] = [[...meansA], [...meansB]];
  let asLarge = 0;
  for (let trial = 0; trial < trials; trial++) {
    for (let k = 0; k < ways.length; k++) ways[k] = exact ? trial >> (BLOCK * k) : random() * 256;
    tables.forEach((table, c) => {
      let moved = 0;
      for (let k = 0; k < ways.length; k++) moved += table[(k << BLOCK) + ways[k]!]!;
      swappedA[c] = meansA[c]! - moved;
      swappedB[c] = meansB[c]! + moved;
    });
    if (Math.abs(of(swappedA) - of(swappedB)) >= observed - 1e-9) asLarge++;
  }
  return exact ? asLarge / trials : (asLarge + 1) / (trials + 1);
}

/** Holm's correction: the chance of any false finding among all of these stays below the level. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  [...pValues.keys()]
    .sort((i, j) => pValues[i]! - pValues[j]!)
    .forEach((i, rank) => {
      floor = adjusted[i] = Math.min(1, Math.max(floor, (pValues.length - rank) * pValues[i]!));
    });
  return adjusted;
}

/** Wilson's interval for a share, all in percent. It stays honest at 0 of 5, where a bootstrap has no width. */
export function wilson(percent: number, trials: number): Interval {
  const z = 1.959963984540054;
  const successes = (percent / 100) * trials;
  const centre = successes + z ** 2 / 2;
  const reach = z * Math.sqrt((successes * (trials - successes)) / trials + z ** 2 / 4);
  const scale = 100 / (trials + z ** 2);
  return [Math.max(0, (centre - reach) * scale), Math.min(100, (centre + reach) * scale)];
}
