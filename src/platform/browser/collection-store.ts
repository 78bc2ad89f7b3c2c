// Collections and their documents in the Library's database.

import { Problem } from '../../core/errors.ts';
import type { Passage } from '../../core/ports.ts';
import type { Vectors } from '../../core/retrieval/vectors.ts';
import { count } from '../../core/text/units.ts';
import {
  countIn,
  joinVectors,
  MAX_COLLECTION_PASSAGES,
  toggled,
  withOwnIds,
  type Collection,
  type WholeCollection,
  type WholeDocument,
} from '../../library/collection.ts';
import {
  newId,
  OF_DOCUMENTS,
  reading,
  within,
  writing,
  type Listed,
  type PartKey,
  type Transaction,
} from './library-db.ts';

export const OF_COLLECTIONS = ['collections', ...OF_DOCUMENTS] as const;

type AnyTransaction = Transaction | Transaction<'readonly'>;

async function headOf(tx: AnyTransaction, id: string): Promise<Collection> {
  const head = await tx.objectStore('collections').get(id);
  if (head) return head;
  throw new Problem(
    'input',
    'This collection has been deleted, perhaps in another tab. Choose another.',
  );
}

function counting(head: Collection, listed: Listed, sign: 1 | -1): Collection {
  return {
    ...head,
    revision: toggled(head.revision, listed),
    documents: head.documents + sign,
    passages: head.passages + sign * listed.passages,
    embedded: head.embedded + sign * listed.embedded,
  };
}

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
  { parts, original, ...info }: WholeDocument,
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
  let head: Collection = { ...about, revision: '0', documents: 0, passages: 0, embedded: 0 };
  for (const document of documents) head = await put(tx, head, document);
  await tx.objectStore('collections').put(head, head.id);
  return head;
}

/** `twin` names the document that already has this content. */
export type Added =
  { twin: string; dropped: boolean } | { replaced: boolean; passages: number; warnings: string[] };

export const collectionStore = {
  list: (): Promise<Collection[]> =>
    reading(['collections'], (tx) => tx.objectStore('collections').getAll()),
  head: (id: string): Promise<Collection> => reading(['collections'], (tx) => headOf(tx, id)),
  documents: (id: string): Promise<Listed[]> =>
    reading(['documents'], (tx) => tx.objectStore('documents').getAll(within(id))),
  original: (id: string, name: string): Promise<Uint8Array | undefined> =>
    reading(['originals'], (tx) => tx.objectStore('originals').get([id, name])),

  create: (name: string): Promise<Collection> =>
    writing(OF_COLLECTIONS, (tx) =>
      putCollection(tx, { id: newId(), name, created: new Date().toISOString(), documents: [] }),
    ),

  rename: (id: string, name: string): Promise<unknown> =>
    writing(['collections'], async (tx) =>
      tx.objectStore('collections').put({ ...(await headOf(tx, id)), name }, id),
    ),

  remove: (id: string): Promise<unknown> =>
    writing(OF_COLLECTIONS, (tx) =>
      Promise.all([
        tx.objectStore('collections').delete(id),
        ...OF_DOCUMENTS.map((store) => tx.objectStore(store).delete(within(id))),
      ]),
    ),

  removeDocument: (id: string, name: string): Promise<unknown> =>
    writing(OF_COLLECTIONS, async (tx) =>
      tx.objectStore('collections').put(await take(tx, await headOf(tx, id), name), id),
    ),

  /**
   * `read` is called only if the content is new. The old passages of a changed file go as the new ones
   * come; if it has changed into a copy of another, they only go.
   */
  async add(
    id: string,
    name: string,
    digest: string,
    read: () => Promise<WholeDocument>,
  ): Promise<Added> {
    const known = await reading(['documents'], (tx) => twinOf(tx, id, digest));
    const document = known === undefined ? await read() : undefined;
    const added = await writing(OF_COLLECTIONS, async (tx): Promise<Added | null> => {
      const [before, twin] = [await headOf(tx, id), await twinOf(tx, id, digest)];
      if (twin === name) return { twin, dropped: false };
      if (twin === undefined && !document) return null;
      const head = await take(tx, before, name);
      const after = twin === undefined ? await put(tx, head, document!) : head;
      await tx.objectStore('collections').put(after, id);
      if (twin !== undefined) return { twin, dropped: head !== before };
      return {
        replaced: head !== before,
        passages: after.passages - head.passages,
        warnings: document!.warnings,
      };
    });
    // Its twin was removed in the meantime.
    return added ?? this.add(id, name, digest, read);
  },

  /** As of one moment. */
  passages: (id: string): Promise<{ head: Collection; passages: Passage[] }> =>
    reading(['collections', 'passages'], async (tx) => {
      const [head, passages]: [Collection, Passage[]] = [await headOf(tx, id), []];
      const store = tx.objectStore('passages');
      for (let at = await store.openCursor(within(id)); at; at = await at.continue())
        for (const passage of at.value) passages.push(passage);
      return { head, passages: withOwnIds(passages) };
    }),

  /** Null unless the collection is still at this revision, and every passage has one. */
  vectors: (id: string, revision: string): Promise<Vectors | null> =>
    reading(['collections', 'vectors'], async (tx) => {
      const head = await headOf(tx, id);
      if (head.revision !== revision || head.embedded < head.passages) return null;
      return joinVectors(await tx.objectStore('vectors').getAll(within(id)));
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

  /** The parts that lack vectors. */
  unembedded: (id: string): Promise<PartKey[]> =>
    reading(['passages', 'vectors'], async (tx) => {
      const done = new Set(
        (await tx.objectStore('vectors').getAllKeys(within(id))).map((key) => JSON.stringify(key)),
      );
      return (await tx.objectStore('passages').getAllKeys(within(id))).filter(
        (key) => !done.has(JSON.stringify(key)),
      );
    }),

  /** The vectors are thrown away if the file changed while they were being made. */
  async embed(key: PartKey, make: (passages: Passage[]) => Promise<Vectors>): Promise<void> {
    const [id, name] = key;
    const [before, passages] = await reading(['documents', 'passages'], (tx) =>
      Promise.all([
        tx.objectStore('documents').get([id, name]),
        tx.objectStore('passages').get(key),
      ]),
    );
    if (!before || !passages) return;
    const vectors = await make(passages);
    await writing(['collections', 'documents', 'vectors'], async (tx) => {
      const listed = await tx.objectStore('documents').get([id, name]);
      if (listed?.digest !== before.digest || (await tx.objectStore('vectors').getKey(key))) return;
      const head = await headOf(tx, id);
      await tx.objectStore('vectors').put(vectors, key);
      await tx
        .objectStore('documents')
        .put({ ...listed, embedded: listed.embedded + passages.length }, [id, name]);
      await tx
        .objectStore('collections')
        .put({ ...head, embedded: head.embedded + passages.length }, id);
    });
  },

  whole: (id: string): Promise<WholeCollection> =>
    reading(OF_COLLECTIONS, async (tx) => {
      const { name, created } = await headOf(tx, id);
      const documents: WholeDocument[] = [];
      for (const { name, digest, bytes, added, warnings } of await tx
        .objectStore('documents')
        .getAll(within(id))) {
        const parts = await Promise.all(
          (await tx.objectStore('passages').getAll(within(id, name))).map(async (passages, i) => ({
            passages,
            vectors: (await tx.objectStore('vectors').get([id, name, i])) ?? null,
          })),
        );
        const original = await tx.objectStore('originals').get([id, name]);
        documents.push({
          name,
          digest,
          bytes,
          added,
          warnings,
          parts,
          ...(original && { original }),
        });
      }
      return { id, name, created, documents };
    }),
};
