// Verdicts in plain words, the same on the page, in the terminal and in a saved report.

import { marks, writeAnswer, writeSentence } from '../text/answer.ts';
import { count } from '../text/units.ts';
import type { Audit, Finding } from './audit.ts';
import type { Source } from './evidence.ts';
import type { Mismatch } from './support.ts';
import { VERDICT_WORDS, type CheckedSentence } from './verdicts.ts';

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
  list: 'Its list has an item that the source’s list does not.',
};

/** Empty unless the verdict rests on a figure that may have been misread. */
export function describeDoubt({ doubtful = [] }: CheckedSentence): string {
  if (doubtful.length === 0) return '';
  const figures = doubtful.map((figure) => `“${figure}”`).join(', ');
  return `This rests on a scan in which ${figures} ${doubtful.length > 1 ? 'were' : 'was'} hard to read. Check the page.`;
}

/** What a reader needs beside the verdict to follow it. Often nothing. */
export function explain(sentence: CheckedSentence): string {
  const { mismatch, read_as } = sentence;
  const parts = [
    mismatch && MISMATCH_WORDS[mismatch],
    describeDoubt(sentence),
    read_as && `Read as “${read_as}”`,
  ];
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
  return evidence.map(({ passage, start, end }) => ({
    passage,
    text: sources[passage - 1]!.text.slice(start, end).replace(/\s+/g, ' '),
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
      `${i + 1}. ${VERDICT_WORDS[sentence.verdict]}: ${writeSentence(sentence)}`,
      explain(sentence),
      ...quotes(sentence, sources).map(({ passage, text }) => `[${passage}] “${text}”`),
      changed && `As written it cited ${was}: ${VERDICT_WORDS[finding.sentence.verdict]}.`,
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
