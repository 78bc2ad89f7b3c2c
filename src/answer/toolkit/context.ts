// Decides which passages fit the model's context. A passage is shown whole or not at all.

import type { Hit, LanguageModel } from '../../core/ports.ts';
import { draftPrompt, FEEDBACK_TOKENS } from './prompts.ts';

/** For the wording around a critique. */
const FRAME_TOKENS = 60;

/** An answer, a critique and a revision. */
export function roomForReplies(maxTokens: number): number {
  return 2 * maxTokens + FEEDBACK_TOKENS + FRAME_TOKENS;
}

/**
 * Keeps passages in rank order while they fit, skipping any that is too long.
 * Room is left for an answer, a critique and a revision whatever the strategy, so that every
 * strategy drafts from the same passages; but that never takes more than a third of the context,
 * or than the reply alone needs if that is more.
 */
export async function fitPassages(
  question: string,
  hits: readonly Hit[],
  model: LanguageModel,
  maxTokens: number,
): Promise<Hit[]> {
  const wanted = roomForReplies(maxTokens);
  const reserved = Math.max(maxTokens, Math.min(wanted, model.contextTokens / 3));
  const fits = async (passages: readonly Hit[]): Promise<boolean> =>
    (await model.countTokens(draftPrompt(question, passages))) + reserved <= model.contextTokens;

  if (await fits(hits)) return [...hits];
  const kept: Hit[] = [];
  for (const hit of hits) if (await fits([...kept, hit])) kept.push(hit);
  return kept;
}
