// Collections, answers, tables, checks, experiments and settings as one file of JSON Lines. docs/developing/formats.md describes it.

import { concatBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import * as z from 'zod/mini';
import type { Run } from '../answer/run.ts';
import { Block } from '../core/documents/blocks.ts';
import type { Row } from '../core/documents/records.ts';
import { rowsOfFile, type DataFile } from '../core/documents/stream.ts';
import { Problem } from '../core/errors.ts';
import { Passage } from '../core/passage.ts';
import { formatBytes } from '../core/text/units.ts';
import { Item } from '../lab/datasets/item.ts';
import { checkEntry, type Outcome, type SharedDraft } from '../lab/entries.ts';
import { Experiment } from '../lab/experiment.ts';
import { isSound, SavedCheck, type WholeCheck } from './checks.ts';
import type { WholeCollection, WholeDocument } from './collection.ts';
import { parsePreferences, portable, type Preferences } from './preferences.ts';
import { checkRun } from './runs.ts';
import { SavedTable, type WholeTable } from './tables.ts';

export const ARCHIVE_FORMAT = 'citeloop-archive';
export const ARCHIVE_EXTENSION = '.citeloop';
/** Version 3 is the same without tables, version 2 also without checks, and version 1 also without blocks. */
const VERSION = 4;
export const MAX_ARCHIVE_BYTES = 2e9;
const ORIGINAL_BYTES_A_LINE = 3 << 18;
const BLOCKS_A_LINE = 500;

/** An experiment as the page keeps it. */
export interface Saved {
  id: string;
  experiment: Experiment;
  /** How to go on with it: a catalogue id or "endpoint". Null if it was imported, and has no items. */
  writer: string | null;
  concurrency: number;
  /** The id of the Library's collection that it searches, if not the bundled passages. */
  collection?: string;
}

export interface WholeExperiment extends Saved {
  /** Absent if it cannot be resumed. */
  items?: Item[];
  entries: (SharedDraft | Outcome)[];
}

export interface Archive {
  collections: WholeCollection[];
  runs: Run[];
  tables: WholeTable[];
  checks: WholeCheck[];
  experiments: WholeExperiment[];
  settings?: Preferences;
}

const Name = z.string().check(z.minLength(1), z.maxLength(4096));
const When = z.string().check(z.refine((text) => !Number.isNaN(Date.parse(text))));
const Line = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('collection'),
    id: Name,
    name: Name,
    created: When,
    embedder: z.optional(Name),
  }),
  z.object({
    kind: z.literal('document'),
    name: Name,
    digest: z.string().check(z.regex(/^[\da-f]{64}$/)),
    bytes: z.int(),
    added: When,
    warnings: z.array(z.string()),
    reader: z.optional(z.int()),
    encoding: z.optional(z.string()),
  }),
  z.object({ kind: z.literal('blocks'), blocks: z.array(Block) }),
  z.object({
    kind: z.literal('passages'),
    passages: z.array(Passage).check(z.minLength(1)),
    vectors: z.nullable(
      z.object({ embedder: z.string(), dimensions: z.int().check(z.gte(1)), data: z.string() }),
    ),
  }),
  z.object({ kind: z.literal('original'), data: z.string() }),
  z.object({ kind: z.literal('run'), run: z.unknown() }),
  z.object({ kind: z.literal('table'), table: SavedTable }),
  z.object({ kind: z.literal('cell'), document: Name, digest: Name, run: z.unknown() }),
  z.object({ kind: z.literal('check'), check: SavedCheck }),
  z.object({
    kind: z.literal('experiment'),
    id: Name,
    experiment: Experiment,
    writer: z.nullable(z.string()),
    concurrency: z.int().check(z.gte(1), z.lte(256)),
    collection: z.optional(z.string()),
    items: z.optional(z.array(Item)),
  }),
  z.object({ kind: z.literal('entry'), entry: z.unknown() }),
  z.object({ kind: z.literal('settings'), settings: z.looseObject({}) }),
  z.object({ kind: z.literal('end'), lines: z.int() }),
]);
type Line = z.infer<typeof Line>;

function* documentLines({ parts, blocks = [], original, ...info }: WholeDocument): Generator<Line> {
  yield { kind: 'document', ...info };
  for (const { passages, vectors } of parts) {
    const bytes =
      vectors && new Uint8Array(vectors.data.buffer, vectors.data.byteOffset, vectors.data.length);
    yield {
      kind: 'passages',
      passages,
      vectors: vectors && { ...vectors, data: base64.encode(bytes!) },
    };
  }
  for (let at = 0; at < blocks.length; at += BLOCKS_A_LINE)
    yield { kind: 'blocks', blocks: blocks.slice(at, at + BLOCKS_A_LINE) };
  for (let at = 0; original && at < original.length; at += ORIGINAL_BYTES_A_LINE)
    yield {
      kind: 'original',
      data: base64.encode(original.subarray(at, at + ORIGINAL_BYTES_A_LINE)),
    };
}

function* linesOf({
  collections = [],
  runs = [],
  tables = [],
  checks = [],
  experiments = [],
  settings,
}: Partial<Archive>): Generator<Line> {
  for (const { documents, ...head } of collections) {
    yield { kind: 'collection', ...head };
    for (const document of documents) yield* documentLines(document);
  }
  for (const run of runs) yield { kind: 'run', run };
  for (const { cells, ...table } of tables) {
    yield { kind: 'table', table };
    for (const cell of cells) yield { kind: 'cell', ...cell };
  }
  for (const { documents, ...check } of checks) {
    yield { kind: 'check', check };
    for (const document of documents) yield* documentLines(document);
  }
  for (const { entries, ...saved } of experiments) {
    yield { kind: 'experiment', ...saved };
    for (const entry of entries) yield { kind: 'entry', entry };
  }
  if (settings) yield { kind: 'settings', settings: portable(settings) };
}

/** The last line counts the others, so that a file that was cut short is noticed. */
export function* writeArchive(archive: Partial<Archive>): Generator<string> {
  // A reader takes a bare U+FEFF for a byte-order mark.
  const text = (value: object): string =>
    `${JSON.stringify(value).replaceAll('\uFEFF', '\\ufeff')}\n`;
  // The lowest that will do, so that an older Citeloop, as in a classroom's kit, can read it too.
  const version = archive.tables?.length ? VERSION : archive.checks?.length ? 3 : 2;
  yield text({ format: ARCHIVE_FORMAT, version, created: new Date().toISOString() });
  let lines = 0;
  for (const line of linesOf(archive)) {
    lines++;
    yield text(line);
  }
  yield text({ kind: 'end', lines });
}

class Gathering {
  readonly archive: Archive = {
    collections: [],
    runs: [],
    tables: [],
    checks: [],
    experiments: [],
  };
  readonly #originals = new Map<WholeDocument, Uint8Array[]>();
  /** Those of the last collection or check, and their names. */
  #documents?: WholeDocument[];
  #names = new Set<string>();
  #lines = 0;
  ended = false;

  /** Returns what is wrong with the line, if anything is. */
  add(line: Line, place: string): string | void {
    const { collections, runs, tables, checks, experiments } = this.archive;
    const documents = this.#documents;
    const document = documents?.at(-1);
    if (this.ended) return 'it comes after the end';
    if (line.kind === 'end') return this.#end(line.lines);
    this.#lines++;

    if (line.kind === 'collection') {
      collections.push({
        id: line.id,
        name: line.name,
        created: line.created,
        ...(line.embedder && { embedder: line.embedder }),
        documents: this.#startDocuments(),
      });
    } else if (line.kind === 'check') {
      if (!isSound(line.check)) return 'it cites a passage that it does not hold';
      checks.push({ ...line.check, documents: this.#startDocuments() });
    } else if (line.kind === 'document') {
      const { name, digest, bytes, added, warnings, reader, encoding } = line;
      if (!documents || this.#names.has(name))
        return 'the document has no collection, or comes twice';
      this.#names.add(name);
      documents.push({
        name,
        digest,
        bytes,
        added,
        warnings,
        ...(reader && { reader }),
        ...(encoding && { encoding }),
        parts: [],
      });
    } else if (line.kind === 'blocks') {
      if (!document) return 'it belongs to no document';
      (document.blocks ??= []).push(...line.blocks);
    } else if (line.kind === 'passages' || line.kind === 'original') {
      if (!document) return 'it belongs to no document';
      if (line.kind === 'original')
        return void this.#originals.set(document, [
          ...(this.#originals.get(document) ?? []),
          base64.decode(line.data),
        ]);
      const { passages } = line;
      const vectors = line.vectors && {
        ...line.vectors,
        data: new Int8Array(base64.decode(line.vectors.data)),
      };
      if (vectors && vectors.data.length !== passages.length * vectors.dimensions)
        return 'the vectors do not match the passages';
      document.parts.push({ passages, vectors });
    } else if (line.kind === 'run') {
      runs.push(checkRun(line.run, place));
    } else if (line.kind === 'table') {
      tables.push({ ...line.table, cells: [] });
    } else if (line.kind === 'cell') {
      if (tables.length === 0) return 'it belongs to no table';
      tables.at(-1)!.cells.push({
        document: line.document,
        digest: line.digest,
        run: checkRun(line.run, place),
      });
    } else if (line.kind === 'experiment') {
      const { id, experiment, items, concurrency, collection } = line;
      experiments.push({
        id,
        experiment,
        writer: items ? line.writer : null,
        concurrency,
        ...(collection && { collection }),
        items,
        entries: [],
      });
    } else if (line.kind === 'entry') {
      const entry = checkEntry(line.entry, place);
      if (entry.format === 'citeloop-experiment' || experiments.length === 0)
        return 'it belongs to no experiment';
      experiments.at(-1)!.entries.push(entry);
    } else {
      this.archive.settings = portable(parsePreferences(JSON.stringify(line.settings)));
    }
  }

  #startDocuments(): WholeDocument[] {
    this.#names = new Set();
    return (this.#documents = []);
  }

  #end(lines: number): string | void {
    this.ended = true;
    if (lines !== this.#lines) return 'some lines before it are missing or were added';
    for (const [document, pieces] of this.#originals) {
      document.original = concatBytes(...pieces);
      if (document.original.length !== document.bytes)
        return `the copy of ${document.name} is not whole`;
    }
  }
}

function cutShort(name: string): Problem {
  return new Problem(
    'input',
    `${name} is cut short: its end is missing. Download or export it again.`,
  );
}

/** A file that stops in the middle of a line is no valid JSON either, but that is not what is wrong with it. */
async function* rowsOfArchive(file: DataFile): AsyncGenerator<Row> {
  const decoder = new TextDecoder();
  let [start, end, read] = ['', '', 0];
  async function* watched(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.stream()) {
      start ||= decoder.decode(chunk.subarray(0, 40));
      end = end.slice(-100) + decoder.decode(chunk.subarray(-100));
      read += chunk.length;
      yield chunk;
    }
  }
  try {
    yield* rowsOfFile({ name: file.name, size: file.size, stream: watched });
  } catch (error) {
    const head = `{"format":"${ARCHIVE_FORMAT}"`;
    const isOurs = start.startsWith(head.slice(0, start.length));
    throw isOurs && read === file.size && !/"kind":"end".*\}/.test(end)
      ? cutShort(file.name)
      : error;
  }
}

/** An archive, or Runs as `ask --json` prints them. Nothing is returned unless all of it is sound. */
export async function readArchive(file: DataFile): Promise<Archive> {
  const { name, size } = file;
  const fail = (cause: string): Problem => new Problem('input', `${cause}.`);
  if (size > MAX_ARCHIVE_BYTES)
    throw fail(
      `${name} is over the limit of ${formatBytes(MAX_ARCHIVE_BYTES)}. Export one collection at a time`,
    );
  const gathering = new Gathering();
  const { archive } = gathering;
  let headed = false;
  for await (const { place, fields } of rowsOfArchive(file)) {
    if (headed) {
      const { data, error } = Line.safeParse(fields);
      let fault: string | void;
      try {
        fault = data ? gathering.add(data, place) : `see "${error.issues[0]!.path.join('.')}"`;
      } catch (thrown) {
        if (thrown instanceof Problem) throw thrown;
        fault = 'its data cannot be decoded';
      }
      if (fault) throw fail(`${place} is damaged: ${fault}. Export it again`);
    } else if (fields.format === 'citeloop-run') {
      archive.runs.push(checkRun(fields, place));
    } else if (fields.format === ARCHIVE_FORMAT) {
      if (![1, 2, 3, VERSION].includes(fields.version as number))
        throw fail(`${name} was made by a newer Citeloop. Update this one`);
      headed = true;
    } else {
      const lab = fields.format === 'citeloop-experiment';
      throw fail(
        `${place} ${lab ? 'is an experiment. Open it in the Lab, or with "citeloop report"' : 'is not something that Citeloop exported. If it is a document, add it to a collection'}`,
      );
    }
  }
  if (headed && !gathering.ended) throw cutShort(name);
  if (!headed && archive.runs.length === 0) throw fail(`${name} is empty. Export it again`);
  return archive;
}
