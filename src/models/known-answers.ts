// A check for a writer whose file or runtime has not been tested. A damaged export, or a GPU that
// computes wrongly, loads without complaint and then writes nonsense.

import type { Embedder, LanguageModel } from '../core/ports.ts';
import { wholeReply } from '../core/reply.ts';

const KNOWN: [question: string, answer: RegExp][] = [
  ['What is the opposite of hot?', /cold/i],
  ['What colour is grass?', /green/i],
  ['The ferry is called the Marigold. What is the ferry called?', /marigold/i],
];
/** A sound small model may still refuse one plain question. */
const NEEDED = 2;

async function answers(model: LanguageModel, content: string, answer: RegExp): Promise<boolean> {
  const enough = new AbortController();
  const request = {
    messages: [{ role: 'user' as const, content }],
    maxTokens: 16,
    temperature: 0,
    seed: 0,
  };
  const stop = (soFar: string): unknown => answer.test(soFar) && enough.abort();
  return answer.test((await wholeReply(model, request, enough.signal, stop)).text);
}

export async function givesKnownAnswers(model: LanguageModel): Promise<boolean> {
  let right = 0;
  for (const [question, answer] of KNOWN)
    if ((await answers(model, question, answer)) && ++right === NEEDED) return true;
  return false;
}

/** The same for an embedder: two sentences on one thing must lie closer than two on different things. */
export async function givesKnownVectors(embedder: Embedder): Promise<boolean> {
  const [dog, puppy, tax] = await embedder.embed([
    'A dog barks.',
    'The puppy is barking loudly.',
    'Income tax rose.',
  ]);
  const cosine = (other: Float32Array): number =>
    dog!.reduce((sum, value, i) => sum + value * other[i]!, 0);
  return cosine(puppy!) > cosine(tax!) + 0.3;
}
