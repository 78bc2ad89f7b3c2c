// Keeps what took time to make in bench/out, so that a benchmark resumes.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { ask, type AskOptions } from '../../src/answer/ask.ts';
import type { Run } from '../../src/answer/run.ts';
import type { Ports } from '../../src/answer/toolkit/job.ts';
import type { Attributor, LanguageModel } from '../../src/core/ports.ts';
import { wholeReply } from '../../src/core/reply.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import { OUT } from './bench.ts';

export const FRESH_FLAG = { help: 'Ignore stored Runs' };

/** What `make` gave for this key, unless that is missing or a `fresh` one is wanted. */
export async function kept<T>(
  kind: string,
  key: unknown,
  make: () => Promise<T>,
  fresh = false,
): Promise<T> {
  const name = createHash('sha1').update(JSON.stringify(key)).digest('hex');
  const file = path.join(OUT, kind, `${name}.json`);
  const stored = fresh ? '' : await readFile(file, 'utf8').catch(() => '');
  if (stored) return JSON.parse(stored) as T;
  const value = await make();
  await writeWhole(file, Buffer.from(JSON.stringify(value)));
  return value;
}

export function storedRun(
  question: string,
  ports: Ports,
  options: AskOptions,
  fresh: boolean,
): Promise<Run> {
  const key = [question, options, ports.model.id, ports.verifier.id, ports.verifier.heads?.version];
  return kept('answers', key, () => ask(question, ports, options), fresh);
}

/**
 * Two conditions that send the same greedy request then cost one call, and a change to a strategy
 * costs only the calls that are new. Token counts are kept; times are not.
 */
export function replaying(model: LanguageModel): LanguageModel {
  return {
    ...model,
    async generate(request, { onText, signal }) {
      const key = [model.id, { ...request, seed: request.temperature && request.seed }];
      const { text, ...completion } = await kept('replies', key, async () => {
        const reply = await wholeReply(model, request, signal);
        // Half a reply must not be kept.
        signal?.throwIfAborted();
        return reply;
      });
      onText(text);
      return completion;
    },
  };
}

/** An answer is then looked into once, however often a benchmark is started afresh. */
export function keeping(attributor: Attributor): Attributor {
  const { id, standIn } = attributor;
  return {
    id,
    standIn,
    estimate: (request) => attributor.estimate(request),
    attribute: (request, hooks) =>
      kept('attributions', [id, request], () => attributor.attribute(request, hooks)),
  };
}
