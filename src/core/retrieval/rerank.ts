// Puts a retriever's best passages in a cross-encoder's order.

import type { Reranker, Retriever } from '../ports.ts';

/** How many passages the reranker reads, unless more are asked for. */
export const RERANK_DEPTH = 20;

/** Each hit's score becomes the reranker's. */
export function reranked(retriever: Retriever, reranker: Reranker): Retriever {
  return {
    files: retriever.files?.bind(retriever),
    read: retriever.read?.bind(retriever),
    async search(query, k, scope) {
      const found = await retriever.search(query, Math.max(k, RERANK_DEPTH), scope);
      const scores = await reranker.score(found.searched ?? query, found.hits);
      const ranked = found.hits
        .map((hit, i) => ({ ...hit, score: scores[i]! }))
        .sort((a, b) => b.score - a.score);
      // Each subject keeps its best passage.
      const bests = (found.subjects ?? []).map(({ passages }) =>
        ranked.find(({ id }) => passages.includes(id)),
      );
      const kept = [...new Set([...bests.filter((hit) => hit !== undefined), ...ranked])].slice(
        0,
        k,
      );
      return { ...found, hits: ranked.filter((hit) => kept.includes(hit)) };
    },
  };
}
