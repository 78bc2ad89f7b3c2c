// The cheapest trigger: it scores a sentence by the share of its content words that its cited
// passages contain, and fires if any sentence scores too low.

import type { CitedSentence } from '../../core/text/answer.ts';
import { overlap as sharedWords } from '../../core/text/words.ts';
import { citedText, type Source } from '../../core/verify/evidence.ts';
import { overlapVerifier } from '../../core/verify/overlap.ts';
import { THRESHOLD } from '../toolkit/general-settings.ts';
import { refineWhen, revisionSettings } from '../toolkit/refine.ts';
import { defineStrategy } from '../toolkit/strategy.ts';
import { describeScores, readScores, type Outcome } from '../toolkit/triggers.ts';

export function readOverlap(
  sentences: readonly CitedSentence[],
  passages: readonly Source[],
  threshold = overlapVerifier.threshold,
): Outcome {
  const scored = sentences.map((sentence) => {
    const cited = citedText(sentence.citations, passages);
    return { ...sentence, support: sharedWords(sentence.text, cited) };
  });
  return readScores(scored, threshold);
}

export const overlap = defineStrategy({
  name: 'overlap',
  summary: 'Revise when a sentence shares too few words with its sources',
  settings: { ...revisionSettings('targeted', 'better'), threshold: THRESHOLD },
  ...refineWhen({
    name: 'overlap',
    scoresSentences: true,
    read: (sentences, job, { threshold }) =>
      readOverlap(sentences, job.recorder.run.passages, threshold),
  }),
  describeReading: (reading) => describeScores(reading, 'the word-overlap test'),
});
