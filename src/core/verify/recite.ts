// Finds better citations for a sentence without changing a letter of it, and with no language model.
// Word overlap chooses what to try first; the verifier decides.

import type { CitedSentence } from '../text/answer.ts';
import { overlap, terms } from '../text/words.ts';
import { byOverlap, citedText, premise, sentencesOf, type Source } from './evidence.ts';
import {
  bestOf,
  fails,
  judgeSentence,
  readingsOf,
  type CheckedSentence,
  type Grounds,
} from './verdicts.ts';

const MAX_SINGLES = 3;
const MAX_SET = 5;
/** Among many passages one will scrape through by chance, so a long shot must do better. */
const MARGIN = 0.15;
/** A further passage joins a set if it adds this many words and pairs of words. */
const WORTH_ADDING = 3;
/** Passages that hold this share of a sentence's words are on its subject, right or wrong. */
const ON_SUBJECT = 0.6;
const NEARLY_AS_CLOSE = 0.7;

/** Words, and pairs of neighbours: a phrase tells its source from others on the same subject. */
function phrases(text: string): Set<string> {
  const words = terms(text);
  return new Set([...words, ...words.slice(1).map((word, i) => `${words[i]} ${word}`)]);
}

const held = new WeakMap<Source, Set<string>>();

function phrasesOf(source: Source): Set<string> {
  if (!held.has(source)) held.set(source, phrases(premise(source)));
  return held.get(source)!;
}

function ascending(numbers: readonly number[]): number[] {
  return numbers.toSorted((a, b) => a - b);
}

/** The passages that have any text, closest to the claim first. */
function rank(claim: string, sources: readonly Source[]): number[] {
  const usable = sources.flatMap((source, i) => (sentencesOf(source).length > 0 ? [i + 1] : []));
  return byOverlap(claim, usable, sources).map(({ passage }) => passage);
}

/** Greedily, the few passages that hold most of the claim's wording, the largest part first. */
function cover(claim: string, ranked: readonly number[], sources: readonly Source[]): number[] {
  let missing = [...phrases(claim)];
  const chosen: number[] = [];
  while (chosen.length < MAX_SET) {
    const gains = ranked.map(
      (n) => missing.filter((p) => phrasesOf(sources[n - 1]!).has(p)).length,
    );
    const gain = Math.max(0, ...gains);
    if (gain < (chosen.length > 0 ? WORTH_ADDING : 1)) break;
    const next = ranked[gains.indexOf(gain)]!;
    chosen.push(next);
    missing = missing.filter((phrase) => !phrasesOf(sources[next - 1]!).has(phrase));
  }
  return chosen;
}

/** The passages that the claim's wording points to. */
export function likeliestPassages(claim: string, sources: readonly Source[]): number[] {
  const ranked = rank(claim, sources);
  const covering = cover(claim, ranked, sources);
  const chosen = covering.length > 0 ? covering : ranked.slice(0, 1);
  // One word is reason enough for another passage if it is a name, as in "Peru is larger than Chile".
  for (const name of terms(
    claim.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+|^\p{Lu}\p{Ll}+(?= (?:and|is|has) )/gu)?.join(' ') ??
      '',
  )) {
    const holds = (n: number): boolean => phrasesOf(sources[n - 1]!).has(name);
    const other = ranked.find(holds);
    if (other && !chosen.some(holds) && chosen.length < MAX_SET) chosen.push(other);
  }
  return ascending(chosen);
}

/** A long shot is a set of passages that the wording does not point to. */
interface Candidate {
  citations: number[];
  longShot: boolean;
}

/** Heads mostly settle it in one call. One other passage is tried if it is nearly as close. */
function fewCandidates(claim: string, sources: readonly Source[]): Candidate[] {
  const likeliest = likeliestPassages(claim, sources);
  if (likeliest.length === 0) return [];
  const shares = byOverlap(claim, rank(claim, sources), sources);
  const rival = shares.find(({ passage }) => likeliest.join() !== String(passage));
  const isClose =
    rival && rival.share >= NEARLY_AS_CLOSE * overlap(claim, citedText(likeliest, sources));
  return [
    { citations: likeliest, longShot: false },
    ...(isClose ? [{ citations: [rival.passage], longShot: true }] : []),
  ];
}

/** Smallest first. */
function candidates(claim: string, sources: readonly Source[]): Candidate[] {
  const ranked = rank(claim, sources);
  const covering = cover(claim, ranked, sources);
  const singles = [...new Set([...covering.slice(0, 1), ...ranked])].slice(0, MAX_SINGLES);
  const likely = covering.map((_, i) => ascending(covering.slice(0, i + 1)));
  const sets = [...singles.map((n) => [n]), ...likely, ascending(singles.slice(0, 2))];
  return [...new Map(sets.map((set) => [set.join(), set]))]
    .filter(([key]) => key)
    .map(([key, citations]) => ({ citations, longShot: !likely.some((s) => s.join() === key) }));
}

/** The sentence with these citations, if together they support it. */
async function supportedBy(
  text: string,
  citations: number[],
  grounds: Grounds,
): Promise<CheckedSentence | null> {
  const checked = await bestOf({ text, citations }, () => [citations], grounds, true);
  return fails(checked) ? null : checked;
}

/** Drops each citation that does not support the sentence alone, and that the others can do without. */
async function trim(sentence: CheckedSentence, grounds: Grounds): Promise<CheckedSentence> {
  const { text, citations, read_as: claim = text } = sentence;
  let best = sentence;
  for (const { passage } of byOverlap(claim, citations, grounds.sources).toReversed()) {
    const rest = best.citations.filter((n) => n !== passage);
    if (rest.length === 0 || (await supportedBy(text, [passage], grounds))) continue;
    const without = await judgeSentence({ text, citations: rest }, grounds);
    if (!fails(without)) best = without;
  }
  return best;
}

/**
 * The sentence with the smallest set of passages found to support it, or with fewer idle citations
 * if it was supported already. The very same object if there is nothing to improve.
 */
export async function recite(
  sentence: CheckedSentence,
  grounds: Grounds,
): Promise<CheckedSentence> {
  if (sentence.verdict === 'no-claim') return sentence;
  const better = await (fails(sentence) ? withSupport : trim)(sentence, grounds);
  return better === sentence || !sentence.place ? better : { ...better, place: sentence.place };
}

async function withSupport(sentence: CheckedSentence, grounds: Grounds): Promise<CheckedSentence> {
  const [claim] = readingsOf(sentence.text, grounds);
  const { verifier, sources, setMargin = 0 } = grounds;
  for (const { citations, longShot } of (verifier.heads ? fewCandidates : candidates)(
    claim!,
    sources,
  )) {
    const margin = verifier.nli
      ? Math.max(longShot ? MARGIN : 0, citations.length > 1 ? setMargin : 0)
      : 0;
    const found = await supportedBy(sentence.text, citations, {
      ...grounds,
      verifier: { ...verifier, threshold: verifier.threshold + margin },
    });
    if (found) return citations.length > 2 && !verifier.heads ? trim(found, grounds) : found;
  }
  return sentence;
}

/** The passages on the sentence's subject, whether or not they support it. Perhaps none. */
export function closestPassages({ text }: CitedSentence, grounds: Grounds): number[] {
  const [[claim], { sources }] = [readingsOf(text, grounds), grounds];
  const covering = cover(claim!, rank(claim!, sources), sources);
  return overlap(claim!, citedText(covering, sources)) >= ON_SUBJECT ? ascending(covering) : [];
}
