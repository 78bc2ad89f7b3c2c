// The values come from tools/reference_statistics.py.

import { expect, test } from 'vitest';
import { seeded } from '../../src/core/random.ts';
import { FIGURE } from '../../src/lab/report/measures.ts';
import { Bootstrap, holm, pairedTest, wilson } from '../../src/lab/statistics.ts';
import { fixture } from '../support/files.ts';

const scipy = JSON.parse(fixture('scipy.json'));
/** Four standard errors of a p-value estimated from 10,000 draws. */
const slack = (p: number) => 4 * Math.sqrt((p * (1 - p)) / 10_000) + 1e-4;

test.each(scipy.paired)(
  'the test and interval for $name are SciPy’s',
  ({ a, b, exact, p, interval }) => {
    expect(Math.abs(pairedTest(a, b, FIGURE) - p)).toBeLessThan(exact ? 1e-12 : slack(p));
    const ours = new Bootstrap().interval(
      [...a, ...b],
      (means) => FIGURE(means.slice(0, a.length)) - FIGURE(means.slice(a.length)),
    );
    for (const end of [0, 1]) {
      expect(Math.abs(ours[end] - interval[end])).toBeLessThan(0.025 * (interval[1] - interval[0]));
    }
  },
);

test.each(scipy.mcnemar)('%i gains and %i losses give McNemar’s exact p', (up, down, p) => {
  const column = (first, second) => [
    [...Array(up).fill(first), ...Array(down).fill(second), ...Array(50).fill(1)],
  ];
  expect(Math.abs(pairedTest(column(1, 0), column(0, 1), FIGURE) - p)).toBeLessThan(
    up + down <= 16 ? 1e-12 : slack(p),
  );
});

test('Holm’s correction and Wilson’s interval agree too', () => {
  const close = (values) => values.map((value) => expect.closeTo(value, 9));
  expect(holm(scipy.holm[0])).toEqual(close(scipy.holm[1]));
  for (const [count, of, interval] of scipy.wilson) {
    expect(wilson((100 * count) / of, of)).toEqual(close(interval.map((end) => 100 * end)));
  }
});

test('two strategies that are the same are told apart about one time in twenty', () => {
  const random = seeded('null');
  const column = () => [Array.from({ length: 30 }, random)];
  const found = Array.from({ length: 300 }, () => pairedTest(column(), column(), FIGURE)).filter(
    (p) => p < 0.05,
  );
  expect(found.length).toBeGreaterThan(5);
  expect(found.length).toBeLessThan(27);
  expect(pairedTest([[1, 2]], [[1, 2]], FIGURE)).toBe(1);
});
