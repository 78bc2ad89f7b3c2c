// Past answers in the Library's database. Each holds its own copy of its passages.

import { describeResult } from '../../answer/describe.ts';
import type { Run } from '../../answer/run.ts';
import { runId } from '../../library/runs.ts';
import { reading, writing, type PastAnswer, type Transaction } from './library-db.ts';

export const OF_ANSWERS = ['answers', 'runs'] as const;

/** Within a larger transaction. False if it was already there. */
export async function putAnswer(tx: Transaction, run: Run): Promise<boolean> {
  const [id, { question, created, strategy, thread }] = [runId(run), run];
  if (await tx.objectStore('answers').getKey(id)) return false;
  await tx
    .objectStore('answers')
    .put(
      { id, question, created, strategy, outcome: describeResult(run), ...(thread && { thread }) },
      id,
    );
  await tx.objectStore('runs').put(run, id);
  return true;
}

export const answerStore = {
  /** Newest first. */
  list: (): Promise<PastAnswer[]> =>
    reading(['answers'], async (tx) => (await tx.objectStore('answers').getAll()).reverse()),
  run: (id: string): Promise<Run | undefined> =>
    reading(['runs'], (tx) => tx.objectStore('runs').get(id)),
  /** The turns of a conversation, oldest first. An answer that belongs to none is one by itself, under its own id. */
  thread: (id: string): Promise<Run[]> =>
    reading(OF_ANSWERS, async (tx) => {
      const turns = (await tx.objectStore('answers').getAll()).filter(
        (one) => (one.thread ?? one.id) === id,
      );
      return Promise.all(turns.map(async (one) => (await tx.objectStore('runs').get(one.id))!));
    }),
  runs: (): Promise<Run[]> => reading(['runs'], (tx) => tx.objectStore('runs').getAll()),
  save: (run: Run): Promise<boolean> => writing(OF_ANSWERS, (tx) => putAnswer(tx, run)),
  /** Resolves to those that were removed, so that they can be put back. */
  remove: (ids: readonly string[]): Promise<Run[]> =>
    writing(OF_ANSWERS, async (tx) => {
      const runs = await Promise.all(ids.map((id) => tx.objectStore('runs').get(id)));
      await Promise.all(
        ids.flatMap((id) => OF_ANSWERS.map((store) => tx.objectStore(store).delete(id))),
      );
      return runs.filter((run) => run !== undefined);
    }),
  putBack: (runs: readonly Run[]): Promise<unknown> =>
    writing(OF_ANSWERS, (tx) => Promise.all(runs.map((run) => putAnswer(tx, run)))),
};
