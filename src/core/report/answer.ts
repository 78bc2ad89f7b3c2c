// Checks an answer that came with its numbered passages, as a data set's items do.

import type { Passage, Verifier } from '../ports.ts';
import type { CheckedSentence } from '../verify/verdicts.ts';
import { checkClaims } from './check.ts';
import type { CheckOptions } from './given.ts';
import { sentencesIn, type Report } from './model.ts';
import { prepare } from './prepare.ts';
import { Sources } from './sources.ts';

/**
 * Every suggestion is accepted. A sentence with no citation and no support is thus pointed to the
 * passages on its subject, under the verdict that they give it, which shows the figure that it got wrong.
 */
export async function checkAnswer(
  answer: string,
  passages: readonly Passage[],
  verifier: Verifier,
  options: CheckOptions = {},
): Promise<Report> {
  const sources = new Sources(
    passages.map((passage, i) => ({ name: passage.id, passages: [passage], number: i + 1 })),
  );
  const prepared = prepare({ markdown: answer }, sources, { isAnswer: true });
  const report = await checkClaims(prepared, verifier, options);
  return { ...report, claims: report.claims.map((claim) => ({ ...claim, accepted: true })) };
}

/** Without their `cites`, which only repeat their `citations`. */
export function sentencesOfAnswer(report: Report): CheckedSentence[] {
  return sentencesIn(report).map((sentence) => {
    const bare: CheckedSentence & { cites?: unknown } = { ...sentence };
    delete bare.cites;
    return bare;
  });
}
