// Cuts prose into pieces of a passage's size, between sentences.

import { windows } from '../text/windows.ts';
import { unspacedCharacters } from '../text/words.ts';

/** Five passages of this size leave room for an answer in a 2,048-token context. */
export const PASSAGE_WORDS = 140;

/** Stands for a line break while lines are being packed. Unicode keeps it out of any text. */
const BREAK = '\ufdd0';
/** Stands for a space at which a text must not be cut, even after a full stop. */
export const TIE = '\ufdd1';

/** Roughly words: half a word a CJK character, and one for every 12 characters of a long run. */
export function sizeOf(text: string): number {
  const spaced = text.split(/[\s\ufdd1]+/).length + unspacedCharacters(text).length / 2;
  return Math.max(spaced, text.length / 12);
}

function packed(text: string, words: number): string[] {
  if (sizeOf(text) <= words) return [text.replace(/\s+/g, ' ')];
  const greedy = windows(text, words, sizeOf);
  if (greedy.length < 2) return greedy;
  const even = windows(text, Math.min(words, (1.25 * sizeOf(text)) / greedy.length), sizeOf);
  return even.length === greedy.length ? even : greedy;
}

/**
 * Pieces of at most about `words` words, as even in size as the sentences allow. A line with no
 * closing mark, such as an item of a list, keeps its line break.
 */
export function chunk(document: string, words = PASSAGE_WORDS): string[] {
  const lines = document
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
  const text = lines
    .map((line) => (/[.!?:;,。！？]["”’)]?$/.test(line.slice(-2)) ? line : line + BREAK))
    .join('\n');
  return packed(text, words)
    .map((piece) =>
      piece
        .replace(/\ufdd0 ?/g, '\n')
        .replaceAll(TIE, ' ')
        .trim(),
    )
    .filter(Boolean);
}
