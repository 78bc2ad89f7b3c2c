// Searches a collection for one sentence, when the passages at hand do not support it.

import type { Hit, Passage, Retriever } from '../ports.ts';
import { readings } from './pronouns.ts';
import { closestPassages, recite } from './recite.ts';
import { fails, type CheckedSentence, type Grounds } from './verdicts.ts';

const HITS = 4;

export interface Sought {
  /** With its new citations if the search found support, and otherwise as it was. */
  sentence: CheckedSentence;
  /** New passages that support it, or failing that are on its subject. Numbered after the sources. */
  added: Hit[];
}

export async function seek(
  sentence: CheckedSentence,
  grounds: Grounds<Passage>,
  retriever: Retriever,
): Promise<Sought> {
  const { sources } = grounds;
  const { hits } = await retriever.search(readings(sentence.text, grounds.before)[0]!, HITS);
  const fresh = hits.filter((hit) => !sources.some(({ id }) => id === hit.id));
  if (fresh.length === 0) return { sentence, added: [] };

  const wider = { ...grounds, sources: [...sources, ...fresh] };
  const found = await recite(sentence, wider);
  const cited = fails(found) ? closestPassages(sentence, wider) : found.citations;
  const kept = cited.filter((n) => n > sources.length);
  const added = kept.map((n) => fresh[n - sources.length - 1]!);
  if (fails(found)) return { sentence, added };

  const renumber = (n: number): number =>
    n > sources.length ? sources.length + 1 + kept.indexOf(n) : n;
  const evidence = found.evidence.map((span) => ({ ...span, passage: renumber(span.passage) }));
  return { sentence: { ...found, citations: found.citations.map(renumber), evidence }, added };
}
