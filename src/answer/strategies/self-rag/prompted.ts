// Self-RAG for a stock model: it writes plain sentences, and is then asked about each.

import { readAnswer } from '../../../core/text/answer.ts';
import { overlap } from '../../../core/text/words.ts';
import { declines } from '../../../core/verify/claims.ts';
import type { Source } from '../../../core/verify/evidence.ts';
import { criticFor } from '../../toolkit/critic.ts';
import type { Job } from '../../toolkit/job.ts';
import { supportScore, utilityScore } from '../../toolkit/odds.ts';
import { segmentPrompt } from './prompts.ts';
import { wordsOf, type Order, type Reflector } from './reflector.ts';
import type { SelfRag } from './settings.ts';
import type { Candidate } from './tree.ts';

/** For the answer so far. */
const SPARE_TOKENS = 200;
/** The utility of a rating of 4.5. */
const WHOLE_ANSWER = 0.75;

/** What is left of a reply, and what follows its last sentence. */
interface Rest {
  sentences: string[];
  ending: Candidate['ending'];
}

export function promptedReflector(
  { recorder, ports: { model } }: Job,
  { segment_max_tokens }: SelfRag,
): Reflector {
  const { question, settings } = recorder.run;
  const critic = criticFor(recorder);
  const source = (passage: number | null | undefined): Source | undefined =>
    passage ? recorder.run.passages[passage - 1] : undefined;
  const rests = new Map<number, Rest>();

  const reply = async ({ path, passage }: Order): Promise<Rest> => {
    const maxTokens = Math.min(settings.max_tokens, passage ? segment_max_tokens! : Infinity);
    const messages = segmentPrompt(question, source(passage), wordsOf(path), settings);
    const { text, finish } = await recorder.write({ messages, maxTokens });
    const sentences = readAnswer(text, 0).map((sentence) => sentence.text);
    if (finish !== 'length') return { sentences, ending: 'end' };
    return maxTokens < settings.max_tokens && sentences.length > 1
      ? { sentences: sentences.slice(0, -1), ending: 'open' }
      : { sentences, ending: 'length' };
  };

  return {
    fits: async (passage) =>
      (await model.countTokens(segmentPrompt(question, passage, '', settings))) +
        segment_max_tokens! +
        SPARE_TOKENS <=
      model.contextTokens,

    gate: (path) => critic.gate(wordsOf(path), source(path.at(-1)?.passage)),

    async lacks(path) {
      const missing = await critic.missing(wordsOf(path));
      return missing === null ? (path.at(-1)!.utility ?? 0) < WHOLE_ANSWER : missing > 0.5;
    },

    async write(order) {
      const { id, path, passage } = order;
      const last = path.at(-1);
      // From the same passage, the next sentence is one that the model has already written.
      const left = last?.passage === passage ? rests.get(last.id) : undefined;
      const { sentences, ending } = left?.sentences.length ? left : await reply(order);
      const repeats = (sentence: string, earlier: string): boolean =>
        sentence === earlier || (passage !== null && overlap(sentence, earlier) === 1);
      const [text = '', ...rest] = sentences.filter(
        (sentence, i) =>
          ![...path.map(({ text }) => text), ...sentences.slice(0, i)].some((earlier) =>
            repeats(sentence, earlier),
          ),
      );
      rests.set(id, { sentences: rest, ending });
      const follows = !text || declines(text) ? 'declined' : rest.length > 0 ? 'open' : ending;
      return { id, text, passage, relevance: null, support: null, utility: null, ending: follows };
    },

    async rate(aspect, candidate, path) {
      if (aspect === 'utility') {
        const odds = await critic.utility(wordsOf([...path, candidate]));
        return odds && utilityScore(odds);
      }
      const passage = source(candidate.passage)!;
      if (aspect === 'relevance') return (await critic.relevance(passage))?.yes ?? null;
      const odds = await critic.support(candidate.text, [passage]);
      return odds && supportScore(odds);
    },
  };
}
