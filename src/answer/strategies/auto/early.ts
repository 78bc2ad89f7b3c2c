// Checks each sentence of a draft as soon as the next has begun, while the model is still writing.

import type { Verifier } from '../../../core/ports.ts';
import { readAnswer } from '../../../core/text/answer.ts';
import { checkSentence, preceding, type CheckedSentence } from '../../../core/verify/verdicts.ts';
import type { Recorder } from '../../toolkit/recorder.ts';

export interface EarlyChecks {
  /** Takes the draft so far, which is empty if it starts again. It returns at once. */
  feed: (text: string) => void;
  /** Resolves when no check is under way. */
  settled(): Promise<void>;
}

/** `verifier` must remember its judgements: that is how the final check profits from these. */
export function earlyChecks(
  recorder: Recorder,
  verifier: Verifier,
  signal?: AbortSignal,
): EarlyChecks {
  let checked: CheckedSentence[] = [];
  let started = 0;
  let queue = Promise.resolve();
  return {
    feed(text) {
      if (!text && started > 0) {
        [checked, started] = [[], 0];
        recorder.showVerdicts([]);
      }
      const own = checked;
      const { passages: sources, question } = recorder.run;
      // A citation may follow its full stop, so a sentence is whole only once words follow it.
      const whole = readAnswer(text.replace(/[[(【][^\])】]*$/, ''), sources.length).slice(0, -1);
      for (; started < whole.length; started++) {
        const sentence = whole[started]!;
        const grounds = { sources, verifier, signal, before: preceding(whole, started, question) };
        queue = queue.then(async () => {
          if (own === checked) own.push(await checkSentence(sentence, grounds));
          recorder.showVerdicts([...checked]);
        });
        // A failure here comes up again in the final check, which reports it.
        queue.catch(() => undefined);
      }
    },
    settled: () => queue.catch(() => undefined),
  };
}
