// Verdicts in plain words, the same on the page, in the terminal and in a saved report.

import { marks, writeAnswer, writeSentence } from '../text/answer.ts';
import { count } from '../text/units.ts';
import type { Audit, Finding } from './audit.ts';
import type { Source } from './evidence.ts';
import { fails, verdictWords, type CheckedSentence, type Mismatch } from './verdicts.ts';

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

export function describeSuggestion({ sentence, suggestion }: Finding): string {
  if (!suggestion) return '';
  const cites = marks(suggestion.citations);
  const one = suggestion.citations.length === 1;
  if (suggestion.verdict === 'contradicted') return `${cites} ${one ? 'says' : 'say'} otherwise.`;
  if (suggestion.verdict !== 'supported') {
    return `${cites} ${one ? 'comes' : 'come'} closest, without confirming it.`;
  }
  if (sentence.verdict === 'supported') {
    const idle = sentence.citations.filter((n) => !suggestion.citations.includes(n));
    return `${marks(idle)} ${idle.length === 1 ? 'adds' : 'add'} nothing: ${cites} is enough.`;
  }
  return `${cites} ${one ? 'supports it' : 'support it together'}.`;
}

export function quotes(
  { evidence }: CheckedSentence,
  sources: readonly Source[],
): { passage: number; text: string }[] {
  return evidence.map(({ passage, start, end, reads }) => ({
    passage,
    text: reads ?? sources[passage - 1]!.text.slice(start, end).replace(/\s+/g, ' '),
  }));
}

/** The answer's sentences with the suggestions at these positions taken up. */
export function withAccepted(
  findings: readonly Finding[],
  accepted: (index: number) => boolean,
): CheckedSentence[] {
  return findings.map(({ sentence, suggestion }, i) => (accepted(i) && suggestion) || sentence);
}

/** Plain text, so that nothing in an answer or a source can act as markup wherever it is pasted. */
export function writeReport(
  { findings, sources }: Audit,
  accepted: (index: number) => boolean,
  notes: readonly string[],
): string {
  const sentences = withAccepted(findings, accepted);
  const entries = findings.map((finding, i) => {
    const sentence = sentences[i]!;
    const changed = sentence !== finding.sentence;
    const was = marks(finding.sentence.citations) || 'nothing';
    return [
      `${i + 1}. ${verdictWords(sentence)}: ${writeSentence(sentence)}`,
      explain(sentence),
      ...quotes(sentence, sources).map(({ passage, text }) => `[${passage}] “${text}”`),
      ...describeWorking(sentence),
      changed && `As written it cited ${was}: ${verdictWords(finding.sentence)}.`,
      !changed && finding.suggestion && `Suggestion: ${describeSuggestion(finding)}`,
    ]
      .filter(Boolean)
      .join('\n   ');
  });
  const list = sources.flatMap(({ id, title, text, source }, i) =>
    title || text ? [`[${i + 1}] ${[title || id, source].filter(Boolean).join('. ')}`] : [],
  );
  return `${[
    `Citeloop check: ${tally(sentences) || 'no claims'}`,
    [...notes, 'A verdict is evidence, not proof.'].join('\n'),
    `Answer\n${writeAnswer(sentences)}`,
    ...entries,
    ...(list.length > 0 ? [`Sources\n${list.join('\n')}`] : []),
  ].join('\n\n')}\n`;
}
