// A small world for experiments: towns, a model that miscites some of them, and a journal in memory.

import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { readDataset } from '../../src/lab/datasets/read.ts';
import { isOutcome } from '../../src/lab/entries.ts';
import { plan } from '../../src/lab/experiment.ts';
import { mostPassages, needsOf } from '../../src/lab/needs.ts';
import { groupsOf } from '../../src/lab/report/groups.ts';
import { reportOn } from '../../src/lab/report/report.ts';
import { resultOf } from '../../src/lab/results.ts';
import { runExperiment } from '../../src/lab/runner.ts';
import { assemble } from '../../src/lab/trials.ts';
import { scriptedAttributor } from './attribution.ts';
import { endpoint, sendReply } from './server.ts';

export const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export function dataFile(
  name: string,
  content: string | Uint8Array,
  size?: number,
  piece = 1 << 16,
) {
  const bytes = Buffer.from(content);
  async function* stream() {
    for (let at = 0; at < bytes.length; at += piece) yield bytes.subarray(at, at + piece);
  }
  return { name, size: size ?? bytes.length, stream };
}

export const towns = (count: number) =>
  Array.from({ length: count }, (_, i) => ({
    id: `t${i}`,
    question: `When did the bridge of Town${i} open?`,
    qa_pairs: [{ short_answers: [String(1900 + i)] }],
    passages: [
      { title: `Town${i}`, text: `The bridge of Town${i} opened in ${1900 + i}.`, relevant: true },
      { title: 'Soup', text: `Leek soup number ${i} is served hot.`, relevant: false },
    ],
  }));

/** The draft about every second town cites the soup. Any revision is right. */
export function townReply(messages): { town: number; draft: boolean; text: string } {
  const asked = [...JSON.stringify(messages).matchAll(/bridge of Town(\d+) open\?/g)];
  const town = Number(asked.at(-1)[1]);
  const draft = messages.at(-1).content.startsWith('Passages:');
  const cited = draft && town % 2 ? 2 : 1;
  return { town, draft, text: `The bridge of Town${town} opened in ${1900 + town} [${cited}].` };
}

/** `before` sees each call, and may throw or wait. */
export function townModel(before = () => undefined, id = 'towns') {
  const calls = [];
  const model = {
    id,
    runtime: 'test',
    contextTokens: Infinity,
    countTokens: async () => 100,
    async generate({ messages }, { onText, signal }) {
      const reply = townReply(messages);
      calls.push(reply);
      await before(reply, calls.length);
      if (signal?.aborted) return { finish: 'aborted', promptTokens: 0, completionTokens: 0 };
      onText(reply.text);
      return { finish: 'stop', promptTokens: 100, completionTokens: 10 };
    },
  };
  return { model, calls };
}

/** The same model on loopback. `before` returns true if it has dealt with the request. */
export async function townEndpoint(before = () => false) {
  const calls = [];
  const url = await endpoint({ id: 'towns' }, async ({ messages }, response) => {
    const reply = townReply(messages);
    calls.push(reply);
    if (!(await before(reply, response, calls.length))) sendReply(response, reply.text);
  });
  return { url, calls };
}

export const JUDGE = { ...overlapVerifier, id: 'judge' };

/** Runs an experiment into `entries`, resuming from what is there. */
export async function experiment(strategies: string[], options = {}) {
  const {
    rows = towns(24),
    name = 'towns.jsonl',
    model = townModel().model,
    judge = JUDGE,
    attributor = scriptedAttributor().attributor,
  } = options;
  const {
    entries = [],
    collection,
    reranker,
    settings = {},
    shard,
    limit,
    version,
    ...running
  } = options;
  const most = mostPassages(strategies, settings);
  const dataset = await readDataset(dataFile(name, lines(rows)), { most });
  const planned = plan(dataset, { strategies, settings, shard, limit, version });
  const job = assemble(planned, {
    model,
    verifier: overlapVerifier,
    judge,
    attributor: needsOf(planned).attributes ? attributor : undefined,
    collection,
    reranker,
  });
  const journal = {
    results: entries.filter(isOutcome).map(resultOf),
    drafts: entries.filter((entry) => !isOutcome(entry)),
    add: async (entry) => void entries.push(JSON.parse(JSON.stringify(entry))),
  };
  const progress = await runExperiment({ ...running, ...job, journal });
  const outcomes = entries.filter(isOutcome);
  return { progress, experiment: job.experiment, outcomes, results: outcomes.map(resultOf) };
}

export function studyOf(...experiments) {
  const groups = groupsOf(experiments);
  const whole = new Map(
    experiments.flatMap(({ results, outcomes }) => results.map((r, i) => [r, outcomes[i]])),
  );
  return { groups, report: reportOn(groups), open: async (result) => whole.get(result) };
}
