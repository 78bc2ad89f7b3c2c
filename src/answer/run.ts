// The Run: the one record of how a question was answered. docs/formats.md describes each field.

import * as z from 'zod/mini';
import { Problem } from '../core/errors.ts';
import { METHODS, type Attributor } from '../core/ports.ts';
import { MISMATCHES } from '../core/verify/support.ts';
import { VERDICTS } from '../core/verify/verdicts.ts';
import { CRITIQUES, KEEP_RULES } from './settings.ts';
import { SelfRag } from './strategies/self-rag/settings.ts';
import { SearchStep, Segment } from './strategies/self-rag/tree.ts';

export const RUN_VERSION = 1;

const Share = z.number().check(z.gte(0), z.lte(1));

const Cited = z.object({ text: z.string(), citations: z.array(z.int().check(z.gte(1))) });

const Sentence = z.extend(Cited, {
  support: Share,
  verdict: z.enum(VERDICTS),
  evidence: z.array(z.object({ passage: z.int(), start: z.int(), end: z.int() })),
  heading: z.optional(z.literal(true)),
  read_as: z.optional(z.string()),
  mismatch: z.optional(z.enum(MISMATCHES)),
});

const Reply = z.object({ text: z.string(), finish: z.enum(['stop', 'length', 'aborted']) });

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

/** One thing that `auto` tried on one sentence. */
const Edit = z.object({
  /** Its place in the draft, from 1. */
  sentence: z.int(),
  action: z.enum(['trim', 'recite', 'search', 'rewrite', 'remove']),
  before: Cited,
  after: z.nullable(Cited),
  outcome: z.enum(['kept', 'unsupported', 'beside-the-point']),
});

/** One answer that `best-of-n` drew, and how many of its claims passed and failed. */
const Sample = z.extend(Reply, { supported: z.int(), failed: z.int(), kept: z.boolean() });

/** One search that `flare` made. */
const Lookup = z.object({
  /** Its place in the answer, from 1. */
  sentence: z.int(),
  before: z.string(),
  unsure: z.array(z.object({ word: z.string(), probability: z.number() })),
  query: z.string(),
  passages: z.array(z.int()),
  /** Null if the sentence stayed, for want of a new one. */
  after: z.nullable(z.string()),
});

const Grade = z.object({
  id: z.string(),
  title: z.string(),
  /** 2 for a passage that the rewritten query found. */
  search: z.int(),
  relevance: z.nullable(z.number()),
  /** Its number, and the stretches of its text that the model read, if it was used. */
  passage: z.nullable(z.int()),
  kept: z.array(z.object({ start: z.int(), end: z.int() })),
});

/** What `crag` made of the passages. */
const Grading = z.object({
  grader: z.string(),
  action: z.enum(['correct', 'ambiguous', 'incorrect']),
  query: z.nullable(z.string()),
  grades: z.array(Grade),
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

export const RunRecord = z.object({
  format: z.literal('citeloop-run'),
  version: z.literal(RUN_VERSION),
  created: z.string(),
  /** As it was answered. `asked` has it as it was typed, if it was a follow-up and was rewritten. */
  question: z.string(),
  asked: z.optional(z.string()),
  /** The Library's collection that was searched. */
  collection: z.optional(z.object({ id: z.string(), name: z.string() })),
  strategy: z.string(),
  seed: z.int(),
  settings: z.object({
    critique: z.enum(CRITIQUES),
    keep: z.enum(KEEP_RULES),
    k: z.int(),
    rounds: z.int(),
    max_tokens: z.int(),
    temperature: z.number(),
    rate: Share,
    strict: z.optional(z.boolean()),
    threshold: z.optional(Share),
    method: z.optional(z.enum(METHODS)),
    self_rag: z.optional(SelfRag),
    searches: z.optional(z.int()),
    upper: z.optional(Share),
    lower: z.optional(Share),
    samples: z.optional(z.int()),
    rerank: z.optional(z.boolean()),
  }),
  models: z.object({
    generator: z.string(),
    /** Each name that a server gave for its replies. `generator` then holds them too. */
    served: z.optional(z.array(z.string())),
    runtime: z.string(),
    verifier: z.string(),
    attributor: z.optional(Attributed),
    reranker: z.optional(z.string()),
  }),
  retrieval: z.enum(['keyword', 'fused', 'given']),
  passages: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      text: z.string(),
      source: z.optional(z.string()),
      page: z.optional(z.int()),
      score: z.number(),
    }),
  ),
  /** How many of them the draft was written from, if more were found later. */
  shown: z.optional(z.int()),
  dropped: z.array(z.object({ id: z.string(), title: z.string() })),
  draft: z.nullable(Reply),
  rounds: z.array(Round),
  edits: z.optional(z.array(Edit)),
  tree: z.optional(z.array(SearchStep)),
  segments: z.optional(z.array(Segment)),
  lookups: z.optional(z.array(Lookup)),
  grading: z.optional(Grading),
  samples: z.optional(z.array(Sample)),
  answer: z.string(),
  sentences: z.array(Sentence),
  abstained: z.boolean(),
  abstention: z.nullable(z.enum(['no-passages', 'model', 'guess', 'unsupported'])),
  truncated: z.boolean(),
  stopped: z.boolean(),
  warnings: z.array(z.string()),
  usage: z.object({ calls: z.int(), prompt_tokens: z.int(), completion_tokens: z.int() }),
  timings: z.array(z.object({ stage: Stage, ms: z.number() })),
});

export type Run = z.infer<typeof RunRecord>;
export type Draft = Pick<
  Run,
  'retrieval' | 'passages' | 'dropped' | 'draft' | 'usage' | 'timings'
> &
  Pick<Run['models'], 'served'>;
export type Round = z.infer<typeof Round>;
export type Edit = z.infer<typeof Edit>;
export type TriggerReading = z.infer<typeof TriggerReading>;
export type Reply = z.infer<typeof Reply>;
export type Sample = z.infer<typeof Sample>;
export type Lookup = z.infer<typeof Lookup>;
export type Grade = z.infer<typeof Grade>;
export type Grading = z.infer<typeof Grading>;
export type Stage = z.infer<typeof Stage>;

/** The record of models, once a server has said that replies came from these. */
export function servedBy<Models extends Pick<Run['models'], 'generator' | 'served'>>(
  models: Models,
  names: readonly (string | undefined)[] = [],
): Models {
  const served = [...new Set([...(models.served ?? []), ...names])].filter(
    (name) => name !== undefined,
  );
  return served.length > 0 ? { ...models, generator: served.join(' + '), served } : models;
}

export function blankRun(
  head: Pick<Run, 'question' | 'strategy' | 'seed' | 'settings' | 'models'>,
): Run {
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
    abstained: false,
    abstention: null,
    truncated: false,
    stopped: false,
    warnings: [],
    usage: { calls: 0, prompt_tokens: 0, completion_tokens: 0 },
    timings: [],
  };
}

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
