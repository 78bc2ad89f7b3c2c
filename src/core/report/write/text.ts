// The findings of a check as plain text, for a terminal.

import { writeSentence } from '../../text/answer.ts';
import { describeWorking, tally } from '../../verify/report.ts';
import {
  describeOrigin,
  describeReference,
  describeSuggestion,
  missingIn,
  quotesOf,
  reasonOf,
  verdictOf,
} from '../describe.ts';
import { sentencesIn, standing, type Claim, type Report } from '../model.ts';
import { writeMarkdown } from './markdown.ts';

/** What follows a claim: why it has its verdict, and what could be done. `quote` adds its evidence, by passage or by source. */
export function linesUnder(claim: Claim, report: Report, quote?: 'numbered' | 'named'): string[] {
  const [finding, sentence] = [claim.finding!, standing(claim)!];
  const was = finding.sentence.cites.map(({ label }) => label).join('') || 'nothing';
  return [
    reasonOf(sentence),
    ...(quote ? quotesOf(sentence, report) : []).map(
      ({ number, passage, text }) =>
        `${quote === 'numbered' ? `[${number}]` : `${describeOrigin(passage, report)}:`} “${text}”`,
    ),
    ...describeWorking(sentence),
    sentence !== finding.sentence
      ? `As written it cited ${was}: ${verdictOf(finding.sentence)}.`
      : finding.suggestion && `Suggestion: ${describeSuggestion(finding)}`,
  ].filter((line): line is string => Boolean(line));
}

export function missingLines(report: Report): string[] {
  const missing = missingIn(report).map((reference) => `  ${describeReference(reference)}`);
  return missing.length > 0 ? ['Not supplied, and so not read:', ...missing] : [];
}

/** For an answer with numbered passages: each sentence with its evidence, and then those passages. */
export function textOfAnswer(report: Report, notes: readonly string[]): string {
  const entries = report.claims.map((claim, i) => {
    const sentence = standing(claim)!;
    const head = `${i + 1}. ${verdictOf(sentence)}: ${writeSentence(sentence)}`;
    return [head, ...linesUnder(claim, report, 'numbered')].join('\n   ');
  });
  const list = report.passages.flatMap(({ id, title, text, source }, i) =>
    title || text ? [`[${i + 1}] ${[title || id, source].filter(Boolean).join('. ')}`] : [],
  );
  return `${[
    `Citeloop check: ${tally(sentencesIn(report)) || 'no claims'}`,
    [...notes, 'A verdict is evidence, not proof.'].join('\n'),
    `Answer\n${writeMarkdown(report).trim()}`,
    ...entries,
    ...(list.length > 0 ? [`Sources\n${list.join('\n')}`] : []),
  ].join('\n\n')}\n`;
}
