// Retrieval quality on SciFact and SQuAD. Defaults are chosen with --tune, which sees only the
// tuning split.

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Embedder } from '../../src/core/ports.ts';
import { Bm25 } from '../../src/core/retrieval/bm25.ts';
import { reranked } from '../../src/core/retrieval/rerank.ts';
import { best, fuse, Search } from '../../src/core/retrieval/search.ts';
import { embedPassages, similarities, type Vectors } from '../../src/core/retrieval/vectors.ts';
import { mean } from '../../src/lab/statistics.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { loadEmbedder, loadReranker } from '../../src/models/node/load.ts';
import { readIndex, writeIndex } from '../../src/platform/node/index-folder.ts';
import { counter } from '../../src/terminal/output.ts';
import { DATA_FLAG, OUT, printTable, runBench } from '../shared/bench.ts';
import { sciFact, squad, type Task } from '../shared/retrieval-tasks.ts';

/** Kept in bench/out, since embedding is nearly all of the time taken. */
async function vectorsOf({ name, passages }: Task, embedder: Embedder): Promise<Vectors> {
  const folder = path.join(OUT, name);
  if (!existsSync(folder)) {
    const vectors = await embedPassages(passages, embedder, counter(`Embedding ${name}`));
    await writeIndex(folder, { name, passages, vectors });
  }
  return (await (await readIndex(folder)).vectors())!;
}

/** Each ranking to compare, as a function of a query's text and its dense scores. */
function rankings(
  task: Task,
  tune: boolean,
): [string, (text: string, dense: Float32Array) => Float32Array][] {
  const keyword = new Bm25(task.passages);
  const all: ReturnType<typeof rankings> = [
    ['keyword', (text) => keyword.scores(text)],
    ['dense', (_, dense) => dense],
    ['fused', (text, dense) => fuse(keyword.scores(text), dense)],
  ];
  if (!tune) return all;
  for (const weight of [0.4, 0.5, 0.6, 0.7, 0.8]) {
    all.push([`fused ${weight}`, (text, dense) => fuse(keyword.scores(text), dense, weight)]);
  }
  for (const [k1, b] of [
    [0.9, 0.4],
    [0.9, 0.75],
    [1.2, 0.75],
    [1.5, 0.75],
  ] as const) {
    for (const titleWeight of [1, 2]) {
      const variant = new Bm25(task.passages, { k1, b, titleWeight });
      all.push([`keyword k1 ${k1}, b ${b}, title ${titleWeight}`, (text) => variant.scores(text)]);
    }
  }
  return all;
}

/** Reranking is slow, so it is measured on evenly spaced held-out queries. */
async function reranking(tasks: Task[], embedder: Embedder, limit: number): Promise<void> {
  const reranker = await loadReranker({ folder: defaultModelFolder() });
  const rows = [['Data', 'Queries', 'Fused', 'Reranked', 'Seconds a query']];
  for (const task of tasks) {
    const search = new Search(task.passages);
    search.attach(await vectorsOf(task, embedder), embedder);
    const held = task.queries.filter(({ tuning }) => !tuning);
    const queries = held.filter((_, i) => i % Math.ceil(held.length / limit) === 0);
    const cells: string[] = [];
    let start = 0;
    for (const retriever of [search, reranked(search, reranker)]) {
      const scores: number[] = [];
      start = performance.now();
      for (const { text, relevant } of queries) {
        const { hits } = await retriever.search(text, 10);
        scores.push(task.score(hits, relevant));
      }
      cells.push(mean(scores).toFixed(3));
    }
    const seconds = (performance.now() - start) / 1000 / queries.length;
    rows.push([
      `${task.name} ${task.measure}`,
      String(queries.length),
      ...cells,
      seconds.toFixed(1),
    ]);
  }
  printTable(rows);
}

await runBench({
  summary: 'Measure keyword, dense and fused search',
  flags: {
    data: DATA_FLAG,
    tune: { help: 'Compare settings on the tuning split' },
    rerank: { value: 'N', help: 'Measure the cross-encoder, on up to N queries of each set' },
  },
  examples: ['--data ~/data'],

  async run(args) {
    const tune = args.has('tune');
    const tasks = [await sciFact(args), await squad(args)];
    const embedder = await loadEmbedder({ folder: defaultModelFolder() });
    const limit = args.number('rerank', [1, 100_000]);
    if (limit) return reranking(tasks, embedder, limit);
    const rows = [['Data', 'Search', ...(tune ? ['Tuning split'] : ['Held out', 'All queries'])]];
    for (const task of tasks) {
      const vectors = await vectorsOf(task, embedder);
      const queries = task.queries.filter(({ tuning }) => tuning || !tune);
      const methods = rankings(task, tune).map(([name, rank]) => ({
        name,
        rank,
        scores: [] as number[],
      }));
      for (const { text, relevant } of queries) {
        const dense = similarities(vectors, (await embedder.embed([text]))[0]!);
        for (const { rank, scores } of methods) {
          const ranked = best(rank(text, dense), 10).map((i) => task.passages[i]!);
          scores.push(task.score(ranked, relevant));
        }
      }
      for (const { name, scores } of methods) {
        const splits = tune ? [scores] : [scores.filter((_, i) => !queries[i]!.tuning), scores];
        const cells = splits.map((split) => `${mean(split).toFixed(3)} (${split.length})`);
        rows.push([`${task.name} ${task.measure}`, name, ...cells]);
      }
    }
    printTable(rows);
  },
});
