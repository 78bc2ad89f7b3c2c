// What the model is told about its answer before it revises.

import type { Message } from '../ports.ts';
import { shuffled } from '../random.ts';
import type { Source } from '../verify/evidence.ts';
import { feedbackPrompt, GENERIC_CRITIQUE, sentenceCritique } from './prompts.ts';
import type { Reading, Round } from './run.ts';
import type { CritiqueKind } from './settings.ts';

export interface CritiqueInput {
  /** The conversation so far, ending with the answer. */
  conversation: Message[];
  passages: readonly Source[];
  /** Each claim and whether it failed: from the trigger if it reads sentences, else the verifier. */
  sentences(): Promise<Reading['sentences']>;
  ask(messages: Message[]): Promise<string>;
  random(): number;
}

/** Each gives the empty string if it has nothing to say. */
const WRITERS: Record<CritiqueKind, (input: CritiqueInput) => Promise<string>> = {
  generic: () => Promise.resolve(GENERIC_CRITIQUE),

  targeted: async (input) =>
    sentenceCritique(
      (await input.sentences()).filter((s) => s.flagged),
      input.passages,
    ),

  /** A control: blames as many sentences as failed, drawn from those that passed. */
  async shuffled(input) {
    const sentences = await input.sentences();
    const passed = sentences.filter(({ flagged }) => !flagged);
    const blamed = shuffled(passed, () => input.random()).slice(
      0,
      sentences.length - passed.length,
    );
    return sentenceCritique(blamed, input.passages);
  },

  self: (input) => input.ask(feedbackPrompt(input.conversation)),
};

/** With no sentence to name, the critique is the generic one, and is recorded as such. */
export async function critique(
  kind: CritiqueKind,
  input: CritiqueInput,
): Promise<NonNullable<Round['critique']>> {
  const text = (await WRITERS[kind](input)).trim();
  return text ? { kind, text } : { kind: 'generic', text: GENERIC_CRITIQUE };
}
