// Lets what was said earlier choose among the passages that match a query.

import type { SearchScope } from '../ports.ts';
import { liftMarkers } from '../text/markers.ts';
import { terms } from '../text/words.ts';
import type { Bm25, Weighted } from './bm25.ts';
import { highest } from './scores.ts';

// These were checked on the tuning split of bench/retrieval/conversations.ts.
/** Each turn counts for this much of the one after it. */
const FADING = 0.5;
/** A word of an answer counts for this much of one in a question. */
const OF_ANSWER = 0.3;
/** What the passage closest to the earlier turns gains: a share of its own score, and of the best score. */
const GAIN = { own: 1, best: 0.3 };
/** The subject has changed unless some passage matches both the query and the earlier turns this well. */
const BOTH = 0.15;
const MAX_TURNS = 4;

/** Each as a share of the highest. */
function shares(scores: Float32Array): Float32Array {
  const top = highest(scores) || 1;
  return scores.map((score) => score / top);
}

export function inConversation(
  scores: Float32Array,
  earlier: NonNullable<SearchScope['earlier']>,
  keyword: Bm25,
): Float32Array {
  const said: Weighted = new Map();
  const add = (text: string, weight: number): void => {
    for (const term of new Set(terms(text))) said.set(term, (said.get(term) ?? 0) + weight);
  };
  earlier
    .slice(-MAX_TURNS)
    .reverse()
    .forEach(({ question, answer }, back) => {
      add(question, FADING ** back);
      add(liftMarkers(answer).text, OF_ANSWER * FADING ** back);
    });
  const [own, before] = [shares(scores), shares(keyword.scores(said))];
  if (own.some(Boolean) && !own.some((share, i) => share * before[i]! >= BOTH)) return scores;
  // The square keeps the last answer's own passage from outdoing one that matches the new query well.
  return own.map((share, i) => share + before[i]! * (GAIN.own * share ** 2 + GAIN.best));
}
