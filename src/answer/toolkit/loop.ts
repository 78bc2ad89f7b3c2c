// What the strategies with a loop of their own have in common.

import type { Hit, LanguageModel, Reranker, Retriever, Verifier } from '../../core/ports.ts';
import type { Reply } from '../run.ts';
import type { Numbered } from './prompts.ts';
import type { Recorder } from './recorder.ts';

export interface LoopJob {
  recorder: Recorder;
  retriever: Retriever;
  model: LanguageModel;
  verifier: Verifier;
  /** Present if the retriever is reranked by it. */
  reranker?: Reranker;
  signal?: AbortSignal;
}

/** Writes the whole answer, or null if there is no passage to write it from. It throws on Stop. */
export type Loop = (job: LoopJob) => Promise<Reply | null>;

export async function search(
  { recorder, retriever }: LoopJob,
  query: string,
  k: number,
): Promise<Hit[]> {
  const { hits, method } = await recorder.stage('retrieve', () => retriever.search(query, k));
  recorder.set({ retrieval: method });
  return hits;
}

/** Adds to the Run the passages that it lacks. One that it has keeps its number. */
export function numberAll(recorder: Recorder, hits: readonly Hit[]): Numbered[] {
  const passages = [...recorder.run.passages];
  const numbered = hits.map((source) => {
    const known = passages.findIndex(({ id, text }) => id === source.id && text === source.text);
    return { source, number: known < 0 ? passages.push(source) : known + 1 };
  });
  recorder.set({ passages });
  return numbered;
}
