// How a judge does when it reads only whole passages, and when it also reads the closest sentences.

import { seeded, shuffled } from '../../src/core/random.ts';
import { sentences } from '../../src/core/text/sentences.ts';
import { makesClaim } from '../../src/core/verify/claims.ts';
import { citedText, type Source } from '../../src/core/verify/evidence.ts';
import { entailedClosely, entails } from '../../src/lab/metrics/citations.ts';
import { chooseJudge, JUDGE_FLAG, MODEL_FLAGS } from '../../src/terminal/choices.ts';
import { SETS } from '../../tools/labelled/claims.ts';
import {
  chosenSplit,
  DATA_FLAG,
  dataFile,
  each,
  printTable,
  rowsOf,
  runBench,
  share,
  SPLIT_FLAG,
} from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';

interface Case {
  claim: string;
  sources: Source[];
}

await runBench({
  summary: 'Measure a judge on copied sentences, and on claims that people labelled',
  flags: {
    data: DATA_FLAG,
    split: SPLIT_FLAG,
    limit: { value: 'N', help: 'Cases of each kind (100)' },
    judge: JUDGE_FLAG,
    ...MODEL_FLAGS,
  },
  examples: ['--judge cross-encoder/nli-deberta-v3-small --data ~/data'],

  async run(args) {
    const judge = await stored(await chooseJudge(args)());
    const some = <T>(all: T[]): T[] =>
      shuffled(all, seeded('judge')).slice(0, args.number('limit', [1]) ?? 100);
    const passages = await rowsOf<Source>(dataFile(args, 'asqa/gold-passages.jsonl'));
    const labelled = (await SETS.attributionbench(args)).filter(
      ({ split }) => split === chosenSplit(args),
    );
    const labelledAs = (label: boolean): Case[] =>
      some(labelled.filter(({ supported }) => supported === label)).map(
        ({ sentence, choices }) => ({
          claim: sentence.text,
          sources: choices[0]!,
        }),
      );
    const kinds: Record<string, Case[]> = {
      'Copied from an ASQA passage': some(passages).flatMap((source) =>
        some(sentences(source.text).filter(makesClaim))
          .slice(0, 1)
          .map((claim) => ({ claim, sources: [source] })),
      ),
      'AttributionBench, supported': labelledAs(true),
      'AttributionBench, unsupported': labelledAs(false),
    };
    const rows = [[`Passed by ${judge.id}`, 'Whole passages', 'Also the closest sentences']];
    for (const [kind, cases] of Object.entries(kinds)) {
      const passed = await each(kind, cases, async ({ claim, sources }) => {
        const all = sources.map((_, i) => i + 1);
        return [
          await entails(judge, citedText(all, sources), claim),
          await entailedClosely(judge, claim, all, sources),
        ];
      });
      rows.push([kind, ...[0, 1].map((way) => share(passed.map((both) => both[way]!)))]);
    }
    printTable(rows);
  },
});
