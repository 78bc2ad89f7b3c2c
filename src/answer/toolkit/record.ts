// The part of a Run that is the same for every strategy. ../run.ts adds what the strategies declare.

import * as z from 'zod/mini';
import { Passage } from '../../core/passage.ts';
import type { Attributor } from '../../core/ports.ts';
import { Sentence, Share } from '../../core/verify/schema.ts';
import { CRITIQUES, GENERAL, KEEP_RULES, STYLE } from './general-settings.ts';
import type { Prompts } from './instructions.ts';
import { schemasOf } from './setting.ts';

const RUN_VERSION = 1;

export const Reply = z.object({ text: z.string(), finish: z.enum(['stop', 'length', 'aborted']) });

const TriggerReading = z.object({
  trigger: z.string(),
  fired: z.boolean(),
  /** What a sentence's score is compared with; for `random`, the rate. */
  threshold: z.nullable(z.number()),
  /** One entry a sentence that makes a claim. Empty for a trigger that reads none. */
  sentences: z.array(
    z.object({
      number: z.int(),
      text: z.string(),
      citations: z.array(z.int()),
      score: Share,
      flagged: z.boolean(),
      /** From the attribution trigger: each passage's part of the sentence's reliance. */
      shares: z.optional(z.array(Share)),
    }),
  ),
});

const Round = z.object({
  reading: TriggerReading,
  critique: z.nullable(z.object({ kind: z.enum(CRITIQUES), text: z.string() })),
  revision: z.nullable(Reply),
  kept: z.boolean(),
});

const Stage = z.enum([
  'retrieve',
  'draft',
  'trigger',
  'recite',
  'critique',
  'revise',
  'verify',
  'gate',
  'segment',
  'reflect',
  'grade',
  'query',
  'sample',
]);

/** What the attribution trigger looked into, and whether that is another model than the writer. */
export const Attributed = z.object({ model: z.string(), stand_in: z.boolean() });

export function attributed({ id, standIn }: Attributor): z.infer<typeof Attributed> {
  return { model: id, stand_in: standIn };
}

/** The prompts that were replaced. `checkPrompts` checks them before any is used. */
export const Replaced = z.custom<Prompts>((value) => typeof value === 'object' && value !== null);

export const GeneralSettings = z.object({
  critique: z.enum(CRITIQUES),
  keep: z.enum(KEEP_RULES),
  ...schemasOf(GENERAL),
  threshold: z.optional(Share),
  rerank: z.optional(z.boolean()),
  style: z.optional(STYLE.schema),
  /** Absent from Runs that were made when every strategy declined. */
  decline: z.optional(z.boolean()),
  prompts: z.optional(Replaced),
});
export type GeneralSettings = z.infer<typeof GeneralSettings>;

export const BaseRun = z.object({
  format: z.literal('citeloop-run'),
  version: z.literal(RUN_VERSION),
  created: z.string(),
  /** As it was answered. `asked` has it as it was typed, if it was a follow-up and was rewritten. */
  question: z.string(),
  asked: z.optional(z.string()),
  /** The Library's collection that was searched. */
  collection: z.optional(z.object({ id: z.string(), name: z.string() })),
  /** The files that the search was kept to. */
  files: z.optional(z.array(z.string())),
  /** The same for each turn of one conversation. */
  thread: z.optional(z.string()),
  /** The question as it was searched for, if its spelling was put right. */
  searched: z.optional(z.string()),
  /** The things that the question lists, each with the ids of its passages. */
  subjects: z.optional(
    z.array(z.object({ name: z.string(), question: z.string(), passages: z.array(z.string()) })),
  ),
  /** For an answer from whole files: how many of their passages were read. */
  reading: z.optional(z.object({ files: z.array(z.string()), read: z.int(), passages: z.int() })),
  strategy: z.string(),
  seed: z.int(),
  settings: GeneralSettings,
  models: z.object({
    generator: z.string(),
    /** Each name that a server gave for its replies. `generator` then holds them too. */
    served: z.optional(z.array(z.string())),
    runtime: z.string(),
    verifier: z.string(),
    /** The version of the verifier's fitted heads, if it had any. */
    heads: z.optional(z.string()),
    attributor: z.optional(Attributed),
    reranker: z.optional(z.string()),
  }),
  retrieval: z.enum(['keyword', 'fused', 'given']),
  passages: z.array(z.extend(Passage, { score: z.number() })),
  /** How many of them the draft was written from, if more were found later. */
  shown: z.optional(z.int()),
  dropped: z.array(z.object({ id: z.string(), title: z.string() })),
  draft: z.nullable(Reply),
  rounds: z.array(Round),
  /** What the strategy recorded of its own work, in a shape of its own. */
  trace: z.optional(z.unknown()),
  answer: z.string(),
  sentences: z.array(Sentence),
  /** Whether the answer addresses the question. Null if the verifier cannot tell. */
  answered: z.optional(z.nullable(z.boolean())),
  abstained: z.boolean(),
  abstention: z.nullable(z.enum(['no-passages', 'model', 'guess', 'unsupported', 'unanswered'])),
  truncated: z.boolean(),
  stopped: z.boolean(),
  warnings: z.array(z.string()),
  usage: z.object({ calls: z.int(), prompt_tokens: z.int(), completion_tokens: z.int() }),
  timings: z.array(z.object({ stage: Stage, ms: z.number() })),
});

export type BaseRun = z.infer<typeof BaseRun>;
export type Draft = Pick<
  BaseRun,
  'retrieval' | 'passages' | 'dropped' | 'draft' | 'usage' | 'timings' | 'searched' | 'subjects'
> &
  Pick<BaseRun['models'], 'served'>;
export type Round = z.infer<typeof Round>;
export type TriggerReading = z.infer<typeof TriggerReading>;
export type Reply = z.infer<typeof Reply>;
export type Stage = z.infer<typeof Stage>;

/** The record of models, once a server has said that replies came from these. */
export function servedBy<Models extends Pick<BaseRun['models'], 'generator' | 'served'>>(
  models: Models,
  names: readonly (string | undefined)[] = [],
): Models {
  const served = [...new Set([...(models.served ?? []), ...names])].filter(
    (name) => name !== undefined,
  );
  return served.length > 0 ? { ...models, generator: served.join(' + '), served } : models;
}

export function blankRun(
  head: Pick<BaseRun, 'question' | 'strategy' | 'seed' | 'settings' | 'models'>,
): BaseRun {
  return {
    format: 'citeloop-run',
    version: RUN_VERSION,
    created: new Date().toISOString(),
    ...head,
    retrieval: 'keyword',
    passages: [],
    dropped: [],
    draft: null,
    rounds: [],
    answer: '',
    sentences: [],
    answered: null,
    abstained: false,
    abstention: null,
    truncated: false,
    stopped: false,
    warnings: [],
    usage: { calls: 0, prompt_tokens: 0, completion_tokens: 0 },
    timings: [],
  };
}
