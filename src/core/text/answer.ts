// Reads an answer into sentences and their citations, and writes them back.

import { cellsOf, layOut, ownWords, TABLE, withLeadIns, type CitedSentence } from './layout.ts';
import { liftMarkers, type Lifted, type Mark, type Marker } from './markers.ts';
import { sentenceSpans, type Span } from './sentences.ts';
import { stripThinking } from './think.ts';

export type { CitedSentence };

const ITEM = /^([ \t]*)(?:[-*+•]|\d{1,2}[.)]|\(?[a-z]\))[ \t]/;
const BULLET = /^[ \t]*(?:[-*+•]|\d{1,2}[.)]|\(?[a-z]\)|#{1,6}|>)[ \t]+/gm;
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

function readProse(prose: string, inRange: (numbers: number[]) => number[]): CitedSentence[] {
  const plain = prose.replace(BULLET, '').replace(EMPHASIS, '$2').replace(REFERENCE_LIST, '');
  const lifted = liftMarkers(plain);
  const headings = new Set(
    [...prose.matchAll(HEADING)]
      .map(([, a, b]) => (a ?? b)!.trim())
      .filter((line) => !/[.!。]$/.test(line)),
  );
  const found = markedSentences(lifted);
  const sentences = found.map(({ start, end, markers }): CitedSentence => {
    const text = lifted.text.slice(start, end);
    const citations = inRange(markers.flatMap((marker) => marker.numbers));
    return {
      text: text.replace(/\s+/g, ' '),
      citations,
      ...(headings.has(text) && citations.length === 0 && { heading: true }),
    };
  });
  const lines = prose.split('\n');
  let [line, read] = [0, 0];
  const indents = found.map(({ start }, i) => {
    const passed = plain.slice(read, (read = lifted.origins[start]!)).split('\n').length - 1;
    line += passed;
    return passed > 0 || i === 0 ? ITEM.exec(lines[line]!)?.[1]!.length : undefined;
  });
  return withLeadIns(sentences, indents);
}

/**
 * Reads a writer's reply. Numbers outside 1 to `passageCount` are dropped.
 *
 * @example
 * readAnswer('Lima is the capital. [2][1]', 3); // [{ text: 'Lima is the capital.', citations: [1, 2] }]
 */
export function readAnswer(answer: string, passageCount: number): CitedSentence[] {
  const inRange = (numbers: number[]): number[] =>
    [...new Set(numbers)].filter((n) => n >= 1 && n <= passageCount).sort((a, b) => a - b);
  return stripThinking(answer)
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .split(TABLE)
    .flatMap((part, i) =>
      i % 2 ? cellsOf(part.replace(EMPHASIS, '$2'), inRange) : readProse(part, inRange),
    );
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

/**
 * Lists and tables are written in Markdown. Other sentences without final punctuation keep a line of
 * their own. `note` gives words to put after a sentence.
 */
export function writeAnswer<S extends CitedSentence>(
  sentences: readonly S[],
  note: (sentence: S) => string = () => '',
): string {
  const written = (at: number): string =>
    writeSentence({ ...sentences[at]!, text: ownWords(sentences[at]!) }) + note(sentences[at]!);
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  return layOut(sentences)
    .map((part) => {
      if ('rows' in part) {
        const rows = part.rows.map(({ label, cells }) => [
          label,
          ...cells.map((at) => (at === undefined ? '' : written(at))),
        ]);
        return `\n${[part.head, part.head.map(() => '---'), ...rows].map(line).join('')}\n`;
      }
      const [{ text, place, heading }, next] = [sentences[part.at]!, sentences[part.at + 1]?.place];
      if (place?.kind === 'item')
        return `${'  '.repeat(place.depth)}- ${written(part.at)}\n${next ? '' : '\n'}`;
      const colon = heading && next?.kind === 'item' && !/[:：]$/.test(text) ? ':' : '';
      return written(part.at) + colon + (/[.!?。！？]$/.test(text) && !next ? ' ' : '\n');
    })
    .join('')
    .trim();
}
