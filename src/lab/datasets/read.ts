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
import { ColumnReader, namesOf, plainName, type Mapping } from './columns.ts';
import { garage } from './garage.ts';
import { graphs, randomGraph } from './graphs.ts';
import { isQuestion, type Dataset, type Item, type Reader } from './item.ts';
import { mmlu, mmluHeader } from './mmlu.ts';
import { popqa } from './popqa.ts';
import { questions } from './questions.ts';
import { squad } from './squad.ts';

/** The first that recognises a file reads it. */
const READERS: Reader[] = [garage, squad, alce, popqa, graphs, mmlu, questions];
/** These read columns by their roles. */
const MAPPED: Reader[] = [alce, questions];

const MAX_BYTES = 2e9;
const MAX_TABLE_BYTES = 256e6;
export const MAX_ITEMS = 200_000;
const GENERATED_GRAPHS = 100;

/** Past this many words, an expected answer is a sentence, which no other writer would repeat. */
const SHORT_ANSWER_WORDS = 8;

export interface ReadOptions {
  /** The most passages to keep of each item's own. Each format has its default. */
  k?: number;
  /** The most that any condition takes, if that is more. */
  most?: number;
  columns?: Mapping;
}

function headingFor(columns: Mapping, onHeader: (names: string[]) => void): Heading {
  return (cells) => {
    const names = cells.map(plainName);
    if (names.some((name) => namesOf('question', columns).includes(name))) {
      onHeader(names);
      return { names };
    }
    const implied = mmluHeader(cells);
    return implied && { names: implied, isData: true };
  };
}

async function* rowsOf(file: DataFile, heading: Heading, wanted = 'question'): AsyncGenerator<Row> {
  const { name, size } = file;
  const table = /\.[ct]sv$/i.test(name);
  const limit = table ? MAX_TABLE_BYTES : MAX_BYTES;
  if (size > limit) {
    throw new Problem('input', `${name} is over the limit of ${formatBytes(limit)}. Split it.`);
  }
  if (size > WHOLE_BYTES && !table) return yield* streamRecords(file.stream(), name);
  const text = await wholeText(file);
  const json = /^\s*[{[]/.test(text) || /\.(?:nd)?jsonl?$/i.test(name) || !text.trim();
  yield* json ? readRecords(text, name) : readTable(text, name, heading, wanted);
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
  const hashes = items.map((item) => mixSeed(JSON.stringify({ ...item, more: undefined })));
  const long = items.filter(
    (item) =>
      isQuestion(item) &&
      item.gold.answers?.flat().every((answer) => answer.split(/\s+/).length > SHORT_ANSWER_WORDS),
  );
  const digest = [1, 2].map((salt) => mixSeed(salt, hashes.join()).toString(16)).join('');
  const unanswerable = items.filter((item) => isQuestion(item) && item.gold.unanswerable).length;
  const notes = [
    repeats > 0 &&
      `${count(repeats, 'item')} had the id of an earlier one, and got a number after it.`,
    long.length > items.length / 2 &&
      'Most expected answers are whole sentences. STR-EM looks for them word for word, so it will be low. Give short answers to measure correctness.',
    kind === garage.kind &&
      `${count(unanswerable, 'question')} of ${items.length} should be declined, as no passage is labelled ` +
        'ANSWER-THE-QUESTION. The GaRAGe paper counts 427 of 2,366, by a rule that it does not give.',
  ].filter((note) => note !== false);
  return { name, kind, digest, items, notes };
}

/** The names in a file's first row, for a person to choose among when none is known for the questions. */
export async function columnNames(file: DataFile): Promise<string[]> {
  let header: string[] = [];
  const widest: Heading = (cells) => {
    if (!cells.some((cell) => cell.trim())) return undefined;
    if (cells.length > header.length) header = cells.map(plainName);
    return { names: cells.map(plainName) };
  };
  for await (const { fields } of rowsOf(file, widest))
    return (header.length > 0 ? header : Object.keys(fields).map(plainName)).filter(Boolean);
  return [];
}

/** `wide` is the same item with more of its passages. */
function withMore(item: Item, wide: Item): Item {
  if (!isQuestion(item) || !isQuestion(wide)) return item;
  const passages = wide.passages?.slice(item.passages?.length) ?? [];
  const { relevant, answering } = wide.gold;
  return passages.length > 0 ? { ...item, more: { passages, relevant, answering } } : item;
}

export async function readDataset(
  file: DataFile,
  { k, most, columns = {} }: ReadOptions = {},
): Promise<Dataset> {
  const items: Item[] = [];
  const named = new ColumnReader(columns);
  let header: string[] = [];
  const heading = headingFor(columns, (names) => names.length > header.length && (header = names));
  // Columns that a person has mapped are of no benchmark's format.
  const readers = Object.keys(columns).length === 0 ? READERS : columns.passages ? [] : [alce];
  let reader: Reader | undefined;
  let position = 0;
  for await (const given of rowsOf(file, heading, columns.question)) {
    if (!reader) named.see(header);
    reader ??= readers.find((candidate) => candidate.reads(given)) ?? questions;
    const row = MAPPED.includes(reader) ? named.rename(given) : given;
    const wide = most ? reader.read(row, position, most) : [];
    for (const [i, item] of reader.read(row, position++, k).entries())
      items.push(withMore(item, wide[i] ?? item));
    if (items.length > MAX_ITEMS) {
      throw new Problem('input', `${file.name} has over ${count(MAX_ITEMS, 'item')}. Split it.`);
    }
  }
  if (items.length === 0) {
    throw new Problem('input', `${file.name} has no questions. It should hold one a line.`);
  }
  const dataset = datasetOf(file.name.split(/[\\/]/).at(-1)!, reader!.kind, items);
  return MAPPED.includes(reader!) ? { ...dataset, columns: named.summary(file.name) } : dataset;
}

/** A graph depends on the seed and its position alone, so the seed stands for the whole set. */
export function generatedGraphs(seed: number, wanted = GENERATED_GRAPHS): Dataset {
  const items = Array.from({ length: wanted }, (_, i) => randomGraph(seed, i));
  return { name: 'graphs', kind: graphs.kind, digest: `seed ${seed}`, items, notes: [] };
}
