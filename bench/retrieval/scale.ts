// Search at 10,000 and 100,000 passages, beside MiniSearch and Orama as they come. Each is a new process.

import { create, insertMultiple, search } from '@orama/orama';
import MiniSearch from 'minisearch';
import { spawnSync } from 'node:child_process';
import { Problem } from '../../src/core/errors.ts';
import type { Passage } from '../../src/core/ports.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { formatBytes, formatMs } from '../../src/core/text/units.ts';
import { mean } from '../../src/lab/statistics.ts';
import { EMBEDDER } from '../../src/models/catalogue.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { note, printJson } from '../../src/terminal/output.ts';
import { DATA_FLAG, percentile, printTable, runBench, sameCommand } from '../shared/bench.ts';
import { largeCorpus, randomVectors, SIZES_FLAG, sizesOf } from '../shared/large-corpus.ts';

const K = 10;
/** An engine gets no further query once this much time has gone on them. */
const QUERY_BUDGET_MS = 90_000;
const ENGINE_BUDGET_MS = 240_000;
const NODE_FLAGS = ['--expose-gc', '--max-old-space-size=8000'];

type Find = (query: string) => Promise<{ id: string }[]>;

const ENGINES: Record<string, (passages: Passage[]) => Promise<Find>> = {
  async 'Citeloop, keyword'(passages) {
    const index = new Search(passages);
    return async (query) => (await index.search(query, K)).hits;
  },
  async 'Citeloop, fused'(passages) {
    const index = new Search(passages);
    const vector = Float32Array.from({ length: EMBEDDER.dimensions }, (_, i) => Math.sin(i) / 14);
    index.attach(randomVectors(passages.length), { id: EMBEDDER.id, embed: async () => [vector] });
    return async (query) => (await index.search(query, K)).hits;
  },
  async MiniSearch(passages) {
    const index = new MiniSearch<Passage>({ fields: ['title', 'text'] });
    index.addAll(passages);
    return async (query) => index.search(query).slice(0, K);
  },
  async Orama(passages) {
    const index = create({ schema: { title: 'string', text: 'string' } });
    await insertMultiple(index, passages);
    return async (term) => (await search(index, { term, limit: K })).hits;
  },
};

function held(): number {
  globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function measure(args: Arguments, engine: string, size: number): Promise<string[]> {
  const { passages, queries, score } = await largeCorpus(args, size);
  const [before, start] = [held(), performance.now()];
  const find = await ENGINES[engine]!(passages);
  await find('warm');
  const [built, bytes] = [performance.now() - start, held() - before];
  const [times, scores]: [number[], number[]] = [[], []];
  for (const { text, relevant } of queries) {
    if (times.reduce((a, b) => a + b, 0) > QUERY_BUDGET_MS) break;
    const began = performance.now();
    const hits = await find(text);
    times.push(performance.now() - began);
    scores.push(score(hits, relevant));
  }
  const ms = [0.5, 0.95].map((share) => `${percentile(times, share).toFixed(1)} ms`);
  return [
    passages.length.toLocaleString('en'),
    engine,
    formatMs(built),
    formatBytes(bytes),
    ...ms,
    engine.endsWith('fused') ? '' : `${mean(scores).toFixed(3)} (${scores.length})`,
  ];
}

await runBench({
  summary: 'Measure how search grows with the passages, beside two libraries',
  flags: {
    sizes: SIZES_FLAG,
    data: DATA_FLAG,
    once: { value: 'ENGINE', help: 'One engine in this process, as JSON' },
  },
  examples: ['--data ~/data'],

  async run(args) {
    const [sizes, once] = [sizesOf(args), args.text('once')];
    if (once) return printJson(await measure(args, once, sizes[0]!));
    const rows = sizes.flatMap((size) =>
      Object.keys(ENGINES).map((engine) => {
        const command = [...NODE_FLAGS, ...sameCommand('--once', engine, '--sizes', size)];
        const { stdout, stderr, error } = spawnSync(process.execPath, command, {
          encoding: 'utf8',
          timeout: ENGINE_BUDGET_MS,
        });
        if (!stdout && !error) throw new Problem('model', `${engine} failed. ${stderr}`);
        const row = stdout
          ? (JSON.parse(stdout) as string[])
          : [size.toLocaleString('en'), engine, `not done in ${formatMs(ENGINE_BUDGET_MS)}`];
        note(row.join(' | '));
        return row;
      }),
    );
    printTable([
      [
        'Passages',
        'Search',
        'Indexing',
        'Memory',
        'Median query',
        '95th percentile',
        'nDCG@10 (queries)',
      ],
      ...rows,
    ]);
  },
});
