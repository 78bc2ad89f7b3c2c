// Reads an answer into sentences and their citations, and writes them back.

import { liftMarkers, type Lifted, type Mark, type Marker } from './markers.ts';
import { sentenceSpans, type Span } from './sentences.ts';
import { stripThinking } from './think.ts';

export interface CitedSentence {
  /** Plain text: no markers, bullets or emphasis. */
  text: string;
  /** Passage numbers from 1, ascending, each once, in range. */
  citations: number[];
  /** Set on a Markdown heading that cites nothing. */
  heading?: true;
}

const BULLET = /^[ \t]*(?:[-*+•]|\d{1,2}[.)]|#{1,6}|>)[ \t]+/gm;
const EMPHASIS = /(?<![\w*])(\*{1,3}|__)(?=[^\s*_])([^*\n]{0,500}?[^\s*])\1(?![\w*])/g;
const HEADING =
  /^[ \t]*(?:#{1,6}[ \t]+(?:\*\*)?([^*\n]+)|\*\*([^*\n]{1,60}[^*\n.!?])\*\*:?[ \t]*(?=\r?\n\s*\S))/gm;
/** A closing bibliography: its lines name sources and assert nothing. */
const REFERENCE_LIST =
  /\n[ \t]*(?:references|sources|citations)[ \t]*:?(?:\s*\n[ \t]*\[\^?\d+\][^\n]*)+\s*$/i;

/** A marker belongs to the sentence it stands in or follows, so `A is red. [1] B is blue. [2]` cites 1 and then 2. */
export function markedSentences<M extends Mark>({
  text,
  markers,
}: Lifted<M>): (Span & { markers: Marker<M>[] })[] {
  // A marker beside a full stop settles doubt, as in "in the U.S. [1] Exports rose [2]."
  const certain = new Set(
    markers.flatMap(({ at }) =>
      /^\.?\s+\p{Ll}/u.test(text.slice(at, at + 4)) ? [] : [at, at + 1],
    ),
  );
  const found = sentenceSpans(text, certain)
    .filter(({ start, end }) => /[\p{L}\p{N}]/u.test(text.slice(start, end)))
    .map((span) => ({ ...span, markers: [] as Marker<M>[] }));
  let owner = 0;
  for (const marker of markers) {
    while ((found[owner + 1]?.start ?? Infinity) < marker.at) owner++;
    found[owner]?.markers.push(marker);
  }
  return found;
}

/**
 * Reads a writer's reply. Numbers outside 1 to `passageCount` are dropped.
 *
 * @example
 * readAnswer('Lima is the capital. [2][1]', 3); // [{ text: 'Lima is the capital.', citations: [1, 2] }]
 */
export function readAnswer(answer: string, passageCount: number): CitedSentence[] {
  const plain = stripThinking(answer)
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .replace(BULLET, '')
    .replace(EMPHASIS, '$2')
    .replace(REFERENCE_LIST, '');
  const lifted = liftMarkers(plain);
  const headings = new Set(
    [...answer.matchAll(HEADING)]
      .map(([, a, b]) => (a ?? b)!.trim())
      .filter((line) => !/[.!。]$/.test(line)),
  );
  return markedSentences(lifted).map(({ start, end, markers }) => {
    const text = lifted.text.slice(start, end);
    const numbers = new Set(markers.flatMap((marker) => marker.numbers));
    const citations = [...numbers].filter((n) => n >= 1 && n <= passageCount).sort((a, b) => a - b);
    return {
      text: text.replace(/\s+/g, ' '),
      citations,
      ...(headings.has(text) && citations.length === 0 && { heading: true }),
    };
  });
}

export function marks(citations: readonly number[]): string {
  return citations.map((n) => `[${n}]`).join('');
}

/** A sentence without its final punctuation. */
export function wording(text: string): string {
  return text.replace(/[.!?。！？]{1,3}$/, '');
}

/** Markers go before the final punctuation, where citation scorers look for them. */
export function writeSentence({ text, citations }: CitedSentence): string {
  if (citations.length === 0) return text;
  const stop = wording(text).length;
  return `${text.slice(0, stop)} ${marks(citations)}${text.slice(stop)}`;
}

/** Sentences without final punctuation, such as list items, keep a line of their own. */
export function writeAnswer(sentences: readonly CitedSentence[]): string {
  return sentences
    .map((sentence) => writeSentence(sentence) + (/[.!?。！？]$/.test(sentence.text) ? ' ' : '\n'))
    .join('')
    .trimEnd();
}
