// FLARE: where the model is unsure of a word, search for that sentence and write on from what is found.

import type { Token } from '../../core/ports.ts';
import { readAnswer, writeAnswer, type CitedSentence } from '../../core/text/answer.ts';
import { overlap } from '../../core/text/words.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import type { Lookup } from '../run.ts';
import { recordDraft } from '../toolkit/draft.ts';
import { numberAll, search, type Loop, type LoopJob } from '../toolkit/loop.ts';
import { continuationPrompt } from '../toolkit/prompts.ts';
import type { Weighed } from '../toolkit/recorder.ts';

/** A sentence is written again from this many passages at most. */
const PASSAGES = 2;
const WORD = /[\p{L}\p{N}]+(?:[.,'’-][\p{L}\p{N}]+)*/gu;

interface Tentative extends CitedSentence {
  /** Each with the probability of its least likely token. Citations and punctuation are not words. */
  words: { word: string; probability: number }[];
}

export function tentative(text: string, tokens: readonly Token[], passages: number): Tentative[] {
  const written = tokens.map((token) => token.text).join('');
  const probabilities = tokens.flatMap(({ text, probability }) =>
    Array<number>(text.length).fill(probability),
  );
  let from = 0;
  return readAnswer(text, passages).map((sentence) => ({
    ...sentence,
    words: (sentence.text.match(WORD) ?? []).map((word) => {
      const at = written.indexOf(word, from);
      if (at < 0) return { word, probability: 1 };
      from = at + word.length;
      return { word, probability: Math.min(...probabilities.slice(at, from)) };
    }),
  }));
}

/** Null if the search finds nothing, or the model cannot go on from it. */
async function writeOn(
  job: LoopJob,
  query: string,
  said: readonly CitedSentence[],
): Promise<(Weighed & { passages: number[] }) | null> {
  const { recorder } = job;
  const { question, settings, passages: known, shown = known.length } = recorder.run;
  const found = numberAll(recorder, await search(job, query, Math.min(PASSAGES, settings.k)));
  if (recorder.run.passages.length > shown) recorder.set({ shown });
  if (found.length === 0) return null;
  const messages = continuationPrompt(question, found, writeAnswer(said));
  try {
    const reply = await recorder.stage('revise', () =>
      recorder.writeWeighed({ messages, maxTokens: settings.max_tokens }),
    );
    job.signal?.throwIfAborted();
    return { ...reply, passages: found.map(({ number }) => number) };
  } catch (error) {
    recorder.giveUp(error, 'read the passages of a new search');
    return null;
  }
}

export const flare: Loop = async (job) => {
  const { recorder } = job;
  let tokens: Token[] = [];
  await recordDraft(recorder, job, async (request) => {
    const { text, finish, ...weighed } = await recorder.writeWeighed(request);
    tokens = weighed.tokens;
    return { text, finish };
  });
  job.signal?.throwIfAborted();
  const { question, settings, draft } = recorder.run;
  if (!draft) return null;

  const said: CitedSentence[] = [];
  const lookups: Lookup[] = [];
  let { finish } = draft;
  let ahead = tentative(draft.text, tokens, recorder.run.passages.length);
  recorder.set({ lookups: [] });
  while (ahead.length > 0) {
    const { words, text } = ahead[0]!;
    const unsure = words.filter(({ probability }) => probability < settings.threshold!);
    if (unsure.length > 0 && lookups.length < settings.searches!) {
      // The doubtful words are left out, or the search would look for the model's own mistake.
      const sure = words.filter((word) => makesClaim(text) && !unsure.includes(word));
      const query = [question, ...sure.map(({ word }) => word)].join(' ');
      const reply = await writeOn(job, query, said);
      const fresh = tentative(
        reply?.text ?? '',
        reply?.tokens ?? [],
        recorder.run.passages.length,
      ).filter((sentence) => !said.some((earlier) => overlap(sentence.text, earlier.text) === 1));
      const usable = fresh.some((sentence) => makesClaim(sentence.text));
      if (usable) [ahead, finish] = [fresh, reply!.finish];
      const after = usable ? fresh[0]!.text : null;
      lookups.push({
        sentence: said.length + 1,
        before: text,
        unsure,
        query,
        passages: reply?.passages ?? [],
        after,
      });
    }
    said.push(ahead.shift()!);
    recorder.set({ lookups: [...lookups], answer: writeAnswer(said) });
  }
  return { text: writeAnswer(said), finish };
};
