// The default strategy. It checks the draft as it is written, and then mends only what failed.

import * as z from 'zod/mini';
import { GENERAL, THRESHOLD } from '../../toolkit/general-settings.ts';
import type { Job } from '../../toolkit/job.ts';
import { corrects, sameAnswer } from '../../toolkit/relevance.ts';
import { toggle } from '../../toolkit/setting.ts';
import { defineStrategy } from '../../toolkit/strategy.ts';
import { describeScores } from '../../toolkit/triggers.ts';
import { earlyChecks } from './early.ts';
import { describeEdits, Edit } from './edits.ts';

/** Whether `auto` traced a guess to one of the passages or put it right from them, which makes it an answer after all. */
async function wasCorrected(
  edits: Edit[],
  { question, ports: { verifier } }: Job,
): Promise<boolean> {
  for (const { action, before, after } of edits.filter(({ outcome }) => outcome === 'kept')) {
    if (action === 'recite' && after!.citations.length === 1) return true;
    if (action !== 'rewrite') continue;
    if (sameAnswer({ question, before: before.text, after: after!.text })) return true;
    if (await corrects(before.text, after!.text, verifier)) return true;
  }
  return false;
}

export const auto = defineStrategy({
  name: 'auto',
  summary: 'Fix citations first, and rewrite only the sentences that still fail',
  settings: {
    strict: toggle('Remove the sentences that stay unconfirmed', {
      label: 'What stays unconfirmed',
      words: { false: 'Keep it, and mark it', true: 'Strict: remove it' },
    }),
    threshold: THRESHOLD,
    rounds: GENERAL.rounds,
  },
  // It edits single sentences in its own way, so these cannot be swapped.
  settle: () => ({ critique: 'targeted', keep: 'better' }),
  supportNeeded: ({ threshold }) => threshold,
  trace: z.object({ edits: z.array(Edit) }),
  traceInRun: true,
  sharesDraft: true,
  run(job) {
    const feed = earlyChecks(job);
    return job.draft((request) => job.recorder.write(request, feed));
  },

  mendsGuesses: true,
  async revise(job, { strict }) {
    // The page's first screen lists the strategies, and does without this code.
    const { Mender } = await import('./mend.ts');
    const { sentences, edits } = await new Mender(job).mend(strict);
    const emptied =
      sentences.length < job.answer.length && sentences.every((s) => s.verdict === 'no-claim');
    if (job.guessed && !(await wasCorrected(edits, job))) job.decline('guess');
    else if (emptied) job.decline('unsupported');
    else job.answer = sentences;
  },
  describe: describeEdits,
  describeReading: (reading) => describeScores(reading, 'the verifier', ''),
});
