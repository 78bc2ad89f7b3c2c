// The start of a report, so that a long one can be drawn a little at a time without holding up the page.

import type { Part } from '../../core/report/model.ts';

/** Its first `size` sentences, rows and other parts, and whether that is all of it. */
export function openingOf(
  whole: readonly Part[],
  size: number,
): { parts: Part[]; isWhole: boolean } {
  let [left, isWhole] = [size, true];
  const take = <T>(all: readonly T[], cut: (one: T) => T = (one) => (left--, one)): T[] => {
    const taken: T[] = [];
    for (const one of all) {
      if (left <= 0) isWhole = false;
      else taken.push(cut(one));
    }
    return taken;
  };
  const cutPart = (part: Part): Part => {
    if (part.kind === 'paragraph') return { ...part, stretches: take(part.stretches) };
    if (part.kind === 'table') return { ...part, rows: take(part.rows) };
    if (part.kind === 'quote') return { ...part, parts: take(part.parts, cutPart) };
    if (part.kind === 'list')
      return {
        ...part,
        items: take(part.items, (item) => ({ ...item, parts: take(item.parts, cutPart) })),
      };
    left--;
    return part;
  };
  // A part that is whole stays the same object, and is not drawn again.
  const parts = take(whole, (part) => {
    const cut = cutPart(part);
    return isWhole ? part : cut;
  });
  return { parts, isWhole };
}
