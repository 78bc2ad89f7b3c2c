// What a verifier is shown of the cited passages. Small models judge a few sentences far better
// than a page, and a page costs many times as much.

import { terms } from '../text/words.ts';
import { citedText, premise, sentencesOf, type Evidence, type Source } from './evidence.ts';
import { opensWithPronoun } from './pronouns.ts';

/** About 230 English words, which leaves room for any usual claim in 512 tokens. */
const WIDE_CHARACTERS = 1400;

function join(chosen: readonly Evidence[], sources: readonly Source[], titled = true): string {
  const passages = [...new Set(chosen.map(({ passage }) => passage))];
  return passages
    .map((n) => {
      const { title, text } = sources[n - 1]!;
      const parts = chosen
        .filter(({ passage }) => passage === n)
        .sort((a, b) => a.start - b.start)
        .map(({ start, end }) => text.slice(start, end));
      return premise({ title: titled ? title : '', text: [...new Set(parts)].join(' ') });
    })
    .join('\n');
}

function withReferents(evidence: readonly Evidence[], sources: readonly Source[]): Evidence[] {
  return evidence.flatMap((found) => {
    const source = sources[found.passage - 1]!;
    const previous =
      opensWithPronoun(source.text.slice(found.start, found.end)) &&
      sentencesOf(source).findLast(({ end }) => end <= found.start);
    return previous ? [{ passage: found.passage, ...previous }, found] : [found];
  });
}

/**
 * The evidence sentences, each after the one that it refers to: under their passage's title, which
 * may hold their subject, and again without it, since it can also distract.
 */
export function narrowExcerpts(
  evidence: readonly Evidence[],
  sources: readonly Source[],
): [titled: string, bare: string] {
  const chosen = withReferents(evidence, sources);
  return [join(chosen, sources), join(chosen, sources, false)];
}

/**
 * The cited passages whole if they are short. Otherwise a window on them: the evidence, then the
 * sentences that share most words with the claim or stand next to one that does.
 */
export function wideExcerpt(
  claim: string,
  citations: readonly number[],
  evidence: readonly Evidence[],
  sources: readonly Source[],
): string {
  const whole = citedText(citations, sources).replace(/\n{3,}/g, '\n');
  if (whole.length <= WIDE_CHARACTERS) return whole;

  const wanted = [...new Set(terms(claim))];
  const ranked = citations.flatMap((passage) => {
    const spans = sentencesOf(sources[passage - 1]!);
    const shared = spans.map(({ words }) => wanted.filter((word) => words.has(word)).length);
    return spans.map((span, i) => ({
      passage,
      ...span,
      rank: shared[i]! + Math.max(shared[i - 1] ?? 0, shared[i + 1] ?? 0) / 2,
    }));
  });
  const chosen = [...evidence];
  let used = chosen.reduce((sum, { start, end }) => sum + end - start, 0);
  for (const { passage, start, end } of ranked.sort((a, b) => b.rank - a.rank)) {
    const taken = evidence.some((e) => e.passage === passage && e.start === start);
    if (taken || (used > 0 && used + end - start > WIDE_CHARACTERS)) continue;
    chosen.push({ passage, start, end });
    used += end - start;
  }
  return join(chosen, sources);
}

/** In characters: the least that is worth a call, and the most that one word more is worth. */
const LEAN = { least: 260, most: 700 };

/**
 * For fitted heads, which read once: the evidence, and then each sentence that brings a word of the
 * claim that is still missing. Neighbours fill up an excerpt that is very short.
 */
export function leanExcerpt(
  claim: string,
  citations: readonly number[],
  evidence: readonly Evidence[],
  sources: readonly Source[],
): string {
  const chosen = withReferents(evidence, sources);
  const wanted = [...new Set(terms(claim))];
  let left = citations.flatMap((passage) =>
    sentencesOf(sources[passage - 1]!).map((span) => ({ passage, ...span })),
  );
  for (;;) {
    const excerpt = join(chosen, sources);
    const held = new Set(terms(excerpt));
    const isShort = excerpt.length < LEAN.least;
    const worth = ({ passage, start, end, words }: (typeof left)[number]): number => {
      const shared = wanted.filter((word) => words.has(word));
      const fresh = shared.filter((word) => !held.has(word)).length;
      const beside = chosen.some(
        (one) =>
          one.passage === passage &&
          (Math.abs(one.start - end) < 3 || Math.abs(start - one.end) < 3),
      );
      // One word in common, far from the rest, is more often chance than evidence.
      if (!isShort && (fresh === 0 || (shared.length < 2 && !beside))) return 0;
      return 1 + 3 * fresh + shared.length + Number(beside);
    };
    left = left.filter(
      ({ passage, start, end }) =>
        (chosen.length === 0 || excerpt.length + end - start <= LEAN.most) &&
        !chosen.some((one) => one.passage === passage && one.start === start),
    );
    const worths = left.map(worth);
    const best = worths.reduce((a, b) => Math.max(a, b), 0);
    if (best === 0) return excerpt;
    chosen.push(left[worths.indexOf(best)]!);
  }
}
