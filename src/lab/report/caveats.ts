// What a reader must know before trusting a group's figures.

import { APPROXIMATION } from '../../answer/strategies/self-rag/settings.ts';
import { describeStandIn } from '../../answer/toolkit/reliance.ts';
import { count } from '../../core/text/units.ts';
import { baseOf } from '../conditions.ts';
import { ALCE_MEANS } from '../metrics/answers.ts';
import type { Result } from '../results.ts';
import { MIN_ITEMS } from '../statistics.ts';
import type { Group } from './groups.ts';

/** The conditions that were steered by the very model that scores them. */
export function flattered({ experiments: [{ models }], conditions }: Group): string[] {
  const names = [...conditions.keys()];
  if (models.judge === null) return [];
  if (models.judge === models.verifier) return names;
  return models.judge === 'overlap' ? names.filter((name) => baseOf(name) === 'overlap') : [];
}

export function caveatsOf(group: Group, reference: string): string[] {
  const { experiments, conditions, repeats } = group;
  const [{ models, dataset, task, shard, version, settings }] = experiments;
  const results = [...conditions.values()].flat();
  const having = (test: (result: Result) => unknown): number => results.filter(test).length;
  const items = Math.max(0, ...[...conditions.values()].map((some) => some.length));
  const failed = having(({ failure }) => failure !== undefined);
  const dropped = having(({ answer }) => answer?.dropped);
  const truncated = having(({ truncated }) => truncated);
  const planned = new Map(
    experiments.map((e) => [`${e.shard} ${e.strategies}`, e.items * e.strategies.length]),
  );
  const missing = [...planned.values()].reduce((sum, runs) => sum + runs, 0) - results.length;
  const shards = new Set(experiments.map((e) => e.shard[0])).size;
  const separate = new Set(experiments.map((e) => e.strategies.toSorted().join())).size > 1;
  const releases = new Set(experiments.map((e) => e.citeloop_version));
  const steered = flattered(group);
  const standIn = experiments.find((e) => e.models.attributor?.stand_in)?.models.attributor;

  return [
    steered.length > 0 &&
      (models.judge === models.verifier
        ? `The judge is also the verifier (${models.judge}), so these scores are flattered: strategies were steered by what scores them. Score again with another judge.`
        : `The judge is word overlap, so the scores of ${steered.join(', ')} are flattered: its trigger is the same test.`),
    version === 1 &&
      task === 'cited' &&
      'These runs follow earlier rules: every strategy declined guesses, a random control had its own critique, and STR-EM matched parts of words. They are never pooled with newer runs.',
    settings.alce && ALCE_MEANS,
    releases.size > 1 &&
      `These runs come from several versions of Citeloop: ${[...releases].join(', ')}.`,
    standIn !== undefined && describeStandIn(standIn.model),
    having(({ answer }) => answer?.approximate) > 0 && APPROXIMATION,
    items < MIN_ITEMS &&
      `With ${count(items, 'item')} there is not enough evidence for any winner. That takes ${MIN_ITEMS} at the least, and usually 100.`,
    failed > 0 &&
      `${count(failed, 'run')} failed, and ${failed > 1 ? 'score' : 'scores'} 0 here. Resuming tries again.`,
    missing > 0 && !separate && `Unfinished: ${count(missing, 'run')} to go.`,
    shards < shard[1] && `Only ${shards} of ${shard[1]} shards are here.`,
    repeats > 0 &&
      `${count(repeats, 'run')} came twice, and ${repeats > 1 ? 'count' : 'counts'} once.`,
    separate && 'Some strategies come from separate experiments, so their drafts may differ.',
    task === 'cited' &&
      conditions.size > 1 &&
      reference !== 'baseline' &&
      `Differences, and answers helped or harmed, are against ${reference}, not a baseline.`,
    dropped > 0 &&
      `In ${count(dropped, 'run')}, passages were left out because the model’s context was too short.`,
    truncated > 0 &&
      `In ${count(truncated, 'run')}, the last reply was cut off at the length limit.`,
    ...dataset.notes,
  ].filter((caveat) => caveat !== false);
}
