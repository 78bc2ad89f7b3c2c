// A collection: a person's documents, each kept as passages in parts that are embedded one at a time.

import type { Block } from '../core/documents/blocks.ts';
import type { Passage } from '../core/ports.ts';
import { mixSeed } from '../core/random.ts';
import type { Vectors } from '../core/retrieval/vectors.ts';

/** It goes up when files come to be read differently, so that the Library offers to read them again. */
export const READER = 2;
export const PART_PASSAGES = 128;
/** In the page, whose tab has less memory than the command line. */
export const MAX_COLLECTION_PASSAGES = 200_000;
export const MAX_NAME = 100;

export interface Collection {
  id: string;
  name: string;
  created: string;
  /** The same for the same files, read alike and under the same names, wherever and in whatever order they were added. */
  revision: string;
  documents: number;
  passages: number;
  /** How many of them have a vector. */
  embedded: number;
  /** The id of the model that makes its vectors. Absent until someone chooses one. */
  embedder?: string;
}

export interface DocumentInfo {
  /** Its path within what was added. No two in a collection have the same. */
  name: string;
  /** SHA-256, of the file. */
  digest: string;
  bytes: number;
  added: string;
  warnings: string[];
  /** The `READER` that read it. Absent for the first, which kept no blocks. */
  reader?: number;
  /** Of a text file that is not UTF-8. */
  encoding?: string;
}

export interface Part {
  passages: Passage[];
  vectors: Vectors | null;
}

export interface WholeDocument extends DocumentInfo {
  parts: Part[];
  blocks?: Block[];
  /** The file itself, if it has pages to show, or an encoding that may have been mistaken. */
  original?: Uint8Array;
}

export interface WholeCollection extends Pick<Collection, 'id' | 'name' | 'created' | 'embedder'> {
  documents: WholeDocument[];
}

export function partsOf(passages: readonly Passage[]): Part[] {
  return Array.from({ length: Math.ceil(passages.length / PART_PASSAGES) }, (_, i) => ({
    passages: passages.slice(i * PART_PASSAGES, (i + 1) * PART_PASSAGES),
    vectors: null,
  }));
}

export function countIn(parts: readonly Part[]): Pick<Collection, 'passages' | 'embedded'> {
  const sum = (some: readonly Part[]): number =>
    some.reduce((total, part) => total + part.passages.length, 0);
  return { passages: sum(parts), embedded: sum(parts.filter(({ vectors }) => vectors)) };
}

/** The revision with this document added, or taken away again. */
export function toggled(
  revision: string,
  { name, digest, reader, encoding }: DocumentInfo,
): string {
  const reading = reader ? [reader, encoding ?? ''] : [];
  const own = BigInt(`0x${digest.slice(0, 12)}`) ^ BigInt(mixSeed(name, digest, ...reading));
  return (BigInt(`0x${revision}`) ^ own).toString(16);
}

export function summarise({ documents, ...head }: WholeCollection): Collection {
  const counts = countIn(documents.flatMap(({ parts }) => parts));
  return {
    ...head,
    revision: documents.reduce(toggled, '0'),
    documents: documents.length,
    ...counts,
  };
}

/** Two files may each have a record "1". The later then goes by its file's name too. */
export function withOwnIds(passages: readonly Passage[]): Passage[] {
  const taken = new Set<string>();
  return passages.map((passage) => {
    let { id } = passage;
    while (taken.has(id)) id = `${passage.source}#${id}`;
    taken.add(id);
    return id === passage.id ? passage : { ...passage, id };
  });
}

/** Null unless every part has them, from one embedder. */
export function joinVectors(parts: readonly (Vectors | null)[]): Vectors | null {
  const [first] = parts;
  if (
    !first ||
    parts.some((part) => part?.embedder !== first.embedder || part.dimensions !== first.dimensions)
  )
    return null;
  const data = new Int8Array(parts.reduce((sum, part) => sum + part!.data.length, 0));
  parts.reduce((at, part) => (data.set(part!.data, at), at + part!.data.length), 0);
  return { ...first, data };
}

/** The same while some parts lack them. Those get rows of zeros. */
export function joinVectorsSoFar(
  parts: readonly { size: number; vectors?: Vectors }[],
): Vectors | null {
  const some = parts.find(({ vectors }) => vectors)?.vectors;
  if (!some) return null;
  return joinVectors(
    parts.map(
      ({ size, vectors }) => vectors ?? { ...some, data: new Int8Array(size * some.dimensions) },
    ),
  );
}
