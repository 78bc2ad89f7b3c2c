// Makes a training example for a native critic: an answer with a prompted critic's tokens inline.

import { readAnswer, type CitedSentence } from '../../../core/text/answer.ts';
import {
  REFLECTIONS,
  spell,
  stripReflection,
  type Spelling,
} from '../../../core/text/reflection.ts';
import { makesClaim } from '../../../core/verify/claims.ts';
import { byOverlap, type Source } from '../../../core/verify/evidence.ts';
import type { Critic } from '../../toolkit/critic.ts';
import { likeliestOf, retrieveScore, supportScore, utilityScore } from '../../toolkit/odds.ts';
import { harmless, transcript, type Part } from './transcript.ts';
import type { Segment } from './tree.ts';

/** The critic reads this many passages for a sentence at most. */
const CANDIDATES = 3;
/** Enough of a long answer to rate it by. */
const RATED_CHARACTERS = 1400;

export interface Answered {
  question: string;
  output: string;
  docs: readonly Source[];
}

type Scores = Pick<Segment, 'text' | 'passage' | 'relevance' | 'support'>;

export interface Example {
  instruction: string;
  output: string;
  /** The probabilities behind the tokens, for anyone who wants to keep only the sure ones. */
  retrieve: number | null;
  segments: Scores[];
  utility: number | null;
}

/** Of the passages that it cites, or else of all, the one that the critic scores highest. */
async function grounded(
  { text, citations }: CitedSentence,
  docs: readonly Source[],
  critic: Critic,
): Promise<Scores & { part: Part }> {
  const among = citations.length > 0 ? citations : docs.map((_, i) => i + 1);
  const judged = [];
  for (const { passage } of byOverlap(text, among, docs).slice(0, CANDIDATES)) {
    const source = docs[passage - 1]!;
    const [relevance, support] = [
      await critic.relevance(source),
      await critic.support(text, [source]),
    ];
    const part: Part = {
      decision: 'yes',
      passage: source,
      text,
      ...(relevance && { relevance: likeliestOf(relevance) }),
      ...(support && { support: likeliestOf(support) }),
    };
    judged.push({
      text,
      passage,
      relevance: relevance && relevance.yes,
      support: support && supportScore(support),
      part,
    });
  }
  const score = ({ relevance, support }: Scores): number => (relevance ?? 0) + (support ?? 0);
  return judged.reduce((best, next) => (score(next) > score(best) ? next : best));
}

export async function label(
  { question, output, docs }: Answered,
  critic: Critic,
  spelling: Spelling,
): Promise<Example> {
  const sentences = readAnswer(stripReflection(output), docs.length);
  const gate = await critic.gate('');
  const retrieve = gate && retrieveScore(gate);
  const retrieves = docs.length > 0 && (retrieve ?? 1) > 0.5;

  const parts: Part[] = [];
  const segments: Scores[] = [];
  for (const sentence of sentences) {
    const { text } = sentence;
    const last = parts.at(-1);
    if (retrieves && makesClaim(text)) {
      const { part, ...scores } = await grounded(sentence, docs, critic);
      const same = segments.at(-1)?.passage === scores.passage;
      parts.push(same ? { decision: 'continue', text, support: part.support } : part);
      segments.push(scores);
      continue;
    }
    if (last?.decision === 'no') last.text += ` ${text}`;
    else parts.push({ decision: 'no', text });
    segments.push({ text, passage: null, relevance: null, support: null });
  }

  const answer = sentences.map(({ text }) => text).join(' ');
  const ratings = await critic.utility(answer.slice(0, RATED_CHARACTERS));
  const rating = ratings ? spell(REFLECTIONS.utility[likeliestOf(ratings)], spelling) : '';
  return {
    instruction: harmless(question),
    output: transcript(parts, spelling) + rating,
    retrieve,
    segments,
    utility: ratings && utilityScore(ratings),
  };
}
