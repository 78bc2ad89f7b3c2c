// What an experiment asks of its models, worked out before any is loaded.

import { needsAttributor } from '../answer/registry.ts';
import { overlay, passagesWanted } from '../answer/strategies/self-rag/settings.ts';
import { roomForReplies } from '../answer/toolkit/draft.ts';
import { GENERAL } from '../answer/toolkit/general-settings.ts';
import { draftPrompt } from '../answer/toolkit/prompts.ts';
import type { Message } from '../core/ports.ts';
import { baseOf, parseConditions, type Condition } from './conditions.ts';
import { isQuestion, type Item } from './datasets/item.ts';
import type { Plan, Setup } from './experiment.ts';
import { taskFor } from './reasoning/task.ts';

/** For a passage that is yet to be retrieved. */
const PASSAGE_TOKENS = 220;
const FRAME_TOKENS = 200;
const STEP = 1024;

export function needsCollection(items: readonly Item[]): boolean {
  return items.some((item) => isQuestion(item) && !item.passages);
}

/** Which ports it needs, beside the writer, the verifier and the judge. */
export function needsOf(plan: Plan): Record<'searches' | 'attributes' | 'reranks', boolean> {
  const { task, strategies, settings, items } = plan;
  const conditions = parseConditions(strategies, task, plan);
  return {
    searches: needsCollection(items) && conditions.some(({ strategy }) => !strategy.unaided),
    attributes: conditions.some(({ strategy }) => needsAttributor(strategy)),
    reranks: Boolean(settings.rerank) || conditions.some((one) => one.settings.rerank),
  };
}

/** How many passages Self-RAG was asked to take under this condition, if not as many as the others. */
export function passagesAsked(
  { strategy, settings: own }: Condition,
  { k, self_rag }: Partial<Setup>,
): number | undefined {
  if (strategy.name !== 'self-rag') return undefined;
  return passagesWanted(own.self_rag ?? {}) ?? k ?? passagesWanted(overlay(self_rag, own.self_rag));
}

/** The most that any of these conditions takes, to be known before a data set is read. */
export function mostPassages(strategies: string[], chosen: Partial<Setup>): number | undefined {
  const asked = strategies
    .filter((name) => baseOf(name) === 'self-rag')
    .map((name) => passagesAsked(parseConditions([name], 'cited')[0]!, chosen) ?? 0);
  return Math.max(0, ...asked) || undefined;
}

/** Whether the patent notice is due. */
export function usesAttnLrp(strategies: readonly string[]): boolean {
  return strategies.some((name) => name.split(':').includes('method=attnlrp'));
}

/** A context that holds the longest item whole, with room to critique and revise it. */
export function contextFor(
  { items, settings }: Plan,
  estimate: (messages: Pick<Message, 'content'>[]) => number,
): number {
  const { noise, k, max_tokens } = settings;
  const needed = (item: Item): number => {
    if (!isQuestion(item)) {
      return estimate([{ content: taskFor(item).question }]) + 3 * max_tokens + FRAME_TOKENS;
    }
    const { question, passages = [] } = item;
    const sizes = passages.map(({ text }) => estimate([{ content: text }]));
    const unseen = noise + (item.passages ? 0 : (k ?? GENERAL.k.usual!));
    const prompt = estimate(draftPrompt(question, passages, { prompts: settings.prompts }));
    return prompt + unseen * Math.max(PASSAGE_TOKENS, ...sizes) + roomForReplies(max_tokens);
  };
  return STEP * Math.ceil(items.reduce((most, item) => Math.max(most, needed(item)), 0) / STEP);
}
