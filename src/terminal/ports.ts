// Opens the index that the flags name, and with it every port that answering takes.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Ports } from '../answer/toolkit/job.ts';
import { Problem } from '../core/errors.ts';
import { identify, MANIFEST_FILE, revisionOf } from '../core/retrieval/format.ts';
import { Search } from '../core/retrieval/search.ts';
import { isFolder } from '../models/node/own.ts';
import { indexIn } from '../platform/node/archive-file.ts';
import { readIndex } from '../platform/node/index-folder.ts';
import type { Arguments, Flag } from './arguments.ts';
import { chooseAttributor } from './attributors.ts';
import { chooseGenerator, chooseReranker, chooseVerifier, embedderIfAny } from './choices.ts';

export const INDEX_FLAGS = {
  index: {
    value: 'DIR',
    help: 'An index from "citeloop index", or a file that the Library exported (the bundled one)',
  },
  collection: { value: 'NAME', help: 'Which one to search, if that file has several' },
  'keyword-only': { help: 'Search by keyword alone, with no embedding model' },
} satisfies Record<string, Flag>;

export const FILE_FLAG: Flag = {
  value: 'NAME',
  repeats: true,
  help: 'Keep to this file of the index. It can be given again',
};

/** A file of the site: beside the built command, or in the checkout when run from source. */
export function bundled(name: string): string | undefined {
  return ['../dist', '../../public']
    .map((site) => fileURLToPath(new URL(`${site}/${name}`, import.meta.url)))
    .find(existsSync);
}

function bundledIndex(): string {
  const manifest = bundled(`index/${MANIFEST_FILE}`);
  if (manifest) return path.dirname(manifest);
  throw new Problem('input', 'The bundled index is missing. Run "npm run build", or pass --index.');
}

export async function chosenIndex(args: Arguments): ReturnType<typeof indexIn> {
  const place = args.text('index') ?? bundledIndex();
  if (existsSync(place) && !isFolder(place)) return indexIn(place, args.text('collection'));
  if (args.has('collection'))
    throw args.misuse('--collection is for an --index that the Library exported');
  const { manifest, ...index } = await readIndex(place);
  return { ...index, name: manifest.name, revision: revisionOf(manifest) };
}

export async function openSearch(args: Arguments): Promise<Search & { identity: string }> {
  const index = await chosenIndex(args);
  const search = new Search(index.passages);
  const vectors = args.has('keyword-only') ? null : await index.vectors();
  const embedder = vectors && (await embedderIfAny(args, vectors.embedder));
  if (vectors && embedder) search.attach(vectors, embedder);
  return Object.assign(search, { identity: identify(index, Boolean(embedder)) });
}

/** The index's own names for each `--file`, which may lack its folders or its extension, or have more. */
export async function chosenFiles(args: Arguments, search: Search): Promise<string[] | undefined> {
  if (!args.has('file')) return undefined;
  const all = await search.files();
  return args.list('file').map((typed) => {
    const wanted = `/${typed.replaceAll('\\', '/').toLowerCase()}`;
    const fits = (name: string): boolean => {
      const own = `/${name.toLowerCase()}`;
      return (
        wanted.endsWith(own) ||
        [own, own.replace(/\.\w+$/, '')].some((form) => form.endsWith(wanted))
      );
    };
    const isExact = all.includes(typed) || search.passages.some(({ id }) => id === typed);
    const found = isExact ? [typed] : all.filter(fits);
    if (found.length === 1) return found[0]!;
    const offered = found.length > 0 ? found : all;
    const names = offered.slice(0, 10).join(', ') + (offered.length > 10 ? ' and more' : '');
    throw new Problem(
      'input',
      `The index has ${found.length > 0 ? 'several files' : 'no file'} named ${typed}. Choose from: ${names}.`,
    );
  });
}

/** The flags are checked before anything loads. */
export async function openPorts(
  args: Arguments,
  also: { attributes?: boolean; reranks?: boolean; search?: Search } = {},
): Promise<Ports> {
  const [generator, verifier] = [chooseGenerator(args), chooseVerifier(args)];
  const attributor = also.attributes ? chooseAttributor(args) : undefined;
  return {
    retriever: also.search ?? (await openSearch(args)),
    // First, so that a writer that has yet to be exported finds its weights there.
    attributor: await attributor?.(),
    model: await generator(),
    verifier: await verifier(),
    reranker: also.reranks ? await chooseReranker(args)() : undefined,
  };
}
