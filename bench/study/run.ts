// The study of docs/study.md. It resumes, and ends by reporting on whatever has been run.

import path from 'node:path';
import type { Attributor } from '../../src/core/ports.ts';
import { splitNames } from '../../src/core/text/name-list.ts';
import { plan } from '../../src/lab/experiment.ts';
import { needsOf } from '../../src/lab/needs.ts';
import { fileName } from '../../src/lab/report/exports.ts';
import { shortName } from '../../src/lab/report/groups.ts';
import { MAX_CONCURRENCY, runExperiment } from '../../src/lab/runner.ts';
import { assemble } from '../../src/lab/trials.ts';
import { withJournal } from '../../src/platform/node/experiment-folder.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { ATTRIBUTOR_FLAG, chooseAttributor } from '../../src/terminal/attributors.ts';
import {
  ANSWER_FLAGS,
  chooseGenerator,
  chooseJudge,
  chooseVerifier,
  JUDGE_FLAG,
} from '../../src/terminal/choices.ts';
import { openDataset } from '../../src/terminal/datasets.ts';
import { meter, note } from '../../src/terminal/output.ts';
import { DATA_FLAG, OUT, runBench } from '../shared/bench.ts';
import { stored } from '../shared/judgements.ts';
import { keeping, replaying } from '../shared/stored.ts';
import { PARTS, type Part, type PartName } from './parts.ts';
import { reportStudy } from './report.ts';
import { publishedScores, rowKey, type ScoreRow } from './scores.ts';
import { studySet, type Split } from './sets.ts';

/** ASQA's longest items, with room to critique and revise. */
const CONTEXT = 4096;
const TIMES = 'Equal requests shared a reply and a judgement, so compare tokens and not seconds.';

/** The published scores, if they are asked for. They are of the test split, under the default verifier and judge. */
async function earlierScores(args: Arguments, split: Split): Promise<Map<string, ScoreRow[]>> {
  if (!args.has('extend')) return new Map();
  if (split === 'tune' || ['profile', 'verifier', 'judge'].some((flag) => args.has(flag)))
    throw args.misuse('--extend needs the test split, and the default profile, verifier and judge');
  return publishedScores();
}

async function runParts(args: Arguments, split: Split, folder: string): Promise<void> {
  const names = args.some('parts', Object.keys(PARTS) as PartName[]);
  const sets = args.some('sets', [
    ...new Set(Object.values(PARTS).flatMap((part) => Object.keys(part.sets))),
  ]);
  const earlier = await earlierScores(args, split);
  const live = await chooseGenerator(args)(CONTEXT);
  const known = new Set(earlier.get(shortName(live.id))?.map(rowKey));
  const [verifier, judge] = [await chooseVerifier(args)(), await chooseJudge(args)()];
  const remembered = {
    model: replaying(live),
    verifier: await stored(verifier),
    judge: await stored(judge),
  };

  for (const name of names) {
    const part: Part = PARTS[name];
    const strategies = args.has('strategy') ? splitNames(args.text('strategy')!) : part.strategies;
    let attributor: Attributor | undefined;
    for (const [set, usual] of Object.entries(part.sets).filter(([one]) => sets.includes(one))) {
      const limit = args.number('limit', [1, 1000]) ?? usual;
      const dataset = {
        ...(await openDataset(await studySet(args, set, split), {})),
        name: set,
        notes: [TIMES],
      };
      const planned = plan(dataset, { strategies, limit });
      const items = planned.items.filter(({ id }) =>
        strategies.some((condition) => !known.has(rowKey({ set, item: String(id), condition }))),
      );
      if (needsOf(planned).attributes) attributor ??= keeping(await chooseAttributor(args)());
      const job = assemble({ ...planned, items }, { ...remembered, attributor });
      const show = meter(20);
      await withJournal(
        path.join(folder, fileName(live.id), `${set}.${name}`),
        job.experiment,
        (journal) =>
          runExperiment({
            ...job,
            journal,
            concurrency: args.number('concurrency', [1, MAX_CONCURRENCY]),
            onProgress({ done, total }, latest) {
              if (latest?.failure) note(`Failed: ${latest.item_id}: ${latest.failure}`);
              show(`${name}, ${set}: ${done} of ${total}`, done, total);
            },
          }),
      );
    }
  }
}

await runBench({
  summary: 'Compare the strategies on clean and noisy retrieval, and on reasoning',
  flags: {
    parts: { value: 'A,B', help: `Only these of ${Object.keys(PARTS).join(', ')}` },
    sets: { value: 'A,B', help: 'Only these data sets' },
    strategy: { value: 'A,B', help: 'In place of each part’s own conditions' },
    limit: { value: 'N', help: 'In place of each part’s own number of items' },
    split: { value: 'NAME', help: 'test (the default) or tune' },
    concurrency: { value: 'N', help: 'Items at once, with --endpoint (1)' },
    extend: { help: 'Build on the published scores: skip their items, and report on them too' },
    report: { help: 'Run nothing, and report on what there is' },
    publish: {
      help: 'Also write the scores and plots into docs/, and the bundled runs into public/',
    },
    data: DATA_FLAG,
    ...ANSWER_FLAGS,
    judge: JUDGE_FLAG,
    attributor: ATTRIBUTOR_FLAG,
  },
  examples: ['--endpoint http://127.0.0.1:8080/v1 --concurrency 4 --data ~/data'],

  async run(args) {
    const split = args.choice('split', ['test', 'tune']) ?? 'test';
    const folder = path.join(OUT, 'study', split);
    if (!args.has('report')) await runParts(args, split, folder);
    await reportStudy(folder, await earlierScores(args, split), args.has('publish'));
  },
});
