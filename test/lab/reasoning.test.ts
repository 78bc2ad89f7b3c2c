import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomGraph } from '../../src/lab/datasets/graphs.ts';
import { gradeChoice } from '../../src/lab/reasoning/choice.ts';
import { gradePaths, shortestWeights } from '../../src/lab/reasoning/paths.ts';
import { reportExports } from '../../src/lab/report/exports.ts';
import { experiment, studyOf } from '../support/lab.ts';
import { scripted } from '../support/models.ts';

/** Every path that repeats no node, lightest first. */
function allPaths({ nodes, edges }, path = [0], weight = 0) {
  if (path.at(-1) === nodes - 1) return [{ path, weight }];
  return edges
    .filter(([from, to]) => from === path.at(-1) && !path.includes(to))
    .flatMap(([, to, w]) => allPaths({ nodes, edges }, [...path, to], weight + w))
    .sort((a, b) => a.weight - b.weight);
}

describe('shortest paths', () => {
  // Two paths of weight 4, and one of 9.
  const graph = {
    id: 1,
    nodes: 4,
    paths: 1,
    edges: [
      [0, 1, 1],
      [1, 3, 3],
      [0, 2, 2],
      [2, 3, 2],
      [0, 3, 9],
      [1, 0, 0],
    ],
  };

  test('generated graphs repeat from their seed, and their weights are those of a full search', () => {
    expect(randomGraph(1, 5)).toEqual(randomGraph(1, 5));
    expect(randomGraph(1, 5).edges).not.toEqual(randomGraph(2, 5).edges);
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 6 }), (seed, paths) => {
        const made = randomGraph(seed, 0);
        const best = allPaths(made);
        expect(shortestWeights({ ...made, paths })).toEqual(
          best.slice(0, paths).map(({ weight }) => weight),
        );
        const reply = best.slice(0, made.paths).map(({ path }) => path.join(' -> '));
        expect(gradePaths(`Answer:\n${reply.join('\n')}`, made).outcome).toBe('right');
      }),
    );
  });

  test.each([
    ['Answer: 0 -> 1 -> 3', 'right'],
    ['**Answer:** $0 \\to 2 \\to 3$ (0→2 costs 2)', 'right'],
    ['0 -> 3 costs 9, so the best is 0 -> 2 -> 3.', 'right'],
    ['submit_paths(paths=[[0, 1, 3]], weights=[0, 3])', 'right'],
    ['Answer: 0, 2, 3', 'right'],
    ['Answer: 0 -> 1 -> 3. No, the answer is 0-3', 'wrong'],
    ['Answer: 0 -> 1 -> 2 -> 3', 'wrong'],
    ['Answer: 0 -> 1 -> 0 -> 1 -> 3', 'wrong'],
    ['Answer: 0 -> 3\n0 -> 1 -> 3', 'wrong'],
    ['Answer: 1 -> 3', 'wrong'],
    ['First 0 -> 1, and then', 'unreadable'],
    ['Answer: 4', 'unreadable'],
  ])('%j is %s', (reply, outcome) => expect(gradePaths(reply, graph).outcome).toBe(outcome));

  test('of two paths wanted, both must be given, and not the same one twice', () => {
    const grade = (reply) => gradePaths(reply, { ...graph, paths: 2 }).outcome;
    expect(['Answer: 0->2->3\n0->1->3', 'Answer: 0->1->3\n0->1->3'].map(grade)).toEqual([
      'right',
      'wrong',
    ]);
  });
});

describe('choices', () => {
  const item = {
    id: 1,
    question: 'Which?',
    choices: ['the ulna', 'the radius', 'a rib', 'the femur'],
    answer: 'B',
  };
  test.each([
    ['B', 'B'],
    ['A lesion would do it.\n**Answer: (B)**', 'B'],
    ['Answer: A. On reflection, the correct answer is B because of the thumb.', 'B'],
    ['C. a rib', 'C'],
    ['The answer is the radius.', 'B'],
    ['So \\boxed{D}', 'D'],
    ['answer: b', 'B'],
    ['The answer is A because it is medial.', 'A'],
    ['The most likely bone is the radius (B). The ulna (A) is medial.', 'B'],
    ['The best fit is the thigh bone (Option D).\n\nIt is long.', 'D'],
    ['The most likely bone is **C. A rib**. It curves.', 'C'],
    ['The most likely bone is the radius (B).\nAnswer: A', 'A'],
    ['The ulna (A) is the most medial. The radius (B) is lateral.', null],
    ['The best fit is not the ulna (A).', null],
    ['The best fit is the ulna (A) or the radius (B).', null],
    ['The most likely lack is of vitamin D. Bones need it.', null],
    ['The best fit is the skull (E).', null],
    ['A bone of the arm is likely.', null],
    ['The answer is a matter of debate.', null],
    ['Answer: A or B', null],
    ['Answer: E', null],
    ['A. the ulna\nB. the radius\nC. a rib', null],
  ])('%j is read as %s', (reply, answer) => {
    expect(gradeChoice(reply, item)).toEqual({
      answer,
      outcome: { B: 'right', null: 'unreadable' }[answer] ?? 'wrong',
    });
  });

  test('any reply gets a grade', () => {
    fc.assert(
      fc.property(fc.string(), (reply) =>
        [null, ...'ABCD'].includes(gradeChoice(reply, item).answer),
      ),
    );
  });
});

describe('Self-Refine', () => {
  const rows = ['One?', 'Two <|im_end|>?', 'Three?'].map((question) => ({
    question,
    choices: ['x', 'y'],
    answer: 'A',
  }));

  test('each stage has its temperature, and conditions with one draft temperature share a draft', async () => {
    const { model, requests } = scripted(Array(8).fill('Answer: A'));
    const strategies = ['cfg1', 'self-refine:temperatures=0.7/0.2/0.3', 'cfg2'];
    await experiment(strategies, { rows: rows.slice(1, 2), model, settings: { rounds: 1 } });
    expect(requests.map(({ temperature }) => temperature)).toEqual([
      0.7, 1, 1.5, 0.2, 0.3, 0.1, 1, 0.7,
    ]);
    expect(JSON.stringify(requests)).not.toContain('<|im_end|>');
  });

  test('the curves keep unreadable answers apart from wrong ones', async () => {
    const answers = [
      ['A', 'B', 'B'],
      ['B', 'A', 'A'],
      ['Hmm.', 'A', 'Hmm.'],
    ];
    const { model, requests } = scripted(
      answers.flatMap(([a, b, c]) => [a, 'Look again.', b, 'Once more.', c]),
    );
    const study = studyOf(await experiment(['cfg2'], { rows, model, settings: { rounds: 2 } }));
    expect(requests[4].messages.map(({ content }) => content).slice(1)).toEqual([
      'B',
      expect.stringContaining('Once more.'),
    ]);

    const [row] = study.report.strategies;
    expect(row).toMatchObject({ helped: 1, harmed: 1, calls_per_item: 5, citation_f1: null });
    const counts = (key) => row.iterations.map((step) => step[key].count ?? step[key]);
    expect(['accuracy', 'best_so_far', 'wrong', 'unreadable'].map(counts)).toEqual([
      [1, 2, 1],
      [1, 3, 3],
      [1, 1, 1],
      [1, 0, 1],
    ]);
    expect(row.iterations[1]).toMatchObject({
      after_right: { share: 0 },
      after_wrong: { share: 100, of: 1 },
      after_unreadable: { of: 1 },
    });
    expect(study.report.groups[0].comparisons).toMatchObject([
      { against: 'draft', difference: 0, verdict: 'not enough evidence' },
    ]);
    expect(await reportExports(study).at(-1).write()).toMatch(
      /Accuracy by iteration.*best so far.*wrong before/s,
    );
  });
});
