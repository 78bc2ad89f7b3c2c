// Triggers decide when an answer is worth revising. None of them asks the language model to write.

import { isProblem } from '../../core/errors.ts';
import type { Attribution } from '../../core/ports.ts';
import type { CitedSentence } from '../../core/text/answer.ts';
import { overlap } from '../../core/text/words.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import { citedText, type Source } from '../../core/verify/evidence.ts';
import { overlapVerifier } from '../../core/verify/overlap.ts';
import type { CheckedSentence } from '../../core/verify/verdicts.ts';
import type { TriggerReading } from '../run.ts';
import type { TriggerName } from '../settings.ts';
import { describeImplausible, readReliance, USED } from './reliance.ts';

export interface TriggerInput {
  sentences: CitedSentence[];
  passages: readonly Source[];
  /** The verifier's verdicts on `sentences`, worked out on first use. */
  check(): Promise<CheckedSentence[]>;
  /** What the model relied on for each of `sentences`. */
  attribute(): Promise<Attribution>;
  verifierThreshold: number;
  /** In place of the overlap or attribution trigger's own. */
  threshold?: number;
  rate: number;
  random(): number;
}

/** `unread` says why there is no reading after all. */
export type Outcome = Omit<TriggerReading, 'trigger'> & { unread?: string };
type Trigger = (input: TriggerInput) => Promise<Outcome>;

const QUIET = { fired: false, threshold: null, sentences: [] };

/** Fires if any claim scores below the threshold. */
export function readScores(
  scored: readonly (CitedSentence & { support: number; shares?: number[] })[],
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
    .filter(({ text }, i) => !scored[i]!.heading && makesClaim(text));
  return { fired: sentences.some(({ flagged }) => flagged), threshold, sentences };
}

export const TRIGGERS: Record<TriggerName, Trigger> = {
  never: () => Promise.resolve(QUIET),

  always: () => Promise.resolve({ fired: true, threshold: null, sentences: [] }),

  random: (input) =>
    Promise.resolve({ fired: input.random() < input.rate, threshold: input.rate, sentences: [] }),

  /** Scores a sentence by the share of its content words that its cited passages contain. */
  overlap({ sentences, passages, threshold = overlapVerifier.threshold }) {
    const scored = sentences.map((sentence) => {
      const cited = citedText(sentence.citations, passages);
      return { ...sentence, support: overlap(sentence.text, cited) };
    });
    return Promise.resolve(readScores(scored, threshold));
  },

  /** Scores a sentence by how much the model relied on what it cites, beside the most on any passage. */
  async attribution({ sentences, attribute, threshold }) {
    try {
      const found = await attribute();
      if (!found.plausible) return { ...QUIET, unread: describeImplausible(found) };
      const scored = sentences.map((sentence, i) => {
        const { passages } = found.sentences[i]!;
        const { score, shares } = readReliance(passages, sentence.citations, found.method);
        return { ...sentence, support: score, shares };
      });
      return readScores(scored, threshold ?? USED[found.method]);
    } catch (error) {
      if (!isProblem(error, 'context')) throw error;
      return { ...QUIET, unread: error.message };
    }
  },

  /** Scores a sentence by how sure the verifier is that its cited passages entail it. */
  nli: async (input) => readScores(await input.check(), input.verifierThreshold),
};

/** Better means more claims pass or fewer fail, and neither gets worse: losing a good one never pays. */
export function isBetter(after: TriggerReading, before: TriggerReading): boolean {
  const failing = ({ sentences }: TriggerReading): number =>
    sentences.filter((s) => s.flagged).length;
  const passing = (reading: TriggerReading): number => reading.sentences.length - failing(reading);
  const gained = passing(after) - passing(before);
  const mended = failing(before) - failing(after);
  return passing(after) > 0 && gained >= 0 && mended >= 0 && gained + mended > 0;
}
