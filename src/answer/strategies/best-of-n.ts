// Best-of-n: the usual draft and some sampled ones, of which the one that verifies best is kept.

import { readAnswer } from '../../core/text/answer.ts';
import { checkSentences, fails } from '../../core/verify/verdicts.ts';
import type { Reply, Sample } from '../run.ts';
import { recordDraft } from '../toolkit/draft.ts';
import type { Loop } from '../toolkit/loop.ts';
import { draftPrompt } from '../toolkit/prompts.ts';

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

export const bestOfN: Loop = async (job) => {
  const { recorder, verifier, signal } = job;
  if (!recorder.run.draft) await recordDraft(recorder, job);
  const { question, passages, settings, draft } = recorder.run;
  if (!draft) return null;

  const request = {
    messages: draftPrompt(question, passages),
    maxTokens: settings.max_tokens,
    temperature: settings.temperature || SAMPLING_TEMPERATURE,
  };
  const another = (): Promise<Reply | undefined> =>
    recorder
      .stage('sample', () => recorder.write(request))
      .catch((error: unknown) => void recorder.giveUp(error, 'write another answer'));
  const samples: Sample[] = [];
  let best: Sample | undefined;
  while (samples.length < settings.samples!) {
    const reply = best ? await another() : draft;
    if (!reply) break;
    const checked = await recorder.stage('verify', () =>
      checkSentences(readAnswer(reply.text, passages.length), passages, verifier, signal, question),
    );
    const supported = checked.filter(({ verdict }) => verdict === 'supported').length;
    const sample = { ...reply, supported, failed: checked.filter(fails).length, kept: false };
    samples.push(sample);
    if (!best || isBetter(sample, best)) best = sample;
    recorder.set({
      samples: samples.map((one) => ({ ...one, kept: one === best })),
      answer: best.text,
    });
  }
  return best!;
};
