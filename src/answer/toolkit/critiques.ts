// What the model is told about its answer before it revises.

import type { Message } from '../../core/ports.ts';
import { shuffled } from '../../core/random.ts';
import { closestQuote, type Source } from '../../core/verify/evidence.ts';
import type { CritiqueKind } from './general-settings.ts';
import { feedbackPrompt, GENERIC_CRITIQUE, sentenceCritique } from './prompts.ts';
import type { Round, TriggerReading } from './record.ts';

export interface CritiqueInput {
  /** The conversation so far, ending with the answer. */
  conversation: Message[];
  passages: readonly Source[];
  /** Each claim and whether it failed: from the trigger if it reads sentences, else the verifier. */
  sentences(): Promise<TriggerReading['sentences']>;
  ask(messages: Message[]): Promise<string>;
  random(): number;
}

type Claims = TriggerReading['sentences'];

function blame(blamed: Claims, all: Claims, passages: readonly Source[]): string {
  const faults = blamed.map(({ number, text }) => ({
    number,
    text,
    instead: closestQuote(text, passages),
  }));
  return sentenceCritique(faults, all.length === 1);
}

/** Each gives the empty string if it has nothing to say. */
const WRITERS: Record<CritiqueKind, (input: CritiqueInput) => Promise<string>> = {
  generic: () => Promise.resolve(GENERIC_CRITIQUE),

  async targeted(input) {
    const all = await input.sentences();
    return blame(
      all.filter(({ flagged }) => flagged),
      all,
      input.passages,
    );
  },

  /** A control: blames as many sentences as failed, drawn from those that passed. */
  async shuffled(input) {
    const all = await input.sentences();
    const passed = shuffled(
      all.filter(({ flagged }) => !flagged),
      () => input.random(),
    );
    return blame(passed.slice(0, all.length - passed.length), all, input.passages);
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
