// The few figures of each outcome that the runner and the report need, without its text.

import type { ItemId } from './datasets/item.ts';
import type { Outcome, ScoredRun } from './entries.ts';
import type { Experiment } from './experiment.ts';
import { relevantShare } from './metrics/labels.ts';
import { failedScores, type Scores } from './metrics/scores.ts';
import type { Grade } from './reasoning/task.ts';
import { mean } from './statistics.ts';

export interface Result {
  item_id: ItemId;
  strategy: string;
  question: string;
  /** Why it has no run. */
  failure?: string;
  /** The model that a server said it came from. */
  served?: string[];
  cost?: { calls: number; tokens: number; ms: number };
  /** Those of its Run that hold a plain value, or on a reasoning task its rounds and temperatures. */
  settings?: Record<string, string | number | boolean>;
  scores?: Scores;
  answer?: {
    abstained: boolean;
    unanswerable: boolean;
    /** Null if the trigger was never read. */
    fired: boolean | null;
    /** Whether passages were left out for lack of room. */
    dropped: boolean;
    /** The share of its passages that are labelled relevant. */
    relevant: number | null;
    critique: string;
    keep: string;
    /** Set if Self-RAG ran on a prompted critic. */
    approximate?: true;
    /** For Self-RAG: the share of its decisions that were to search, and its segments' mean ratings. */
    reflection?: Record<'retrieval' | 'relevance' | 'support' | 'utility', number | null>;
  };
  /** Whether the last reply was cut off at the length limit. */
  truncated?: boolean;
  /** On a reasoning task: the draft's, and each refinement's. */
  outcomes?: Grade['outcome'][];
}

/** An experiment, or one shard of it, with what it has so far. */
export interface Findings {
  experiment: Experiment;
  results: Result[];
}

export function keyOf({ item_id, strategy }: Pick<Result, 'item_id' | 'strategy'>): string {
  return JSON.stringify([String(item_id), strategy]);
}

function reflectionOf({
  tree = [],
  segments = [],
}: ScoredRun): NonNullable<Result['answer']>['reflection'] {
  const steps = tree.filter(
    ({ after }) => after === null || segments.some(({ candidate }) => candidate === after),
  );
  const rated = (aspect: 'relevance' | 'support' | 'utility'): number[] =>
    segments.flatMap((segment) => segment[aspect] ?? []);
  const meanOf = (values: number[]): number | null => (values.length > 0 ? mean(values) : null);
  return {
    retrieval: meanOf(steps.map(({ decision }) => Number(decision === 'yes'))),
    relevance: meanOf(rated('relevance')),
    support: meanOf(rated('support')),
    utility: meanOf(rated('utility')),
  };
}

function plainSettings({ settings }: ScoredRun): Result['settings'] {
  const all = Object.entries({ ...settings, ...settings.self_rag });
  return Object.fromEntries(
    all.filter(([, value]) => typeof value !== 'object'),
  ) as Result['settings'];
}

export function resultOf(outcome: Outcome): Result {
  const { item_id, strategy, question } = outcome;
  const head = { item_id, strategy, question };
  if (outcome.format === 'citeloop-failure') {
    return {
      ...head,
      failure: outcome.message,
      scores: outcome.gold && failedScores(outcome.gold),
    };
  }
  const { calls, prompt_tokens, completion_tokens } = outcome.usage;
  const steps = 'iterations' in outcome ? outcome.iterations : outcome.timings;
  const ms = steps.reduce((sum, step) => sum + step.ms, 0);
  const cost = { calls, tokens: prompt_tokens + completion_tokens, ms };
  const { served } = outcome.models;
  const writer = served && { served };
  if ('iterations' in outcome) {
    const { iterations } = outcome;
    const { truncated } = iterations.at(-1)!;
    return {
      ...head,
      cost,
      ...writer,
      settings: { rounds: iterations.length - 1, temperatures: outcome.temperatures.join('/') },
      truncated,
      outcomes: iterations.map((step) => step.outcome),
    };
  }
  const { scores, gold, abstained, rounds, passages, settings, truncated } = outcome;
  const answer = {
    abstained,
    unanswerable: gold.unanswerable ?? false,
    fired: rounds[0]?.reading.fired ?? null,
    dropped: outcome.dropped.length > 0,
    relevant: relevantShare(
      passages.map(({ id }) => id),
      gold,
    ),
    critique: settings.critique,
    keep: settings.keep,
    ...(settings.self_rag?.critic === 'prompted' && { approximate: true as const }),
    ...(outcome.tree && { reflection: reflectionOf(outcome) }),
  };
  return { ...head, cost, ...writer, settings: plainSettings(outcome), scores, answer, truncated };
}

/** As `resultOf`, and notes in `outcomes` what each result sums up. */
export function keepingIn(outcomes: Map<Result, Outcome>): typeof resultOf {
  return (outcome) => {
    const result = resultOf(outcome);
    outcomes.set(result, outcome);
    return result;
  };
}

/** One an item and condition: its first run, or failing that its latest failure. */
export function settled<R extends Pick<Result, 'item_id' | 'strategy' | 'failure'>>(
  results: Iterable<R>,
): Map<string, R> {
  const byKey = new Map<string, R>();
  for (const result of results) {
    const key = keyOf(result);
    if (!byKey.has(key) || byKey.get(key)!.failure !== undefined) byKey.set(key, result);
  }
  return byKey;
}
