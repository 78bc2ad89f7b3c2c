// A researcher's own data going in, and comparisons, figures and tables coming out.

import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readSettings } from '../../src/answer/strategies/self-rag/file.ts';
import { describeColumns, readMapping } from '../../src/lab/datasets/columns.ts';
import { columnNames, readDataset } from '../../src/lab/datasets/read.ts';
import { scoreAnswer } from '../../src/lab/metrics/scores.ts';
import { figureExports, reportExports } from '../../src/lab/report/exports.ts';
import { reportOn } from '../../src/lab/report/report.ts';
import { dataFile, experiment, lines, studyOf, townModel, towns } from '../support/lab.ts';
import { reflecting } from '../support/reflecting.ts';

describe('STR-EM', () => {
  const score = async (output: string, answer: string, alce = false) =>
    (
      await scoreAnswer(
        { output, passages: [], gold: { answers: [[answer]] } },
        { judge: null, alce },
      )
    ).str_em;

  test.each([
    ['The passages do not answer this question.', 'No'],
    ['The passages do not answer this question.', 'A'],
    ['The passages do not mention Lima.', 'Lima'],
    ['It has 250 rooms.', '5'],
    ['It is 15.', '-1.5'],
    ['It is 1.5.', '-1.5'],
    ['It is -1.5.', '1.5'],
    ['It is 5.25.', '5'],
    ['It is 5,000.', '5'],
    ['It is in Nigeria.', 'Niger'],
    ['A bridge is a road.', 'A'],
  ])('%j lacks %j, though ALCE finds it', async (output, answer) => {
    expect(await score(output, answer)).toBe(0);
    if (!/^It is 1\.5/.test(output)) expect(await score(output, answer, true)).toBe(1);
  });

  test.each([
    ['No, it is not [1].', 'no'],
    ['The answer is A.', 'A'],
    ['It fell to −1.50 degrees.', '-1.5'],
    ['It ran in 1990-1995.', '1995'],
    ['It cost $1,000.', '1000'],
    ['It was on March 5th.', 'March 5'],
    ['He is from the U.S. and likes Spider-Man.', 'US'],
    ['It is Peru’s capital.', 'Peru'],
    ['It was by Beatles.', 'The Beatles'],
    ['首都は東京です。', '東京'],
    ['I do not know the year. It is in Lima.', 'Lima'],
  ])('%j has %j', async (output, answer) => expect(await score(output, answer)).toBe(1));

  test('a number is found only as itself', () =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: -999, max: 999 }),
        fc.integer({ min: -999, max: 999 }),
        async (a, b) => {
          expect(await score(`It is ${a / 10} today.`, String(a / 10))).toBe(1);
          expect(await score(`It is ${a / 10} today.`, String(b / 10))).toBe(Number(a === b));
        },
      ),
    ));
});

test('a judge that loses a sentence in a long passage is also shown the closest one alone', async () => {
  const judge = {
    id: 'short-sighted',
    nli: true,
    threshold: 0.5,
    judge: async (pairs) =>
      pairs.map(({ evidence, claim }) => ({
        support: Number(evidence.length < 50 && claim.includes('span')),
        contradiction: 0,
      })),
  };
  const text =
    'Herons nest by the river. The bridge opened in 1974. It is false that pigs fly there.';
  const recall = async (output) =>
    (
      await scoreAnswer(
        { output, passages: [{ id: 'a', title: '', text }], gold: {} },
        { judge, alce: false },
      )
    ).citation_recall;
  const outputs = [
    'The bridge opened in 1974 [1].',
    'The bridge span opened in 1974 [1].',
    'Pigs fly there [1].',
  ];
  expect(await Promise.all(outputs.map(recall))).toEqual([1, 1, 0]);
});

describe('columns', () => {
  const read = (name, content, mapping?) =>
    readDataset(dataFile(name, content), { columns: mapping && readMapping(mapping) });
  const gist = ({ items: [{ question, gold, passages }] }) => [
    question,
    gold.answers,
    passages.map(({ text }) => text),
  ];
  const WANTED = ['When?', [['1974']], ['It opened\nin 1974.', 'Soup.']];
  const contexts = WANTED[2];

  test.each([
    { user_input: 'When?', reference: '1974', retrieved_contexts: contexts, response: 'Never.' },
    { question: 'When?', answer: 'Never.', ground_truth: '1974', contexts },
    { input: 'When?', expected_output: '1974', retrieval_context: contexts },
    { Question: 'When?', 'Expected Answer': '1974', docs: contexts },
  ])('of another tool are known: %j', async (row) =>
    expect(gist(await read('a.jsonl', lines([row])))).toEqual(WANTED),
  );

  test('from pandas are read, and a system’s own answer is never the gold', async () => {
    const cell = String.raw`"['It opened\nin 1974.', 'Soup.']"`;
    const dataset = await read(
      'a.csv',
      `question,answer,contexts,ground_truth\nWhy?,So.,,\nWhen?,Never.,${cell},1974`,
    );
    expect([dataset.items.shift().gold.answers, gist(dataset)]).toEqual([undefined, WANTED]);
    expect(describeColumns(dataset.columns)).toBe(
      'Columns taken: question, answer from ground_truth, passages from contexts. Not used: answer.',
    );
  });

  test('can be mapped, and a wrong name is refused', async () => {
    const csv = 'Frage;Soll Antwort;Text\nWhen?;1974;Soup.';
    await expect(read('a.csv', csv)).rejects.toThrow(/no column is headed "question"/);
    expect(await columnNames(dataFile('a.csv', csv))).toEqual(['frage', 'soll_antwort', 'text']);
    const mapped = await read('a.csv', csv, 'question=Frage, answers=Soll Antwort,contexts=text');
    expect(gist(mapped)).toEqual(['When?', [['1974']], ['Soup.']]);
    await expect(read('a.csv', csv, 'question=Frage,answer=Gold')).rejects.toThrow(
      /no column "Gold"/,
    );
    expect(() => readMapping('gold=x')).toThrow(/ROLE is one of/);
  });
});

describe('a graph', () => {
  const edges = [
    [0, 1, 1],
    [1, 2, 1],
    [0, 2, 5],
    [2, 3, 1],
  ];
  const read = async (fields) =>
    (await readDataset(dataFile('g.jsonl', lines([{ edges, ...fields }])))).items[0];

  test.each([
    [{ N: 4, P: 2 }, 2],
    [
      {
        paths: [
          [0, 1, 2, 3],
          [0, 2, 3],
        ],
        weights: [3, 6],
      },
      2,
    ],
    [{ paths: [0, 1, 2, 3] }, 1],
    [{ P: 1, paths: [{ path: [0, 1, 2, 3] }, { path: [0, 2, 3] }] }, 1],
  ])('with %j asks for %i', async (fields, paths) =>
    expect(await read(fields)).toMatchObject({ nodes: 4, paths }),
  );

  test.each([
    [{ P: 'two' }, /"P" or "paths" must be a whole number/],
    [{ N: 3 }, /"N" or "nodes" must be a whole number from 4/],
    [{ N: 5 }, /no path leads from node 0 to node 4/],
  ])('with %j is refused for that', (fields, message) =>
    expect(read(fields)).rejects.toThrow(message),
  );
});

test('Self-RAG’s file takes the names of other implementations', () => {
  const wanted = { k: 3, beam: 2, segment_max_tokens: 50, alpha: 1, beta: 2, gamma: 0.5 };
  const head = 'top_k: 3\nbeam_width: 2\nsegment_max_tokens: 50\nreflection_weights: ';
  for (const weights of [
    '[1, 2, 0.5]',
    '{relevance: 1, support: 2, utility: 0.5}',
    '{w_rel: 1, beta: 2, IsUse: 0.5}',
  ])
    expect(readSettings(head + weights, 's')).toEqual(wanted);
  expect(() => readSettings(`${head}{speed: 1}`, 's')).toThrow(
    /line 4: .*relevance, support and utility/,
  );
  expect(() => readSettings('k: 3\ntop_k: 4', 's')).toThrow(/second value/);
});

const itemsOf = async (study) =>
  Papa.parse(
    await reportExports(study)
      .find(({ file }) => file === 'items.csv')
      .write(),
    {
      header: true,
      skipEmptyLines: true,
    },
  ).data;

test('items.csv has each id as it was, with the question, the answer and the gold', async () => {
  const ids = ['-7013890438520559398', '-1+1'];
  const rows = towns(2).map((row, i) => ({ ...row, id: ids[i] }));
  const items = await itemsOf(studyOf(await experiment(['baseline'], { rows })));
  expect(items).toMatchObject([
    { item_id: "'-1+1" },
    {
      item_id: ids[0],
      question: rows[0].question,
      answer: 'The bridge of Town0 opened in 1900 [1].',
      gold: '1900',
    },
  ]);
});

describe('two models', () => {
  test('are compared item by item, and overlaid in figures of their own', async () => {
    const careful = townModel(
      (reply) => void (reply.text = reply.text.replace('[2]', '[1]')),
      'org/careful',
    );
    const names = ['baseline', 'nli'];
    const study = studyOf(
      await experiment(names),
      await experiment(names, { model: careful.model }),
    );
    const tests = (against?) => reportOn(study.groups, against).across[0].comparisons;
    expect(tests().filter(({ verdict }) => verdict === 'better')).toMatchObject(
      ['citation_f1', 'rfcp', 'citation_recall', 'citation_precision'].map((metric) => ({
        ...{ strategy: 'baseline (careful)', against: 'baseline (towns)', metric, difference: 50 },
        differs: { model: ['org/careful', 'towns'] },
      })),
    );
    expect(tests('careful')[0]).toMatchObject({ against: 'baseline (careful)', difference: -50 });
    expect(tests('nli (towns)')[0]).toMatchObject({
      against: 'nli (towns)',
      differs: { trigger: ['never', 'nli'] },
    });

    const figures = figureExports(study);
    expect(new Set(figures.map(({ file }) => file)).size).toBe(6);
    for (const { write } of figures) expect(write()).toMatch(/^<svg(?!.*var\().*towns\.jsonl/s);
    expect(figures[4].write()).toMatch(
      /Tokens per item.*Citation F1.*nli \(towns\).*nli \(careful\)/s,
    );
  });
});

test('two temperature presets are compared on a reasoning task, with a row an iteration', async () => {
  const rows = Array.from({ length: 20 }, (_, i) => ({
    question: `Q${i}?`,
    choices: ['x', 'y'],
    answer: 'A',
  }));
  const { model } = reflecting({
    write: (_, { temperature }) => `Answer: ${temperature > 1 ? 'B' : 'A'}`,
  });
  const study = studyOf(await experiment(['cfg1', 'cfg2'], { rows, model }));
  expect(reportOn(study.groups, 'cfg2').groups[0].comparisons[0]).toMatchObject({
    ...{
      strategy: 'cfg1',
      against: 'cfg2',
      metric: 'accuracy',
      difference: -100,
      verdict: 'worse',
    },
    differs: { temperatures: ['0.7/1/1.5', '0.1/1/0.7'] },
  });
  const items = await itemsOf(study);
  expect([items.length, items[1]]).toMatchObject([
    160,
    { iteration: '1', answer: 'B', gold: 'A', outcome: 'wrong' },
  ]);
  await expect(experiment(['cfg1'], { rows, model, settings: { temperature: 1 } })).rejects.toThrow(
    /ignored/,
  );
});
