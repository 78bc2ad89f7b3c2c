// The Run: the one record of how a question was answered. docs/developing/formats.md describes each field.

import * as z from 'zod/mini';
import { Problem } from '../core/errors.ts';
import { STRATEGIES, type OwnFields, type Settings } from './registry.ts';
import { BaseRun, GeneralSettings } from './toolkit/record.ts';

export type Run = BaseRun & OwnFields & { settings: Settings };

const ownFields = STRATEGIES.flatMap(({ trace, traceInRun }) =>
  traceInRun ? Object.entries(z.partial(trace as z.ZodMiniObject).shape) : [],
);
const groups = STRATEGIES.flatMap(({ settings = {} }) => Object.entries(settings))
  .filter(([, { parts }]) => parts)
  .map(([key, { schema }]) => [key, z.optional(schema)]);

/** Settings that it does not know are kept, since the strategy may be someone else's. */
const RunRecord = z.extend(BaseRun, {
  ...Object.fromEntries(ownFields),
  settings: z.looseObject({ ...GeneralSettings.shape, ...Object.fromEntries(groups) }),
}) as z.ZodMiniType as z.ZodMiniType<Run>;

/** Checks that a stored value is a Run that this version can read. */
export function parseRun(value: unknown): Run {
  const { data, error } = RunRecord.safeParse(value);
  if (data) return data;
  const fields = error.issues.map(({ path }) => path.join('.') || 'its outer shape').slice(0, 3);
  throw new Problem(
    'input',
    `This is not a Run that this Citeloop can read (see ${fields.join(', ')}). ` +
      'If a newer Citeloop made it, update.',
  );
}
