// Best-of-n: the usual draft and some sampled ones, of which the one that verifies best is kept.

import * as z from 'zod/mini';
import { readAnswer } from '../../core/text/answer.ts';
import { fails } from '../../core/verify/verdicts.ts';
import type { Job } from '../toolkit/job.ts';
import { draftPrompt } from '../toolkit/prompts.ts';
import { Reply } from '../toolkit/record.ts';
import { whole } from '../toolkit/setting.ts';
import { defineStrategy, type TraceStep } from '../toolkit/strategy.ts';

/** One answer that was drawn, and how many of its claims passed and failed. */
const Sample = z.extend(Reply, { supported: z.int(), failed: z.int(), kept: z.boolean() });
type Sample = z.infer<typeof Sample>;

/** Used when the Run's own is 0, which would give the same answer every time. */
const SAMPLING_TEMPERATURE = 0.7;

/** The larger share of claims supported, then fewer failures, then not cut off. Ties go to the earlier. */
function isBetter(a: Sample, b: Sample): boolean {
  const keys = ({ text, supported, failed, finish }: Sample): number[] => [
    Number(readAnswer(text, 0).length > 0),
    supported / (supported + failed || 1),
    -failed,
    -Number(finish === 'length'),
  ];
  const theirs = keys(b);
  return (
    (keys(a)
      .map((key, i) => key - theirs[i]!)
      .find(Boolean) ?? 0) > 0
  );
}

async function run(
  job: Job<{ samples: Sample[] }>,
  wanted: { samples: number },
): Promise<Reply | null> {
  const draft = await job.draft();
  if (!draft) return null;
  const { recorder } = job;
  const { question, passages, settings } = recorder.run;

  const request = {
    messages: draftPrompt(question, passages, settings),
    maxTokens: settings.max_tokens,
    temperature: settings.temperature || SAMPLING_TEMPERATURE,
  };
  const another = (): Promise<Reply | undefined> =>
    job
      .write('sample', request)
      .catch((error: unknown) => void recorder.giveUp(error, 'write another answer'));
  const samples: Sample[] = [];
  let best: Sample | undefined;
  while (samples.length < wanted.samples) {
    const reply = best ? await another() : draft;
    if (!reply) break;
    const checked = await recorder.stage('verify', () => job.check(job.read(reply.text)));
    const supported = checked.filter(({ verdict }) => verdict === 'supported').length;
    const sample = { ...reply, supported, failed: checked.filter(fails).length, kept: false };
    samples.push(sample);
    if (!best || isBetter(sample, best)) best = sample;
    job.record({ samples: samples.map((one) => ({ ...one, kept: one === best })) });
    recorder.set({ answer: best.text });
  }
  return best!;
}

function describe({ samples }: { samples: Sample[] }): TraceStep[] {
  const kept = samples.findIndex((sample) => sample.kept);
  const outcome =
    kept === 0
      ? 'none verified better than the first, which was kept'
      : `number ${kept + 1} verified best and was kept`;
  const rows = samples.map(({ text, supported, failed, kept }, i) => ({
    cells: [`${i + 1}. ${text}`, `${supported} of ${supported + failed}${kept ? ', kept' : ''}`],
    faint: !kept,
  }));
  return [
    samples.length < 2
      ? 'Only one answer was written.'
      : `Of ${samples.length} answers, ${outcome}.`,
    { head: ['Answer', 'Supported'], rows },
  ];
}

export const bestOfN = defineStrategy({
  name: 'best-of-n',
  summary: 'Write several answers, and keep the one that verifies best',
  settings: { samples: whole(4, [1, 16], 'Answers to compare') },
  trace: z.object({ samples: z.array(Sample) }),
  traceInRun: true,
  sharesDraft: true,
  run,
  describe,
});
