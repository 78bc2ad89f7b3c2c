// Retrieval quality on public data sets. Defaults are chosen with --tune, which sees only the tuning split.

import type { Embedder, Retriever } from '../../src/core/ports.ts';
import { Bm25 } from '../../src/core/retrieval/bm25.ts';
import { reranked } from '../../src/core/retrieval/rerank.ts';
import { best, fuse } from '../../src/core/retrieval/scores.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { similarities, type Vectors } from '../../src/core/retrieval/vectors.ts';
import { mean } from '../../src/lab/statistics.ts';
import { defaultModelFolder } from '../../src/models/node/folder.ts';
import { loadEmbedder, loadReranker } from '../../src/models/node/load.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { chosenSets, DATA_FLAG, printTable, runBench } from '../shared/bench.ts';
import {
  financeBench,
  hotpot,
  misspeltSquad,
  sciFact,
  squad,
  type Task,
} from '../shared/retrieval-tasks.ts';
import { keepingVectors, vectorsOf } from '../shared/vectors.ts';

const SETS: Record<string, (args: Arguments) => Promise<Task | Task[]>> = {
  scifact: sciFact,
  squad,
  misspelt: misspeltSquad,
  hotpotqa: hotpot,
  financebench: financeBench,
};

type Method = [name: string, find: (query: string) => Promise<{ id: string }[]>];

function byRetriever(name: string, retriever: Retriever, { k }: Task): Method {
  return [name, async (query) => (await retriever.search(query, k)).hits];
}

/** One ranking by scores, with nothing that follows the question. */
function plain(
  name: string,
  { passages, k }: Task,
  scores: (query: string) => Float32Array | Promise<Float32Array>,
): Method {
  return [name, async (query) => best(await scores(query), k).map((row) => passages[row]!)];
}

function byKeyword(task: Task, sweep: boolean): Method[] {
  const keyword = new Bm25(task.passages);
  const settings = sweep
    ? ([
        [0.9, 0.4],
        [0.9, 0.75],
        [1.2, 0.75],
        [1.5, 0.75],
      ] as const)
    : [];
  return [
    plain('plain keyword', task, (query) => keyword.scores(query)),
    byRetriever('keyword', new Search(task.passages), task),
    ...settings.flatMap(([k1, b]) =>
      [1, 2].map((titleWeight) => {
        const variant = new Bm25(task.passages, { k1, b, titleWeight });
        return plain(`plain keyword, k1 ${k1}, b ${b}, title ${titleWeight}`, task, (query) =>
          variant.scores(query),
        );
      }),
    ),
  ];
}

/** In place of the embedder, for passages whose vectors are known. */
function knowing({ passages }: Task, { data, dimensions }: Vectors, embedder: Embedder): Embedder {
  const rows = new Map(
    passages.map(({ title, text }, row) => [title ? `${title}. ${text}` : text, row]),
  );
  const one = async (text: string): Promise<Float32Array> => {
    const at = rows.get(text)! * dimensions;
    return rows.has(text)
      ? Float32Array.from(data.subarray(at, at + dimensions))
      : (await embedder.embed([text]))[0]!;
  };
  return { id: embedder.id, embed: (texts) => Promise.all(texts.map(one)) };
}

async function byMeaning(task: Task, args: Arguments): Promise<Method[]> {
  const options = { folder: defaultModelFolder() };
  const embedder = keepingVectors(await loadEmbedder(options));
  const vectors = await vectorsOf(task.vectors!, task.passages, embedder);
  const [keyword, whole, early] = [
    new Bm25(task.passages),
    new Search(task.passages),
    new Search(task.passages),
  ];
  whole.attach(vectors, embedder);
  early.attach(null, knowing(task, vectors, embedder));
  const fusing = (name: string, weight?: number): Method =>
    plain(name, task, async (query) =>
      fuse(
        keyword.scores(query),
        similarities(vectors, (await embedder.embed([query]))[0]!),
        weight,
      ),
    );
  return [
    fusing('plain fused'),
    byRetriever('fused', whole, task),
    byRetriever('fused, before any passage is embedded', early, task),
    ...(args.has('sweep') ? [0.4, 0.5, 0.7, 0.8, 1] : []).map((weight) =>
      fusing(`plain fused ${weight}`, weight),
    ),
    ...(args.has('rerank')
      ? [byRetriever('reranked', reranked(whole, await loadReranker(options)), task)]
      : []),
  ];
}

await runBench({
  summary: 'Measure keyword and fused search, plain and as it follows the question',
  usage: '[SET…] [options]',
  notes: `Sets: ${Object.keys(SETS).join(', ')}`,
  flags: {
    data: DATA_FLAG,
    tune: { help: 'Use the tuning split' },
    sweep: { help: 'Also compare other settings of BM25 and of the fusion' },
    'keyword-only': { help: 'Leave out search by meaning' },
    rerank: { value: 'N', help: 'Also measure the cross-encoder, on N evenly spaced queries' },
  },
  examples: ['--data ~/data', 'hotpotqa --tune'],

  async run(args) {
    const [tune, limit] = [args.has('tune'), args.number('rerank', [1, 100_000]) ?? Infinity];
    const rows = [['Data', 'Search', ...(tune ? ['Tuning split'] : ['Held out', 'All queries'])]];
    for (const name of chosenSets(args, SETS)) {
      for (const task of [await SETS[name]!(args)].flat()) {
        const all = task.queries.filter(({ tuning }) => tuning || !tune);
        const queries = all.filter((_, i) => i % Math.max(1, Math.ceil(all.length / limit)) === 0);
        const methods = byKeyword(task, args.has('sweep'));
        if (task.vectors && !args.has('keyword-only'))
          methods.push(...(await byMeaning(task, args)));
        for (const [method, find] of methods) {
          const scores: number[] = [];
          for (const { text, relevant } of queries)
            scores.push(task.score(await find(text), relevant));
          const splits = tune ? [scores] : [scores.filter((_, i) => !queries[i]!.tuning), scores];
          const cells = splits.map((split) => `${mean(split).toFixed(3)} (${split.length})`);
          rows.push([`${task.name}: ${task.measure}`, method, ...cells]);
        }
      }
    }
    printTable(rows);
  },
});
