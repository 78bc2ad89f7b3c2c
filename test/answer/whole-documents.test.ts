// Answers from whole files, and tables of answers.

import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { caveats } from '../../src/answer/describe.ts';
import { readQuestions } from '../../src/answer/table/questions.ts';
import { Problem } from '../../src/core/errors.ts';
import { fillTable, Search, tableAsCsv, tableAsHtml, tableOf } from '../../src/index.ts';
import { answered } from '../support/asking.ts';
import { copier, countries, documentOf } from '../support/collections.ts';
import { scripted } from '../support/models.ts';

const THINGS = 'garden roof boiler fence window cellar balcony lift drain chimney gate porch'.split(
  ' ',
);
const LEASE = THINGS.map(
  (thing, i) =>
    `The ${thing} ${i % 4 ? `was painted by worker${i}` : `has a fee of ${i + 10} pounds`}.`,
);
const passages = [
  ...documentOf('lease.pdf', LEASE),
  ...documentOf('menu.md', ['The soup has a fee of 4 pounds.']),
];
const retriever = new Search(passages);
const files = ['lease.pdf'];

describe('a whole document', () => {
  test('is read in parts, and summarised from its start to its end', async () => {
    const { model, requests } = copier();
    const run = await answered('Summarise this', { retriever, model }, { files });
    expect(LEASE.every((text) => JSON.stringify(requests).includes(text.slice(0, -1)))).toBe(true);
    expect([requests.length, run.sentences.length, caveats(run)]).toEqual([
      4,
      8,
      ['Read in full: 12 passages of lease.pdf.'],
    ]);
    for (const { text, citations, verdict, evidence } of run.sentences)
      expect([verdict, run.passages[citations[0] - 1].text, evidence[0].passage]).toEqual([
        'supported',
        text,
        citations[0],
      ]);
    expect(run.answer).toMatch(/garden.*(?:gate|porch)/);
  });

  test('gives every item of a list, also from a model that copies everything', async () => {
    const run = await answered('List every fee in the lease', { retriever, model: copier().model });
    expect(run.sentences.map(({ text }) => text)).toEqual(
      LEASE.filter((text) => text.includes('fee')),
    );
  });

  test('leaves out what cannot be confirmed, says so, and quotes the part instead', async () => {
    const { model } = scripted([
      'The garden is full of tigers [1].',
      ...Array(3).fill('The passages do not answer this question.'),
    ]);
    const run = await answered('Summarize lease.pdf', { retriever, model });
    expect([run.sentences.map(({ text }) => LEASE.includes(text)), run.warnings]).toEqual([
      [true, true, true, true],
      ['1 sentence could not be confirmed, and was left out.'],
    ]);
  });

  test('keeps what was checked before Stop, and says how much was read', async () => {
    const stop = new AbortController();
    const onUpdate = ({ run }) => run.reading?.read === 6 && stop.abort();
    const run = await answered(
      'Summarise this',
      { retriever, model: copier().model },
      { files, signal: stop.signal, onUpdate },
    );
    expect([run.stopped, run.sentences.length, caveats(run)]).toEqual([
      true,
      6,
      ['Only 6 of the 12 passages of lease.pdf were read (50%).'],
    ]);
  });

  test('is the last turn’s, or the only one, or else is asked for', async () => {
    const { model } = copier();
    const earlier = await answered('What is the fee for the soup?', { retriever, model });
    expect(
      (await answered('Summarise this', { retriever, model }, { earlier })).reading.files,
    ).toEqual(['menu.md']);
    const alone = new Search(documentOf('lease.pdf', LEASE));
    expect(
      (await answered('What is this document about?', { retriever: alone, model })).reading.read,
    ).toBe(12);
    await expect(answered('Summarise this', { retriever, model })).rejects.toThrow(
      /Which document/,
    );
  });

  test.each(['Summarise the currency of Peru', 'What is the talk of Peru about?'])(
    'is not read for "%s"',
    async (question) => {
      const run = await answered(question, {
        retriever: new Search(countries()),
        model: copier().model,
      });
      expect(run).not.toHaveProperty('reading');
    },
  );
});

describe('a table of answers', () => {
  const QUESTIONS = ['What is the fee?', '=Who painted the <b>roof</b>?'];
  const { model } = copier((sentence, question) =>
    (question.includes('fee') ? /garden|soup/ : /roof/).test(sentence),
  );

  async function fill(table, search = retriever, most = Infinity) {
    let asked = 0;
    for await (const cell of fillTable(table, search, (question, only) =>
      answered(question, { retriever: search, model }, { files: only }),
    )) {
      table.cells.push(cell);
      if (++asked === most) break;
    }
    return asked;
  }

  test('resumes, answers each cell from its own document, and asks again when one changes', async () => {
    const table = { ...tableOf(QUESTIONS, ['lease.pdf', 'menu.md']), cells: [] };
    expect([await fill(table, retriever, 1), await fill(table), await fill(table)]).toEqual([
      1, 3, 0,
    ]);
    const [head, lease, menu] = Papa.parse(tableAsCsv(table).trim()).data;
    expect(head[4]).toBe(`'${QUESTIONS[1]}`);
    expect(lease.slice(0, 4)).toEqual(['lease.pdf', LEASE[0], 'Supported', `“${LEASE[0]}”`]);
    expect(menu.slice(1)).toEqual([
      passages[12].text,
      'Supported',
      `“${passages[12].text}”`,
      'Not stated',
      'Not stated',
      '',
    ]);
    expect(tableAsHtml(table)).toMatch(/&#60;b&#62;roof.*Not stated/s);

    const changed = new Search(
      passages.with(12, { ...passages[12], text: 'The soup has a fee of 5 pounds.' }),
    );
    expect(await fill(table, changed)).toBe(2);
    expect(tableAsCsv(table)).not.toContain('4 pounds');
  });

  test('has limits', () => {
    expect(() =>
      tableOf(
        THINGS.flatMap((a) => THINGS.map((b) => a + b)),
        files,
      ),
    ).toThrow(/30 questions, and this has 144/);
  });

  test.each([
    ['q.txt', 'Who, if anyone, pays?\r\n\r\nWhen?'],
    ['q.md', '# Questions\n1. Who, if anyone, pays?\n- When?\n'],
    ['q.csv', 'id;Question\n1;Who, if anyone, pays?\n2;When?\n;\n'],
    ['q.csv', 'question\nWho, if anyone, pays?\nWhen?\n'],
    ['q.csv', '"Who, if anyone, pays?"\nWhen?\n'],
    ['q.jsonl', '{"id":1,"question":"Who, if anyone, pays?"}\n{"text":"When?"}'],
    ['q.json', '[\n"Who, if anyone, pays?", "When?"]'],
  ])('reads its questions from %s: %j', (name, text) =>
    expect(readQuestions(text, name)).toEqual(['Who, if anyone, pays?', 'When?']),
  );

  test('gives questions or a message for any file', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...'a?,;"[{}]\n#') }),
        fc.constantFrom('q.txt', 'q.csv', 'q.json'),
        (text, name) => {
          try {
            return readQuestions(text, name).every(Boolean);
          } catch (error) {
            return error instanceof Problem && error.message.includes(name);
          }
        },
      ),
    );
  });
});
