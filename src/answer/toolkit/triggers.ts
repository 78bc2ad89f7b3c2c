// What triggers share. A trigger decides when an answer is worth revising, without asking the model to write.

import type { CitedSentence } from '../../core/text/answer.ts';
import { count } from '../../core/text/units.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import type { Verdict } from '../../core/verify/verdicts.ts';
import type { Job } from './job.ts';
import type { TriggerReading } from './record.ts';

/** `unread` says why there is no reading after all. */
export type Outcome = Omit<TriggerReading, 'trigger'> & { unread?: string };

export const QUIET: Outcome = { fired: false, threshold: null, sentences: [] };

/** Fires if any claim scores below the threshold. */
export function readScores(
  scored: readonly (CitedSentence & { support: number; shares?: number[]; verdict?: Verdict })[],
  threshold: number,
): Omit<TriggerReading, 'trigger'> {
  const sentences = scored
    .map(({ text, citations, support, shares }, i) => ({
      number: i + 1,
      text,
      citations,
      score: support,
      flagged: support < threshold,
      ...(shares && { shares }),
    }))
    .filter((_, i) => {
      const { text, heading, verdict } = scored[i]!;
      return verdict ? verdict !== 'no-claim' : !heading && makesClaim(text);
    });
  return { fired: sentences.some(({ flagged }) => flagged), threshold, sentences };
}

/** Scores a sentence by how sure the verifier is that its cited passages entail it. */
export async function readVerdicts(sentences: CitedSentence[], job: Job): Promise<Outcome> {
  return readScores(await job.check(sentences), job.ports.verifier.threshold);
}

/** For a reading from `readScores`. `test` names what scored the sentences. */
export function describeScores(
  { fired, sentences }: TriggerReading,
  test = 'the verifier',
  sequel = ', so the model was asked to revise',
): string {
  if (sentences.length === 0) return 'The answer makes no claim, so there was nothing to revise.';
  if (!fired) return `Every sentence passed ${test}, so the wording was left alone.`;
  const failed = sentences.filter(({ flagged }) => flagged).length;
  return `${failed} of ${count(sentences.length, 'sentence')} did not pass ${test}${sequel}.`;
}

/** Better means more claims pass or fewer fail, and neither gets worse: losing a good one never pays. */
export function isBetter(after: TriggerReading, before: TriggerReading): boolean {
  const failing = ({ sentences }: TriggerReading): number =>
    sentences.filter((s) => s.flagged).length;
  const passing = (reading: TriggerReading): number => reading.sentences.length - failing(reading);
  const gained = passing(after) - passing(before);
  const mended = failing(before) - failing(after);
  return passing(after) > 0 && gained >= 0 && mended >= 0 && gained + mended > 0;
}
