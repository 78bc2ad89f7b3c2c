// Reads a report and its sources, and checks it. The verifier has a worker of its own, reached through the page.

import type { ReadOptions } from '../src/core/documents/reading.ts';
import { messageOf, Problem } from '../src/core/errors.ts';
import type { Heads, Verifier } from '../src/core/ports.ts';
import { checkClaims } from '../src/core/report/check.ts';
import type { CheckOptions, Draft } from '../src/core/report/given.ts';
import type { Report } from '../src/core/report/model.ts';
import { prepare, type Prepared } from '../src/core/report/prepare.ts';
import { markdownOfHtml } from '../src/core/report/read/html.ts';
import { Sources } from '../src/core/report/sources.ts';
import { byDocument, inOrder, pastedSources, type Supplied } from '../src/core/report/supplied.ts';
import { openIndex } from '../src/core/retrieval/format.ts';
import type { Inputs, SavedCheck, SourceFile } from '../src/library/checks.ts';
import type { WholeDocument } from '../src/library/collection.ts';
import { checkStore, fileKey } from '../src/platform/browser/check-store.ts';
import { collectionStore } from '../src/platform/browser/collection-store.ts';
import { bytesOfFile } from '../src/platform/browser/files.ts';
import { fetchIndexFile } from '../src/platform/browser/index-file.ts';
import { expose } from '../src/platform/browser/rpc.ts';

/** A file, and the address of the site's folder. */
export interface Opening {
  name: string;
  file: Blob;
  site: string;
}

/** A verifier in two halves, since only its functions cannot be copied. */
export type VerifierFacts = Omit<Verifier, 'judge' | 'heads'> & { version?: string };
export type VerifierCalls = Pick<Verifier, 'judge'> & Partial<Omit<Heads, 'version'>>;

interface Gathered {
  all: Supplied[];
  notes: string[];
}

let readers: ReadOptions | undefined;
/** Those that were read during this visit. The browser may have refused to store them. */
const documents = new Map<string, WholeDocument>();
let held: { key: string; sources: Sources; notes: string[] } | undefined;
let prepared: Prepared;
let stop = new AbortController();

async function opened(
  { name, file, site }: Opening,
  onProgress: ReadOptions['onProgress'],
): Promise<[Uint8Array, ReadOptions]> {
  const bytes = await bytesOfFile(file, name, 'Add it again.');
  readers ??= (await import('../src/platform/browser/readers.ts')).browserReaders(site);
  return [bytes, { ...readers, onProgress }];
}

async function documentOf(file: SourceFile): Promise<WholeDocument> {
  const found = documents.get(fileKey(file)) ?? (await checkStore.file(file));
  if (found) return found;
  throw new Problem(
    'input',
    `${file.name} is no longer kept in this browser. Remove it from the sources, and add it again.`,
  );
}

async function ownSources({ pasted, files }: Inputs): Promise<Gathered> {
  const { sources, notes } = pastedSources(pasted);
  const parts = (await Promise.all(files.map(documentOf))).flatMap((document) => document.parts);
  const ofFiles = byDocument(parts.flatMap(({ passages }) => passages));
  // With both kinds, their order says nothing.
  const all = sources.length > 0 ? [...sources, ...ofFiles] : inOrder(ofFiles);
  if (all.length === 0)
    throw new Problem('input', notes[0] ?? 'The sources have no text. Paste it after each number.');
  return { all, notes };
}

async function collectionSources({ collection }: Inputs, indexUrl: string): Promise<Gathered> {
  const { passages } = collection
    ? await collectionStore.passages(collection.id)
    : await openIndex(indexUrl, (file) => fetchIndexFile(`${indexUrl}/${file}`));
  if (passages.length > 0) return { all: byDocument(passages), notes: [] };
  throw new Problem(
    'input',
    'The collection is empty. Add files to it in the Library, or choose another.',
  );
}

/** The report may be among the files that were dropped, and would confirm itself. */
async function sourcesOf(
  inputs: Inputs,
  indexUrl: string,
): Promise<{ sources: Sources; notes: string[] }> {
  const { all, notes } = await (inputs.against === 'own'
    ? ownSources(inputs)
    : collectionSources(inputs, indexUrl));
  const { name } = inputs.draft;
  const others = all.filter((source) => source.name.replace(/.*\//, '') !== name);
  const left =
    others.length < all.length
      ? [`The source ${name} has the report’s own name, and was left out.`]
      : [];
  return { sources: new Sources(others), notes: [...notes, ...left] };
}

const api = {
  markdownOfHtml,

  async readReport(opening: Opening, onProgress: ReadOptions['onProgress']): Promise<Draft> {
    const [bytes, options] = await opened(opening, onProgress);
    return (await import('../src/core/report/draft.ts')).draftOf(bytes, opening.name, options);
  },

  async readSource(opening: Opening, onProgress: ReadOptions['onProgress']): Promise<SourceFile> {
    const [bytes, options] = await opened(opening, onProgress);
    const library = await import('../src/library/document.ts');
    const file = { name: opening.name, digest: library.digestOf(bytes) };
    const document = (await checkStore.file(file).catch(() => undefined)) ?? {
      ...(await library.documentOf(bytes, file.name, file.digest, options)),
      blocks: undefined,
    };
    documents.set(fileKey(file), document);
    const unkept = await checkStore.keepFile(document).then(
      () => [],
      (error: unknown) => [`${file.name} lasts only for this visit. ${messageOf(error)}`],
    );
    return { ...file, warnings: [...document.warnings, ...unkept] };
  },

  /** The file itself, if it has pages to show. */
  original: async (file: SourceFile): Promise<Uint8Array | undefined> =>
    (await documentOf(file)).original,

  /** The report as a document, with the findings that `earlier` can lend it. `check` then finds the rest. */
  async prepare(
    { inputs, ties }: Pick<SavedCheck, 'inputs' | 'ties'>,
    indexUrl: string,
    earlier?: Report,
  ): Promise<Report> {
    const key = JSON.stringify({ ...inputs, draft: inputs.draft.name });
    if (held?.key !== key) held = { key, ...(await sourcesOf(inputs, indexUrl)) };
    const notes = [...(inputs.draft.notes ?? []), ...held.notes];
    prepared = prepare({ ...inputs.draft, notes }, held.sources, { ties, earlier });
    stop = new AbortController();
    return prepared.report;
  },

  /** Resolves to the report's notes. */
  async check(
    { version, ...facts }: VerifierFacts,
    calls: VerifierCalls,
    onFinding: CheckOptions['onFinding'],
  ): Promise<string[]> {
    const heads: Heads | undefined = version
      ? {
          version,
          weigh: (pair) => calls.weigh!(pair),
          isClaim: (...asked) => calls.isClaim!(...asked),
          answers: (...asked) => calls.answers!(...asked),
        }
      : undefined;
    const verifier: Verifier = { ...facts, heads, judge: (pairs) => calls.judge(pairs) };
    return (await checkClaims(prepared, verifier, { signal: stop.signal, onFinding })).notes;
  },

  stop: (): void => stop.abort(),
};

export type CheckApi = typeof api;
expose(api);
