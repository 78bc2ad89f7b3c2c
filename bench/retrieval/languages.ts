// Whether a question in another language finds its passage among the bundled English ones. The questions
// are model-written, and most are in Spanish.

import path from 'node:path';
import { Search } from '../../src/core/retrieval/search.ts';
import { EMBEDDERS } from '../../src/models/catalogue.ts';
import { loadEmbedder } from '../../src/models/node/load.ts';
import { fetching, MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { chosenIndex } from '../../src/terminal/ports.ts';
import { each, printTable, rowsOf, runBench, share } from '../shared/bench.ts';
import { vectorsOf } from '../shared/vectors.ts';

await runBench({
  summary: 'Measure search across languages, with each embedder',
  flags: MODEL_FLAGS,

  async run(args) {
    const asked = await rowsOf<{ question: string; title: string }>(
      path.join(import.meta.dirname, 'languages.jsonl'),
    );
    const { passages, revision, vectors } = await chosenIndex(args);
    const [search, bundled] = [new Search(passages), await vectors()];
    const rows = [['Search', 'Its passage is in the top 5']];
    for (const model of [undefined, ...EMBEDDERS]) {
      const embedder = model && (await loadEmbedder(fetching(args, model.name), model));
      if (embedder)
        search.attach(
          bundled?.embedder === embedder.id
            ? bundled
            : await vectorsOf(`${embedder.id}/${revision}`, passages, embedder),
          embedder,
        );
      const found = await each('Questions', asked, async ({ question, title }) =>
        (await search.search(question, 5)).hits.some((hit) => hit.title.startsWith(title)),
      );
      rows.push([model?.name ?? 'Keyword', share(found)]);
    }
    printTable(rows);
  },
});
