// The prompted critic: Self-RAG's four judgements from a stock model, read from the probabilities of
// one-word replies. It only approximates a model that was trained to make them.

import type { LanguageModel, Message, Token } from '../../core/ports.ts';
import { wholeReply } from '../../core/reply.ts';
import { findEvidence, type Source } from '../../core/verify/evidence.ts';
import { wideExcerpt } from '../../core/verify/excerpts.ts';
import {
  DEGREES,
  kindPrompt,
  KINDS,
  missingPrompt,
  morePrompt,
  RATINGS,
  relevancePrompt,
  supportPrompt,
  utilityPrompt,
  YES_NO,
} from './critic-prompts.ts';
import type { Phrasing } from './instructions.ts';
import { wordOdds, type Gate, type Odds, type Ratings, type Support } from './odds.ts';
import type { Recorder } from './recorder.ts';

/** The label may come after a space or a mark of emphasis. */
const REPLY_TOKENS = 3;

/** Each is null if the model was not choosing among the labels. */
export interface Critic {
  /** `inUse` is the passage that the last segment of `soFar` rests on. */
  gate(soFar: string, inUse?: Source): Promise<Gate | null>;
  /** The chance that part of the question is still unanswered. */
  missing(soFar: string): Promise<number | null>;
  relevance(passage: Source): Promise<Odds<'yes' | 'no'> | null>;
  support(claim: string, sources: readonly Source[]): Promise<Support | null>;
  utility(answer: string): Promise<Ratings | null>;
}

/** A greedy reply, with its probabilities. */
export type Weigh = (request: { messages: Message[]; maxTokens: number }) => Promise<Token[]>;

/** Of long passages, the part that bears on these words. */
function excerpt(words: string, sources: readonly Source[]): string {
  const all = sources.map((_, i) => i + 1);
  return wideExcerpt(words, all, findEvidence(words, all, sources), sources);
}

export function promptedCritic(
  question: string,
  weigh: Weigh,
  onBlank?: () => void,
  how?: Phrasing,
): Critic {
  const replies = new Map<string, Token[]>();
  const odds = async <L extends string>(
    messages: Message[],
    words: Record<L, string>,
  ): Promise<Odds<L> | null> => {
    const key = messages.at(-1)!.content;
    if (!replies.has(key)) replies.set(key, await weigh({ messages, maxTokens: REPLY_TOKENS }));
    const found = wordOdds(replies.get(key)!, words);
    if (!found) onBlank?.();
    return found;
  };

  const missing: Critic['missing'] = async (soFar) =>
    (await odds(missingPrompt(question, soFar, how), YES_NO))?.yes ?? null;

  return {
    // Easy questions in place of a hard one: does it take facts, are any still missing, and does the
    // passage in use have them?
    async gate(soFar, inUse) {
      const kind = await odds(kindPrompt(question, how), KINDS);
      if (!kind) return null;
      const needed = kind.facts * (soFar ? ((await missing(soFar)) ?? 1) : 1);
      const prompt = inUse && morePrompt(question, excerpt(question, [inUse]), soFar, how);
      const more = (prompt && (await odds(prompt, YES_NO))?.yes) ?? 0;
      return { yes: (1 - more) * needed, no: (1 - more) * (1 - needed), continue: more };
    },
    missing,
    relevance: (passage) =>
      odds(relevancePrompt(question, excerpt(question, [passage]), how), YES_NO),
    support: (claim, sources) => odds(supportPrompt(claim, excerpt(claim, sources), how), DEGREES),
    utility: (answer) => odds<keyof Ratings>(utilityPrompt(question, answer, how), RATINGS),
  };
}

/** For a Run, which counts the calls. */
export function criticFor(recorder: Recorder): Critic {
  return promptedCritic(
    recorder.run.question,
    (request) => recorder.weigh(request),
    () =>
      recorder.warn('The critic sometimes gave none of its labels, so some scores are missing.'),
    recorder.run.settings,
  );
}

/** Outside a Run. It throws on Stop. */
export function weighWith(model: LanguageModel, signal?: AbortSignal): Weigh {
  return async (request) => {
    const greedy = { ...request, temperature: 0, seed: 0, probabilities: true };
    const { tokens = [] } = await wholeReply(model, greedy, signal);
    signal?.throwIfAborted();
    return tokens;
  };
}
