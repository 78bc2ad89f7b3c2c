// Paired differences between conditions, and what may be said of them.

import { baseOf, matchOf, type TaskKind } from '../conditions.ts';
import type { Result } from '../results.ts';
import {
  ALPHA,
  harmonic,
  holm,
  MIN_ITEMS,
  pairedTest,
  wilson,
  type Bootstrap,
  type Interval,
  type Statistic,
} from '../statistics.ts';
import { differencesBetween, type Differences } from './differences.ts';
import { paired, type Group } from './groups.ts';
import {
  columnsOf,
  FIGURE,
  figureOf,
  MEASURES,
  rightAt,
  type Measure,
  type MeasureName,
} from './measures.ts';

export const NO_EVIDENCE = 'not enough evidence';

export interface Comparison {
  strategy: string;
  /** A condition, or on a reasoning task `draft`: the condition's own first answer. */
  against: string;
  /** Set where the two differ only in their trigger, or only in their critique. */
  isolates?: 'when' | 'what';
  differs: Differences;
  metric: MeasureName;
  items: number;
  /** In points, with its 95% interval. */
  difference: number;
  interval: Interval;
  p: number;
  /** After Holm's correction for all the comparisons of the group, or all those across groups. */
  p_adjusted: number;
  verdict: 'better' | 'worse' | typeof NO_EVIDENCE;
}

type Sides = Pick<Comparison, 'strategy' | 'against' | 'isolates'>;
type Tested = Omit<Comparison, 'p_adjusted' | 'verdict'>;

const OF_CITATIONS: MeasureName[] = ['citation_f1', 'citation_recall', 'citation_precision'];
const TESTED: Record<TaskKind, MeasureName[]> = {
  cited: ['citation_f1', 'str_em', 'rfcp', 'attribution_f1', ...OF_CITATIONS.slice(1)],
  reasoning: ['accuracy'],
};

/** Over the columns of one side followed by those of the other. */
const DIFFERENCE: Statistic = (m) =>
  m.length === 2 ? m[0]! - m[1]! : harmonic(m[0]!, m[1]!) - harmonic(m[2]!, m[3]!);

function test(
  pairs: readonly [Result, Result][],
  [readA, readB]: [Measure, Measure],
  bootstrap: Bootstrap,
): Pick<Tested, 'items' | 'difference' | 'interval' | 'p'>[] {
  const values = pairs.map(([a, b]) => [readA(a), readB(b)]).filter(([a, b]) => a && b);
  if (values.length === 0) return [];
  const a = columnsOf(values.map(([value]) => value!));
  const b = columnsOf(values.map(([, value]) => value!));
  const difference = figureOf(a)! - figureOf(b)!;
  const [low, high] = bootstrap.interval([...a, ...b], DIFFERENCE);
  // If every item changed alike, the bootstrap would claim certainty. Unseen items may yet differ.
  const doubt = high - low > 1e-9 ? 0 : wilson(0, values.length)[1] / 100;
  const interval: Interval = [low - doubt * (100 + low), high + doubt * (100 - high)];
  return [{ items: values.length, difference, interval, p: pairedTest(a, b, FIGURE) }];
}

/** `pairs` are the same items under the two sides. */
export function compareConditions(
  sides: Sides,
  pairs: readonly [Result, Result][],
  task: TaskKind,
  bootstrap: Bootstrap,
): Tested[] {
  const differs = differencesBetween(pairs);
  return (sides.isolates ? OF_CITATIONS : TESTED[task]).flatMap((metric) => {
    const read = MEASURES[metric][1];
    return test(pairs, [read, read], bootstrap).map((figures) => ({
      ...sides,
      differs,
      metric,
      ...figures,
    }));
  });
}

/**
 * Pairs that hold all else equal: a trigger against chance at its rate or against always revising,
 * and each critique against the generic.
 */
function ablations({ conditions }: Group): Sides[] {
  return [...conditions].flatMap(([strategy, own]) =>
    [...conditions].flatMap(([against, theirs]): Sides[] => {
      const isControl = matchOf(against) === baseOf(strategy);
      if (!isControl && ![baseOf(strategy), 'self-refine'].includes(baseOf(against))) return [];
      const { trigger, critique, ...rest } = differencesBetween(paired(own, theirs));
      if (Object.keys(rest).length > 0 || !trigger === !critique) return [];
      if (critique)
        return critique[1] === 'generic' ? [{ strategy, against, isolates: 'what' }] : [];
      return /^(?:never|random)$/.test(trigger![0])
        ? []
        : [{ strategy, against, isolates: 'when' }];
    }),
  );
}

/** On a reasoning task, each condition's last answers against its own first ones. */
function againstDrafts({ conditions }: Group, bootstrap: Bootstrap): Tested[] {
  return [...conditions].flatMap(([strategy, results]) => {
    const rounds = Math.max(0, ...new Set(results.map(({ outcomes = [] }) => outcomes.length - 1)));
    const differs: Differences = { rounds: [String(rounds), '0'] };
    const tests =
      rounds > 0 ? test(paired(results, results), [rightAt(-1), rightAt(0)], bootstrap) : [];
    return tests.map((figures) => ({
      strategy,
      against: 'draft',
      differs,
      metric: 'accuracy' as const,
      ...figures,
    }));
  });
}

/** `isChosen` says that someone asked for this reference. Its tests then come first on a reasoning task too. */
export function compare(
  group: Group,
  reference: string,
  bootstrap: Bootstrap,
  isChosen = false,
): Comparison[] {
  const { conditions, experiments } = group;
  const [{ task }] = experiments;
  const others = [...conditions.keys()].filter((name) => name !== reference);
  const between = [
    ...others.map((strategy): Sides => ({ strategy, against: reference })),
    ...(task === 'cited' ? ablations(group) : []),
  ].flatMap((sides) => {
    const pairs = paired(conditions.get(sides.strategy)!, conditions.get(sides.against)!);
    return compareConditions(sides, pairs, task, bootstrap);
  });
  const drafts = task === 'reasoning' ? againstDrafts(group, bootstrap) : [];
  return corrected(isChosen ? [...between, ...drafts] : [...drafts, ...between]);
}

/** These are one family of tests. */
export function corrected(tested: readonly Tested[]): Comparison[] {
  const adjusted = holm(tested.map(({ p }) => p));
  return tested.map((comparison, i) => {
    const shown = comparison.items >= MIN_ITEMS && adjusted[i]! < ALPHA;
    const direction = comparison.difference > 0 ? 'better' : 'worse';
    return { ...comparison, p_adjusted: adjusted[i]!, verdict: shown ? direction : NO_EVIDENCE };
  });
}

export type Change = 'helped' | 'harmed' | 'same';

/** What an item is judged by. With nothing to find, that is whether it declined. */
function merits({ scores, answer, outcomes }: Result, iteration: number): number[] {
  if (!scores) return [Number(outcomes?.at(iteration) === 'right')];
  const { citation_recall = 0, citation_precision = 0, str_em = 0 } = scores;
  const declinedRightly = Boolean(answer?.unanswerable && answer.abstained);
  return [harmonic(citation_recall, citation_precision), str_em, Number(declinedRightly)];
}

/** Harmed if anything fell, even where something else rose. A reasoning run is set against its draft. */
export function changeOf(result: Result, reference: Result): Change {
  const before = merits(reference, 0);
  const gains = merits(result, -1).map((merit, i) => merit - before[i]!);
  if (gains.some((gain) => gain < -1e-9)) return 'harmed';
  return gains.some((gain) => gain > 1e-9) ? 'helped' : 'same';
}
