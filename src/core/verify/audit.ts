// Checks an answer from anywhere, and suggests better citations. It never changes the wording.

import type { Passage, Retriever, Verifier } from '../ports.ts';
import type { CitedSentence } from '../text/answer.ts';
import { closestPassages, recite } from './recite.ts';
import { remembering } from './remember.ts';
import { seek } from './seek.ts';
import { checkSentence, fails, preceding, type CheckedSentence } from './verdicts.ts';

export interface Finding {
  /** As it was written. */
  sentence: CheckedSentence;
  /** The same words with other citations, and the verdict that those get. */
  suggestion: CheckedSentence | null;
}

export interface Audit {
  /** Those given, and then those found in the collection. */
  sources: Passage[];
  findings: Finding[];
}

export interface AuditOptions {
  question?: string;
  /** A collection to search for sentences that the sources do not support. */
  retriever?: Retriever;
  signal?: AbortSignal;
  /** After each sentence. */
  onUpdate?: (soFar: Audit) => void;
}

/**
 * A sentence with no citation and no support is pointed to the passages on its subject, under the
 * verdict that they give it: that is how a reader finds the figure that it got wrong.
 *
 * @example
 * const { findings } = await audit(readAnswer('Lima is the capital.', 2), sources, verifier);
 * findings[0].suggestion; // { citations: [2], verdict: 'supported', … }
 */
export async function audit(
  sentences: readonly CitedSentence[],
  given: readonly Passage[],
  model: Verifier,
  { question, retriever, signal, onUpdate }: AuditOptions = {},
): Promise<Audit> {
  const verifier = remembering(model);
  const sources = [...given];
  const findings: Finding[] = [];
  for (const [i, written] of sentences.entries()) {
    signal?.throwIfAborted();
    const grounds = { sources, verifier, signal, before: preceding(sentences, i, question) };
    let sentence = await checkSentence(written, grounds);
    let best = await recite(sentence, grounds);
    if (fails(best) && retriever) {
      const sought = await seek(best, grounds, retriever);
      sources.push(...sought.added);
      best = sought.sentence;
    }
    if (best.verdict === 'uncited') {
      const citations = closestPassages(best, grounds);
      if (citations.length > 0) best = await checkSentence({ ...written, citations }, grounds);
      if (fails(best)) sentence = { ...sentence, searched: true };
      if (citations.length === 0) best = sentence;
    }
    findings.push({ sentence, suggestion: best === sentence ? null : best });
    onUpdate?.({ sources: [...sources], findings: [...findings] });
  }
  return { sources, findings };
}
