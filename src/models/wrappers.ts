// Behaviour that every language model adapter shares.

import { Problem } from '../core/errors.ts';
import type { LanguageModel, Message } from '../core/ports.ts';
import { queue } from '../core/waiting.ts';

/** Queues requests, for a runtime that holds one sequence. */
export function oneAtATime(model: LanguageModel): LanguageModel {
  const inTurn = queue();
  return { ...model, generate: (request, hooks) => inTurn(() => model.generate(request, hooks)) };
}

/** For runtimes that do not lend out their tokenizer. It errs high on English prose. */
export function estimateTokens(messages: readonly Pick<Message, 'content'>[]): number {
  const text = messages.map(({ content }) => content).join('');
  const wholeTokens = text.match(/[^A-Za-z\s]/g)?.length ?? 0;
  return Math.ceil(wholeTokens + (text.length - wholeTokens) / 4) + 5 * messages.length;
}

export function tooLong(id: string): Problem {
  return new Problem('context', `The prompt is too long for ${id}. Ask a shorter question.`);
}
