// What the model is told about its answer before it revises.

import type { Message } from '../../core/ports.ts';
import { shuffled } from '../../core/random.ts';
import { closestQuote } from '../../core/verify/evidence.ts';
import { promptsOf } from './instructions.ts';
import { FEEDBACK_TOKENS, feedbackPrompt, sentenceCritique } from './prompts.ts';
import type { Round, TriggerReading } from './record.ts';
import type { Recorder } from './recorder.ts';

type Claims = TriggerReading['sentences'];

/** `shuffled` is a control: it blames as many sentences as failed, drawn from those that passed. */
function blamed(kind: 'targeted' | 'shuffled', claims: Claims, random: () => number): Claims {
  const failed = claims.filter(({ flagged }) => flagged);
  if (kind === 'targeted') return failed;
  const passed = claims.filter(({ flagged }) => !flagged);
  return shuffled(passed, random).slice(0, failed.length);
}

/**
 * `conversation` ends with the answer, and `claims` says which of its sentences failed. With no
 * sentence to name, the critique is the generic one, and is recorded as such.
 */
export async function critique(
  recorder: Recorder,
  conversation: Message[],
  claims: () => Promise<Claims>,
  random: () => number,
): Promise<NonNullable<Round['critique']>> {
  const { passages, settings } = recorder.run;
  const kind = settings.critique;
  let text = '';
  if (kind === 'self') {
    const messages = feedbackPrompt(conversation, settings);
    ({ text } = await recorder.write({ messages, maxTokens: FEEDBACK_TOKENS }));
  } else if (kind !== 'generic') {
    const all = await claims();
    const faults = blamed(kind, all, random).map((claim) => ({
      ...claim,
      instead: closestQuote(claim.text, passages),
    }));
    text = sentenceCritique(faults, all.length === 1, settings).trim();
  }
  return text ? { kind, text } : { kind: 'generic', text: promptsOf(settings).generic_critique };
}
