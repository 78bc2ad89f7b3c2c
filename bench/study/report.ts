// Reports on the study's runs, and publishes them: scores alone for the public sets, whole runs for ours.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Problem } from '../../src/core/errors.ts';
import { premise } from '../../src/core/verify/evidence.ts';
import { isBundled } from '../../src/lab/datasets/sources.ts';
import type { Outcome } from '../../src/lab/entries.ts';
import type { Experiment } from '../../src/lab/experiment.ts';
import { gather } from '../../src/lab/gather.ts';
import { wholeHits } from '../../src/lab/metrics/answers.ts';
import { chartSheet } from '../../src/lab/report/charts.ts';
import { groupsOf, shortName, type Group } from '../../src/lab/report/groups.ts';
import { partsOf } from '../../src/lab/report/layout.ts';
import { reportOn } from '../../src/lab/report/report.ts';
import { keepingIn, type Findings, type Result } from '../../src/lab/results.ts';
import { entriesIn, findExperiments } from '../../src/platform/node/experiment-folder.ts';
import { writeWhole } from '../../src/platform/node/files.ts';
import { print } from '../../src/terminal/output.ts';
import { printTable } from '../shared/bench.ts';
import { CONDITIONS, QUESTIONS } from './parts.ts';
import { extended, findingsIn, PUBLISHED, scoreRow, writeScores, type ScoreRow } from './scores.ts';
import { contrasts, declining, differences, levels, reasoning, triggers } from './tables.ts';

const SHIPPED = path.join(import.meta.dirname, '../../public/study/runs.jsonl.gz');

type Traces = Map<Result, Outcome>;

const writerOf = ({ experiments: [{ models }] }: Group): string => shortName(models.generator);
const setOf = ({ experiments: [{ dataset }] }: Group): string => dataset.name;
const nameOf = (group: Group): string => `${writerOf(group)}, ${setOf(group)}`;
const isShipped = ({ task, dataset }: Experiment): boolean =>
  task === 'cited' && isBundled(dataset.name);

async function runsIn(folder: string, traces: Traces): Promise<Findings[]> {
  const all: Findings[] = [];
  for (const files of existsSync(folder) ? await findExperiments(folder) : []) {
    const entries = entriesIn(files, () => undefined);
    all.push(...(await gather(entries, keepingIn(traces))));
  }
  return all.filter(({ results }) => results.length > 0);
}

function isFindable(outcome: Outcome): boolean | undefined {
  if (outcome.format !== 'citeloop-run' || !outcome.gold.answers) return undefined;
  const texts = outcome.passages.map(premise);
  return wholeHits(texts, outcome.gold.answers).includes(true);
}

function scoresOf(
  groups: Group[],
  traces: Traces,
  earlier: Map<string, ScoreRow[]>,
): Map<string, ScoreRow[]> {
  const scores = new Map(earlier);
  for (const group of groups) {
    if (groups.some((other) => other !== group && nameOf(other) === nameOf(group))) {
      throw new Problem(
        'input',
        `The parts of ${nameOf(group)} were run with different data, verifiers or judges. Remove the odd ones from bench/out/study.`,
      );
    }
    const rows = [...group.conditions.values()]
      .flat()
      .map((run) => scoreRow(setOf(group), run, isFindable(traces.get(run)!)));
    scores.set(writerOf(group), extended(scores.get(writerOf(group)) ?? [], rows));
  }
  return scores;
}

function groupsIn(writer: string, rows: ScoreRow[]): Group[] {
  const sets = [...new Set(rows.map(({ set }) => set))];
  return groupsOf(
    sets.map((name) =>
      findingsIn(
        rows.filter(({ set }) => set === name),
        { writer, name, order: CONDITIONS },
      ),
    ),
  );
}

function printGroup(group: Group): void {
  print(`\n## ${nameOf(group)}\n`);
  if (group.experiments[0].task === 'reasoning') return printTable(reasoning(group), false);
  printTable(levels(group), false);
  if (!group.conditions.has('baseline')) return;
  printTable(differences(group, 'baseline'), false);
  for (const [question, pairs] of Object.entries(QUESTIONS)) {
    const rows = contrasts(group, question, pairs);
    if (rows.length > 1) printTable(rows, false);
  }
  if (group.conditions.has('nli')) printTable(triggers(group), false);
}

function plots(groups: Group[]): string {
  return chartSheet(
    groups
      .filter((group) => setOf(group).startsWith('asqa-'))
      .flatMap((group) =>
        partsOf(reportOn([group]))[0]!
          .charts.slice(1, 2)
          .map((chart) => ({ ...chart, title: `${chart.title}: ${nameOf(group)}` })),
      ),
  );
}

/** An item's runs lie together, since they share their passages and so compress well. */
async function ship(shipped: Findings[], traces: Traces): Promise<void> {
  if (shipped.length === 0) return;
  const { created } = shipped[0]!.experiment;
  const lines = shipped.flatMap(({ experiment, results }) => [
    { ...experiment, created },
    ...results
      .toSorted((a, b) => String(a.item_id).localeCompare(String(b.item_id)))
      .map((result) => traces.get(result)),
  ]);
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  await writeWhole(SHIPPED, gzipSync(text, { level: 9 }));
}

export async function reportStudy(
  folder: string,
  earlier: Map<string, ScoreRow[]>,
  publish: boolean,
): Promise<void> {
  const traces: Traces = new Map();
  const runs = await runsIn(folder, traces);
  const shipped = runs.filter(({ experiment }) => isShipped(experiment));
  const measured = groupsOf(runs.filter((findings) => !shipped.includes(findings)));

  // Each writer has files of its own, so that different machines can run them.
  for (const [writer, rows] of scoresOf(measured, traces, earlier)) {
    const groups = groupsIn(writer, rows);
    groups.forEach(printGroup);
    print(`\n## ${writer}, declining\n`);
    printTable(declining(rows), false);
    if (!publish) continue;
    await writeWhole(path.join(PUBLISHED, `${writer}.csv`), Buffer.from(writeScores(rows)));
    await writeWhole(path.join(PUBLISHED, `${writer}.svg`), Buffer.from(plots(groups)));
  }
  groupsOf(shipped).forEach(printGroup);
  if (publish) await ship(shipped, traces);
}
