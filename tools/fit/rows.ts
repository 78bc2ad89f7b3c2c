// Turns each example into what a head reads, by the very code that the product runs.

import { overlap } from '../../src/core/text/words.ts';
import { claimSignals } from '../../src/core/verify/claims.ts';
import { exhibitFor } from '../../src/core/verify/exhibit.ts';
import { negationsAgree } from '../../src/core/verify/negation.ts';
import { signalled, wordSpans } from '../../src/core/verify/signals.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { answerExamples } from './answer-examples.ts';
import { claimExamples } from './claim-examples.ts';
import { supportExamples, type SupportExample } from './support-examples.ts';

export interface Row {
  set: string;
  group: string;
  label: boolean;
  /** The two texts that the frozen model reads. */
  first: string;
  second: string;
  signals?: Record<string, number>;
  /** Checks that the heads do without. The ablation tries them too. */
  unused?: Record<string, number>;
  wordSignals?: number[][];
  /** For each word, whether it is unbacked. */
  wordLabels?: boolean[];
}

function supportRow({ set, group, claim, cited, supported, faults }: SupportExample): Row {
  const exhibit = exhibitFor(
    claim,
    cited.map((_, i) => i + 1),
    cited,
  );
  const { evidence, signals, wordSignals } = signalled(claim, exhibit, cited);
  const wordLabels =
    faults &&
    wordSpans(claim).map((word) =>
      faults.some(({ start, end }) => start < word.end && word.start < end),
    );
  const unused = {
    overlap: overlap(claim, evidence),
    negation: Number(!negationsAgree(claim, evidence)),
  };
  return {
    set,
    group,
    label: supported,
    first: evidence,
    second: claim,
    signals,
    unused,
    wordSignals,
    wordLabels,
  };
}

export const TASKS = {
  support: async (args) => (await supportExamples(args)).map(supportRow),
  claim: async (args) =>
    (await claimExamples(args)).map(({ set, group, sentence, isClaim }) => ({
      set,
      group,
      label: isClaim,
      first: '',
      second: sentence,
      signals: claimSignals(sentence),
    })),
  answer: async (args) =>
    (await answerExamples(args)).map(({ set, group, question, answer, answers }) => ({
      set,
      group,
      label: answers,
      first: answer,
      second: question,
    })),
} satisfies Record<string, (args: Arguments) => Promise<Row[]>>;
