// Whether an answer answers its question. That is judged apart from whether its sources back it.

import type { Heads, Verifier } from '../ports.ts';
import { overlap, terms } from '../text/words.ts';
import { findEvidence, premise, type Source } from './evidence.ts';
import { fails, type CheckedSentence } from './verdicts.ts';

const GIST_CHARACTERS = 500;
/** An answer of so few content words, such as "In 1974", does not show what it is an answer to. */
const FRAGMENT_WORDS = 3;

/** As much of an answer as the head reads: the sentences closest to the question, in their own order. */
export function gist(question: string, sentences: readonly string[]): string {
  let room = GIST_CHARACTERS;
  const closest = sentences
    .toSorted((a, b) => overlap(question, b) - overlap(question, a))
    .filter(({ length }, i) => (room -= length) >= 0 || i === 0);
  return sentences.filter((sentence) => closest.includes(sentence)).join(' ');
}

/** A supported fragment is read with the sentence that it was taken from. */
function spelledOut(
  { text, read_as = text, verdict, evidence }: CheckedSentence,
  question: string,
  sources: readonly Source[],
): string {
  const isFragment = terms(read_as).length <= FRAGMENT_WORDS && overlap(read_as, question) === 0;
  if (!isFragment || verdict !== 'supported') return read_as;
  return [
    read_as,
    ...evidence.map(({ passage, start, end }) => sources[passage - 1]!.text.slice(start, end)),
  ].join(' ');
}

/** From 0 to 1. Under a half, the answer may not answer the question. */
export async function chanceOfAnswer(
  question: string,
  sentences: readonly CheckedSentence[],
  sources: readonly Source[],
  heads: Heads,
): Promise<number> {
  const claims = sentences.filter(({ verdict }) => verdict !== 'no-claim');
  if (claims.length === 0) return 0;
  const texts = claims.map((claim) =>
    claims.length > 1 ? (claim.read_as ?? claim.text) : spelledOut(claim, question, sources),
  );
  return heads.answers(question, gist(question, texts));
}

/** Null if the verifier has no heads, and so cannot tell. */
export async function isAnswered(
  question: string,
  sentences: readonly CheckedSentence[],
  sources: readonly Source[],
  { heads }: Verifier,
): Promise<boolean | null> {
  return heads ? (await chanceOfAnswer(question, sentences, sources, heads)) >= 0.5 : null;
}

/** So many passages are read for their rank, and as many again for the words that they share with the question. */
const READ_EACH_WAY = 3;

function worthReading<S extends Source>(question: string, sources: readonly S[]): S[] {
  const closest = sources
    .slice(READ_EACH_WAY)
    .map((source) => ({ source, share: overlap(question, premise(source)) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, READ_EACH_WAY)
    .map(({ source }) => source);
  return sources.filter((source, i) => i < READ_EACH_WAY || closest.includes(source));
}

/** Of the likeliest few passages, those whose closest sentences answer the question, best first. */
export async function passagesThatAnswer<S extends Source>(
  question: string,
  sources: readonly S[],
  heads: Heads,
): Promise<S[]> {
  const rated: [S, number][] = [];
  for (const source of worthReading(question, sources)) {
    const closest = findEvidence(question, [1], [source]).map(({ start, end }) =>
      source.text.slice(start, end),
    );
    const text = premise({
      title: source.title,
      text: gist(question, closest) || source.text.slice(0, GIST_CHARACTERS),
    });
    rated.push([source, await heads.answers(question, text)]);
  }
  return rated
    .filter(([, chance]) => chance >= 0.5)
    .sort((a, b) => b[1] - a[1])
    .map(([source]) => source);
}

/** What to tell the reader of an answer that makes claims and is not `answered`. */
export function describeUnanswered(sentences: readonly CheckedSentence[]): string {
  if (sentences.every(({ verdict }) => verdict === 'no-claim')) return '';
  return sentences.some(fails)
    ? 'This may not answer the question.'
    : 'This is true to its sources, but it may not answer the question.';
}
