// FLARE: where the model is unsure of a word, search for that sentence and write on from what is found.

import * as z from 'zod/mini';
import type { Token } from '../../core/ports.ts';
import { marks, readAnswer, writeAnswer, type CitedSentence } from '../../core/text/answer.ts';
import { overlap } from '../../core/text/words.ts';
import { makesClaim } from '../../core/verify/claims.ts';
import { THRESHOLD } from '../toolkit/general-settings.ts';
import type { Job } from '../toolkit/job.ts';
import { continuationPrompt } from '../toolkit/prompts.ts';
import type { Reply } from '../toolkit/record.ts';
import type { Weighed } from '../toolkit/recorder.ts';
import { amount, whole } from '../toolkit/setting.ts';
import { defineStrategy, type TraceStep } from '../toolkit/strategy.ts';

/** One new search. */
const Lookup = z.object({
  /** Its place in the answer, from 1. */
  sentence: z.int(),
  before: z.string(),
  unsure: z.array(z.object({ word: z.string(), probability: z.number() })),
  query: z.string(),
  passages: z.array(z.int()),
  /** Null if the sentence stayed, for want of a new one. */
  after: z.nullable(z.string()),
});
type Lookup = z.infer<typeof Lookup>;

/** A sentence is written again from this many passages at most. */
const PASSAGES = 2;
const WORD = /[\p{L}\p{N}]+(?:[.,'’-][\p{L}\p{N}]+)*/gu;

interface Tentative extends CitedSentence {
  /** Each with the probability of its least likely token. Citations and punctuation are not words. */
  words: { word: string; probability: number }[];
}

function tentative(text: string, tokens: readonly Token[], passages: number): Tentative[] {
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
  job: Job,
  query: string,
  said: readonly CitedSentence[],
): Promise<(Weighed & { passages: number[] }) | null> {
  const { recorder } = job;
  const { question, settings, passages: known, shown = known.length } = recorder.run;
  const found = job.number(await job.search(query, Math.min(PASSAGES, settings.k)));
  if (recorder.run.passages.length > shown) recorder.set({ shown });
  if (found.length === 0) return null;
  const messages = continuationPrompt(question, found, writeAnswer(said), settings);
  try {
    const reply = await recorder.stage('revise', () =>
      recorder.writeWeighed({ messages, maxTokens: settings.max_tokens }),
    );
    job.terms.signal?.throwIfAborted();
    return { ...reply, passages: found.map(({ number }) => number) };
  } catch (error) {
    recorder.giveUp(error, 'read the passages of a new search');
    return null;
  }
}

async function run(
  job: Job<{ lookups: Lookup[] }>,
  settings: { threshold: number; searches: number },
): Promise<Reply | null> {
  const { recorder } = job;
  let tokens: Token[] = [];
  const draft = await job.draftFrom(
    await job.search(job.question, recorder.run.settings.k),
    async (request) => {
      const { text, finish, ...weighed } = await recorder.writeWeighed(request);
      tokens = weighed.tokens;
      return { text, finish };
    },
  );
  job.terms.signal?.throwIfAborted();
  if (!draft) return null;

  const said: CitedSentence[] = [];
  const lookups: Lookup[] = [];
  let { finish } = draft;
  let ahead = tentative(draft.text, tokens, recorder.run.passages.length);
  job.record({ lookups: [] });
  while (ahead.length > 0) {
    const { words, text } = ahead[0]!;
    const unsure = words.filter(({ probability }) => probability < settings.threshold);
    if (unsure.length > 0 && lookups.length < settings.searches) {
      // The doubtful words are left out, or the search would look for the model's own mistake.
      const sure = words.filter((word) => makesClaim(text) && !unsure.includes(word));
      const query = [job.question, ...sure.map(({ word }) => word)].join(' ');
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
    job.record({ lookups: [...lookups] });
    recorder.set({ answer: writeAnswer(said) });
  }
  return { text: writeAnswer(said), finish };
}

function describeLookup({ sentence, unsure, query, passages, after, before }: Lookup): TraceStep[] {
  const words = unsure
    .slice(0, 5)
    .map(({ word }) => `“${word}”`)
    .join(', ');
  const outcome =
    after === null
      ? 'A new search gave nothing better, so it stayed.'
      : `It was written again from a new search, which found ${marks(passages)}${after === before ? ', and came out the same' : ''}.`;
  return [
    `Sentence ${sentence}: the model was unsure of ${words}${unsure.length > 5 ? ' and more' : ''}. ${outcome}`,
    { aside: `Searched for “${query}”` },
    ...(after !== null && after !== before ? [{ before, after }] : []),
  ];
}

export const flare = defineStrategy({
  name: 'flare',
  summary: 'Search again where the model is unsure of a word',
  settings: {
    threshold: amount(0.4, THRESHOLD.limits, 'Search again if a word is less likely than this', {
      label: 'A word is unsure under',
    }),
    searches: whole(3, [0, 10], 'New searches, at most'),
  },
  trace: z.object({ lookups: z.array(Lookup) }),
  traceInRun: true,
  run,
  describe: ({ lookups }, { stopped, settings }) =>
    lookups.length === 0 && !stopped && settings.searches > 0
      ? ['The model was sure enough of every word, so it did not search again.']
      : lookups.flatMap(describeLookup),
});
