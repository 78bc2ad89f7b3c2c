// What stands between a pair classifier and the verifier port: a length limit and a sanity check.

import { Problem } from '../errors.ts';
import type { Judgement, Verifier } from '../ports.ts';
import { windows } from '../text/windows.ts';

/** For the separators, and for sentences that tokenise a little longer together than apart. */
const SPARE_TOKENS = 12;
const MIN_EVIDENCE_TOKENS = 64;

/**
 * Judges evidence of any length by the window of it that supports the claim best.
 * The claim is never cut: one that leaves no room for evidence gets no support.
 */
export function windowed(
  classify: (evidence: string, claim: string) => Promise<Judgement>,
  countTokens: (text: string) => number,
  maxTokens: number,
): Verifier['judge'] {
  const judgeOne = async (evidence: string, claim: string): Promise<Judgement> => {
    const room = maxTokens - SPARE_TOKENS - countTokens(claim);
    let best: Judgement | undefined;
    if (room >= MIN_EVIDENCE_TOKENS) {
      for (const window of windows(evidence, room, countTokens, true)) {
        const judgement = await classify(window, claim);
        if (!best || judgement.support > best.support) best = judgement;
      }
    }
    return best ?? { support: 0, contradiction: 0 };
  };
  return async (pairs) => {
    const judgements: Judgement[] = [];
    for (const { evidence, claim } of pairs) judgements.push(await judgeOne(evidence, claim));
    return judgements;
  };
}

const EVIDENCE = 'The museum opens at nine and is closed on Mondays.';
const KNOWN: [claim: string, supported: boolean][] = [
  ['The museum is closed on Mondays.', true],
  ['The museum is open every day of the week.', false],
  ['The river is full of salmon.', false],
];

/** Some ONNX exports load without complaint and then answer at chance. */
export async function checkKnownPairs(verifier: Verifier): Promise<void> {
  const judgements = await verifier.judge(KNOWN.map(([claim]) => ({ evidence: EVIDENCE, claim })));
  const right = KNOWN.every(([, supported], i) => judgements[i]!.support >= 0.5 === supported);
  if (!right) {
    throw new Problem(
      'model',
      `${verifier.id} misjudged simple test sentences, so its verdicts cannot be trusted. ` +
        'Delete it and download it again, or choose another verifier.',
    );
  }
}
