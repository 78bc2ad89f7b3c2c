// How a condition fares on a reasoning task, iteration by iteration.

import type { Grade } from '../reasoning/task.ts';
import type { Result } from '../results.ts';
import { wilson, type Interval } from '../statistics.ts';

/** `share` is from 0 to 100, and null if `of` is 0. */
export interface Rate {
  count: number;
  of: number;
  share: number | null;
  interval: Interval | null;
}

export interface IterationScores {
  /** 0 is the draft. */
  iteration: number;
  accuracy: Rate;
  /** Right at this iteration or any before. Only someone who knew the answers could reach it. */
  best_so_far: Rate;
  wrong: number;
  unreadable: number;
  /** P(right here | the outcome of the iteration before). */
  after_right: Rate;
  after_wrong: Rate;
  after_unreadable: Rate;
}

type Outcomes = Grade['outcome'][];

function rate(runs: readonly Outcomes[], test: (outcomes: Outcomes) => boolean): Rate {
  const [count, of] = [runs.filter(test).length, runs.length];
  if (of === 0) return { count, of, share: null, interval: null };
  const share = (100 * count) / of;
  return { count, of, share, interval: wilson(share, of) };
}

export function curveOf(results: readonly Result[]): IterationScores[] {
  const runs = results.map(({ outcomes = [] }) => outcomes);
  const length = runs.reduce((most, outcomes) => Math.max(most, outcomes.length), 0);
  return Array.from({ length }, (_, i) => {
    const right = (outcomes: Outcomes): boolean => outcomes[i] === 'right';
    const having = (outcome: Grade['outcome'], at: number): Outcomes[] =>
      runs.filter((outcomes) => outcomes[at] === outcome);
    return {
      iteration: i,
      accuracy: rate(runs, right),
      best_so_far: rate(runs, (outcomes) => outcomes.slice(0, i + 1).includes('right')),
      wrong: having('wrong', i).length,
      unreadable: having('unreadable', i).length,
      after_right: rate(having('right', i - 1), right),
      after_wrong: rate(having('wrong', i - 1), right),
      after_unreadable: rate(having('unreadable', i - 1), right),
    };
  });
}
