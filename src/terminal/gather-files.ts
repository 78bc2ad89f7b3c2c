// Reads the files and folders that a command is given into documents.

import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { MAX_PASSAGES } from '../core/documents/limits.ts';
import { checkId } from '../core/documents/read.ts';
import { isClutter, mayHoldNoText, READABLE, typeOf } from '../core/documents/types.ts';
import { isProblem, Problem } from '../core/errors.ts';
import type { Passage } from '../core/ports.ts';
import { count } from '../core/text/units.ts';
import type { WholeDocument } from '../library/collection.ts';
import { digestOf, documentOf } from '../library/document.ts';
import { onFile } from '../platform/node/files.ts';
import { holdsIndex } from '../platform/node/index-folder.ts';
import { nodeReaders } from '../platform/node/readers.ts';
import { readBytes } from './input.ts';
import { meter, note } from './output.ts';

/** A shorter PDF is read before anyone would look for its progress. */
const LONG_PDF_PAGES = 100;

interface Found {
  file: string;
  /** Its path from the folder that was named. It goes into ids, so it says nothing of this machine. */
  name: string;
}

/** Each file once. Inside folders, hidden files, other indexes and unknown types are passed over. */
async function* walk(file: string, name: string, seen: Set<string>): AsyncGenerator<Found> {
  const real = await onFile('read', file, () => realpath(file));
  if (seen.has(real)) return;
  seen.add(real);
  if (!(await stat(real)).isDirectory()) return yield { file, name: name || path.basename(file) };

  const isIndex = await holdsIndex(file);
  for (const entry of (await onFile('read', file, () => readdir(file))).sort()) {
    if (isClutter(entry)) continue;
    if (isIndex && /^(?:index\.json|passages-\w+\.jsonl|vectors-\w+\.bin)$/.test(entry)) continue;
    const child = path.join(file, entry);
    const kind = await stat(child).catch(() => null);
    if (kind?.isDirectory() || (kind?.isFile() && typeOf(entry))) {
      yield* walk(child, path.posix.join(name, entry), seen);
    } else {
      note(`Skipped ${child}: not one of ${READABLE}.`);
    }
  }
}

export interface Gathered {
  documents: WholeDocument[];
  /** Of all the documents, each id once. */
  passages: Passage[];
  /** A message for each file that could not be read. */
  failed: string[];
}

interface Gathering {
  /** Whether to keep each document's blocks and file, which only a collection holds. */
  whole: boolean;
  encoding?: string;
  /** Files to pass over, wherever they lie. */
  except?: string[];
  /** Whether to read a copy of a file under its own name as well. */
  copies?: boolean;
}

/** Reads what it can. A file that fails is reported, and does not hold up the others. */
export async function gatherFiles(
  paths: string[],
  { whole, encoding, except = [], copies }: Gathering,
): Promise<Gathered> {
  const byId = new Map<string, Passage>();
  const documents: WholeDocument[] = [];
  const byDigest = new Map<string, string>();
  const failed: string[] = [];
  const seen = new Set(await Promise.all(except.map((file) => realpath(file).catch(() => file))));
  const names = new Set<string>();
  const read = async (file: string, name: string): Promise<WholeDocument | undefined> => {
    const bytes = await readBytes(file);
    const digest = digestOf(bytes);
    const twin = byDigest.get(digest);
    if (twin && !copies) return void note(`Skipped ${file}: it is the same file as ${twin}.`);
    const [show, showScans] = [meter(), meter(20)];
    const onProgress = (done: number, total: number, recognising: boolean): void => {
      if (recognising)
        showScans(
          `Recognising the text of ${name}: ${done} of ${count(total, 'page')}`,
          done,
          total,
        );
      else if (total >= LONG_PDF_PAGES)
        show(`Reading ${name}: page ${done} of ${total}`, done, total);
    };
    const document = await documentOf(bytes, name, digest, {
      ...nodeReaders(),
      encoding,
      onProgress,
    });
    for (const passage of document.parts.flatMap(({ passages }) => passages))
      checkId(byId, passage);
    return document;
  };

  for (const given of paths) {
    for await (const { file, name } of walk(given, '', seen)) {
      let unique = name;
      for (let n = 2; names.has(unique); n++) unique = `${n}/${name}`;
      names.add(unique);
      const document = await read(file, unique).catch((error: unknown) => {
        if (!isProblem(error, 'input')) throw error;
        if (file !== given && mayHoldNoText(name)) note(`Skipped: ${error.message}`);
        else failed.push(error.message);
      });
      if (!document) continue;
      for (const warning of document.warnings) note(`Warning: ${warning}`);
      if (document.encoding)
        note(
          `Read ${unique} as ${document.encoding}.${encoding ? '' : ' If its letters look wrong, name another with --encoding.'}`,
        );
      byDigest.set(document.digest, unique);
      documents.push(whole ? document : { ...document, blocks: undefined, original: undefined });
      for (const { passages } of document.parts)
        for (const passage of passages) if (!byId.has(passage.id)) byId.set(passage.id, passage);
      if (byId.size > MAX_PASSAGES) {
        const limit = count(MAX_PASSAGES, 'passage');
        throw new Problem('input', `${file} takes the index past ${limit}. Make several indexes.`);
      }
    }
  }
  return { documents, passages: [...byId.values()], failed };
}
