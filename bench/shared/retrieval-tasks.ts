// Public data sets as retrieval tasks. The tuning split of SciFact and SQuAD is every third query, or
// article, and that of the others half of their groups.

import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { readDocument } from '../../src/core/documents/read.ts';
import type { Passage } from '../../src/core/ports.ts';
import { seeded } from '../../src/core/random.ts';
import { READER } from '../../src/library/collection.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { splitOf } from '../../tools/labelled/files.ts';
import { dataFile, rowsOf } from './bench.ts';
import { kept } from './stored.ts';

interface Query {
  text: string;
  relevant: Set<string>;
  tuning: boolean;
}

export interface Task {
  name: string;
  measure: string;
  /** How many hits are asked for. */
  k: number;
  /** The name under which the vectors of its passages are kept. Absent if it is searched by keyword alone. */
  vectors?: string;
  passages: Passage[];
  queries: Query[];
  score(ranked: { id: string }[], relevant: Set<string>): number;
}

async function passagesOf(file: string): Promise<Passage[]> {
  return (await readDocument(await readFile(file), path.basename(file), nodeReaders())).passages;
}

export async function sciFact(args: Arguments): Promise<Task> {
  const judgements = (await readFile(dataFile(args, 'scifact/qrels.tsv'), 'utf8'))
    .split(/\r?\n/)
    .map((line) => line.split('\t'))
    .filter(([, , score]) => Number(score) > 0);
  const rows = await rowsOf<{ _id: string; text: string }>(dataFile(args, 'scifact/queries.jsonl'));
  const gain = (hits: boolean[]): number =>
    hits.slice(0, 10).reduce((sum, hit, rank) => sum + Number(hit) / Math.log2(rank + 2), 0);
  return {
    name: 'SciFact',
    measure: 'nDCG@10',
    k: 10,
    vectors: 'SciFact',
    passages: await passagesOf(dataFile(args, 'scifact/corpus.jsonl')),
    queries: rows
      .map(({ _id, text }) => ({
        text,
        relevant: new Set(judgements.filter(([query]) => query === _id).map(([, id]) => id!)),
      }))
      .filter(({ relevant }) => relevant.size > 0)
      .map((query, i) => ({ ...query, tuning: i % 3 === 0 })),
    score: (ranked, relevant) =>
      gain(ranked.map(({ id }) => relevant.has(id))) / gain([...relevant].map(() => true)),
  };
}

export async function squad(args: Arguments): Promise<Task> {
  const passages = await passagesOf(dataFile(args, 'squad/passages.jsonl'));
  const titles = [...new Set(passages.map(({ title }) => title))];
  const article = new Map(passages.map(({ id, title }) => [id, titles.indexOf(title)]));
  const file = dataFile(args, 'squad/questions.jsonl');
  const rows = await rowsOf<{ question: string; passage_id: string }>(file);
  return {
    name: 'SQuAD',
    measure: 'recall@5',
    k: 5,
    vectors: 'SQuAD',
    passages,
    queries: rows.map(({ question, passage_id }) => ({
      text: question,
      relevant: new Set([passage_id]),
      tuning: article.get(passage_id)! % 3 === 0,
    })),
    score: (ranked, relevant) => Number(ranked.slice(0, 5).some(({ id }) => relevant.has(id))),
  };
}

/** Every tenth question, with a letter of its longest word dropped, doubled or swapped with the next. */
export async function misspeltSquad(args: Arguments): Promise<Task> {
  const task = await squad(args);
  const misspell = (text: string): string => {
    const [word = ''] = (text.match(/[a-z]+/gi) ?? []).toSorted((a, b) => b.length - a.length);
    const random = seeded('slip', text);
    const at = 1 + Math.floor(random() * (word.length - 2));
    const [a, b] = [word[at]!, word[at + 1]!];
    const slip = [b, a + a + b, b + a][Math.floor(3 * random())]!;
    return text.replace(word, word.slice(0, at) + slip + word.slice(at + 2));
  };
  const queries = task.queries.filter((_, i) => i % 10 === 0);
  return {
    ...task,
    name: 'SQuAD, misspelt',
    queries: queries.map((query) => ({ ...query, text: misspell(query.text) })),
  };
}

export async function hotpot(args: Arguments): Promise<Task> {
  const rows = await rowsOf<{ group: string; question: string; gold: string[]; docs: Passage[] }>(
    dataFile(args, 'hotpotqa/dev-half.jsonl'),
  );
  const pooled = new Map(rows.flatMap(({ docs }) => docs.map(({ title, text }) => [title, text])));
  return {
    name: 'HotpotQA',
    measure: 'both passages in the top 5',
    k: 5,
    vectors: 'HotpotQA',
    passages: [...pooled].map(([title, text]) => ({ id: title, title, text })),
    queries: rows.map(({ group, question, gold }) => ({
      text: question,
      relevant: new Set(gold),
      tuning: splitOf(group) === 'tune',
    })),
    score: (ranked, relevant) =>
      Number(ranked.filter(({ id }) => relevant.has(id)).length === relevant.size),
  };
}

export async function financeBench(args: Arguments): Promise<Task[]> {
  const folder = dataFile(args, 'financebench/pdfs');
  const passages: Passage[] = [];
  for (const file of await readdir(folder))
    passages.push(
      ...(await kept('filings', [file, READER], () => passagesOf(path.join(folder, file)))),
    );
  const rows = await rowsOf<{ group: string; question: string; pages: number[] }>(
    dataFile(args, 'financebench/questions.jsonl'),
  );
  const task = (measure: string, onPages: boolean, score: Task['score']): Task => ({
    name: 'FinanceBench',
    measure,
    k: 10,
    passages,
    score,
    queries: rows.map(({ group, question, pages }) => {
      const right = passages.filter(
        ({ source, page }) => source === `${group}.pdf` && (!onPages || pages.includes(page!)),
      );
      return {
        text: question,
        relevant: new Set(right.map(({ id }) => id)),
        tuning: splitOf(group) === 'tune',
      };
    }),
  });
  return [
    task(
      'top 10 from the right filing',
      false,
      (ranked, right) => ranked.filter(({ id }) => right.has(id)).length / 10,
    ),
    task('a gold page in the top 10', true, (ranked, right) =>
      Number(ranked.some(({ id }) => right.has(id))),
    ),
  ];
}
