import { describeSource } from '../answer/describe.ts';
import { RERANK } from '../answer/toolkit/general-settings.ts';
import { readQueries, type Query } from '../core/documents/items.ts';
import { reranked } from '../core/retrieval/rerank.ts';
import { checkQuestion } from '../core/text/question.ts';
import type { Command } from '../terminal/arguments.ts';
import { chooseReranker, MODEL_FLAGS } from '../terminal/choices.ts';
import { readInput } from '../terminal/input.ts';
import { print, printJson } from '../terminal/output.ts';
import { chosenFiles, FILE_FLAG, INDEX_FLAGS, openSearch } from '../terminal/ports.ts';
import { flagFor } from '../terminal/strategy-flags.ts';

export const searchCommand: Command = {
  summary: 'Find the passages that best match a query',
  usage: 'search ("QUERY" | --queries FILE) [options]',
  flags: {
    ...INDEX_FLAGS,
    file: FILE_FLAG,
    rerank: flagFor(RERANK),
    queries: { value: 'FILE', help: 'JSON Lines with "id" or "_id", and "question" or "text"' },
    k: { short: 'k', value: 'N', help: 'The most hits for a query (10)' },
    ...MODEL_FLAGS,
  },
  examples: [
    'search "landlocked countries in Asia" -k 3',
    'search --index my-index --queries queries.jsonl --keyword-only --json',
  ],

  async run(args) {
    const file = args.text('queries');
    if (Boolean(file) === args.positionals.length > 0) {
      throw args.misuse('Give either a query or --queries FILE');
    }
    const k = args.number('k', [1, 10_000]) ?? 10;
    const queries: Query[] = file
      ? await readInput(file, readQueries)
      : [{ id: 1, text: checkQuestion(args.positionals.join(' ')) }];
    const index = await openSearch(args);
    const files = await chosenFiles(args, index);
    const search = args.has('rerank') ? reranked(index, await chooseReranker(args)()) : index;
    for (const { id, text } of queries) {
      const { hits, searched } = await search.search(text, k, { files });
      if (args.has('json')) {
        printJson({ id, hits, searched });
        continue;
      }
      if (file) print(`${id}: ${text}\n`);
      if (searched) print(`Searched for: ${searched}\n`);
      if (hits.length === 0) print('No passage matches.\n');
      hits.forEach((hit, i) => {
        const place = describeSource({ ...hit, source: undefined });
        print(
          `${i + 1}. ${hit.title} (${hit.id}, ${place && `${place}, `}score ${hit.score.toFixed(2)})\n   ${hit.text.replaceAll('\n', '\n   ')}\n`,
        );
      });
    }
  },
};
