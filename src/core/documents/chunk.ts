// Cuts a document into passages on heading and sentence boundaries.

import type { Passage } from '../ports.ts';
import { windows } from '../text/windows.ts';
import { unspacedCharacters } from '../text/words.ts';

/** Five passages of this size leave room for an answer in a 2,048-token context. */
const PASSAGE_WORDS = 140;

/** Roughly words: half a word a CJK character, and one for every 12 characters of a long run. */
function size(text: string): number {
  const spaced = text.split(/\s+/).length + unspacedCharacters(text).length / 2;
  return Math.max(spaced, text.length / 12);
}

function packed(text: string, words: number): string[] {
  if (size(text) <= words) return [text.replace(/\s+/g, ' ')];
  const greedy = windows(text, words, size);
  if (greedy.length < 2) return greedy;
  const even = windows(text, Math.min(words, (1.25 * size(text)) / greedy.length), size);
  return even.length === greedy.length ? even : greedy;
}

/** Stands for a line break while lines are being packed. Unicode keeps it out of any text. */
const BREAK = '\ufdd0';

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
    .map((piece) => piece.replace(/\ufdd0 ?/g, '\n').trim())
    .filter(Boolean);
}

export interface Section {
  /** Outermost first. */
  headings: string[];
  /** One paragraph or list item a line. */
  text: string;
  page?: number;
}

/** A file's name, without its folders or extension. */
export function stemOf(name: string): string {
  return name.replace(/^.*\/|\.[^.]*$/g, '');
}

/** Ids are `NAME#1`, `NAME#2`, …; the title is the headings, or the file's name without any. */
export function chunkSections(name: string, sections: readonly Section[]): Passage[] {
  const fallback = stemOf(name);
  return sections
    .flatMap(({ headings, text, page }) =>
      chunk(text).map((piece) => ({
        title: headings.join(': ') || fallback,
        text: piece,
        ...(page && { page }),
      })),
    )
    .map((passage, i) => ({ id: `${name}#${i + 1}`, ...passage, source: name }));
}
