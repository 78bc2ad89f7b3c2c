// Collections and their documents in the Library's database.

import type { Block } from '../../core/documents/blocks.ts';
import { Problem } from '../../core/errors.ts';
import type { Passage } from '../../core/ports.ts';
import { count } from '../../core/text/units.ts';
import {
  countIn,
  MAX_COLLECTION_PASSAGES,
  READER,
  withOwnIds,
  type Collection,
  type WholeCollection,
  type WholeDocument,
} from '../../library/collection.ts';
import {
  counting,
  EMPTY,
  headOf,
  listCollections,
  OF_HEADS,
  type AnyTransaction,
} from './collection-heads.ts';
import {
  newId,
  OF_DOCUMENTS,
  reading,
  within,
  writing,
  type Listed,
  type Transaction,
} from './library-db.ts';

export const OF_COLLECTIONS = ['collections', ...OF_DOCUMENTS] as const;

async function take(tx: Transaction, head: Collection, name: string): Promise<Collection> {
  const listed = await tx.objectStore('documents').get([head.id, name]);
  if (!listed) return head;
  await Promise.all(
    OF_DOCUMENTS.map((store) => tx.objectStore(store).delete(within(head.id, name))),
  );
  return counting(head, listed, -1);
}

async function put(
  tx: Transaction,
  head: Collection,
  { parts, blocks, original, ...info }: WholeDocument,
): Promise<Collection> {
  const [{ id }, { name }] = [head, info];
  const listed = { ...info, ...countIn(parts) };
  if (head.passages + listed.passages > MAX_COLLECTION_PASSAGES) {
    const limit = count(MAX_COLLECTION_PASSAGES, 'passage');
    throw new Problem(
      'input',
      `${name} takes the collection past the limit of ${limit}. Put it in another, or use "citeloop index".`,
    );
  }
  await tx.objectStore('documents').put(listed, [id, name]);
  if (blocks) await tx.objectStore('blocks').put(blocks, [id, name]);
  if (original) await tx.objectStore('originals').put(original, [id, name]);
  for (const [i, { passages, vectors }] of parts.entries()) {
    await tx.objectStore('passages').put(passages, [id, name, i]);
    if (vectors) await tx.objectStore('vectors').put(vectors, [id, name, i]);
  }
  return counting(head, listed, 1);
}

async function twinOf(tx: AnyTransaction, id: string, digest: string): Promise<string | undefined> {
  const keys = await tx.objectStore('documents').index('digest').getAllKeys(digest);
  return keys.find(([collection]) => collection === id)?.[1];
}

/** Within a larger transaction. */
export async function putCollection(
  tx: Transaction,
  { documents, ...about }: WholeCollection,
): Promise<Collection> {
  let head: Collection = { ...about, ...EMPTY };
  for (const document of documents) head = await put(tx, head, document);
  await tx.objectStore('collections').put(head, head.id);
  return head;
}

async function wholeDocument(
  tx: AnyTransaction,
  id: string,
  listed: Listed,
): Promise<WholeDocument> {
  const { name, digest, bytes, added, warnings, reader, encoding } = listed;
  const parts = await Promise.all(
    (await tx.objectStore('passages').getAll(within(id, name))).map(async (passages, i) => ({
      passages,
      vectors: (await tx.objectStore('vectors').get([id, name, i])) ?? null,
    })),
  );
  const [blocks, original] = [
    await tx.objectStore('blocks').get([id, name]),
    await tx.objectStore('originals').get([id, name]),
  ];
  return {
    ...{ name, digest, bytes, added, warnings, parts },
    ...(reader && { reader }),
    ...(encoding && { encoding }),
    ...(blocks && { blocks }),
    ...(original && { original }),
  };
}

async function wholeCollection(tx: AnyTransaction, id: string): Promise<WholeCollection> {
  const { name, created, embedder } = await headOf(tx, id);
  const documents: WholeDocument[] = [];
  for (const listed of await tx.objectStore('documents').getAll(within(id)))
    documents.push(await wholeDocument(tx, id, listed));
  return { id, name, created, ...(embedder && { embedder }), documents };
}

export interface AddingChoices {
  /** Whether it may take the place of another file of its name. */
  replace?: boolean;
  /** If this is given, the file is read even though it is here already. */
  encoding?: string;
}

export type Added =
  /** Another file has this name, and nothing was changed. */
  | { outcome: 'name-taken' }
  /** `twin` is the document that already has this content. */
  | { outcome: 'known'; twin: string; replaced?: WholeDocument }
  | ({ outcome: 'added' | 'read-again'; replaced?: WholeDocument } & Pick<
      Listed,
      'passages' | 'warnings' | 'encoding'
    >);

/** What adding this content under this name would come to. */
async function planFor(
  tx: AnyTransaction,
  id: string,
  name: string,
  digest: string,
  { replace, encoding }: AddingChoices,
): Promise<Added['outcome']> {
  const namesake = await tx.objectStore('documents').get([id, name]);
  if (namesake?.digest === digest)
    return encoding || namesake.reader !== READER ? 'read-again' : 'known';
  if (namesake && !replace) return 'name-taken';
  return (await twinOf(tx, id, digest)) === undefined ? 'added' : 'known';
}

export const collectionStore = {
  list: listCollections,
  head: (id: string): Promise<Collection> => reading(OF_HEADS, (tx) => headOf(tx, id)),
  documents: (id: string): Promise<Listed[]> =>
    reading(['documents'], (tx) => tx.objectStore('documents').getAll(within(id))),
  original: (id: string, name: string): Promise<Uint8Array | undefined> =>
    reading(['originals'], (tx) => tx.objectStore('originals').get([id, name])),

  create: (name: string): Promise<Collection> =>
    writing(OF_COLLECTIONS, (tx) =>
      putCollection(tx, { id: newId(), name, created: new Date().toISOString(), documents: [] }),
    ),

  rename: (id: string, name: string): Promise<unknown> =>
    writing(OF_HEADS, async (tx) =>
      tx.objectStore('collections').put({ ...(await headOf(tx, id)), name }, id),
    ),

  /** This and `removeDocument` resolve to what was removed, so that it can be put back. */
  remove: (id: string): Promise<WholeCollection> =>
    writing(OF_COLLECTIONS, async (tx) => {
      const whole = await wholeCollection(tx, id);
      await tx.objectStore('collections').delete(id);
      for (const store of OF_DOCUMENTS) await tx.objectStore(store).delete(within(id));
      return whole;
    }),

  async removeDocument(id: string, name: string): Promise<WholeDocument | undefined> {
    // It only deletes, which a browser allows even when its storage is full.
    const removed = await writing(OF_COLLECTIONS, async (tx) => {
      const listed = await tx.objectStore('documents').get([id, name]);
      const whole = listed && (await wholeDocument(tx, id, listed));
      await take(tx, await headOf(tx, id), name);
      return whole;
    });
    await writing(OF_HEADS, async (tx) =>
      tx.objectStore('collections').put(await headOf(tx, id), id),
    ).catch(() => undefined);
    return removed;
  },

  putBack: (whole: WholeCollection): Promise<unknown> =>
    writing(
      OF_COLLECTIONS,
      async (tx) =>
        (await tx.objectStore('collections').getKey(whole.id)) ?? putCollection(tx, whole),
    ),

  /** `over` is the digest of the file that took its place, which then goes again. Any other stays. */
  putDocumentBack: (id: string, document: WholeDocument, over?: string): Promise<unknown> =>
    writing(OF_COLLECTIONS, async (tx) => {
      const there = await tx.objectStore('documents').get([id, document.name]);
      if (there && there.digest !== over && there.digest !== document.digest)
        throw new Problem(
          'input',
          `Another ${document.name} has been added since. Remove that one first.`,
        );
      const head = await take(tx, await headOf(tx, id), document.name);
      // The collection may have chosen another embedder since.
      const parts = document.parts.map((part) =>
        head.embedder && part.vectors?.embedder !== head.embedder
          ? { ...part, vectors: null }
          : part,
      );
      return tx.objectStore('collections').put(await put(tx, head, { ...document, parts }), id);
    }),

  /**
   * `read` is called only if the content is new, or was read in another way. The old passages of a
   * replaced file go as the new ones come; if it has changed into a copy of another, they only go.
   */
  async add(
    id: string,
    name: string,
    digest: string,
    read: () => Promise<WholeDocument>,
    choices: AddingChoices = {},
  ): Promise<Added> {
    const planned = await reading(['documents'], (tx) => planFor(tx, id, name, digest, choices));
    const document = planned === 'added' || planned === 'read-again' ? await read() : undefined;
    const added = await writing(OF_COLLECTIONS, async (tx): Promise<Added | null> => {
      const [before, outcome] = [
        await headOf(tx, id),
        await planFor(tx, id, name, digest, choices),
      ];
      const namesake = await tx.objectStore('documents').get([id, name]);
      if (outcome === 'name-taken') return { outcome };
      if (outcome === 'known' && (!namesake || namesake.digest === digest))
        return { outcome, twin: namesake?.name ?? (await twinOf(tx, id, digest))! };
      if (outcome !== 'known' && !document) return null;

      const replaced =
        namesake && outcome !== 'read-again' ? await wholeDocument(tx, id, namesake) : undefined;
      const head = await take(tx, before, name);
      const after = outcome === 'known' ? head : await put(tx, head, document!);
      await tx.objectStore('collections').put(after, id);
      if (outcome === 'known') return { outcome, twin: (await twinOf(tx, id, digest))!, replaced };
      const { warnings, encoding } = document!;
      return { outcome, replaced, passages: after.passages - head.passages, warnings, encoding };
    });
    // Its twin was removed in the meantime.
    return added ?? this.add(id, name, digest, read, choices);
  },

  /** A document as it was read. One that the first reader read has no blocks. */
  asRead: (id: string, name: string): Promise<{ blocks?: Block[]; passages: Passage[] }> =>
    reading(['blocks', 'passages'], async (tx) => ({
      blocks: await tx.objectStore('blocks').get([id, name]),
      passages: (await tx.objectStore('passages').getAll(within(id, name))).flat(),
    })),

  /** The names of the documents whose files are kept. */
  kept: (id: string): Promise<string[]> =>
    reading(['originals'], async (tx) =>
      (await tx.objectStore('originals').getAllKeys(within(id))).map(([, name]) => name),
    ),

  /** As of one moment. */
  passages: (id: string): Promise<{ head: Collection; passages: Passage[] }> =>
    reading([...OF_HEADS, 'passages'], async (tx) => {
      const [head, passages]: [Collection, Passage[]] = [await headOf(tx, id), []];
      const store = tx.objectStore('passages');
      for (let at = await store.openCursor(within(id)); at; at = await at.continue())
        for (const passage of at.value) passages.push(passage);
      return { head, passages: withOwnIds(passages) };
    }),

  /** Those that stand around a passage in its file. Null if the file no longer has it. */
  around: (
    id: string,
    { source = '', text, id: own }: Passage,
    reach: number,
  ): Promise<{ passages: Passage[]; at: number } | null> =>
    reading(['passages'], async (tx) => {
      const all = (await tx.objectStore('passages').getAll(within(id, source))).flat();
      const exact = all.findIndex((passage) => passage.text === text && passage.id === own);
      const at = exact >= 0 ? exact : all.findIndex((passage) => passage.text === text);
      const from = Math.max(0, at - reach);
      return at < 0 ? null : { passages: all.slice(from, at + reach + 1), at: at - from };
    }),

  whole: (id: string): Promise<WholeCollection> =>
    reading(OF_COLLECTIONS, (tx) => wholeCollection(tx, id)),
};
