import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { checkEncoding } from '../core/documents/decode.ts';
import { READABLE, stemOf } from '../core/documents/types.ts';
import { Problem } from '../core/errors.ts';
import type { Passage } from '../core/ports.ts';
import { embedPassages, type Vectors } from '../core/retrieval/vectors.ts';
import { count } from '../core/text/units.ts';
import { ARCHIVE_EXTENSION } from '../library/archive.ts';
import type { WholeDocument } from '../library/collection.ts';
import { EMBEDDER } from '../models/catalogue.ts';
import { isFolder } from '../models/node/own.ts';
import { saveArchive } from '../platform/node/archive-file.ts';
import { checkIndexTarget, writeIndex } from '../platform/node/index-folder.ts';
import type { Command } from '../terminal/arguments.ts';
import { chosenEmbedder, EMBEDDER_FLAG, embedderIfAny, MODEL_FLAGS } from '../terminal/choices.ts';
import { gatherFiles } from '../terminal/gather-files.ts';
import { counter, print, printJson } from '../terminal/output.ts';
import { INDEX_FLAGS } from '../terminal/ports.ts';

/** `vectors` has a row for each of `passages`. */
function saveCollection(
  file: string,
  documents: WholeDocument[],
  passages: Passage[],
  vectors: Vectors | null,
): Promise<void> {
  const rows = new Map(passages.map(({ id }, row) => [id, row]));
  for (const part of vectors ? documents.flatMap(({ parts }) => parts) : []) {
    const { data, dimensions: width } = vectors!;
    part.vectors = { ...vectors!, data: new Int8Array(part.passages.length * width) };
    part.passages.forEach(({ id }, i) =>
      part.vectors!.data.set(data.subarray(rows.get(id)! * width).subarray(0, width), i * width),
    );
  }
  const head = {
    id: randomUUID(),
    name: stemOf(path.basename(file)) || 'Collection',
    created: new Date().toISOString(),
    ...(vectors && vectors.embedder !== EMBEDDER.id && { embedder: vectors.embedder }),
  };
  return saveArchive(file, { collections: [{ ...head, documents }] });
}

export const indexCommand: Command = {
  summary: 'Build an index from your own files and folders',
  usage: 'index PATH... --out DIR [options]',
  notes:
    `It reads ${READABLE},\nand text files with no extension. Printed English in scans and pictures is recognised.\nA record with an id and a text is indexed whole under that id; documents are cut into passages.\n` +
    'An index already in DIR is replaced.',
  flags: {
    out: {
      value: 'DIR',
      help: `Where to write the index. NAME${ARCHIVE_EXTENSION} makes one file, for the page too`,
    },
    'keyword-only': {
      ...INDEX_FLAGS['keyword-only'],
      help: 'Make no vectors: quicker, and no model',
    },
    embedder: EMBEDDER_FLAG,
    encoding: {
      value: 'NAME',
      help: 'Of the text files, such as windows-1250 (detected for each)',
    },
    ...MODEL_FLAGS,
  },
  examples: ['index notes/ --out my-index', 'index corpus.jsonl --out my-index --keyword-only'],

  async run(args) {
    const out = args.text('out');
    if (!out || args.positionals.length === 0) {
      throw args.misuse('Name the files or folders to index, and a folder with --out');
    }
    const oneFile = out.toLowerCase().endsWith(ARCHIVE_EXTENSION) && !isFolder(out);
    if (oneFile && existsSync(out))
      throw new Problem(
        'input',
        `${out} exists, and may hold other work. Delete it, or choose another --out.`,
      );
    if (args.has('embedder') && args.has('keyword-only'))
      throw args.misuse('--keyword-only uses no --embedder');
    const { id: embedderId } = chosenEmbedder(args);
    const encoding = args.text('encoding');
    if (encoding !== undefined) checkEncoding(encoding);
    await checkIndexTarget(out);
    const { documents, passages, failed } = await gatherFiles(args.positionals, {
      whole: oneFile,
      encoding,
    });
    if (passages.length === 0) {
      const nothing = `There is no ${READABLE} file in ${args.positionals.join(', ')}. Check the path.`;
      throw new Problem('input', failed.join('\n') || nothing);
    }

    const embedder = args.has('keyword-only') ? null : await embedderIfAny(args, embedderId);
    const vectors = embedder && (await embedPassages(passages, embedder, counter('Embedding')));
    if (oneFile) await saveCollection(out, documents, passages, vectors);
    else await writeIndex(out, { name: path.basename(path.resolve(out)), passages, vectors });

    if (args.has('json')) printJson({ out, passages: passages.length, vectors: vectors !== null });
    else
      print(
        `Indexed ${count(passages.length, 'passage')} into ${out}${vectors ? '' : ', by keyword only'}.`,
      );
    if (failed.length > 0) {
      throw new Problem(
        'input',
        `The index lacks ${count(failed.length, 'file')}:\n${failed.join('\n')}`,
      );
    }
  },
};
