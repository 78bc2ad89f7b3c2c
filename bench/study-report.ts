// Reports on the study's runs, and publishes them: scores alone for the public sets, whole runs for ours.

import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { print } from '../src/cli/terminal.ts';
import { isBundled } from '../src/lab/datasets/sources.ts';
import type { Outcome, ScoredRun } from '../src/lab/entries.ts';
import type { Experiment } from '../src/lab/experiment.ts';
import { gather } from '../src/lab/gather.ts';
import { chartSheet } from '../src/lab/report/charts.ts';
import { groupsOf, shortName, type Group } from '../src/lab/report/groups.ts';
import { partsOf } from '../src/lab/report/layout.ts';
import { reportOn } from '../src/lab/report/report.ts';
import { resultOf, type Findings, type Result } from '../src/lab/results.ts';
import { entriesIn, findExperiments } from '../src/storage/experiment-folder.ts';
import { writeWhole } from '../src/storage/files.ts';
import { printTable } from './shared.ts';
import { differences, reasoning, triggers } from './study-tables.ts';

const ROOT = path.join(import.meta.dirname, '..');
const CLEAN = { name: 'clean: asqa-alce and asqa-clean', kind: 'ALCE', digest: 'clean', notes: [] };
const SCORES = ['str_em', 'citation_recall', 'citation_precision', 'rfcp'] as const;

const writerOf = ({ experiments: [{ models }] }: Group): string => shortName(models.generator);
const nameOf = (group: Group): string => `${writerOf(group)}, ${group.experiments[0].dataset.name}`;
const isShipped = ({ task, dataset }: Experiment): boolean =>
  task === 'cited' && isBundled(dataset.name);
const write = (file: string, data: string | Buffer): Promise<void> =>
  writeWhole(path.join(ROOT, file), Buffer.from(data));

function plots(groups: Group[]): string {
  return chartSheet(
    groups.flatMap((group) =>
      partsOf(reportOn([group]))[0]!
        .charts.slice(1, 2)
        .map((chart) => ({
          ...chart,
          title: `${chart.title}: ${nameOf(group).replace(/: .*/, '')}`,
        })),
    ),
  );
}

function scoresCsv(groups: Group[]): string {
  const lines = groups.flatMap((group) =>
    [...group.conditions.values()]
      .flat()
      .map(({ item_id, strategy, scores, cost, answer, outcomes }) =>
        [
          group.experiments[0].dataset.name,
          item_id,
          strategy,
          ...SCORES.map((name) => scores?.[name] && Number(scores[name].toFixed(3))),
          cost?.tokens,
          answer?.fired,
          outcomes?.join(' '),
        ].join(),
      ),
  );
  return [
    ['set', 'item', 'condition', ...SCORES, 'tokens', 'fired', 'outcomes'].join(),
    ...lines,
    '',
  ].join('\n');
}

export async function reportStudy(folder: string, publish: boolean): Promise<void> {
  const whole = new Map<Result, Outcome>();
  const keep = (outcome: Outcome): Result => {
    const result = resultOf(outcome);
    whole.set(result, outcome);
    return result;
  };
  const all: Findings[] = [];
  for (const files of await findExperiments(folder))
    all.push(
      ...(await gather(
        entriesIn(files, () => undefined),
        keep,
      )),
    );
  const begun = all.filter(({ results }) => results.length > 0);
  const pooled = begun
    .filter(({ experiment }) => /^asqa-(?:alce|clean)$/.test(experiment.dataset.name))
    .map((found) => ({ ...found, experiment: { ...found.experiment, dataset: CLEAN } }));
  const [groups, cleans] = [groupsOf(begun), groupsOf(pooled)];

  for (const group of [...groups, ...cleans]) {
    const { conditions, experiments } = group;
    print(`\n## ${nameOf(group)}\n`);
    if (experiments[0].task === 'reasoning') printTable(reasoning(group), false);
    if (!conditions.has('baseline')) continue;
    printTable(differences(group, 'baseline'), false);
    const rivals = new Map(
      [...conditions].filter(([name]) => name === 'auto' || name === 'self-refine'),
    );
    if (rivals.size === 2)
      printTable(differences({ ...group, conditions: rivals }, 'self-refine'), false);
    const runs = conditions.get('baseline')!.filter(({ cost }) => cost);
    printTable(await triggers(runs.map((result) => whole.get(result) as ScoredRun)), false);
  }
  if (!publish) return;

  // Each writer has files of its own, so that different machines can run them.
  const measured = groups.filter((group) => !isShipped(group.experiments[0]));
  for (const writer of new Set(measured.map(writerOf))) {
    const own = (group: Group): boolean => writerOf(group) === writer;
    await write(`docs/study/${writer}.csv`, scoresCsv(measured.filter(own)));
    const noisy = measured.filter((group) => nameOf(group).endsWith('asqa-noisy'));
    await write(`docs/study/${writer}.svg`, plots([...cleans, ...noisy].filter(own)));
  }

  // An item's runs lie together, since they share their passages and so compress well.
  const shipped = begun.filter(({ experiment }) => isShipped(experiment));
  const created = shipped[0]?.experiment.created;
  const lines = shipped.flatMap(({ experiment, results }) => [
    { ...experiment, created },
    ...results
      .toSorted((a, b) => String(a.item_id).localeCompare(String(b.item_id)))
      .map((result) => whole.get(result)),
  ]);
  if (lines.length > 0)
    await write(
      'public/study/runs.jsonl.gz',
      gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(''), { level: 9 }),
    );
}
