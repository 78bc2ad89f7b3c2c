// A corpus of any size with known answers: SciFact, among passages of words drawn from SciFact and SQuAD.

import type { Passage } from '../../src/core/ports.ts';
import { seeded } from '../../src/core/random.ts';
import type { Vectors } from '../../src/core/retrieval/vectors.ts';
import { splitNames } from '../../src/core/text/name-list.ts';
import { EMBEDDER } from '../../src/models/catalogue.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { sciFact, squad, type Task } from './retrieval-tasks.ts';

const WORDS = 110;
const QUERIES = 100;

export const SIZES_FLAG = { value: 'A,B', help: 'How many passages (10000,100000)' };

export function sizesOf(args: Arguments): number[] {
  const sizes = splitNames(args.text('sizes') ?? '10000,100000').map(Number);
  if (sizes.every((size) => Number.isInteger(size) && size >= 6000)) return sizes;
  throw args.misuse('--sizes lists whole numbers from 6000');
}

export async function largeCorpus(args: Arguments, size: number): Promise<Task> {
  const task = await sciFact(args);
  const words = [...task.passages, ...(await squad(args)).passages].flatMap(({ text }) =>
    text.split(' '),
  );
  const random = seeded('large corpus');
  const some = (length: number): string =>
    Array.from({ length }, () => words[Math.floor(random() * words.length)]).join(' ');
  // Each has a word of its own too, since a real vocabulary keeps growing.
  const filler = Array.from({ length: size - task.passages.length }, (_, i): Passage => ({
    id: `filler-${i}`,
    title: some(5),
    text: `${some(WORDS)} x${i.toString(36)}.`,
    source: 'corpus.jsonl',
  }));
  const queries = task.queries.filter(({ tuning }) => !tuning).slice(0, QUERIES);
  return { ...task, passages: [...task.passages, ...filler], queries };
}

/** A search takes as long whatever they hold. */
export function randomVectors(rows: number): Vectors {
  const data = new Int8Array(rows * EMBEDDER.dimensions);
  for (let i = 0; i < data.length; i++) data[i] = Math.imul(i + rows, 0x9e3779b1) >> 24;
  return { embedder: EMBEDDER.id, dimensions: EMBEDDER.dimensions, data };
}
