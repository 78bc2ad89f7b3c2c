// The loop that every refining strategy shares: trigger, critique, revise, and keep or discard.

import type { Attribution, Verifier } from '../../core/ports.ts';
import { seeded } from '../../core/random.ts';
import { readAnswer, type CitedSentence } from '../../core/text/answer.ts';
import type { CheckedSentence } from '../../core/verify/verdicts.ts';
import type { Reply, Round, TriggerReading } from '../run.ts';
import type { TriggerName } from '../settings.ts';
import { critique } from './critiques.ts';
import { answeredPrompt, FEEDBACK_TOKENS, revisionPrompt } from './prompts.ts';
import type { Recorder } from './recorder.ts';
import { isBetter, TRIGGERS, type Outcome } from './triggers.ts';

export interface Refinement {
  recorder: Recorder;
  trigger: TriggerName;
  verifier: Verifier;
  check(sentences: CitedSentence[]): Promise<CheckedSentence[]>;
  attribute(sentences: CitedSentence[]): Promise<Attribution>;
  /** Makes a reply the answer so far. */
  adopt(reply: Reply): void;
  draw?: number;
}

export async function refine(draft: Reply, job: Refinement): Promise<void> {
  const { recorder, trigger } = job;
  const { question, passages, settings, seed } = recorder.run;
  // The question is mixed in so that one seed does not fire on every question or on none.
  const draws = seeded(seed, question, 'trigger');
  const random = (): number => (recorder.run.rounds.length === 0 ? job.draw : undefined) ?? draws();

  const attributions = new Map<string, Promise<Attribution>>();

  const read = async (name: TriggerName, { text }: Reply): Promise<TriggerReading & Outcome> => {
    const sentences = readAnswer(text, passages.length);
    const check = (): Promise<CheckedSentence[]> => job.check(sentences);
    const attribute = (): Promise<Attribution> =>
      attributions.set(text, attributions.get(text) ?? job.attribute(sentences)).get(text)!;
    const verifierThreshold = job.verifier.threshold;
    const { rate, threshold } = settings;
    const input = {
      sentences,
      passages,
      check,
      attribute,
      verifierThreshold,
      threshold,
      rate,
      random,
    };
    return { trigger: name, ...(await TRIGGERS[name](input)) };
  };
  /** A trigger that reads no sentences borrows the verifier where some have to be named or compared. */
  const bySentence = (reply: Reply): Promise<TriggerReading> =>
    read(trigger === 'overlap' || trigger === 'attribution' ? trigger : 'nli', reply);
  const note = (fields: Partial<Round>): void => {
    const { rounds } = recorder.run;
    recorder.set({ rounds: rounds.with(-1, { ...rounds.at(-1)!, ...fields }) });
  };

  let current = draft;
  for (let round = 0; round < settings.rounds; round++) {
    const before = current;
    const { unread, ...reading } = await recorder.stage('trigger', () => read(trigger, before));
    if (unread) return recorder.warn(`The trigger could not read the answer. ${unread}`);
    recorder.set({
      rounds: [...recorder.run.rounds, { reading, critique: null, revision: null, kept: false }],
    });
    if (!reading.fired) return;

    const conversation = answeredPrompt(question, passages, before.text);
    try {
      const told = await recorder.stage('critique', () =>
        critique(settings.critique, {
          conversation,
          passages,
          sentences: async () => (await bySentence(before)).sentences,
          ask: async (messages) =>
            (await recorder.write({ messages, maxTokens: FEEDBACK_TOKENS })).text,
          random: seeded(seed, question, 'critique', round),
        }),
      );
      note({ critique: told });
      current = await recorder.stage('revise', () =>
        recorder.write({
          messages: revisionPrompt(conversation, question, told),
          maxTokens: settings.max_tokens,
        }),
      );
    } catch (error) {
      return void recorder.giveUp(error, 'revise the answer');
    }
    note({ revision: current });

    const usable = current.finish !== 'aborted' && readAnswer(current.text, 0).length > 0;
    const kept =
      usable &&
      (settings.keep === 'always' ||
        (await recorder.stage('verify', async () =>
          isBetter(await bySentence(current), await bySentence(before)),
        )));
    note({ kept });
    // The same answer and critique would only bring the same revision again.
    if (!kept) return;
    job.adopt(current);
  }
}
