// Checks each sentence of a draft as soon as the next has begun, while the model is still writing.

import { readAnswer } from '../../../core/text/answer.ts';
import { checkSentence, preceding, type CheckedSentence } from '../../../core/verify/verdicts.ts';
import type { Job } from '../../toolkit/job.ts';

/**
 * Returns the function that takes the draft so far, which is empty if the draft starts again. The
 * verifier remembers its judgements, so the final check profits from these and reports any failure.
 */
export function earlyChecks({
  recorder,
  ports: { verifier },
  terms: { signal },
}: Job): (text: string) => void {
  let checked: CheckedSentence[] = [];
  let started = 0;
  return (text) => {
    if (!text && started > 0) {
      [checked, started] = [[], 0];
      recorder.showVerdicts([]);
    }
    const own = checked;
    const { passages: sources, question } = recorder.run;
    // A citation may follow its full stop, so a sentence is whole only once words follow it.
    // A table's row may cite at its end.
    const settled = text.replace(/(?<=\n)[ \t]*\|.*$|[[(【][^\])】]*$/, '');
    const whole = readAnswer(settled, sources.length).slice(0, -1);
    for (; started < whole.length; started++) {
      const sentence = whole[started]!;
      const grounds = { sources, verifier, signal, before: preceding(whole, started, question) };
      recorder.meanwhile(async () => {
        if (own === checked) own.push(await checkSentence(sentence, grounds));
        recorder.showVerdicts([...checked]);
      });
    }
  };
}
