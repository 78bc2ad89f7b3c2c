// Finds the sentences of the cited passages that a claim most plausibly rests on.

import type { Passage } from '../ports.ts';
import type { CitedSentence } from '../text/answer.ts';
import { sentenceSpans, type Span } from '../text/sentences.ts';
import { overlap, terms } from '../text/words.ts';

export type Source = Pick<Passage, 'title' | 'text' | 'table' | 'recognised'>;

/** A stretch of the text of passage number `passage`, in UTF-16 code units. */
export interface Evidence extends Span {
  passage: number;
  /** If it is a row of a table, the cells that the claim speaks of. */
  cells?: Span[];
  /** If that row is in Markdown, and so lacks its headers: those cells in words. */
  reads?: string;
}

const MAX_SENTENCES = 3;

/** A passage as a verifier reads it. The title often holds the subject that the text calls "it". */
export function premise({ title, text }: Source): string {
  return title ? `${title}. ${text}` : text;
}

/** The cited passages, whole, one to a line. */
export function citedText(citations: readonly number[], sources: readonly Source[]): string {
  return citations.map((n) => premise(sources[n - 1]!)).join('\n');
}

const LONGEST_SENTENCE = 1400;

/** Cuts a run of text with no full stop, such as a transcript, at spaces. */
function pieces(text: string, { start, end }: Span): Span[] {
  if (end - start <= LONGEST_SENTENCE) return [{ start, end }];
  return [...text.slice(start, end).matchAll(/\S(?:.{0,500}(?=\s|$)|.{500})/gsu)].map((piece) => ({
    start: start + piece.index,
    end: start + piece.index + piece[0].length,
  }));
}

const split = new WeakMap<Source, (Span & { words: ReadonlySet<string> })[]>();

/** A passage's sentences and their content words, worked out once for all the claims that cite it. */
export function sentencesOf(source: Source): readonly (Span & { words: ReadonlySet<string> })[] {
  let found = split.get(source);
  if (!found) {
    // A table's row is one statement, whatever full stops its cells hold.
    found = (
      source.table?.rows.map(({ start, end }) => ({ start, end })) ?? sentenceSpans(source.text)
    )
      .flatMap((span) => pieces(source.text, span))
      .map((span) => ({
        ...span,
        words: new Set(terms(source.text.slice(span.start, span.end))),
      }));
    split.set(source, found);
  }
  return found;
}

function isFigure(word: string): boolean {
  return /^\d/.test(word);
}

/** The figures in this evidence that were hard to read in a scan. */
export function doubtfulIn(evidence: readonly Evidence[], sources: readonly Source[]): string[] {
  const figures = evidence.flatMap(({ passage, cells, ...whole }) => {
    const { text, recognised } = sources[passage - 1]!;
    const words = (cells ?? [whole]).flatMap(
      ({ start, end }) => text.slice(start, end).match(/[\p{L}\d.,]*[\p{L}\d]/gu) ?? [],
    );
    return recognised?.doubtful.filter((figure) => words.includes(figure)) ?? [];
  });
  return [...new Set(figures)];
}

/** Greedily, the few sentences that cover most of the claim's words, in reading order. */
export function findEvidence(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
): Evidence[] {
  const candidates = citations.flatMap((passage) =>
    sentencesOf(sources[passage - 1]!).map(({ start, end, words }) => ({
      evidence: { passage, start, end },
      words,
    })),
  );
  let missing = [...new Set(terms(claim))];
  // A title's words name the subject of the whole passage, and say little about where to look in it.
  const titles = terms(citations.map((passage) => sources[passage - 1]!.title).join(' '));
  const chosen: Evidence[] = [];
  while (chosen.length < MAX_SENTENCES) {
    const gains = candidates.map(({ words }) => {
      const shared = missing.filter((word) => words.has(word));
      // After the first sentence, one shared word is more often chance than evidence.
      if (chosen.length > 0 && shared.length < 2) return 0;
      // Of two equals, the one with a figure is where a wrong figure can be seen.
      const figure = shared.length > 0 && missing.some(isFigure) && [...words].some(isFigure);
      return (
        shared.length -
        shared.filter((word) => titles.includes(word)).length / 2 +
        Number(figure) / 4
      );
    });
    const gain = gains.reduce((a, b) => Math.max(a, b), 0);
    if (gain === 0) break;
    const { evidence, words } = candidates[gains.indexOf(gain)]!;
    chosen.push(evidence);
    missing = missing.filter((word) => !words.has(word));
  }
  return chosen.sort((a, b) => a.passage - b.passage || a.start - b.start);
}

/** The passages by the share of the claim's words that their closest sentences and title hold. */
export function byOverlap(
  claim: string,
  passages: readonly number[],
  sources: readonly Source[],
): { passage: number; share: number }[] {
  const shares = passages.map((passage) => {
    const { title, text } = sources[passage - 1]!;
    const closest = findEvidence(claim, [passage], sources).map((e) => text.slice(e.start, e.end));
    return { passage, share: overlap(claim, [title, ...closest].join(' ')) };
  });
  return shares.sort((a, b) => b.share - a.share);
}

const WORTH_QUOTING = 0.5;
const NEARLY_VERBATIM = 0.85;

/**
 * The sentences of one passage that say most nearly what the claim says; none if no passage is close.
 * Short of a near copy, the best-ranked passage wins: a long one further down shares words by chance.
 */
export function closestQuote(claim: string, sources: readonly Source[]): CitedSentence[] {
  const quotes = sources.map(({ text }, i) => {
    const quote = findEvidence(claim, [i + 1], sources).map(({ start, end }) => ({
      text: text.slice(start, end),
      citations: [i + 1],
    }));
    return { quote, share: overlap(claim, quote.map((sentence) => sentence.text).join(' ')) };
  });
  const best = Math.max(...quotes.map(({ share }) => share));
  const enough = best >= NEARLY_VERBATIM ? best : Math.max(WORTH_QUOTING, best - 0.25);
  return quotes.find(({ share }) => share >= enough)?.quote ?? [];
}
