// What an experiment records so that it can be told from another, and run again.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import manifest from '../../package.json' with { type: 'json' };
import { segmentPrompt } from '../answer/strategies/self-rag/prompts.ts';
import * as critic from '../answer/toolkit/critic-prompts.ts';
import { promptsOf, type Phrasing } from '../answer/toolkit/instructions.ts';
import * as writer from '../answer/toolkit/prompts.ts';
import type { TaskKind } from './conditions.ts';
import type { Experiment } from './experiment.ts';
import { taskFor } from './reasoning/task.ts';

export const CITELOOP_VERSION: string = manifest.version;

/** Every prompt of the task, filled in with one sample, so that a change to a frame or an example shows too. */
function samples(task: TaskKind, how: Phrasing): unknown[] {
  const own = Object.entries(promptsOf(how)).filter(
    ([key]) => key.startsWith('reasoning') === (task === 'reasoning'),
  );
  if (task === 'reasoning') {
    const choice = taskFor({ id: 1, question: 'Q?', choices: ['a', 'b'], answer: 'A' });
    const graph = taskFor({ id: 1, nodes: 2, edges: [[0, 1, 1]], paths: 1 });
    return [own, choice, graph];
  }
  const source = { title: 'T', text: 'P.' };
  const numbered = [{ source, number: 1 }];
  const instead = [{ text: 'P.', citations: [1] }];
  return [
    own,
    writer.continuationPrompt('Q?', numbered, 'A.', how),
    writer.rewritePrompt('A.', numbered, 'Q?', how),
    writer.queryPrompt('Q?', how),
    writer.sentenceCritique([{ number: 1, text: 'A.', instead }], false, how),
    ...[source, undefined].map((passage) => segmentPrompt('Q?', passage, 'A.', how)),
    critic.kindPrompt('Q?', how),
    critic.morePrompt('Q?', 'P.', 'A.', how),
    ...[
      critic.missingPrompt,
      critic.relevancePrompt,
      critic.supportPrompt,
      critic.utilityPrompt,
    ].map((prompt) => prompt('Q?', 'A.', how)),
  ];
}

export function promptsDigest(task: TaskKind, how: Phrasing): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(samples(task, how))))).slice(0, 12);
}

/**
 * The arguments of `citeloop` that give an experiment which was not made by a command. Its prompts
 * and Self-RAG's settings are in the record alone.
 */
export function commandFor(
  { dataset, strategies, settings, models, shard, items }: Omit<Experiment, 'command'>,
  usual: Experiment['settings'],
): string[] {
  const changed = Object.entries(settings).filter(
    ([key, value]) => typeof value !== 'object' && value !== Reflect.get(usual, key),
  );
  const columns = Object.entries(dataset.columns?.chosen ?? {}).map((pair) => pair.join('='));
  const flags = {
    dataset: dataset.name,
    columns: columns.join(),
    strategy: strategies.join(),
    limit: items * shard[1],
    shard: shard[1] > 1 && shard.join('/'),
    model: models.generator,
    verifier: models.verifier,
    judge: models.judge,
    ...Object.fromEntries(changed),
    'no-decline': settings.decline === false,
  };
  return [
    'run',
    ...Object.entries(flags).flatMap(([key, value]) => {
      const flag = `--${key.replace('_', '-')}`;
      return value === true ? [flag] : value || value === 0 ? [flag, String(value)] : [];
    }),
  ];
}
