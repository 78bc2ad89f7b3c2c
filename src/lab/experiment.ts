// An experiment: one data set, one set of models and some conditions. It is stored ahead of its runs.

import * as z from 'zod/mini';
import { SelfRagChoice } from '../answer/strategies/self-rag/settings.ts';
import { GENERAL, STYLE } from '../answer/toolkit/general-settings.ts';
import { Attributed, attributed, Replaced } from '../answer/toolkit/record.ts';
import { schemasOf, valuesOf } from '../answer/toolkit/setting.ts';
import { Problem } from '../core/errors.ts';
import type { Attributor } from '../core/ports.ts';
import { seeded, shuffled } from '../core/random.ts';
import { parseConditions, type Rules, type TaskKind } from './conditions.ts';
import { Columns } from './datasets/columns.ts';
import { isQuestion, type Dataset, type Item } from './datasets/item.ts';
import { refuseIgnored } from './ignored.ts';
import { CITELOOP_VERSION, commandFor, promptsDigest } from './provenance.ts';

const Setup = z.object({
  seed: z.int(),
  /** Distractors added to each question. */
  noise: z.int(),
  /** Whether items are taken in a seeded order, and not the file's. */
  shuffle: z.boolean(),
  /** Whether scores follow ALCE's scorer. */
  alce: z.boolean(),
  ...schemasOf(GENERAL),
  /** Null for the data set's or the model's own. */
  k: z.nullable(z.int()),
  /** Null for as much as the passages need. */
  context: z.nullable(z.int()),
  /** What conditions start from, and may each override. */
  rerank: z.optional(z.boolean()),
  self_rag: z.optional(SelfRagChoice),
  /** Absent for `brief`, unless that was chosen. */
  style: z.optional(STYLE.schema),
  /** Absent for each strategy's own way. */
  decline: z.optional(z.boolean()),
  prompts: z.optional(Replaced),
});
export type Setup = z.infer<typeof Setup>;

export const Experiment = z.object({
  format: z.literal('citeloop-experiment'),
  /** Version 1 ran and scored by earlier rules, which docs/developing/formats.md lists. It lacks the next three. */
  version: z.literal([1, 2]),
  citeloop_version: z.optional(z.string()),
  prompts_digest: z.optional(z.string()),
  /** The arguments of `citeloop` that make it. */
  command: z.optional(z.array(z.string())),
  created: z.string(),
  task: z.enum(['cited', 'reasoning']),
  dataset: z.object({
    name: z.string(),
    kind: z.string(),
    digest: z.string(),
    notes: z.array(z.string()),
    columns: z.optional(Columns),
  }),
  /** What was searched, for questions that have no passages of their own. */
  collection: z.nullable(z.string()),
  strategies: z.array(z.string()),
  /** A reasoning task needs neither verifier nor judge. */
  models: z.object({
    generator: z.string(),
    runtime: z.string(),
    verifier: z.nullable(z.string()),
    /** The version of the verifier's fitted heads, if it had any. */
    heads: z.optional(z.string()),
    judge: z.nullable(z.string()),
    attributor: z.optional(Attributed),
    reranker: z.optional(z.string()),
  }),
  settings: Setup,
  /** From 1, and of how many. */
  shard: z.tuple([z.int(), z.int()]),
  /** How many items this shard is to run. */
  items: z.int(),
});
export type Experiment = z.infer<typeof Experiment>;

export interface Wishes extends Rules, Pick<Experiment, 'command'> {
  /** That of an experiment which is being resumed. */
  version?: Experiment['version'];
  strategies: string[];
  settings?: Partial<Setup>;
  limit?: number;
  shard?: [number, number];
}

/** An experiment that still lacks its models, and the items that it is to run. */
export interface Plan
  extends Omit<Experiment, 'models' | 'collection' | 'items'>, Pick<Rules, 'own'> {
  items: Item[];
  /** Those that distractors are drawn from: the whole data set if there is noise, and else none. */
  noiseFrom: Item[];
}

const REASONING_DEFAULTS = { rounds: 3, max_tokens: 400 };

export function taskOf({ items }: Pick<Dataset, 'items'>): TaskKind {
  return isQuestion(items[0]!) ? 'cited' : 'reasoning';
}

export function setupFor(task: TaskKind, chosen: Partial<Setup>): Setup {
  const usual = task === 'reasoning' ? REASONING_DEFAULTS : undefined;
  return {
    seed: chosen.seed ?? 0,
    noise: chosen.noise ?? 0,
    shuffle: chosen.shuffle ?? false,
    alce: chosen.alce ?? false,
    ...valuesOf(GENERAL, {
      ...chosen,
      rounds: chosen.rounds ?? usual?.rounds,
      max_tokens: chosen.max_tokens ?? usual?.max_tokens,
    }),
    k: chosen.k ?? null,
    context: chosen.context ?? null,
    ...(task === 'cited' && chosen.rerank && { rerank: true }),
    ...(task === 'cited' && chosen.style && { style: chosen.style }),
    ...(task === 'cited' && chosen.self_rag && { self_rag: chosen.self_rag }),
    ...(task === 'cited' && chosen.decline !== undefined && { decline: chosen.decline }),
    ...(chosen.prompts && { prompts: chosen.prompts }),
  };
}

/** The limit is taken before the shard, so that the shards together are the unsharded run. */
export function plan(dataset: Dataset, wishes: Wishes): Plan {
  const { strategies, settings: chosen = {}, limit, shard = [1, 1] } = wishes;
  const { own, command, version = 2 } = wishes;
  const task = taskOf(dataset);
  const conditions = parseConditions(strategies, task, wishes);
  if (task === 'reasoning' && chosen.noise) {
    throw new Problem(
      'input',
      `${dataset.name} has no passages to mix noise into. Leave noise out.`,
    );
  }
  if (version > 1) refuseIgnored(chosen, conditions, task);
  const settings = setupFor(task, chosen);
  const { items: all, ...about } = dataset;
  const ordered = settings.shuffle ? shuffled(all, seeded(settings.seed, 'items')) : all;
  const items = ordered.slice(0, limit).filter((_, i) => i % shard[1] === shard[0] - 1);
  const head = { format: 'citeloop-experiment', version, own, command } as const;
  const created = new Date().toISOString();
  const noiseFrom = settings.noise > 0 ? all : [];
  return { ...head, created, task, dataset: about, strategies, settings, shard, items, noiseFrom };
}

/** What an experiment's record says of its ports. */
interface PortNames extends Partial<Record<'judge' | 'reranker', { id: string }>> {
  verifier?: { id: string; heads?: { version: string } };
  model: { id: string; runtime: string };
  attributor?: Attributor;
  collection?: { identity: string };
}

export function experimentOf(plan: Plan, ports: PortNames): Experiment {
  const { format, version, created, task, dataset, strategies, settings, shard } = plan;
  const { model, verifier, judge, attributor, reranker } = ports;
  const models = {
    generator: model.id,
    runtime: model.runtime,
    verifier: task === 'cited' ? verifier!.id : null,
    ...(task === 'cited' && verifier!.heads && { heads: verifier!.heads.version }),
    judge: task === 'cited' ? judge!.id : null,
    ...(attributor && { attributor: attributed(attributor) }),
    ...(reranker && { reranker: reranker.id }),
  };
  const collection = ports.collection?.identity ?? null;
  const described = { format, version, created, task, dataset, strategies, settings, shard };
  const experiment = { ...described, collection, models, items: plan.items.length };
  if (version === 1) return experiment;
  return {
    ...experiment,
    citeloop_version: CITELOOP_VERSION,
    prompts_digest: promptsDigest(task, settings),
    command: plan.command ?? commandOf(experiment),
  };
}

export function commandOf(experiment: Experiment): string[] {
  return experiment.command ?? commandFor(experiment, setupFor(experiment.task, {}));
}

/** All that must be the same for runs to be compared item by item, under the names that users know. */
export function conditionsOfRun({
  dataset,
  collection,
  models,
  settings,
  version,
  prompts_digest = 'not recorded',
}: Experiment): Record<string, string> {
  const { rerank = false, self_rag = {}, style = 'brief', decline, prompts, ...plain } = settings;
  const own = Object.entries(self_rag).map((entry) => entry.join('='));
  const named = Object.entries(plain).map(([key, value]) => [
    key === 'shuffle' || key === 'alce' ? `${key} setting` : key.replace('_', '-'),
    String(value ?? 'the default'),
  ]);
  return {
    'data set': dataset.digest,
    collection: collection ?? 'none',
    model: models.generator,
    verifier: models.verifier ?? 'none',
    'version of the verifier’s heads': models.heads ?? 'none',
    judge: models.judge ?? 'none',
    ...Object.fromEntries(named),
    style,
    'version of the rules': String(version),
    'set of prompts': `${prompts ? 'changed' : 'usual'} ${prompts_digest}`,
    'decline setting': String(decline ?? 'each strategy’s own'),
    'rerank setting': String(rerank),
    'Self-RAG settings file': own.sort().join(' ') || 'none',
  };
}

/** In words, by what differs. The limit is left out, since a longer run starts with the items of a shorter one. */
export function differencesOf(stored: Experiment, wanted: Experiment): Map<string, string> {
  const [was, now] = [stored, wanted].map((experiment): Record<string, string> => ({
    ...conditionsOfRun(experiment),
    'strategy list': experiment.strategies.toSorted().join(','),
    shard: experiment.shard.join('/'),
    attributor: experiment.models.attributor?.model ?? 'none',
  })) as [Record<string, string>, Record<string, string>];
  const words = (key: string): string =>
    key === 'data set'
      ? `the data set was ${stored.dataset.name}, and ${wanted.dataset.name} now gives other items`
      : `the ${key} was ${was[key]}, and is now ${now[key]}`;
  const differing = Object.keys(was).filter((key) => was[key] !== now[key]);
  return new Map(differing.map((key) => [key, words(key)]));
}

export function checkResumable(stored: Experiment, wanted: Experiment, remedy: string): void {
  const differences = [...differencesOf(stored, wanted).values()];
  if (differences.length > 0) {
    throw new Problem(
      'input',
      `This experiment cannot be resumed: ${differences.join('; ')}. ${remedy}`,
    );
  }
}
