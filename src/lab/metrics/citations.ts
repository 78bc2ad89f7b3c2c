// Citation recall and precision: do the cited passages entail each sentence, and is each one needed?
// The judge is asked plainly. None of the verifier's word overlap or checks of figures and names
// takes part, since a strategy that was steered by them would be marking its own work.

import type { Verifier } from '../../core/ports.ts';
import { readAnswer, wording } from '../../core/text/answer.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import { citedText, findEvidence, type Source } from '../../core/verify/evidence.ts';
import { narrowExcerpts } from '../../core/verify/excerpts.ts';
import { readings } from '../../core/verify/pronouns.ts';
import { preceding } from '../../core/verify/verdicts.ts';
import { firstLine, stripCitations } from './answers.ts';
import { punktSentences } from './punkt.ts';

/** Both from 0 to 1. */
export interface CitationScores {
  citation_recall: number;
  citation_precision: number;
}

interface Claim {
  citations: number[];
  entailedBy(citations: number[]): Promise<boolean>;
}

const ALCE_MOST_CITATIONS = 3;

export async function entails(judge: Verifier, evidence: string, claim: string): Promise<boolean> {
  const [judgement] = await judge.judge([{ evidence, claim }]);
  return judgement!.support >= (judge.nli ? 0.5 : judge.threshold);
}

/** A citation is surplus if it does not entail the sentence alone, and the others do without it. */
async function scoreClaims(claims: readonly Claim[]): Promise<CitationScores> {
  let [entailed, needed, cited] = [0, 0, 0];
  for (const { citations, entailedBy } of claims) {
    cited += citations.length;
    if (citations.length === 0 || !(await entailedBy(citations))) continue;
    entailed++;
    for (const citation of citations) {
      const others = citations.toSpliced(citations.indexOf(citation), 1);
      const surplus =
        others.length > 0 && !(await entailedBy([citation])) && (await entailedBy(others));
      if (!surplus) needed++;
    }
  }
  return {
    citation_recall: entailed / (claims.length || 1),
    citation_precision: needed / (cited || 1),
  };
}

/**
 * NLI models learnt from premises of one sentence, and a small one loses a claim in a whole passage,
 * even a claim that is copied from it. So the judge also reads the closest sentences alone, and a
 * claim that is one of them needs no judge.
 */
export async function entailedClosely(
  judge: Verifier,
  claim: string,
  citations: number[],
  sources: readonly Source[],
): Promise<boolean> {
  const closest = findEvidence(claim, citations, sources);
  const plain = (text: string): string =>
    wording(text)
      .replace(/\s+/g, ' ')
      .replace(/[.\s]+$/, '');
  const isCopied = closest.some(
    ({ passage, start, end }) =>
      plain(sources[passage - 1]!.text.slice(start, end)) === plain(claim),
  );
  if (isCopied || (await entails(judge, citedText(citations, sources), claim))) return true;
  const [titled] = narrowExcerpts(closest, sources);
  return Boolean(judge.nli) && closest.length > 0 && entails(judge, titled, claim);
}

/** Reads every line and form of citation, spells out pronouns, and skips what claims nothing. */
export function scoreCitations(
  output: string,
  sources: readonly Source[],
  judge: Verifier,
  question?: string,
  wholeOnly = false,
): Promise<CitationScores> {
  const sentences = readAnswer(output, sources.length);
  const claims = sentences.flatMap(({ text, citations, heading }, i): Claim[] => {
    if (heading || !makesClaim(text)) return [];
    const entailedBy = async (chosen: number[]): Promise<boolean> => {
      for (const claim of readings(text, preceding(sentences, i, question))) {
        const entailed = wholeOnly
          ? entails(judge, citedText(chosen, sources), claim)
          : entailedClosely(judge, claim, chosen, sources);
        if (await entailed) return true;
      }
      return false;
    };
    return [{ citations, entailedBy }];
  });
  return scoreClaims(claims);
}

/** Python reads digits of any script as a number. Each script's digits run from a zero in tens. */
function toNumber(digits: string): number {
  return [...digits].reduce((value, digit) => {
    const code = digit.codePointAt(0)!;
    let first = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
    return 10 * value + ((code - first) % 10);
  }, 0);
}

/** ALCE's scorer, slips included. Null for an empty output, which it leaves out of both averages. */
export async function scoreAsAlce(
  output: string,
  sources: readonly (Source & { sent?: string })[],
  judge: Verifier,
): Promise<CitationScores | null> {
  const premise = (n: number): string => {
    // [0] is Python's index -1: the last passage.
    const { title, text, sent } = sources.at(n - 1)!;
    return `Title: ${title}\n${sent ?? text}`;
  };
  const claims = punktSentences(firstLine(output)).map((sentence): Claim => {
    const numbers = [...sentence.matchAll(/\[(\p{Nd}+)/gu)].map(([, digits]) => toNumber(digits!));
    const inRange = sources.length > 0 && numbers.every((n) => n <= sources.length);
    return {
      citations: inRange ? numbers.slice(0, ALCE_MOST_CITATIONS) : [],
      entailedBy: (chosen) =>
        entails(judge, chosen.map(premise).join('\n'), stripCitations(sentence).trim()),
    };
  });
  return claims.length > 0 ? scoreClaims(claims) : null;
}
