// Paired differences between conditions, and what may be said of them.

import { findStrategy } from '../../answer/registry.ts';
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
  metric: MeasureName;
  items: number;
  /** In points, with its 95% interval. */
  difference: number;
  interval: Interval;
  p: number;
  /** After Holm's correction for all the comparisons of the group. */
  p_adjusted: number;
  verdict: 'better' | 'worse' | typeof NO_EVIDENCE;
}

type Sides = Pick<Comparison, 'strategy' | 'against' | 'isolates'>;
type Tested = Omit<Comparison, 'p_adjusted' | 'verdict'>;

const TESTED: MeasureName[] = ['citation_f1', 'str_em', 'rfcp', 'attribution_f1'];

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

/** Pairs that hold all else equal: a trigger against chance at its rate, and each critique against the generic. */
function ablations({ conditions }: Group): Sides[] {
  const parts = [...conditions].flatMap(([name, results]) => {
    const answer = results.find((result) => result.answer)?.answer;
    const rest = name.replace(/:(?:critique|keep)=\w+/g, '');
    return answer && findStrategy(name) ? [{ name, rest, ...answer }] : [];
  });
  return parts.flatMap((a) =>
    parts.flatMap((b): Sides[] => {
      const sides = { strategy: a.name, against: b.name };
      if (a.keep !== b.keep || b.critique !== 'generic') return [];
      if (a.critique !== b.critique)
        return a.rest === b.rest ? [{ ...sides, isolates: 'what' }] : [];
      return b.rest === `random:match=${a.rest}` ? [{ ...sides, isolates: 'when' }] : [];
    }),
  );
}

export function compare(group: Group, reference: string, bootstrap: Bootstrap): Comparison[] {
  const { conditions, experiments } = group;
  const others = [...conditions.keys()].filter((name) => name !== reference);
  const tested: Tested[] =
    experiments[0].task === 'reasoning'
      ? [...conditions]
          .filter(([, results]) => results.some(({ outcomes = [] }) => outcomes.length > 1))
          .flatMap(([strategy, results]) =>
            test(paired(results, results), [rightAt(-1), rightAt(0)], bootstrap).map((figures) => {
              return { strategy, against: 'draft', metric: 'accuracy' as const, ...figures };
            }),
          )
      : [
          ...others.map((strategy): Sides => ({ strategy, against: reference })),
          ...ablations(group),
        ].flatMap((sides) => {
          const pairs = paired(conditions.get(sides.strategy)!, conditions.get(sides.against)!);
          return TESTED.slice(0, sides.isolates ? 1 : undefined).flatMap((metric) => {
            const read = MEASURES[metric][1];
            return test(pairs, [read, read], bootstrap).map((figures) => ({
              ...sides,
              metric,
              ...figures,
            }));
          });
        });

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
