// Whether the last turn of a conversation finds its passages, on MTRAG with all its passages pooled.

import { ask, type AskOptions } from '../../src/answer/ask.ts';
import type { Earlier } from '../../src/answer/follow-up.ts';
import { defineStrategy } from '../../src/answer/toolkit/strategy.ts';
import type { Passage } from '../../src/core/ports.ts';
import { Search } from '../../src/core/retrieval/search.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { mean } from '../../src/lab/statistics.ts';
import { EMBEDDER } from '../../src/models/catalogue.ts';
import { loadEmbedder } from '../../src/models/node/load.ts';
import {
  chooseGenerator,
  fetching,
  GENERATOR_FLAGS,
  MODEL_FLAGS,
} from '../../src/terminal/choices.ts';
import { splitOf } from '../../tools/labelled/files.ts';
import {
  chosenSplit,
  DATA_FLAG,
  dataFile,
  each,
  printTable,
  rowsOf,
  runBench,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { BEFORE_FLAG, earlierCore } from '../shared/earlier.ts';
import { replaying } from '../shared/stored.ts';
import { keepingVectors, vectorsOf } from '../shared/vectors.ts';

const K = 5;

interface Conversation {
  group: string;
  turns: { speaker: string; text: string }[];
  docs: Passage[];
}

interface Rule {
  name: string;
  release: { ask: typeof ask; Search: typeof Search };
  /** What it is told of the turns before the last. */
  earlier(turns: Earlier[]): AskOptions['earlier'];
}

function turnsOf({ turns }: Conversation): Earlier[] {
  return turns.flatMap(({ speaker, text }, i) =>
    speaker === 'user'
      ? { question: text.trim().slice(0, 1000), answer: turns[i + 1]?.text ?? '' }
      : [],
  );
}

const searching = defineStrategy({
  name: 'search-only',
  summary: 'Search, and write nothing',
  async run(job) {
    job.number((await job.search(job.question, K)).slice(0, K));
    return null;
  },
});

await runBench({
  summary: 'Measure recall@5 for the last turn of a conversation',
  flags: {
    data: DATA_FLAG,
    split: SPLIT_FLAG,
    before: BEFORE_FLAG,
    ...MODEL_FLAGS,
    ...GENERATOR_FLAGS,
  },
  examples: ['--profile small --data ~/data'],

  async run(args) {
    const all = await rowsOf<Conversation>(dataFile(args, 'mtrag/dev-half.jsonl'));
    const passages = [
      ...new Map(all.flatMap(({ docs }) => docs.map((doc) => [doc.id, doc]))).values(),
    ];
    const asked = all.filter(
      ({ group, docs }) => docs.length > 0 && splitOf(group) === chosenSplit(args),
    );
    const embedder = keepingVectors(await loadEmbedder(fetching(args, EMBEDDER.name)));
    const vectors = await vectorsOf('MTRAG', passages, embedder);
    const model = replaying(await chooseGenerator(args)());

    const recall = async ({ release, earlier }: Rule, byMeaning: boolean): Promise<string> => {
      const retriever = new release.Search(passages);
      if (byMeaning) retriever.attach(vectors, embedder);
      const shares = await each('Conversations', asked, async (one) => {
        const turns = turnsOf(one);
        const run = await release.ask(
          turns.at(-1)!.question,
          { retriever, model, verifier: overlapVerifier },
          { strategy: searching, earlier: earlier(turns.slice(0, -1)) },
        );
        return mean(one.docs.map(({ id }) => Number(run.passages.some((hit) => hit.id === id))));
      });
      return mean(shares).toFixed(3);
    };
    const release = { ask, Search };
    const rules: Rule[] = [
      { name: 'The last turn alone', release, earlier: () => undefined },
      { name: 'With the turns before it', release, earlier: (turns) => turns },
    ];
    if (args.has('before')) {
      const old = await earlierCore(args.text('before')!);
      rules.push({ name: 'The earlier release', release: old, earlier: (turns) => turns.at(-1) });
    }
    const rows = [[`${asked.length} conversations, ${model.id}`, 'Keyword', 'Fused']];
    for (const rule of rules)
      rows.push([rule.name, await recall(rule, false), await recall(rule, true)]);
    printTable(rows);
  },
});
