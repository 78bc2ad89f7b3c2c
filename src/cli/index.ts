import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { isReadable, READABLE, readDocument } from '../documents/read.ts';
import { isProblem, Problem } from '../errors.ts';
import type { Passage } from '../ports.ts';
import { embedPassages } from '../retrieval/vectors.ts';
import { onFile } from '../storage/files.ts';
import { checkIndexTarget, holdsIndex, writeIndex } from '../storage/index-folder.ts';
import { count } from '../text/units.ts';
import type { Command } from './arguments.ts';
import { embedderIfAny, INDEX_FLAGS, MODEL_FLAGS } from './choices.ts';
import { readBytes } from './input.ts';
import { meter, note, print, printJson } from './terminal.ts';

const MAX_PASSAGES = 500_000;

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
    if (entry.startsWith('.') || entry === 'node_modules') continue;
    if (isIndex && /^(?:index\.json|passages-\w+\.jsonl|vectors-\w+\.bin)$/.test(entry)) continue;
    const child = path.join(file, entry);
    const kind = await stat(child).catch(() => null);
    if (kind?.isDirectory() || (kind?.isFile() && isReadable(entry))) {
      yield* walk(child, path.posix.join(name, entry), seen);
    } else {
      note(`Skipped ${child}: not one of ${READABLE}.`);
    }
  }
}

/** Reads what it can. A file that fails is reported, and does not hold up the others. */
async function readAll(paths: string[]): Promise<{ passages: Passage[]; failed: string[] }> {
  const byId = new Map<string, Passage>();
  const failed: string[] = [];
  const seen = new Set<string>();
  const names = new Set<string>();
  for (const given of paths) {
    for await (const { file, name } of walk(given, '', seen)) {
      let unique = name;
      for (let n = 2; names.has(unique); n++) unique = `${n}/${name}`;
      names.add(unique);
      const passages = await readBytes(file)
        .then((bytes) => readDocument(bytes, unique))
        .catch((error: unknown) => {
          if (!isProblem(error, 'input')) throw error;
          failed.push(error.message);
          return [];
        });
      for (const passage of passages) {
        const twin = byId.get(passage.id);
        if (twin && (twin.text !== passage.text || twin.title !== passage.title)) {
          throw new Problem(
            'input',
            `${file}: the id "${passage.id}" is already used, for other text, in ${twin.source}. ` +
              'Give each record its own id.',
          );
        }
        byId.set(passage.id, twin ?? passage);
      }
      if (byId.size > MAX_PASSAGES) {
        const limit = count(MAX_PASSAGES, 'passage');
        throw new Problem('input', `${file} takes the index past ${limit}. Make several indexes.`);
      }
    }
  }
  return { passages: [...byId.values()], failed };
}

export const indexCommand: Command = {
  summary: 'Build an index from your own files and folders',
  usage: 'index PATH... --out DIR [options]',
  notes:
    `It reads ${READABLE}. A record with an id and a text is indexed whole under\n` +
    'that id; documents are cut into passages. An index already in DIR is replaced.',
  flags: {
    out: { value: 'DIR', help: 'Where to write the index' },
    'keyword-only': {
      ...INDEX_FLAGS['keyword-only'],
      help: 'Make no vectors: quicker, and no model',
    },
    ...MODEL_FLAGS,
  },
  examples: ['index notes/ --out my-index', 'index corpus.jsonl --out my-index --keyword-only'],

  async run(args) {
    const out = args.text('out');
    if (!out || args.positionals.length === 0) {
      throw args.misuse('Name the files or folders to index, and a folder with --out');
    }
    await checkIndexTarget(out);
    const { passages, failed } = await readAll(args.positionals);
    if (passages.length === 0) {
      const nothing = `There is no ${READABLE} file in ${args.positionals.join(', ')}. Check the path.`;
      throw new Problem('input', failed.join('\n') || nothing);
    }

    const embedder = args.has('keyword-only') ? null : await embedderIfAny(args);
    const show = meter();
    const vectors =
      embedder &&
      (await embedPassages(passages, embedder, (done, total) =>
        show(`Embedding: ${done} of ${total}`, done, total),
      ));
    await writeIndex(out, { name: path.basename(path.resolve(out)), passages, vectors });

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
