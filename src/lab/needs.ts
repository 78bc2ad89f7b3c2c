// What an experiment asks of its models, worked out before any is loaded.

import { settingsFor } from '../answer/settings.ts';
import { roomForReplies } from '../answer/toolkit/context.ts';
import { draftPrompt } from '../answer/toolkit/prompts.ts';
import type { Message } from '../core/ports.ts';
import { baseOf } from './conditions.ts';
import { isQuestion, type Item } from './datasets/item.ts';
import type { Setup } from './experiment.ts';
import { taskFor } from './reasoning/task.ts';

/** For a passage that is yet to be retrieved. */
const PASSAGE_TOKENS = 220;
const FRAME_TOKENS = 200;
const STEP = 1024;

export function needsCollection(items: readonly Item[]): boolean {
  return items.some((item) => isQuestion(item) && !item.passages);
}

export function needsAttributor(strategies: readonly string[]): boolean {
  return strategies.some((name) => baseOf(name) === 'attribution');
}

export function needsReranker(strategies: readonly string[], { rerank }: Partial<Setup>): boolean {
  return Boolean(rerank) || strategies.some((name) => /:rerank(?:=yes)?(?::|$)/.test(name));
}

/** Whether the patent notice is due. */
export function usesAttnLrp(strategies: readonly string[]): boolean {
  return strategies.some((name) => name.split(':').includes('method=attnlrp'));
}

/** A context that holds the longest item whole, with room to critique and revise it. */
export function contextFor(
  items: readonly Item[],
  { noise, k, max_tokens }: Setup,
  estimate: (messages: Pick<Message, 'content'>[]) => number,
): number {
  const needed = (item: Item): number => {
    if (!isQuestion(item)) {
      return estimate([{ content: taskFor(item).question }]) + 3 * max_tokens + FRAME_TOKENS;
    }
    const { question, passages = [] } = item;
    const sizes = passages.map(({ text }) => estimate([{ content: text }]));
    const unseen = noise + (item.passages ? 0 : (k ?? settingsFor('baseline').k));
    const prompt = estimate(draftPrompt(question, passages));
    return prompt + unseen * Math.max(PASSAGE_TOKENS, ...sizes) + roomForReplies(max_tokens);
  };
  return STEP * Math.ceil(items.reduce((most, item) => Math.max(most, needed(item)), 0) / STEP);
}
