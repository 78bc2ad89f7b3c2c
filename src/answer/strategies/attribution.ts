// Scores a sentence by how much the model relied on what it cites, beside the most that it relied on
// any passage, and revises if any sentence scores too low.

import { isProblem } from '../../core/errors.ts';
import type { Method } from '../../core/ports.ts';
import type { CitedSentence } from '../../core/text/answer.ts';
import { THRESHOLD } from '../toolkit/general-settings.ts';
import type { Job } from '../toolkit/job.ts';
import type { GeneralSettings } from '../toolkit/record.ts';
import { refineWhen, revisionSettings } from '../toolkit/refine.ts';
import {
  describeImplausible,
  METHOD,
  readReliance,
  requestFor,
  USED,
} from '../toolkit/reliance.ts';
import { defineStrategy } from '../toolkit/strategy.ts';
import { describeScores, QUIET, readScores, type Outcome } from '../toolkit/triggers.ts';

async function read(
  sentences: CitedSentence[],
  { recorder, ports, terms }: Job,
  { method, threshold }: GeneralSettings & { method: Method },
): Promise<Outcome> {
  try {
    const found = await ports.attributor!.attribute(requestFor(recorder.run, sentences, method), {
      signal: terms.signal,
      onProgress: (headway) => recorder.showHeadway(headway),
    });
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
}

export const attribution = defineStrategy({
  name: 'attribution',
  summary: 'Revise when the model did not rely on the passages it cites',
  needs: ['attributor'],
  settings: { ...revisionSettings('targeted', 'better'), threshold: THRESHOLD, method: METHOD },
  ...refineWhen({ name: 'attribution', read, scoresSentences: true }),
  describeReading: (reading) => describeScores(reading, 'the test of relying on what it cites'),
});
