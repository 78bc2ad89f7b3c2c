// The study's scores on public data, one row an item and condition, with none of the data's text.
// The tables and plots are made from these rows alone, so the published files are enough to check them.

import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Papa from 'papaparse';
import { Problem } from '../../src/core/errors.ts';
import { setupFor } from '../../src/lab/experiment.ts';
import type { Findings, Result } from '../../src/lab/results.ts';

export const PUBLISHED = path.join(import.meta.dirname, '../../docs/study');

const SCORES = ['str_em', 'citation_recall', 'citation_precision', 'rfcp'] as const;
const CONDUCT = ['tokens', 'fired', 'declined', 'retrieval'] as const;
const COLUMNS = [
  'set',
  'item',
  'condition',
  ...SCORES,
  ...CONDUCT,
  'outcomes',
  'findable',
] as const;
/** A value that does not apply is empty. A run that failed has no tokens. */
export type ScoreRow = Record<(typeof COLUMNS)[number], string>;

function rounded(value?: number | null): number | null | undefined {
  return value && Number(value.toFixed(3));
}

/** `findable` says whether any expected answer stands in the run's passages. */
export function scoreRow(set: string, result: Result, findable?: boolean): ScoreRow {
  const { item_id, strategy, scores, cost, answer, outcomes } = result;
  const values = [
    ...[set, item_id, strategy],
    ...SCORES.map((name) => rounded(scores?.[name])),
    ...[cost?.tokens, answer?.fired, answer?.abstained, rounded(answer?.reflection?.retrieval)],
    ...[outcomes?.join(' '), findable],
  ];
  return Object.fromEntries(COLUMNS.map((name, i) => [name, String(values[i] ?? '')])) as ScoreRow;
}

export function rowKey(row: Pick<ScoreRow, 'set' | 'item' | 'condition'>): string {
  return [row.set, row.condition, row.item].join('\t');
}

function byKey(rows: readonly ScoreRow[]): Map<string, ScoreRow> {
  return new Map(rows.map((row) => [rowKey(row), row]));
}

/** Sorted, so that the order of running cannot matter. Of two rows for one run, the later stands. */
export function merged(rows: readonly ScoreRow[]): ScoreRow[] {
  const latest = byKey(rows);
  return [...latest.keys()].sort().map((key) => latest.get(key)!);
}

/** Another machine can write other drafts. A run must not be set against a draft that was not its own. */
export function extended(earlier: readonly ScoreRow[], fresh: readonly ScoreRow[]): ScoreRow[] {
  const [before, now] = [byKey(earlier), byKey(fresh)];
  const stranded = earlier.filter((row) => {
    const draft = rowKey({ ...row, condition: 'baseline' });
    const isRedrafted = now.has(draft) && !isDeepStrictEqual(now.get(draft), before.get(draft));
    return isRedrafted && !now.has(rowKey(row));
  });
  if (stranded.length === 0) return merged([...earlier, ...fresh]);
  const conditions = [...new Set(stranded.map(({ condition }) => condition))];
  throw new Problem(
    'input',
    `This machine's drafts on ${stranded[0]!.set} differ from the published ones, so the scores cannot be joined. ` +
      `Run these here too, without --extend: ${conditions.join(', ')}.`,
  );
}

export function writeScores(rows: readonly ScoreRow[]): string {
  return `${Papa.unparse({ fields: [...COLUMNS], data: [...rows] }, { newline: '\n' })}\n`;
}

export function readScores(csv: string): ScoreRow[] {
  return Papa.parse<ScoreRow>(csv, { header: true, skipEmptyLines: true, delimiter: ',' }).data;
}

/** By writer. */
export async function publishedScores(): Promise<Map<string, ScoreRow[]>> {
  const scores = new Map<string, ScoreRow[]>();
  for (const file of (await readdir(PUBLISHED)).filter((name) => name.endsWith('.csv'))) {
    const csv = await readFile(path.join(PUBLISHED, file), 'utf8');
    scores.set(path.basename(file, '.csv'), readScores(csv));
  }
  return scores;
}

function answerIn({ declined, fired, retrieval }: ScoreRow): Result['answer'] {
  const unrecorded = {
    unanswerable: false,
    dropped: false,
    relevant: null,
    critique: '',
    keep: '',
  };
  const ratings = { relevance: null, support: null, utility: null };
  return {
    ...unrecorded,
    abstained: declined === 'true',
    fired: fired ? fired === 'true' : null,
    ...(retrieval && { reflection: { retrieval: Number(retrieval), ...ratings } }),
  };
}

function resultIn(row: ScoreRow): Result {
  const scores = SCORES.filter((name) => row[name]).map((name) => [name, Number(row[name])]);
  return {
    item_id: row.item,
    strategy: row.condition,
    question: '',
    ...(row.tokens
      ? { cost: { calls: 0, tokens: Number(row.tokens), ms: 0 } }
      : { failure: 'The run failed.' }),
    ...(scores.length > 0 && { scores: { words: 0, ...Object.fromEntries(scores) } }),
    ...(row.declined && { answer: answerIn(row) }),
    ...(row.outcomes && { outcomes: row.outcomes.split(' ') as Result['outcomes'] }),
  };
}

/** The rows as one experiment, which the Lab's comparisons can read. `order` ranks its conditions. */
export function findingsIn(
  rows: readonly ScoreRow[],
  { writer, name, order }: { writer: string; name: string; order: readonly string[] },
): Findings {
  const task = rows.some(({ outcomes }) => outcomes) ? 'reasoning' : 'cited';
  const conditions = new Set(rows.map(({ condition }) => condition));
  return {
    experiment: {
      format: 'citeloop-experiment',
      version: 2,
      created: '',
      task,
      dataset: { name, kind: '', digest: name, notes: [] },
      collection: null,
      strategies: [...new Set([...order.filter((one) => conditions.has(one)), ...conditions])],
      models: { generator: writer, runtime: '', verifier: null, judge: null },
      settings: setupFor(task, {}),
      shard: [1, 1],
      items: new Set(rows.map(({ item }) => item)).size,
    },
    results: rows.map(resultIn),
  };
}
