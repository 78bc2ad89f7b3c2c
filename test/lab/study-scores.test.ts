// The study's published scores, from which its tables are made.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONDITIONS, PARTS, QUESTIONS } from '../../bench/study/parts.ts';
import {
  extended,
  findingsIn,
  merged,
  publishedScores,
  readScores,
  scoreRow,
  writeScores,
} from '../../bench/study/scores.ts';
import { declining, differences, levels, triggers } from '../../bench/study/tables.ts';
import { parseConditions } from '../../src/lab/conditions.ts';
import { groupsOf } from '../../src/lab/report/groups.ts';

const run = (item_id, strategy, recall, tokens = 100) => ({
  item_id,
  strategy,
  question: 'Not to be published?',
  cost: { calls: 1, tokens, ms: 5 },
  scores: { words: 3, str_em: 1, citation_recall: recall, citation_precision: recall },
});
const findings = (rows) => findingsIn(rows, { writer: 'w', name: 's', order: ['baseline'] });

test('any rows are read back as they were written', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.string(), fc.string(), share, fc.nat())), (runs) => {
      const rows = runs.map((values) => scoreRow('s', run(...values)));
      expect(readScores(writeScores(rows))).toEqual(rows);
    }),
  );
});

test('a score of 0, a score that does not apply and a failure stay apart, and no text is kept', () => {
  const failed = { ...run('b', 'auto', 0), cost: undefined, failure: 'Out of memory.' };
  const csv = writeScores([run('a', 'auto', 0), failed].map((one) => scoreRow('s', one)));
  expect(csv).not.toMatch(/published|memory/);
  const [zero, failure] = findings(readScores(csv)).results;
  expect(zero.scores).toEqual({ words: 0, str_em: 1, citation_recall: 0, citation_precision: 0 });
  expect([zero.cost.tokens, failure.cost, Boolean(failure.failure)]).toEqual([
    100,
    undefined,
    true,
  ]);
});

test('new runs add to earlier ones, and replace those of the same item and condition', () => {
  const earlier = [run('a', 'auto', 0, 999), run('a', 'baseline', 0)];
  const later = [run('a', 'auto', 1, 200), run('b', 'auto', 1), run('b', 'baseline', 1)];
  const rows = merged([...earlier, ...later].map((one) => scoreRow('s', one)));
  const [group] = groupsOf([findings(rows)]);
  expect(levels(group)[1].slice(0, 3)).toEqual(['`baseline`', 2, '50.0 (0.0 to 100.0)']);
  const [, auto] = differences(group, 'baseline');
  expect(auto[2]).toMatch(/^\+50\.0 /);
  expect(auto[5]).toMatch(/^1\.50 /);
});

test('earlier runs are never set against a draft that has since changed', () => {
  const rows = (...runs) => runs.map((one) => scoreRow('s', one));
  const earlier = readScores(writeScores(rows(run('a', 'baseline', 0), run('a', 'nli', 1))));
  const added = run('a', 'self-rag', 1);
  const redrafted = run('a', 'baseline', 0, 120);
  expect(extended(earlier, rows(run('a', 'baseline', 0), added))).toHaveLength(3);
  expect(() => extended(earlier, rows(redrafted, added))).toThrow(/without --extend: nli\.$/);
  expect(extended(earlier, rows(redrafted, added, run('a', 'nli', 0)))).toHaveLength(3);
});

test('a trigger’s alarms and Self-RAG’s retrieval rate are read from the scores alone', () => {
  const did = (one, answer) => ({ ...one, answer: { abstained: false, fired: null, ...answer } });
  const runs = [
    ...[0, 0, 1].map((recall, i) => did(run(i, 'baseline', recall))),
    ...[true, false, false].map((fired, i) => did(run(i, 'nli', 1), { fired })),
    ...[1, 0.5].map((retrieval, i) => did(run(i, 'self-rag', 1), { reflection: { retrieval } })),
  ];
  const rows = readScores(writeScores(runs.map((one) => scoreRow('s', one))));
  const [group] = groupsOf([findings(rows)]);
  expect(triggers(group)[1].join()).toMatch(/^nli,3,1 of 1: .*,1 of 2: /);
  expect(levels(group).at(-1).at(-1)).toBe('75.0');
});

test('questions that were declined are counted apart, by whether their passages held an answer', () => {
  const row = (id, abstained, findable) =>
    scoreRow('s', { ...run(id, 'auto', Number(!abstained)), answer: { abstained } }, findable);
  const rows = [row(1, true, false), row(2, true, true), row(3, false, true)];
  expect(declining(rows).at(-1)).toEqual(['s, `auto`', '2 of 3', 1, '100.0']);
});

test('the study runs both sides of every pair that it compares, and each control matches its trigger', () => {
  for (const pair of Object.values(QUESTIONS).flat(2)) expect(CONDITIONS).toContain(pair);
  const conditions = parseConditions(PARTS.conditions.strategies, 'cited');
  const matches = Object.fromEntries(conditions.map(({ name, match }) => [name, match]));
  const controlled = Object.values(QUESTIONS)
    .flat()
    .filter(([, against]) => matches[against]);
  expect(controlled).toHaveLength(4);
  for (const [name, against] of controlled) expect(matches[against]).toBe(name);
});

test('every published run of a cited answer has a baseline to be set against', async () => {
  const published = await publishedScores();
  expect(published.size).toBeGreaterThan(1);
  for (const rows of published.values()) {
    const place = ({ set, item }) => `${set} ${item}`;
    const baselines = new Set(rows.filter((row) => row.condition === 'baseline').map(place));
    expect(rows.filter((row) => !row.outcomes && !baselines.has(place(row)))).toEqual([]);
  }
});
