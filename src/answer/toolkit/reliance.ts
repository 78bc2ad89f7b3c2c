// Sets what the model relied on beside what it cited. The trigger, the page and the command share this.

import {
  METHODS,
  type Attribution,
  type AttributionRequest,
  type Method,
} from '../../core/ports.ts';
import { marks, readAnswer, type CitedSentence } from '../../core/text/answer.ts';
import type { BaseRun } from './record.ts';
import { oneOf } from './setting.ts';

export const DEFAULT_METHOD: Method = 'gradient';

export const METHOD = oneOf(
  DEFAULT_METHOD,
  METHODS,
  'How to measure reliance (attnlrp is patented)',
  {
    label: 'Measured by',
    words: {
      gradient: 'Input × gradient',
      attnlrp: 'AttnLRP (patented)',
      ablation: 'Removing each passage',
    },
  },
);

export const PATENT_NOTICE =
  'AttnLRP builds on layer-wise relevance propagation, which is patented. Its authors allow ' +
  'personal and scientific use free of charge. Any other use needs their licence.';

/**
 * The share of the best passage's score from which a passage counts as used, from
 * bench/attribution/accuracy.ts. For `gradient`, 0.6 does as well there, but an idle passage of one
 * line can reach it.
 */
export const USED: Record<Method, number> = { gradient: 0.7, attnlrp: 0.3, ablation: 0.5 };

/** A passage whose loss does not even halve the sentence's probability was not needed. */
const LEAST_FALL = Math.LN2;

export interface Reliance {
  /** Each passage's part of the sentence's reliance. They add up to 1, or are all 0. */
  shares: number[];
  /** The best cited passage's score over the best of all: 1 if it cites what it leaned on most. */
  score: number;
  citedNotUsed: number[];
  usedNotCited: number[];
}

export function readReliance(
  scores: readonly number[],
  citations: readonly number[],
  method: Method,
): Reliance {
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  const any = top > (method === 'ablation' ? LEAST_FALL : 0);
  const relative = scores.map((score) => (any ? Math.max(0, score) / top : 0));
  const total = relative.reduce((a, b) => a + b, 0) || 1;
  const used = relative.flatMap((share, i) => (share >= USED[method] ? [i + 1] : []));
  return {
    shares: relative.map((share) => share / total),
    score: Math.max(0, ...citations.map((n) => relative[n - 1] ?? 0)),
    citedNotUsed: citations.filter((n) => !used.includes(n)),
    usedNotCited: used.filter((n) => !citations.includes(n)),
  };
}

/** A line for each way in which use and citation differ, or one to say that they agree. */
export function describeReliance({ shares, citedNotUsed, usedNotCited }: Reliance): string[] {
  if (!shares.some(Boolean)) {
    return ['No single passage was needed: several may say it, or the model may know it anyway.'];
  }
  const lines = [
    citedNotUsed.length > 0 && `Cited but not used: ${marks(citedNotUsed)}.`,
    usedNotCited.length > 0 && `Used but not cited: ${marks(usedNotCited)}.`,
  ].filter((line) => line !== false);
  return lines.length > 0 ? lines : ['It cites what it relied on.'];
}

export function describeStandIn(model: string): string {
  return (
    `Reliance was measured in a stand-in, ${model}, and not in the model that wrote the answer. ` +
    'It shows what another model would lean on to write the same words.'
  );
}

export function describeImplausible({ model, logProbability }: Attribution): string {
  return (
    `${model} finds this answer too unlikely (log-probability ${logProbability.toFixed(1)} a token) ` +
    'for its scores to explain it. Try another model; if this one wrote the answer, fetch its files again.'
  );
}

/** For a draft, a revision or the final sentences. The draft's words cannot have relied on a later find. */
export function requestFor(
  {
    question,
    passages,
    shown,
    draft,
    settings,
    tree,
    grading,
    subjects,
    reading,
  }: BaseRun & { tree?: unknown; grading?: unknown },
  sentences: readonly CitedSentence[],
  method: Method,
): AttributionRequest {
  const words = (some: readonly CitedSentence[]): string => some.map(({ text }) => text).join('\n');
  const drafted = words(readAnswer(draft?.text ?? '', passages.length)) === words(sentences);
  const inOneReply =
    !reading && (!subjects || settings.style === 'full') && !sentences.some(({ place }) => place);
  return {
    question,
    passages: passages
      .slice(0, drafted ? shown : undefined)
      .map(({ title, text }) => ({ title, text })),
    sentences: sentences.map(({ text, citations }) => ({ text, citations })),
    method,
    ...(settings.style && { style: settings.style }),
    ...(settings.prompts && { prompts: settings.prompts }),
    // Self-RAG and CRAG show the model the passages in another form.
    verbatim: drafted && inOneReply && !tree && !grading && settings.temperature <= 1,
  };
}
