// The default strategy. It checks the draft as it is written, and then mends only what failed.

import * as z from 'zod/mini';
import { GENERAL, THRESHOLD } from '../../toolkit/general-settings.ts';
import { toggle } from '../../toolkit/setting.ts';
import { defineStrategy } from '../../toolkit/strategy.ts';
import { describeScores } from '../../toolkit/triggers.ts';
import { earlyChecks } from './early.ts';
import { describeEdits, Edit } from './edits.ts';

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

  declines: true,
  mendsGuesses: true,
  // The page's first screen lists the strategies, and does without this code.
  revise: async (job, { strict }) => (await import('./revise.ts')).revise(job, strict),
  describe: describeEdits,
  describeReading: (reading) => describeScores(reading, 'the verifier', ''),
});
