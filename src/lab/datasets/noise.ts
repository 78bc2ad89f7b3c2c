// Hard distractors: the passages that a search ranks highest for a question but that hold no answer to it.

import type { Hit, Passage, Retriever } from '../../core/ports.ts';
import { Search } from '../../core/retrieval/search.ts';
import { normalise } from '../metrics/answers.ts';
import type { Gold, Question } from './item.ts';

export const NOISE_LIMITS = [0, 40] as const;

/** The passages that come with a data set's questions, each once. */
export function passagePool(items: readonly Question[]): Retriever {
  const byText = new Map(items.flatMap(({ passages = [] }) => passages.map((p) => [p.text, p])));
  const search = new Search([...byText.values()].map((p, i) => ({ ...p, id: `noise-${i + 1}` })));
  return {
    // Too few may share a word with the question. Others then make up the number.
    async search(query, k) {
      const found = await search.search(query, k);
      const rest = search.passages.slice(0, k).map((passage) => ({ ...passage, score: 0 }));
      return { ...found, hits: [...found.hits, ...rest] };
    },
  };
}

/** Whole words only: "pol" is an answer in PopQA, and would rule out every "policy". */
function holdsAnswer({ title, text }: Passage, { answers = [] }: Gold): boolean {
  const words = ` ${normalise(`${title} ${text}`)} `;
  return answers.flat().some((answer) => words.includes(` ${normalise(answer)} `));
}

export async function distractorsFor(
  { question, gold }: Pick<Question, 'question' | 'gold'>,
  own: readonly Passage[],
  pool: Retriever,
  wanted: number,
): Promise<Hit[]> {
  const { hits } = await pool.search(question, own.length + 5 * wanted + 50);
  const taken = new Set(own.map(({ text }) => text));
  return hits
    .filter((hit) => !taken.has(hit.text) && taken.add(hit.text))
    .filter((hit) => !gold.relevant?.includes(hit.id) && !holdsAnswer(hit, gold))
    .slice(0, wanted);
}
