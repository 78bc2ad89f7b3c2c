// The lines that an experiment stores, each of which says what it is. docs/developing/formats.md describes them.

import * as z from 'zod/mini';
import type { Run } from '../answer/run.ts';
import { BaseRun, type Draft } from '../answer/toolkit/record.ts';
import { linesOf } from '../core/documents/lines.ts';
import { isFields, type Fields } from '../core/documents/records.ts';
import { Problem } from '../core/errors.ts';
import type { Attribution } from '../core/ports.ts';
import { Gold, type ItemId } from './datasets/item.ts';
import { Experiment } from './experiment.ts';
import { Scores } from './metrics/scores.ts';
import { Iteration } from './reasoning/self-refine.ts';

const Id = z.union([z.string(), z.number()]);
const About = { version: z.literal(1), item_id: Id, strategy: z.string(), question: z.string() };
const Scoring = {
  gold: Gold,
  judge: z.object({ id: z.string(), alce: z.boolean() }),
  scores: Scores,
};
const Models = z.pick(BaseRun.shape.models, { generator: true, served: true, runtime: true });

function listOf(test: (fields: Fields) => boolean): z.ZodMiniType {
  return z.custom((list) => Array.isArray(list) && list.every((one) => isFields(one) && test(one)));
}

/** Only what a report reads is checked here, for speed. `parseRun` checks the rest when it is shown. */
const ScoredRun = z.extend(
  z.pick(BaseRun, {
    format: true,
    models: true,
    answer: true,
    abstained: true,
    truncated: true,
    usage: true,
  }),
  {
    ...About,
    ...Scoring,
    settings: z.object({}),
    timings: listOf(({ ms }) => typeof ms === 'number'),
    passages: listOf(({ text }) => typeof text === 'string'),
    dropped: listOf(() => true),
    rounds: listOf(({ reading }) => isFields(reading)),
  },
);

const Reasoning = z.object({
  format: z.literal('citeloop-reasoning'),
  ...About,
  created: z.string(),
  models: Models,
  seed: z.int(),
  temperatures: z.array(z.number()),
  expected: z.string(),
  iterations: z.array(Iteration).check(z.minLength(1)),
  usage: Iteration.shape.usage,
});

const Failure = z.object({
  format: z.literal('citeloop-failure'),
  ...About,
  message: z.string(),
  gold: z.optional(Gold),
});

const SharedDraft = z.object({
  format: z.literal('citeloop-draft'),
  version: z.literal(1),
  item_id: Id,
  /** Conditions with the same key share it. */
  key: z.string(),
  draft: z.object({}),
});

export type ScoredRun = Run & { item_id: ItemId } & z.infer<z.ZodMiniObject<typeof Scoring>>;
export type Reasoning = z.infer<typeof Reasoning>;
export type Failure = z.infer<typeof Failure>;
/** An answer's attribution, without the scores of single words, and how long it took. */
export interface SharedAttribution {
  attribution: Attribution;
  ms: number;
  served?: undefined;
}
export type SharedDraft = Omit<z.infer<typeof SharedDraft>, 'draft'> & {
  draft: (Draft & { gold: Gold }) | Iteration | SharedAttribution;
};
/** How one item went under one condition. */
export type Outcome = ScoredRun | Reasoning | Failure;
export type Entry = Experiment | SharedDraft | Outcome;

const SCHEMAS = new Map<unknown, z.ZodMiniType>([
  ['citeloop-experiment', Experiment],
  ['citeloop-run', ScoredRun],
  ['citeloop-reasoning', Reasoning],
  ['citeloop-failure', Failure],
  ['citeloop-draft', SharedDraft],
]);

export function checkEntry(value: unknown, place: string): Entry {
  const schema = SCHEMAS.get(isFields(value) && value.format);
  const error = schema?.safeParse(value).error;
  if (schema && !error) return value as Entry;
  const fields = error?.issues.map(({ path }) => path.join('.')).slice(0, 3) ?? ['format'];
  throw new Problem(
    'input',
    `${place} is not part of an experiment that this Citeloop can read (see ${fields.join(', ')}). ` +
      'If a newer Citeloop made it, update.',
  );
}

export function isOutcome(entry: Entry): entry is Outcome {
  return 'strategy' in entry;
}

export const MANIFEST = 'experiment.json';

/**
 * The entries of a file, one a line. A last line that is not JSON was being written when the run was
 * killed: `onTorn` is told how many lines stand before it.
 */
export async function* entriesOfFile(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  onTorn?: (wholeLines: number) => void,
): AsyncGenerator<Entry> {
  // The description is written whole, so it is never torn, and an editor may have laid it out.
  const whole = name.endsWith(MANIFEST);
  const damaged = (line: number): Problem =>
    new Problem(
      'input',
      `${name}, line ${line}: not valid JSON. ` +
        (whole
          ? 'Restore it from a copy.'
          : 'If it is a file of runs, delete that line; resuming makes it again.'),
    );
  let [number, torn, text] = [0, 0, ''];
  for await (const line of linesOf(chunks)) {
    number++;
    if (!line.trim()) continue;
    if (torn && !whole) throw damaged(torn);
    let value: unknown;
    try {
      value = JSON.parse((text += line.trim()));
    } catch {
      torn ||= number;
      continue;
    }
    [torn, text] = [0, ''];
    yield checkEntry(value, `${name}, line ${number}`);
  }
  if (torn && whole) throw damaged(torn);
  if (torn) onTorn?.(torn - 1);
}
