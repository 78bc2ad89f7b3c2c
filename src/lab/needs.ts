// What an experiment asks of its models, worked out before any is loaded.

import { needsAttributor } from '../answer/registry.ts';
import { roomForReplies } from '../answer/toolkit/draft.ts';
import { GENERAL } from '../answer/toolkit/general-settings.ts';
import { draftPrompt } from '../answer/toolkit/prompts.ts';
import type { Message } from '../core/ports.ts';
import { parseConditions } from './conditions.ts';
import { isQuestion, type Item } from './datasets/item.ts';
import type { Plan } from './experiment.ts';
import { taskFor } from './reasoning/task.ts';

/** For a passage that is yet to be retrieved. */
const PASSAGE_TOKENS = 220;
const FRAME_TOKENS = 200;
const STEP = 1024;

export function needsCollection(items: readonly Item[]): boolean {
  return items.some((item) => isQuestion(item) && !item.passages);
}

/** Which ports it needs, beside the writer, the verifier and the judge. */
export function needsOf({
  task,
  strategies,
  settings,
  items,
}: Plan): Record<'searches' | 'attributes' | 'reranks', boolean> {
  const conditions = parseConditions(strategies, task);
  return {
    searches: needsCollection(items),
    attributes: conditions.some(({ strategy }) => needsAttributor(strategy)),
    reranks: Boolean(settings.rerank) || conditions.some((one) => one.settings.rerank),
  };
}

/** Whether the patent notice is due. */
export function usesAttnLrp(strategies: readonly string[]): boolean {
  return strategies.some((name) => name.split(':').includes('method=attnlrp'));
}

/** A context that holds the longest item whole, with room to critique and revise it. */
export function contextFor(
  { items, settings: { noise, k, max_tokens } }: Plan,
  estimate: (messages: Pick<Message, 'content'>[]) => number,
): number {
  const needed = (item: Item): number => {
    if (!isQuestion(item)) {
      return estimate([{ content: taskFor(item).question }]) + 3 * max_tokens + FRAME_TOKENS;
    }
    const { question, passages = [] } = item;
    const sizes = passages.map(({ text }) => estimate([{ content: text }]));
    const unseen = noise + (item.passages ? 0 : (k ?? GENERAL.k.usual!));
    const prompt = estimate(draftPrompt(question, passages));
    return prompt + unseen * Math.max(PASSAGE_TOKENS, ...sizes) + roomForReplies(max_tokens);
  };
  return STEP * Math.ceil(items.reduce((most, item) => Math.max(most, needed(item)), 0) / STEP);
}
