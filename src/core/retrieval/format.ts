// The stored form of an index, the same in a folder and on a web host. It does no I/O itself.

import { bytesToHex } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { Problem } from '../errors.ts';
import { Passage } from '../passage.ts';
import type { Vectors } from './vectors.ts';

export const INDEX_VERSION = 1;
export const MANIFEST_FILE = 'index.json';

const NEWLINE = 10;
const FileName = z.string().check(z.regex(/^[\w-]+\.\w+$/));

const Manifest = z.object({
  format: z.literal('citeloop-index'),
  version: z.int(),
  name: z.string(),
  passages: z.object({ file: FileName, count: z.int() }),
  vectors: z.nullable(z.object({ file: FileName, embedder: z.string(), dimensions: z.int() })),
});
export type Manifest = z.infer<typeof Manifest>;

export interface Index {
  name: string;
  passages: Passage[];
  vectors: Vectors | null;
}

/** A stored index whose vectors are read only when asked for. */
export interface OpenIndex {
  manifest: Manifest;
  passages: Passage[];
  vectors(): Promise<Vectors | null>;
}

/** It changes with the passages. */
export function revisionOf({ passages }: Manifest): string {
  return passages.file.replace(/^passages-|\.\w+$/g, '');
}

/** A collection as an experiment records it. */
export function identify(
  { name, revision }: { name: string; revision: string },
  fused: boolean,
): string {
  return `${name} (${revision}, ${fused ? 'fused' : 'keyword'} search)`;
}

async function named(stem: string, extension: string, bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes.slice()));
  return `${stem}-${bytesToHex(digest.subarray(0, 6))}.${extension}`;
}

/**
 * The files of an index, the manifest last. The others are named by their content, so that until
 * the manifest is replaced the old index stays whole, and no cache can mix two versions.
 */
export async function encodeIndex(index: Index): Promise<[name: string, bytes: Uint8Array][]> {
  const encoder = new TextEncoder();
  // Not as one string, for which a large index is too long.
  const lines = new Uint8Array(
    await new Blob(index.passages.map((p) => `${JSON.stringify(p)}\n`)).arrayBuffer(),
  );
  const passages = { file: await named('passages', 'jsonl', lines), count: index.passages.length };
  const files: [string, Uint8Array][] = [[passages.file, lines]];
  let vectors: Manifest['vectors'] = null;
  if (index.vectors) {
    const { embedder, dimensions, data } = index.vectors;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.length);
    vectors = { file: await named('vectors', 'bin', bytes), embedder, dimensions };
    files.push([vectors.file, bytes]);
  }
  const manifest: Manifest = {
    format: 'citeloop-index',
    version: INDEX_VERSION,
    name: index.name,
    passages,
    vectors,
  };
  return [...files, [MANIFEST_FILE, encoder.encode(`${JSON.stringify(manifest, null, 2)}\n`)]];
}

/** `place` names the folder or address in messages. */
export async function openIndex(
  place: string,
  read: (file: string) => Promise<Uint8Array>,
): Promise<OpenIndex> {
  const damaged = (what: string): Problem =>
    new Problem('input', `${place}/${what} is damaged or incomplete. Build the index again.`);
  const parse = <T>(schema: z.ZodMiniType<T>, text: string, what: string): T => {
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw damaged(what);
    }
  };
  const head = new TextDecoder().decode(await read(MANIFEST_FILE));
  const { version } = parse(z.object({ version: z.int() }), head, MANIFEST_FILE);
  if (version > INDEX_VERSION) {
    throw new Problem(
      'input',
      `${place} is in index format ${version}, which is newer than this Citeloop. Update Citeloop.`,
    );
  }
  const manifest = parse(Manifest, head, MANIFEST_FILE);
  const { file, count } = manifest.passages;
  const [bytes, decoder] = [await read(file), new TextDecoder()];
  const passages: Passage[] = [];
  for (let [start, number] = [0, 1]; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const line = decoder.decode(bytes.subarray(start, end));
    if (line.trim()) passages.push(parse(Passage, line, `${file}, line ${number},`));
    start = end;
  }
  if (passages.length !== count) throw damaged(file);

  return {
    manifest,
    passages,
    async vectors() {
      if (!manifest.vectors) return null;
      const { file, embedder, dimensions } = manifest.vectors;
      const bytes = await read(file);
      if (bytes.length !== count * dimensions) throw damaged(file);
      const data = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
      return { embedder, dimensions, data };
    },
  };
}
