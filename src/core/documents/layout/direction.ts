// Hebrew and Arabic are drawn from the left and read from the right, with their figures the other way round.

import bidiFactory from 'bidi-js';
import type { Piece } from './sheet.ts';

export const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;
const bidi = bidiFactory();

export function readsFromRight(pieces: readonly Pick<Piece, 'text'>[]): boolean {
  const text = pieces.map((piece) => piece.text).join('');
  if (!RIGHT_TO_LEFT.test(text)) return false;
  const letters = text.match(/\p{L}/gu) ?? [];
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length;
}

/** A line as it is drawn, in the order in which it is read. */
export function inOrderOfReading(drawn: string, fromRight: boolean): string {
  if (!RIGHT_TO_LEFT.test(drawn)) return drawn;
  const levels = bidi.getEmbeddingLevels(drawn, fromRight ? 'rtl' : 'ltr');
  const text = bidi
    .getReorderedIndices(drawn, levels)
    .map((i) => drawn[i])
    .join('');
  // Some programs name a bracket by its shape, and others by its meaning.
  const backwards = /^[^(]*\).*\([^)]*$/.test(text);
  return backwards ? text.replace(/[()]/g, (bracket) => (bracket === '(' ? ')' : '(')) : text;
}
