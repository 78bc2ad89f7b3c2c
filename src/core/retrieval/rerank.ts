// Puts a retriever's best passages in a cross-encoder's order.

import type { Reranker, Retriever } from '../ports.ts';

/** How many passages the reranker reads, unless more are asked for. */
export const RERANK_DEPTH = 20;

/** Each hit's score becomes the reranker's. */
export function reranked(retriever: Retriever, reranker: Reranker): Retriever {
  return {
    async search(query, k) {
      const { hits, method } = await retriever.search(query, Math.max(k, RERANK_DEPTH));
      const scores = await reranker.score(query, hits);
      const ranked = hits.map((hit, i) => ({ ...hit, score: scores[i]! }));
      return { method, hits: ranked.sort((a, b) => b.score - a.score).slice(0, k) };
    },
  };
}
