// Finds where on a page some of its text stands, to mark it there.

import type { Box } from '../../passage.ts';
import { withoutCalls } from '../inline.ts';
import { inReadingOrder } from './columns.ts';
import { readsFromRight } from './direction.ts';
import { rowsOf } from './rows.ts';
import { boxOn, extentOf, type Sheet } from './sheet.ts';

/** How many letters must match to start a stretch. Fewer would match by chance. */
const ANCHOR = 16;

/** Spaces, hyphens and accents are where reading changed the text, so only letters and digits count. */
function letters(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The quote may be interrupted, or go on to another page: each long stretch of it that is here counts. */
function stretches(page: string, quote: string): [start: number, end: number][] {
  const found: [number, number][] = [];
  const least = Math.min(ANCHOR, quote.length);
  for (let at = 0; least > 0 && at + least <= quote.length;) {
    let best: [number, number] = [0, 0];
    const anchor = quote.slice(at, at + least);
    for (let start = -1; (start = page.indexOf(anchor, start + 1)) >= 0;) {
      let length = least;
      while (at + length < quote.length && page[start + length] === quote[at + length]) length++;
      if (length > best[1] - best[0]) best = [start, start + length];
    }
    if (best[1] > 0) found.push(best);
    at += best[1] - best[0] || 1;
  }
  return found;
}

/** `measure` gives a text's width in any unit, to place a mark that starts or ends within a line. */
export function locate(
  sheet: Sheet,
  quotes: readonly string[],
  measure = (text: string): number => text.length,
): Box[] {
  const runs = inReadingOrder(rowsOf(sheet.pieces))
    .flat(2)
    .map((run) => ({ ...run, text: withoutCalls(run.text) }));
  const places = runs.flatMap((run) =>
    run.text.split('').flatMap((character, index) =>
      letters(character)
        .split('')
        .map((letter) => ({ letter, run, index })),
    ),
  );
  const page = places.map(({ letter }) => letter).join('');
  return quotes
    .flatMap((quote) => stretches(page, letters(quote)))
    .flatMap(([start, end]) => {
      const covered = places.slice(start, end);
      return [...new Set(covered.map(({ run }) => run))].map((run): Box => {
        const own = covered.filter((place) => place.run === run);
        const at = (index: number): number =>
          (run.width * measure(run.text.slice(0, index))) / measure(run.text);
        const [from, to] = [at(own[0]!.index), at(own.at(-1)!.index + 2)];
        const x = run.x + (readsFromRight([run]) ? run.width - to : from);
        return boxOn(sheet, extentOf([{ ...run, x, width: to - from }]));
      });
    });
}
