// Reads log-probabilities in the shapes of OpenAI's API, which WebLLM shares.

import { Problem } from '../core/errors.ts';
import type { Choice, GenerationRequest, Token } from '../core/ports.ts';

interface Entry {
  token?: string;
  logprob?: number | null;
}

export interface Logprobs {
  content?: (Entry & { top_logprobs?: Entry[] | null })[] | null;
  /** These three are the older shape, of text completions. */
  tokens?: string[];
  token_logprobs?: (number | null)[];
  top_logprobs?: (Record<string, number> | null)[] | null;
}

/** JSON has no -Infinity, so servers write null. */
function choiceOf({ token, logprob }: Entry): Choice {
  return { text: token ?? '', probability: Math.exp(Math.min(0, logprob ?? -Infinity)) || 0 };
}

/** The tokens of one piece of a reply, whose text is `piece`. */
export function tokensOf(logprobs: Logprobs | null | undefined, piece: string): Token[] {
  const entries =
    logprobs?.content ??
    logprobs?.tokens?.map((token, i) => ({
      token,
      logprob: logprobs.token_logprobs?.[i],
      top_logprobs: Object.entries(logprobs.top_logprobs?.[i] ?? {}).map(([token, logprob]) => ({
        token,
        logprob,
      })),
    })) ??
    [];
  return entries.map((entry) => {
    const chosen = choiceOf(entry);
    // A token may be part of a character, and the piece then has all of it.
    const text =
      entries.length === 1 && /[^\0-\x7f]/.test(chosen.text + piece) ? piece : chosen.text;
    return { ...chosen, text, likeliest: (entry.top_logprobs ?? []).map(choiceOf) };
  });
}

/**
 * Probabilities may be taken after the temperature, where 0 leaves only 0 and 1. They are taken
 * before top-p, so a tiny one picks the same tokens and keeps them whole.
 */
export function sampling({ temperature, probabilities }: GenerationRequest): {
  temperature: number;
  top_p?: number;
} {
  return probabilities && temperature === 0 ? { temperature: 1, top_p: 1e-5 } : { temperature };
}

export function noProbabilities(server: string): Problem {
  return new Problem(
    'model',
    `${server} gives no log-probabilities, which self-rag, flare and crag are scored by. Use a server ` +
      'that returns logprobs and top_logprobs, such as llama.cpp or vLLM, or a local model, or another strategy.',
  );
}
