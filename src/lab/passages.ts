// Which passages a question starts from in an experiment, and what a further search may find.

import type { Draft } from '../answer/toolkit/record.ts';
import type { Reranker, Retrieval, Retriever } from '../core/ports.ts';
import { seeded, shuffled } from '../core/random.ts';
import { reranked } from '../core/retrieval/rerank.ts';
import { Search } from '../core/retrieval/search.ts';
import type { Question } from './datasets/item.ts';
import { distractorsFor } from './datasets/noise.ts';

export interface Sources {
  /** For questions with no passages of their own. */
  collection?: Retriever;
  /** Where distractors come from, for questions that have. */
  pool?: Retriever;
  reranker?: Reranker;
}

export async function openingPassages(
  item: Question,
  { collection, pool, reranker }: Sources,
  { k, rerank, noise, seed }: { k: number; rerank?: boolean; noise: number; seed: number },
): Promise<Retrieval & { distractors?: string[] }> {
  const given = item.passages && [
    ...item.passages,
    ...(k > item.passages.length ? (item.more?.passages ?? []) : []),
  ];
  const hits = given?.map((passage) => ({ ...passage, score: 0 }));
  const own: Retriever = hits
    ? { search: (_, most) => Promise.resolve({ hits: hits.slice(0, most), method: 'given' }) }
    : collection!;
  const found = await (rerank ? reranked(own, reranker!) : own).search(item.question, k);
  if (noise === 0) return found;
  const others = await distractorsFor(item, hits ?? found.hits, hits ? pool! : collection!, noise);
  return {
    ...found,
    // Shuffled, or a model that favours the first passage would seem to pick the right one.
    hits: shuffled([...found.hits, ...others], seeded(seed, 'noise')),
    distractors: others.map(({ id }) => id),
  };
}

/** A benchmark's passages are all there is: after a draft from them, a search finds nothing new. */
export function afterDraft(item: Question, { collection }: Sources): Retriever {
  return item.passages
    ? { search: () => Promise.resolve({ hits: [], method: 'given' }) }
    : collection!;
}

/**
 * For a strategy that does its own searching. The question finds what the other strategies were
 * shown. Any later query searches the collection, or those passages if they came with the question.
 */
export function startingFrom(
  { passages, retrieval }: Pick<Draft, 'passages' | 'retrieval'>,
  item: Question,
  { collection }: Sources,
): Retriever {
  const later = item.passages ? new Search(passages) : collection!;
  let searches = 0;
  return {
    async search(query, k) {
      const opening = searches++ === 0 && query === item.question;
      const { hits } = opening ? { hits: passages } : await later.search(query, k);
      return { hits, method: retrieval };
    },
  };
}
