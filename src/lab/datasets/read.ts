// Turns a file into a data set: finds its format by its first record, and reads the rest in that.

import { readRecords, type Row } from '../../core/documents/records.ts';
import {
  streamRecords,
  WHOLE_BYTES,
  wholeText,
  type DataFile,
} from '../../core/documents/stream.ts';
import { readTable, type Heading } from '../../core/documents/table.ts';
import { Problem } from '../../core/errors.ts';
import { mixSeed } from '../../core/random.ts';
import { count, formatBytes } from '../../core/text/units.ts';
import { alce } from './alce.ts';
import { garage } from './garage.ts';
import { graphs, randomGraph } from './graphs.ts';
import { isQuestion, type Dataset, type Item, type Reader } from './item.ts';
import { mmlu, mmluHeader } from './mmlu.ts';
import { popqa } from './popqa.ts';
import { questions } from './questions.ts';
import { squad } from './squad.ts';

/** The first that recognises a file reads it. */
const READERS: Reader[] = [garage, squad, alce, popqa, graphs, mmlu, questions];

const MAX_BYTES = 2e9;
const MAX_TABLE_BYTES = 256e6;
export const MAX_ITEMS = 200_000;
const GENERATED_GRAPHS = 100;

const heading: Heading = (cells) => {
  const names = cells.map((cell) => cell.trim().toLowerCase().replace(/[ -]+/g, '_'));
  if (names.some((name) => /^(?:questions?|query)$/.test(name))) return { names };
  const implied = mmluHeader(cells);
  return implied && { names: implied, isData: true };
};

async function* rowsOf(file: DataFile): AsyncGenerator<Row> {
  const { name, size } = file;
  const table = /\.[ct]sv$/i.test(name);
  const limit = table ? MAX_TABLE_BYTES : MAX_BYTES;
  if (size > limit) {
    throw new Problem('input', `${name} is over the limit of ${formatBytes(limit)}. Split it.`);
  }
  if (size > WHOLE_BYTES && !table) return yield* streamRecords(file.stream(), name);
  const text = await wholeText(file);
  const json = /^\s*[{[]/.test(text) || /\.(?:nd)?jsonl?$/i.test(name) || !text.trim();
  yield* json ? readRecords(text, name) : readTable(text, name, heading, 'question');
}

/** Results are stored by id, so a repeated one gets a number. */
function withDistinctIds(items: Item[]): { items: Item[]; repeats: number } {
  const seen = new Set<string>();
  let repeats = 0;
  const distinct = items.map((item) => {
    let { id } = item;
    if (seen.has(String(id))) repeats++;
    while (seen.has(String(id))) id = `${id}#${repeats + 1}`;
    seen.add(String(id));
    return { ...item, id };
  });
  return { items: distinct, repeats };
}

function datasetOf(name: string, kind: string, read: Item[]): Dataset {
  const { items, repeats } = withDistinctIds(read);
  const hashes = items.map((item) => mixSeed(JSON.stringify(item)));
  const digest = [1, 2].map((salt) => mixSeed(salt, hashes.join()).toString(16)).join('');
  const unanswerable = items.filter((item) => isQuestion(item) && item.gold.unanswerable).length;
  const notes = [
    repeats > 0 &&
      `${count(repeats, 'item')} had the id of an earlier one, and got a number after it.`,
    kind === garage.kind &&
      `${count(unanswerable, 'question')} of ${items.length} should be declined, as no passage is labelled ` +
        'ANSWER-THE-QUESTION. The GaRAGe paper counts 427 of 2,366, by a rule that it does not give.',
  ].filter((note) => note !== false);
  return { name, kind, digest, items, notes };
}

/** `k` is the most passages to keep of each item's own; each format has its default. */
export async function readDataset(file: DataFile, k?: number): Promise<Dataset> {
  const items: Item[] = [];
  let reader: Reader | undefined;
  let position = 0;
  for await (const row of rowsOf(file)) {
    reader ??= READERS.find((candidate) => candidate.reads(row))!;
    for (const item of reader.read(row, position++, k)) items.push(item);
    if (items.length > MAX_ITEMS) {
      throw new Problem('input', `${file.name} has over ${count(MAX_ITEMS, 'item')}. Split it.`);
    }
  }
  if (items.length === 0) {
    throw new Problem('input', `${file.name} has no questions. It should hold one a line.`);
  }
  return datasetOf(file.name.split(/[\\/]/).at(-1)!, reader!.kind, items);
}

/** A graph depends on the seed and its position alone, so the seed stands for the whole set. */
export function generatedGraphs(seed: number, wanted = GENERATED_GRAPHS): Dataset {
  const items = Array.from({ length: wanted }, (_, i) => randomGraph(seed, i));
  return { name: 'graphs', kind: graphs.kind, digest: `seed ${seed}`, items, notes: [] };
}
