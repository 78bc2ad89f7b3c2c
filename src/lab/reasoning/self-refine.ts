// Self-Refine on a reasoning task: draft, then feedback and a new answer, a set number of times.
// It never stops early, since nothing but the gold answer could tell it when to.

import * as z from 'zod/mini';
import { filled, promptsOf, type Prompts } from '../../answer/toolkit/instructions.ts';
import { inert } from '../../answer/toolkit/prompts.ts';
import type { LanguageModel, Message } from '../../core/ports.ts';
import { mixSeed } from '../../core/random.ts';
import { wholeReply } from '../../core/reply.ts';
import { OUTCOMES, type Task } from './task.ts';

export type Temperatures = [draft: number, feedback: number, refine: number];

export const TEMPERATURE_PRESETS = {
  cfg1: [0.7, 1.0, 1.5],
  cfg2: [0.1, 1.0, 0.7],
} satisfies Record<string, Temperatures>;

/** One answer, with the feedback that led to it and the cost of both. */
export const Iteration = z.object({
  feedback: z.nullable(z.string()),
  reply: z.string(),
  truncated: z.boolean(),
  answer: z.nullable(z.string()),
  outcome: z.enum(OUTCOMES),
  usage: z.object({ calls: z.int(), prompt_tokens: z.int(), completion_tokens: z.int() }),
  ms: z.number(),
  /** Each name that a server gave for its replies. */
  served: z.optional(z.array(z.string())),
});
export type Iteration = z.infer<typeof Iteration>;

export interface Attempt {
  task: Task;
  model: LanguageModel;
  temperatures: Temperatures;
  maxTokens: number;
  seed: number;
  signal?: AbortSignal;
  prompts?: Prompts;
}

/** The draft if `earlier` is empty. Later prompts hold the problem and the latest answer only. */
export async function iterate(attempt: Attempt, earlier: readonly Iteration[]): Promise<Iteration> {
  const { task, model, temperatures, maxTokens, seed, signal } = attempt;
  const start = performance.now();
  const usage = { calls: 0, prompt_tokens: 0, completion_tokens: 0 };
  let truncated = false;
  const served = new Set<string>();
  const write = async (stage: 0 | 1 | 2, ...turns: string[]): Promise<string> => {
    const messages = turns.map((turn, i): Message => ({
      role: i % 2 ? 'assistant' : 'user',
      content: inert(turn),
    }));
    const temperature = temperatures[stage];
    const request = {
      messages,
      maxTokens,
      temperature,
      seed: mixSeed(seed, earlier.length, stage),
    };
    const done = await wholeReply(model, request, signal);
    signal?.throwIfAborted();
    if (done.served) served.add(done.served);
    usage.calls++;
    usage.prompt_tokens += done.promptTokens;
    usage.completion_tokens += done.completionTokens;
    truncated = done.finish === 'length';
    return done.text.trim();
  };

  const { reasoning_draft, reasoning_feedback, reasoning_refine } = promptsOf(attempt);
  const { format } = task;
  const problem = filled(reasoning_draft, { problem: task.question, format });
  const last = earlier.at(-1)?.reply;
  const feedback = last === undefined ? null : await write(1, problem, last, reasoning_feedback);
  const again = filled(reasoning_refine, { feedback: feedback ?? '', format });
  const reply = await (last === undefined ? write(0, problem) : write(2, problem, last, again));
  const ms = Math.round(performance.now() - start);
  return {
    feedback,
    reply,
    truncated,
    ...task.grade(reply),
    usage,
    ms,
    ...(served.size > 0 && { served: [...served] }),
  };
}
