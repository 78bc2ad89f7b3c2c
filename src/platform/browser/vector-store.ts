// The vectors of a collection's passages in the Library's database. They are made and stored a part at a time.

import type { Passage } from '../../core/ports.ts';
import type { Vectors } from '../../core/retrieval/vectors.ts';
import { joinVectorsSoFar } from '../../library/collection.ts';
import { headOf, OF_HEADS } from './collection-heads.ts';
import { reading, within, writing, type PartKey } from './library-db.ts';

export const vectorStore = {
  /** Null if there are none, or the collection has left this revision. A passage that lacks one gets zeros. */
  soFar: (id: string, revision: string): Promise<Vectors | null> =>
    reading([...OF_HEADS, 'passages', 'vectors'], async (tx) => {
      const head = await headOf(tx, id);
      if (head.revision !== revision || head.embedded === 0) return null;
      const parts = (await tx.objectStore('passages').getAllKeys(within(id))).map(async (key) => {
        const vectors = await tx.objectStore('vectors').get(key);
        return { vectors, size: vectors ? 0 : (await tx.objectStore('passages').get(key))!.length };
      });
      return joinVectorsSoFar(await Promise.all(parts));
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

  /** The vectors are thrown away if the file, or the collection's embedder, changed while they were being made. */
  async embed(
    key: PartKey,
    make: (passages: Passage[], embedder?: string) => Promise<Vectors>,
  ): Promise<void> {
    const [id, name] = key;
    const [was, before, passages] = await reading([...OF_HEADS, 'passages'], (tx) =>
      Promise.all([
        tx.objectStore('collections').get(id),
        tx.objectStore('documents').get([id, name]),
        tx.objectStore('passages').get(key),
      ]),
    );
    if (!was || !before || !passages) return;
    const vectors = await make(passages, was.embedder);
    await writing([...OF_HEADS, 'vectors'], async (tx) => {
      const listed = await tx.objectStore('documents').get([id, name]);
      if (
        listed?.digest !== before.digest ||
        listed.added !== before.added ||
        (await tx.objectStore('vectors').getKey(key))
      )
        return;
      const head = await headOf(tx, id);
      if (head.embedder !== was.embedder) return;
      await tx.objectStore('vectors').put(vectors, key);
      await tx
        .objectStore('documents')
        .put({ ...listed, embedded: listed.embedded + passages.length }, [id, name]);
      await tx
        .objectStore('collections')
        .put({ ...head, embedded: head.embedded + passages.length }, id);
    });
  },

  /** Its vectors are deleted, to be made again. */
  chooseEmbedder: (id: string, embedder: string): Promise<unknown> =>
    writing([...OF_HEADS, 'vectors'], async (tx) => {
      const head = await headOf(tx, id);
      if (head.embedder === embedder) return;
      await tx.objectStore('vectors').delete(within(id));
      for (const listed of await tx.objectStore('documents').getAll(within(id)))
        await tx.objectStore('documents').put({ ...listed, embedded: 0 }, [id, listed.name]);
      await tx.objectStore('collections').put({ ...head, embedder, embedded: 0 }, id);
    }),
};
