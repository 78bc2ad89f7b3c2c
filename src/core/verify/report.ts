// Verdicts in plain words, the same on the page, in the terminal and in a saved report.

import { count } from '../text/units.ts';
import { fails, type CheckedSentence, type Mismatch } from './verdicts.ts';

/** Removed sentences still count, so that deleting text never improves the figure. */
export function tally(sentences: readonly CheckedSentence[], removed = 0): string {
  const claims = sentences.filter(({ verdict }) => verdict !== 'no-claim').length + removed;
  const supported = sentences.filter(({ verdict }) => verdict === 'supported').length;
  return claims > 0 ? `${supported} of ${count(claims, 'sentence')} supported` : '';
}

const MISMATCH_WORDS: Record<Mismatch, string> = {
  figure: 'It has a figure that its sources do not.',
  name: 'It has a name or date that its sources do not.',
  negation: 'It and its source differ by a “not”.',
  direction: 'The figures go the other way.',
  measure: 'The figures in its sources may not measure what it compares.',
  list: 'Its list has an item that the source’s list does not.',
};

/** Empty unless the verdict rests on a figure that may have been misread. */
export function describeDoubt({ doubtful = [] }: CheckedSentence): string {
  if (doubtful.length === 0) return '';
  const figures = doubtful.map((figure) => `“${figure}”`).join(', ');
  return `This rests on a scan in which ${figures} ${doubtful.length > 1 ? 'were' : 'was'} hard to read. Check the page.`;
}

/** Why it failed. Nothing if it did not, or if its verdict says it all. */
function reasonFor(sentence: CheckedSentence): string {
  const { text, verdict, mismatch, unbacked = [] } = sentence;
  if (!fails(sentence) || verdict === 'uncited') return '';
  const words = unbacked.map(({ start, end }) => text.slice(start, end));
  // Quoting most of the sentence would say no more than its verdict does.
  const isPart = words.length > 0 && words.join('').length < 0.6 * text.length;
  const quoted = isPart && `Not backed: ${words.map((one) => `“${one}”`).join(', ')}.`;
  const plainly =
    verdict === 'contradicted' ? 'Its sources say otherwise.' : 'Its sources do not say this.';
  return [mismatch && MISMATCH_WORDS[mismatch], quoted].filter(Boolean).join(' ') || plainly;
}

export function describeWorking({ working = [] }: CheckedSentence): string[] {
  return working.map((sum) => `Worked out: ${sum}`);
}

/** What a reader needs beside the verdict to follow it. Often nothing. */
export function explain(sentence: CheckedSentence): string {
  const { read_as } = sentence;
  const parts = [reasonFor(sentence), describeDoubt(sentence), read_as && `Read as “${read_as}”`];
  return parts.filter(Boolean).join(' ');
}
