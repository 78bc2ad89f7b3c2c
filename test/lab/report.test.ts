import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { Problem } from '../../src/core/errors.ts';
import { overlapVerifier } from '../../src/core/verify/overlap.ts';
import { readAnswers } from '../../src/lab/datasets/answers.ts';
import { PRESETS } from '../../src/lab/presets.ts';
import { alceExports, reportExports } from '../../src/lab/report/exports.ts';
import { partsOf } from '../../src/lab/report/layout.ts';
import { experiment, studyOf, townModel, towns } from '../support/lab.ts';

const reportOf = async (strategies, options?) =>
  studyOf(await experiment(strategies, options)).report;
const advice = ({ recommendations }) => recommendations.map(({ strategy }) => strategy);

test('the table, the tests and the advice follow from the runs', async () => {
  const report = await reportOf(['baseline', 'self-refine', 'nli']);
  expect(report.strategies).toMatchObject([
    {
      name: 'baseline',
      items: 24,
      str_em: 100,
      citation_f1: 50,
      rfcp: 50,
      rfcp_chance: 50,
      trigger_rate: 0,
      tokens_per_item: 110,
    },
    { name: 'self-refine', citation_f1: 100, trigger_rate: 100, calls_per_item: 3 },
    {
      name: 'nli',
      citation_f1: 100,
      trigger_rate: 50,
      tokens_per_item: 165,
      helped: 12,
      harmed: 0,
    },
  ]);
  const [f1, strEm] = report.groups[0].comparisons.filter(({ strategy }) => strategy === 'nli');
  expect(f1).toMatchObject({
    difference: 50,
    p: 2 / 2 ** 12,
    p_adjusted: 20 / 2 ** 12,
    verdict: 'better',
  });
  expect(strEm).toMatchObject({ difference: 0, p: 1, verdict: 'not enough evidence' });
  // Items that all agree do not make a figure certain.
  expect([strEm.interval[1], report.strategies[2].intervals.citation_f1[0]]).toEqual([
    expect.closeTo(13.8, 1),
    expect.closeTo(86.2, 1),
  ]);
  expect(advice(report)).toEqual([null, 'nli', 'nli']);
  expect(report.groups[0].caveats).toEqual([]);
});

test('too small a sample names no winner, however one-sided it is', async () => {
  const rows = towns(38).filter((_, i) => i % 2);
  const report = await reportOf(['baseline', 'auto'], { rows });
  expect(report.groups[0].comparisons[0]).toMatchObject({
    items: 19,
    difference: 100,
    verdict: 'not enough evidence',
  });
  expect(report.groups[0].comparisons[0].p_adjusted).toBeLessThan(0.001);
  expect(advice(report)).toEqual([null, null, null]);
});

test('a strategy that buys citations with answers is not recommended', async () => {
  const rows = towns(30);
  for (const { passages } of rows) passages[0].text += ' It is painted green.';
  const { model } = townModel((reply) => {
    if (!reply.draft) reply.text = `The bridge of Town${reply.town} is painted green [1].`;
  });
  const report = await reportOf(['baseline', 'self-refine'], { rows, model });
  expect(report.groups[0].comparisons.slice(0, 2).map(({ verdict }) => verdict)).toEqual([
    'better',
    'worse',
  ]);
  expect([report.strategies[1].harmed, advice(report).at(-1)]).toEqual([30, 'baseline']);
});

test('a judge that is the verifier is called flattering', async () => {
  const report = await reportOf(['baseline', 'auto'], { judge: overlapVerifier });
  expect(report.groups[0].caveats).toEqual([expect.stringContaining('flattered')]);
  expect(report.recommendations[0].reason).toContain('flattered');
});

test('a failed item stays in the count, scores nothing and is listed', async () => {
  const { model } = townModel(
    ({ town }) => town === 0 && Promise.reject(new Problem('model', 'It broke.')),
  );
  const report = await reportOf(['baseline'], { model, limit: 4 });
  expect(report.strategies[0]).toMatchObject({
    items: 4,
    failed: 1,
    str_em: 75,
    citation_recall: 25,
    tokens_per_item: 110,
  });
  expect(partsOf(report)[0].tables.at(-1).rows).toEqual([['t0', 'baseline', 'It broke.']]);
});

test('declining is counted apart for questions that have no answer', async () => {
  const rows = towns(6).map((row, i) => ({ ...row, unanswerable: i < 2 }));
  const { model } = townModel((reply) => {
    if (reply.town % 3 === 0) reply.text = 'The passages do not answer this question.';
  });
  expect((await reportOf(['baseline'], { rows, model })).strategies[0]).toMatchObject({
    abstention_unanswerable: 50,
    abstention_answerable: 25,
    str_em: 75,
  });
});

test('shards add up to the unsharded report, and one given twice counts once', async () => {
  const strategies = ['baseline', 'nli'];
  const shards = await Promise.all([1, 2, 3].map((i) => experiment(strategies, { shard: [i, 3] })));
  const figures = ({ strategies }) => strategies.map((row) => ({ ...row, seconds_per_item: 0 }));
  expect(figures(studyOf(...shards, shards[0]).report)).toEqual(
    figures(await reportOf(strategies)),
  );
  expect(studyOf(shards[1]).report.groups[0].caveats).toContain('Only 1 of 3 shards are here.');
});

test('other data and other backbones are compared apart, and each gets its branch', async () => {
  const all = ['baseline', 'auto'];
  const { report } = studyOf(
    await experiment(all),
    await experiment(all, { model: townModel(undefined, 'org/other').model }),
    await experiment(all, { settings: { noise: 4 } }),
  );
  expect(
    report.strategies
      .filter(({ strategy }) => strategy === 'auto')
      .map(({ name, items }) => [name, items]),
  ).toEqual([
    ['auto (towns, noise 0)', 24],
    ['auto (other, noise 0)', 24],
    ['auto (towns, noise 4)', 24],
  ]);
  expect(report.recommendations.filter(({ budget }) => budget === 'tight')).toMatchObject([
    { retrieval: 'clean', backbone: 'towns', strategy: 'auto' },
    { retrieval: 'clean', backbone: 'org/other', strategy: 'auto' },
    { retrieval: 'noisy', backbone: 'towns', strategy: 'auto' },
  ]);
});

test('the ablation sets the trigger against chance, and each critique against the generic one', async () => {
  const { comparisons } = (await reportOf(PRESETS.critiques.strategies)).groups[0];
  const pairs = comparisons
    .filter(({ isolates, metric }) => isolates && metric === 'citation_f1')
    .map((c) => `${c.isolates} ${c.strategy} ${c.against}`.replaceAll(':keep=always', ''));
  expect(pairs.map((pair) => pair.replaceAll('attribution', 'A'))).toEqual([
    'when A:critique=generic random:match=A',
    'what A:critique=targeted A:critique=generic',
    'when A:critique=targeted random:match=A:critique=targeted',
    'what A:critique=self A:critique=generic',
    'what A:critique=shuffled A:critique=generic',
    'what random:match=A:critique=targeted random:match=A',
  ]);
});

test('a sweep is plotted by threshold', async () => {
  const { charts } = partsOf(await reportOf(PRESETS.thresholds.strategies, { limit: 2 }))[0];
  expect(charts.at(-1).draw(500).svg.source).toMatch(/By threshold.*>0\.9<.*trigger rate/s);
});

describe('exports', () => {
  const HOSTILE = '=HYPERLINK("x")\n<img src=x> | [a](b)';
  async function files() {
    const rows = towns(3).map((row) => ({ ...row, question: `${HOSTILE} ${row.question}` }));
    rows[0].passages[0].title = '</p><script>';
    const { model } = townModel(
      ({ town }) => town === 2 && Promise.reject(new Error(HOSTILE)),
      '<svg onload=x>',
    );
    const study = studyOf(
      await experiment(['baseline', 'auto:strict'], { rows, model, name: '<b>.jsonl' }),
    );
    const all = [...reportExports(study), ...alceExports(study)];
    return Object.fromEntries(
      await Promise.all(all.map(async ({ file, write }) => [file, await write()])),
    );
  }

  test('text stays text in each', async () => {
    const written = await files();
    expect(written['report.html']).toMatch(/<svg xmlns.*&#60;img src=x&#62;.*opened in 1900/s);
    for (const name of ['report.html', 'plots.svg'])
      expect(written[name]).not.toMatch(/<img|<script|<svg onload|<b>\.|NaN/);
    expect(written['report.md']).toContain('\\<img src=x\\> \\| \\[a\\](b) |');
    const { data } = Papa.parse(written['items.csv'], { header: true, skipEmptyLines: true });
    expect(data).toHaveLength(6);
    expect(data[2]).toMatchObject({
      question: expect.stringMatching(/^'=HYPERLINK/),
      failure: `'${HOSTILE}`,
    });
    expect(written['report.csv']).toMatch(/^\uFEFFstrategy,.*citation_f1_difference_low.*,-\d/s);
  });

  test('ALCE’s format holds every item, with the passages that could be cited', async () => {
    const { answers } = readAnswers((await files())['alce-auto-strict.json'], 'f', true);
    expect(
      answers.map(({ output, passages, gold }) => [output, passages.length, gold.answers]),
    ).toEqual([
      ['The bridge of Town0 opened in 1900 [1].', 2, [['1900']]],
      ['The bridge of Town1 opened in 1901 [1].', 2, [['1901']]],
      ['Failed.', 0, [['1902']]],
    ]);
  });
});

test('every condition and measure is explained once, and the advice is one sentence', async () => {
  const report = await reportOf(PRESETS.conditions.strategies);
  const { tables } = partsOf(report)[0];
  const terms = tables
    .filter(({ detail }) => !detail)
    .flatMap((table) => table.terms.map(({ name }) => name));
  expect(terms).toEqual([...new Set(terms)]);
  expect(terms).toEqual(
    expect.arrayContaining([...PRESETS.conditions.strategies, ...tables[0].head.slice(2)]),
  );
  expect(report.recommendations.at(-1).reason).toMatch(
    /^Against baseline, it scores \+50\.0 (?!.*\. ).*\.$/,
  );
});
