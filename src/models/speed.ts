// A short warm-up that times a local model, and how long an answer will take at that speed.

import type { Completion, GenerationRequest, LanguageModel } from '../core/ports.ts';

/** Tokens a second: of a prompt, and of a reply. */
export interface Speed {
  reads: number;
  writes: number;
}

/** Whether a prompt that is read in two chunks gives what it gives when it is read whole. */
export interface ChunkCheck {
  agree: boolean;
  /** The largest difference in log-probability among the likely next tokens. */
  gap: number;
}

/** What has been found out about one model on this device. */
export interface Measured {
  speed?: Speed;
  chunksAgree?: boolean;
}

export interface LocalModel extends LanguageModel {
  readonly measured?: Measured;
  /** On WebLLM, which reads long prompts in chunks. */
  compareChunks?(): Promise<ChunkCheck>;
}

/** Windows resets a GPU that is busy with one piece of work for 2 s. Half of that leaves a margin. */
export const SAFE_MS = 1000;

const ANIMALS = 'lion zebra horse camel tiger monkey rabbit fox bear wolf goat'.split(' ');
const TRIAL = { fewestAnimals: 4, mostTokens: 600, replyTokens: 8 };
/** A draft with five passages and its reply, and the time that checking it takes on a processor. */
const USUAL = { promptTokens: 1200, replyTokens: 70, checkMs: 3000 };

/** Several next words are likely, and which they are depends on the whole list. */
function trialRequest(animals: number, maxTokens = 1): GenerationRequest {
  // Lists of different lengths start differently, so that no runtime can reuse what it has read.
  const list = Array.from({ length: animals }, (_, i) => ANIMALS[(animals + i) % ANIMALS.length]);
  const prompt = `We saw a ${list.join(', a ')}. Our favourite was the`;
  return { messages: [], prompt, maxTokens, temperature: 0, seed: 0 };
}

async function timed(
  model: LanguageModel,
  request: GenerationRequest,
): Promise<Completion & { ms: number }> {
  const start = performance.now();
  const completion = await model.generate(request, { onText: () => undefined });
  return { ...completion, ms: Math.max(1, performance.now() - start) };
}

/**
 * Reads ever longer prompts, but none that would take longer than is safe. Also returns the longest
 * of them.
 */
export async function warmUp(
  model: LanguageModel,
): Promise<{ speed: Speed; longest: GenerationRequest }> {
  // The first call also compiles and allocates.
  await timed(model, trialRequest(1, 2));
  let animals = TRIAL.fewestAnimals;
  let read = await timed(model, trialRequest(animals));
  while (2 * read.ms < SAFE_MS && 2 * read.promptTokens < TRIAL.mostTokens)
    read = await timed(model, trialRequest((animals *= 2)));

  const one = await timed(model, trialRequest(1));
  const more = await timed(model, trialRequest(1, 1 + TRIAL.replyTokens));
  const written = Math.max(1, more.completionTokens - one.completionTokens);
  const speed = {
    reads: (1000 * read.promptTokens) / read.ms,
    writes: (1000 * written) / Math.max(1, more.ms - one.ms),
  };
  return { speed, longest: trialRequest(animals) };
}

export function answerMs({ reads, writes }: Speed): number {
  return 1000 * (USUAL.promptTokens / reads + USUAL.replyTokens / writes) + USUAL.checkMs;
}
