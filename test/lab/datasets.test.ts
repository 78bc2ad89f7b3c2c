// Each sample is invented, in the shape that its authors publish.

import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { fitPassages } from '../../src/answer/toolkit/draft.ts';
import { readRecords } from '../../src/core/documents/records.ts';
import { streamRecords } from '../../src/core/documents/stream.ts';
import { Problem } from '../../src/core/errors.ts';
import { readDataset } from '../../src/lab/datasets/read.ts';
import { setupFor } from '../../src/lab/experiment.ts';
import { contextFor } from '../../src/lab/needs.ts';
import { estimateTokens } from '../../src/models/wrappers.ts';
import { dataFile, lines } from '../support/lab.ts';

const read = (name, content, k?) => readDataset(dataFile(name, content), { k });
const LARGE = 100e6;

const ALCE = `[\n${JSON.stringify(
  {
    sample_id: 0,
    question: 'Who built it?',
    qa_pairs: [{ short_answers: ['Ann', 'A. Lee'] }, { short_answers: ['Bo'] }],
    docs: Array.from({ length: 100 }, (_, i) => ({
      id: '7',
      title: `T${i}`,
      text: `Text {${i}} "é\\".`,
    })),
  },
  null,
  4,
).replace('"sample_id": 0', '"sample_id": -1234567890123456789')}\n]`;

const garage = (first: string) => ({
  sample_id: first,
  question: 'How tall is it?',
  grounding: Array.from({ length: 15 }, (_, i) => ({
    [`cite_${i + 1}`]: `Passage ${i}. `.repeat(80),
    provider: 'web',
    age: null,
  })),
  evidence_relevant: ['YES', 'YES', '', ...Array(12).fill('NO')],
  evidence_correct: [first, 'RELATED-INFORMATION', ...Array(13).fill('')],
  evidence_cited: ['NO', 'YES', ...Array(13).fill('NO')],
});

describe('benchmarks', () => {
  test('ALCE keeps the top five and its long ids, whether it is read whole or as a stream', async () => {
    const whole = await read('asqa.json', ALCE);
    expect(whole.items).toMatchObject([
      { id: '-1234567890123456789', gold: { answers: [['Ann', 'A. Lee'], ['Bo']] } },
    ]);
    expect(whole.items[0].passages.map(({ title }) => title)).toEqual([
      'T0',
      'T1',
      'T2',
      'T3',
      'T4',
    ]);
    expect(await readDataset(dataFile('asqa.json', ALCE, LARGE, 7))).toEqual(whole);
    expect((await read('asqa.json', ALCE, 20)).items[0].passages).toHaveLength(20);
  });

  test('GaRAGe keeps its labels, counts what should be declined, and gets a context that fits', async () => {
    const { items, notes } = await read(
      'g.jsonl',
      lines([garage('ANSWER-THE-QUESTION'), garage('OUTDATED')]),
    );
    const [first, second] = items[0].passages.map(({ id }) => id);
    expect(items[0].gold).toEqual({
      relevant: [first, second],
      answering: [first],
      cited: [second],
      unanswerable: false,
    });
    expect([items[1].gold.unanswerable, notes]).toEqual([
      true,
      [expect.stringMatching(/^1 question of 2.*427/)],
    ]);

    const contextTokens = contextFor({ items, settings: setupFor('cited', {}) }, estimateTokens);
    const model = { contextTokens, countTokens: async (messages) => estimateTokens(messages) };
    expect(contextTokens).toBeGreaterThan(4096);
    expect(await fitPassages(items[0].question, items[0].passages, model, 256)).toHaveLength(15);
  });

  test('SQuAD gives each question its paragraph', async () => {
    const qas = [
      {
        id: 'a',
        question: 'When?',
        answers: [{ text: '1974', answer_start: 3 }, { text: '1974' }],
      },
      { id: 'b', question: 'Why?', answers: [], is_impossible: true },
    ];
    const file = {
      version: 'v2.0',
      data: [{ title: 'Velmar_Bridge', paragraphs: [{ context: 'In 1974.', qas }] }],
    };
    const passages = [{ title: 'Velmar Bridge', text: 'In 1974.' }];
    expect((await read('dev.json', JSON.stringify(file))).items).toMatchObject([
      { id: 'a', passages, gold: { answers: [['1974']] } },
      { id: 'b', passages, gold: { unanswerable: true } },
    ]);
  });

  test('PopQA is read from its table, and with retrieved passages', async () => {
    const table =
      'id\tsubj\tprop\tquestion\tpossible_answers\n7\t"Ann" Lee\tjob\tWhat is Ann\'s job?\t["poet", "bard"]\n';
    const gold = { answers: [['poet', 'bard']] };
    expect(await read('popQA.tsv', table)).toMatchObject({
      kind: 'PopQA',
      items: [{ id: '7', gold }],
    });
    const row = {
      id: 7,
      prop: 'job',
      s_wiki_title: 'Ann',
      question: 'Job?',
      answers: ['poet', 'bard'],
      ctxs: Array(9).fill({ text: 'A poet.' }),
    };
    expect((await read('p.jsonl', lines([row]))).items).toMatchObject([
      { gold, passages: { length: 5 } },
    ]);
  });

  test.each([
    ['anatomy_test.csv', '"Which, of these?",w,x,y,z,C\n'],
    ['resaved.csv', 'Which, of these?;w;x;y;z;c;\r\n'],
    ['m.jsonl', '{"question": "Which, of these?", "choices": ["w", "x", "y", "z"], "answer": 2}'],
    [
      'm.jsonl',
      lines([
        {
          prompt: 'Question:\nWhich, of these?\n\nChoices:\nA. w',
          gold_answer: 'C',
          meta: { raw_choices: [...'wxyz'] },
        },
      ]),
    ],
  ])('MMLU as %s', async (name, content) => {
    expect((await read(name, content)).items).toEqual([
      { id: 1, question: 'Which, of these?', choices: [...'wxyz'], answer: 'C' },
    ]);
  });

  test('a graph is asked for no more paths than it has', async () => {
    const meta = {
      graph_params: { N: 3, P: 3 },
      edges: [
        [0, 1, 1],
        [1, 2, 1],
        [0, 2, 5],
      ],
    };
    expect((await read('g.jsonl', lines([{ meta }]))).items).toMatchObject([
      { nodes: 3, paths: 2 },
    ]);
  });
});

describe('your own questions', () => {
  const CLEAN = 'question,answer\n"Café, or bar?",café|cafe\nWhen?,1974\n';
  test.each([
    [
      'semicolons and a title',
      'Q.CSV',
      'Our questions, 2nd draft\n\nQuestion;Answer\nCafé, or bar?;café | cafe\n;\nWhen?;1974\n',
    ],
    [
      'UTF-16 with tabs',
      'q.txt',
      Buffer.from('\uFEFFANSWER\t question \r\ncafé|cafe\tCafé, or bar?\r\n1974\tWhen?', 'utf16le'),
    ],
    ['Windows-1252', 'q.csv', Buffer.from(CLEAN, 'latin1')],
    [
      'a list as pandas writes it',
      'q.csv',
      `,question,answers\n0,"Café, or bar?","['café', 'cafe']"\n1,When?,['1974']`,
    ],
    [
      'JSON Lines',
      'q.jsonl',
      '{"Question": "Café, or bar?", "answers": ["café", "cafe"]}\n{"question": "When?", "answer": 1974}',
    ],
  ])('%s changes nothing', async (_, name, content) => {
    const clean = await read('q.csv', CLEAN);
    expect(clean.items[0].gold.answers).toEqual([['café', 'cafe']]);
    expect(await read(name, content)).toEqual({ ...clean, name, columns: expect.anything() });
  });

  test('a repeated id loses no question', async () => {
    const { items, notes } = await read('q.csv', 'id,question\n1,A?\n1,B?\n1,C?');
    expect([new Set(items.map(({ id }) => id)).size, notes.length]).toEqual([3, 1]);
  });

  test.each([
    ['q.csv', 'prompt,answer\nA?,b', /q\.csv, line 1: no column is headed "question"/],
    ['q.csv', 'question,answer\n"A\nB?",b\nC, or D?,c', /line 4: there are more cells/],
    ['q.csv', 'question,answer\nA?,b\n"C?,c\nD?,d', /line 3: a quotation mark/],
    ['q.csv', 'question,answer\n,b', /line 2: there is no "question"/],
    ['q.csv', 'question\n', /has no questions/],
    [
      'q.jsonl',
      '{"question": "A?", "docs": []}\n{"question": "B?", "docs": "x"}',
      /line 2: "docs" must be a list/,
    ],
    ['q.jsonl', '{"question": "A?", "choices": ["a", "b"], "answer": "D"}', /line 1: it needs/],
    ['q.jsonl', '{"edges": [[1, 0, 4]]}', /line 1: no path/],
    ['q.jsonl', lines([{ ...garage(''), evidence_cited: [] }]), /one label for each of the 15/],
  ])('%s holding %j is refused', (name, content, message) =>
    expect(read(name, content)).rejects.toThrow(message),
  );

  test('too large a file is refused unread, and a cut one is not taken for whole', async () => {
    await expect(readDataset({ name: 'q.json', size: 3e9 })).rejects.toThrow(
      /over the limit of 2.0 GB/,
    );
    await expect(readDataset(dataFile('a.json', ALCE.slice(0, -2), LARGE))).rejects.toThrow(
      /ends in the middle/,
    );
  });
});

describe('properties', () => {
  test('streaming reads what reading whole does, wherever the pieces are cut', () => {
    const rows = fc.array(
      fc.record({ text: fc.string({ unit: 'grapheme' }), more: fc.jsonValue() }),
    );
    return fc.assert(
      fc.asyncProperty(
        rows,
        fc.integer({ min: 1, max: 40 }),
        fc.boolean(),
        async (all, piece, asArray) => {
          const text = asArray ? JSON.stringify(all, null, 1) : lines(all);
          const streamed = [];
          for await (const row of streamRecords(dataFile('f', text, LARGE, piece).stream(), 'f'))
            streamed.push(row.fields);
          expect(streamed).toEqual(readRecords(text, 'f').map(({ fields }) => fields));
        },
      ),
    );
  });

  test('a table gives back the questions that were written to it', () => {
    const cell = fc
      .array(fc.constantFrom('a', 'é', ',', ';', '"', '\n', '\t', ' '))
      .map((all) => `Q${all.join('')}?`);
    return fc.assert(
      fc.asyncProperty(
        fc.array(cell, { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        async (questions, delimiter) => {
          const text = Papa.unparse(
            questions.map((question) => ({ question, answer: 'x' })),
            { delimiter },
          );
          expect((await read('q.csv', text)).items.map(({ question }) => question)).toEqual(
            questions,
          );
        },
      ),
    );
  });

  test('any record is read or refused, and never crashes a reader', () => {
    const keys =
      'question docs grounding paragraphs qa_pairs answers choices answer edges meta passages ctxs prop subj id';
    const row = fc.dictionary(
      fc.constantFrom(...keys.split(' ')),
      fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 2 })),
    );
    return fc.assert(
      fc.asyncProperty(row, async (fields) => {
        await read('q.jsonl', JSON.stringify(fields)).catch((error) =>
          expect(error).toBeInstanceOf(Problem),
        );
      }),
      { numRuns: 500 },
    );
  });
});
