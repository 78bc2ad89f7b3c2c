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

/**
 * The evidence sentences, each after the one that it refers to: under their passage's title, which
 * may hold their subject, and again without it, since it can also distract.
 */
export function narrowExcerpts(
  evidence: readonly Evidence[],
  sources: readonly Source[],
): [titled: string, bare: string] {
  const chosen = evidence.flatMap((found) => {
    const source = sources[found.passage - 1]!;
    const previous =
      opensWithPronoun(source.text.slice(found.start, found.end)) &&
      sentencesOf(source).findLast(({ end }) => end <= found.start);
    return previous ? [{ passage: found.passage, ...previous }, found] : [found];
  });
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
  const whole = citedText(citations, sources);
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
