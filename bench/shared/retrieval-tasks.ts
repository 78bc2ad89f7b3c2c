// SciFact and SQuAD as retrieval tasks. The tuning split is every third query, or article.

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { readDocument } from '../../src/core/documents/read.ts';
import type { Passage } from '../../src/core/ports.ts';
import { nodeReaders } from '../../src/platform/node/readers.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf } from './bench.ts';

interface Query {
  text: string;
  relevant: Set<string>;
  tuning: boolean;
}

export interface Task {
  name: string;
  measure: string;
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
    passages,
    queries: rows.map(({ question, passage_id }) => ({
      text: question,
      relevant: new Set([passage_id]),
      tuning: article.get(passage_id)! % 3 === 0,
    })),
    score: (ranked, relevant) => Number(ranked.slice(0, 5).some(({ id }) => relevant.has(id))),
  };
}
