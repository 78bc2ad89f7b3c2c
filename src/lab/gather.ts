// Sorts a stream of entries into experiments: each outcome belongs to the description before it.

import { isOutcome, type Entry, type Outcome } from './entries.ts';
import { setupFor, type Experiment } from './experiment.ts';

interface Gathered<T> {
  experiment: Experiment;
  results: T[];
}

/** For runs that came without their description: what the first of them tells. */
function inferred(first: Outcome): Experiment {
  const dataset = { name: 'Runs', kind: 'unknown', digest: 'unknown' };
  const run = first.format === 'citeloop-run' ? first : undefined;
  const { generator = 'unknown', runtime = 'unknown' } = 'models' in first ? first.models : {};
  return {
    format: 'citeloop-experiment',
    // Only a Run that was made by the present rules records this setting.
    version: run && run.settings.decline !== undefined ? 2 : 1,
    created: new Date().toISOString(),
    task: 'gold' in first ? 'cited' : 'reasoning',
    dataset: {
      ...dataset,
      notes: ['There was no experiment.json, so the data set and settings are not known.'],
    },
    collection: null,
    strategies: [],
    models: {
      generator,
      runtime,
      verifier: run?.models.verifier ?? null,
      ...(run?.models.heads && { heads: run.models.heads }),
      judge: run?.judge.id ?? null,
    },
    settings: setupFor('cited', { alce: run?.judge.alce }),
    shard: [1, 1],
    items: 0,
  };
}

/** `take` says what to keep of each outcome, so that the rest need not be held. */
export async function gather<T>(
  entries: AsyncIterable<Entry>,
  take: (outcome: Outcome, experiment: Experiment) => T | Promise<T>,
): Promise<Gathered<T>[]> {
  const found: Gathered<T>[] = [];
  for await (const entry of entries) {
    if (entry.format === 'citeloop-experiment') found.push({ experiment: entry, results: [] });
    if (!isOutcome(entry)) continue;
    if (found.length === 0) found.push({ experiment: inferred(entry), results: [] });
    const { experiment, results } = found.at(-1)!;
    results.push(await take(entry, experiment));
  }
  return found;
}
