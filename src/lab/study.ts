// A whole experiment in one call, for a program. docs/developing/extending.md has an example.

import type { Strategy } from '../answer/toolkit/strategy.ts';
import { checkPrompts } from '../answer/toolkit/prompts-file.ts';
import { Problem } from '../core/errors.ts';
import { readDataset } from './datasets/read.ts';
import type { Dataset } from './datasets/item.ts';
import { isOutcome, type Outcome } from './entries.ts';
import { plan, type Experiment, type Setup } from './experiment.ts';
import { mostPassages, needsOf } from './needs.ts';
import type { Study } from './report/exports.ts';
import { groupsOf } from './report/groups.ts';
import { reportOn } from './report/report.ts';
import { keepingIn, type Result } from './results.ts';
import { runExperiment, type Journal, type Running } from './runner.ts';
import { assemble, type LabPorts } from './trials.ts';

export interface StudyOptions extends Pick<Running, 'concurrency' | 'signal' | 'onProgress'> {
  /** What `readDataset` gave, or the records of a data file. */
  data: Dataset | readonly object[];
  /** Conditions by name, and strategies of your own. A name may refer to one of those. */
  strategies: readonly (string | Strategy)[];
  settings?: Partial<Setup>;
  limit?: number;
  /** The condition that the others are compared with. */
  against?: string;
  /** What `onEntry` was given in an earlier call with the same options. It is not run again. */
  earlier?: readonly Parameters<Journal['add']>[0][];
  /** Called with each draft and outcome as it is done, for you to store. */
  onEntry?: Journal['add'];
}

function datasetOf(records: readonly object[], k?: number, most?: number): Promise<Dataset> {
  const bytes = new TextEncoder().encode(records.map((one) => JSON.stringify(one)).join('\n'));
  async function* stream(): AsyncGenerator<Uint8Array> {
    yield await Promise.resolve(bytes);
  }
  return readDataset({ name: 'data', size: bytes.length, stream }, { k, most });
}

/**
 * @example
 * const { report } = await runStudy({ model, verifier, judge }, { data, strategies: ['baseline', 'nli'] });
 * report.strategies[1].citation_f1;
 */
export async function runStudy(
  ports: LabPorts,
  options: StudyOptions,
): Promise<Study & { experiment: Experiment; outcomes: Outcome[] }> {
  const { data, limit, against, earlier = [], onEntry, concurrency, signal, onProgress } = options;
  const own = options.strategies.filter((one) => typeof one !== 'string');
  const strategies = options.strategies.map((one) => (typeof one === 'string' ? one : one.name));
  const given = options.settings?.prompts;
  const prompts =
    given && checkPrompts(given, (_, cause) => new Problem('input', `Prompts: ${cause}.`));
  const settings = { ...options.settings, prompts };
  const dataset =
    'items' in data
      ? data
      : await datasetOf(data, settings.k ?? undefined, mostPassages(strategies, settings));
  const planned = plan(dataset, { strategies, own, settings, limit });

  const { searches, attributes, reranks } = needsOf(planned);
  const cited = planned.task === 'cited';
  const needed = {
    model: true,
    verifier: cited,
    judge: cited,
    collection: searches,
    attributor: attributes,
    reranker: reranks,
  };
  const [lacking] =
    Object.entries(needed).find(([port, is]) => is && !Reflect.get(ports, port)) ?? [];
  if (lacking) throw new Problem('input', `This study needs the port "${lacking}". Give one.`);

  const whole = new Map<Result, Outcome>();
  const take = keepingIn(whole);
  const journal: Journal = {
    results: earlier.filter(isOutcome).map(take),
    drafts: earlier.filter((entry) => entry.format === 'citeloop-draft'),
    async add(entry) {
      await onEntry?.(entry);
      if (isOutcome(entry)) take(entry);
    },
  };
  const job = assemble(planned, ports);
  await runExperiment({ ...job, journal, concurrency, signal, onProgress });
  const { experiment } = job;
  const groups = groupsOf([{ experiment, results: [...whole.keys()] }]);
  const open: Study['open'] = (result) => Promise.resolve(whole.get(result)!);
  return {
    experiment,
    outcomes: [...whole.values()],
    groups,
    report: reportOn(groups, against),
    open,
  };
}
