// What the flags of `run` ask for, as a plan.

import { PATENT_NOTICE } from '../../answer/toolkit/reliance.ts';
import { splitNames } from '../../core/text/name-list.ts';
import { describeColumns, readMapping } from '../../lab/datasets/columns.ts';
import { NOISE_LIMITS } from '../../lab/datasets/noise.ts';
import { MAX_ITEMS } from '../../lab/datasets/read.ts';
import { plan, type Experiment, type Plan, type Setup } from '../../lab/experiment.ts';
import { mostPassages, needsOf, usesAttnLrp } from '../../lab/needs.ts';
import { TRIGGERS, type Preset } from '../../lab/presets.ts';
import { storedExperiment } from '../../platform/node/experiment-folder.ts';
import type { Arguments } from '../../terminal/arguments.ts';
import { openDataset } from '../../terminal/datasets.ts';
import { note } from '../../terminal/output.ts';
import { generalSettings, settingsFile } from '../../terminal/strategy-flags.ts';
import { recordedCommand } from './record.ts';

/** Shard 0 is shard N, so that a job array may count from either. */
function shardOf(args: Arguments): [number, number] | undefined {
  const text = args.text('shard');
  if (!text) return undefined;
  const [i = NaN, n = NaN] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (n >= 1 && i <= n) return [i || n, n];
  throw args.misuse(`--shard is I/N with I from 1 to N, such as 2/4, not "${text}"`);
}

/** A record has what the files of prompts and of settings held. */
async function settingsOf(args: Arguments, record?: Experiment): Promise<Partial<Setup>> {
  return {
    prompts: record?.settings.prompts,
    seed: args.number('seed', [0]),
    noise: args.number('noise', NOISE_LIMITS),
    shuffle: args.has('shuffle'),
    alce: args.has('alce'),
    ...(await generalSettings(args)),
    context: args.number('context', [256, 10_000_000]),
    self_rag: (await settingsFile(args)) ?? record?.settings.self_rag,
  };
}

/** The experiment that is being resumed. Several writers have a folder each, and the first stands for all. */
export function begunIn(args: Arguments, out: string): Promise<Experiment | undefined> {
  return storedExperiment(out, splitNames(args.text('model') ?? '').length > 1 ? 1 : 0);
}

/** A preset may gain strategies. An experiment of version 1 goes on with those that it began with. */
function presetStrategies(args: Arguments, preset: Preset, begun?: Experiment): string[] {
  const trigger = args.choice('trigger', TRIGGERS);
  const strategies = trigger ? preset.forTrigger!(trigger) : preset.strategies;
  const known = [...strategies, ...(preset.forTrigger?.('nli') ?? [])];
  const isEarlier = begun?.version === 1 && begun.strategies.every((name) => known.includes(name));
  return isEarlier ? begun.strategies : strategies;
}

/** A flag that chooses what an experiment works on is refused if it is not needed. One that only says how is noted. */
function checkFlags(args: Arguments, planned: Plan): void {
  const { searches, attributes } = needsOf(planned);
  const unneeded = (flags: string[], isNeeded: boolean): string | undefined =>
    flags.find((flag) => !isNeeded && args.has(flag));
  const refusals = [
    [unneeded(['index', 'collection'], searches), 'nothing here searches a collection'],
    [unneeded(['attributor'], attributes), 'no strategy here uses attribution'],
    [
      unneeded(['columns'], Boolean(planned.dataset.columns)),
      'it is for a file of your own questions',
    ],
  ];
  for (const [flag, reason] of refusals)
    if (flag && planned.version > 1)
      throw args.misuse(`--${flag} would be ignored: ${reason}. Leave it out`);
  if (unneeded(['concurrency'], args.has('endpoint')))
    note('A local model writes one reply at a time, so --concurrency changes nothing.');
  if (unneeded(['verifier', 'judge'], planned.task === 'cited'))
    note('A reasoning task uses neither verifier nor judge.');
}

export async function planOf(
  args: Arguments,
  out: string,
  preset?: Preset,
  record?: Experiment,
): Promise<Plan> {
  const [limit, shard, chosen] = [
    args.number('limit', [1]),
    shardOf(args),
    await settingsOf(args, record),
  ];
  const begun = await begunIn(args, out);
  const strategies = preset
    ? presetStrategies(args, preset, begun)
    : splitNames(args.text('strategy')!);
  const reading = {
    seed: chosen.seed,
    k: chosen.k ?? undefined,
    most: mostPassages(strategies, chosen),
    columns: args.has('columns') ? readMapping(args.text('columns')!) : undefined,
  };
  const dataset = await openDataset(
    args.text('dataset')!,
    reading,
    limit && Math.min(limit, MAX_ITEMS),
  );
  const [version, command] = [begun?.version, recordedCommand(args)];
  const planned = plan(dataset, { strategies, settings: chosen, limit, shard, version, command });
  checkFlags(args, planned);
  const { columns } = dataset;
  if (columns)
    note(
      describeColumns(columns) +
        (columns.unused.length > 0 ? ' --columns ROLE=NAME takes one.' : ''),
    );
  dataset.notes.forEach(note);
  if (usesAttnLrp(strategies)) note(PATENT_NOTICE);
  return planned;
}
