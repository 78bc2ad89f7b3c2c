// Removes the source tags from QuoteSum's answers, re-cites them, and compares with people's tags.

import type { Passage } from '../../src/core/ports.ts';
import { checkAnswer } from '../../src/core/report/answer.ts';
import { overlap } from '../../src/core/text/words.ts';
import { premise } from '../../src/core/verify/evidence.ts';
import { mean } from '../../src/lab/statistics.ts';
import { chooseVerifier, MODEL_FLAGS, VERIFIER_FLAG } from '../../src/terminal/choices.ts';
import { splitOf } from '../../tools/labelled/files.ts';
import { DATA_FLAG, dataFile, each, printTable, rowsOf, runBench } from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';

type Row = Record<string, string> & { question: string; summary: string };

const TAG = /\[ (\d) (.*?) \]/gs;

function sourcesOf(row: Row): Passage[] {
  const all = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => ({
    id: String(n),
    title: row[`title${n}`] ?? '',
    text: row[`source${n}`] ?? '',
  }));
  return all.slice(0, all.findLastIndex(({ text }) => text) + 1);
}

/** Precision, recall and F1 of the set of sources that an answer cites. */
function scores(found: number[], tagged: number[]): number[] {
  const [cited, used] = [new Set(found), new Set(tagged)];
  const both = [...cited].filter((n) => used.has(n)).length;
  return [both && both / cited.size, both / used.size, (2 * both) / (cited.size + used.size)];
}

await runBench({
  summary: 'Measure re-citing on QuoteSum',
  flags: {
    split: { value: 'NAME', help: 'tune, report (the default) or all' },
    data: DATA_FLAG,
    ...MODEL_FLAGS,
    verifier: VERIFIER_FLAG,
  },
  examples: ['--profile small'],

  async run(args) {
    const split = args.choice('split', ['tune', 'report', 'all']) ?? 'report';
    const rows = (await rowsOf<Row>(dataFile(args, 'quotesum/dev-half.jsonl'))).filter(
      ({ question }) => split === 'all' || splitOf(question) === split,
    );
    const verifier = await stored(await chooseVerifier(args)());
    const results: Record<string, number[][]> = {};
    await each('Answers', rows, async (row) => {
      const sources = sourcesOf(row);
      const tagged = [...row.summary.matchAll(TAG)].map(([, n]) => Number(n));
      const plain = row.summary.replace(TAG, '$2').replace(/ +(?=[.,;:])/g, '');
      const { claims } = await checkAnswer(plain, sources, verifier, { question: row.question });
      const suggested = claims.flatMap(({ finding }) => finding!.suggestion ?? []);
      const found = {
        'Best overlap for each sentence': claims.map(({ text }) => {
          const shares = sources.map((source) => overlap(text, premise(source)));
          return shares.indexOf(Math.max(...shares)) + 1;
        }),
        'check --repair': suggested.flatMap(({ citations }) => citations),
        'Its confirmed citations alone': suggested.flatMap((s) =>
          s.verdict === 'supported' ? s.citations : [],
        ),
      };
      for (const [name, cited] of Object.entries(found)) {
        (results[name] ??= []).push(scores(cited, tagged));
      }
    });
    printTable([
      [`Mean of ${rows.length} answers`, 'Precision', 'Recall', 'F1'],
      ...Object.entries(results).map(([name, all]) => [
        name,
        ...[0, 1, 2].map((column) => mean(all.map((row) => row[column]!)).toFixed(3)),
      ]),
    ]);
  },
});
