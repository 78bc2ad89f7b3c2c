// Finds the footnotes of a web page or a book: a link that reads as a mark, to a short block further on.

import { childrenOf, descendants, textIn, type Element } from './tree.ts';

export interface Page {
  root: Element;
  /** Its path within a book, by which other pages link to it. */
  path?: string;
}

export const MARK =
  /^\s*(?:\[\s*[\w ]{1,8}\s*\]|\(?\d{1,3}\)?|[a-z]|[*†‡↑↩^¶#§]{1,3}[\ufe0e\ufe0f]?)\s*$/;
const HOLDS_A_NOTE = /^(?:li|aside|p|div|dd|td)$/;
const MAX_NOTE = 2000;

/** For each link that calls a footnote, the element that holds the note. */
export function footnotesOf(pages: readonly Page[]): Map<Element, Element> {
  const waiting = new Map<string, Element[]>();
  const notes = new Map<Element, Element>();
  for (const { root, path = '' } of pages) {
    const base = `file:///${path}`;
    const address = (href: string): string =>
      URL.canParse(href, base) ? new URL(href, base).href : '';
    const visit = (element: Element, holder?: Element): void => {
      const { id, name, href } = element.attributes;
      if (HOLDS_A_NOTE.test(element.name)) holder = element;
      else if (/^(?:h\d|section|article|table)$/.test(element.name)) holder = undefined;
      for (const call of (id ?? name) ? (waiting.get(address(`#${id ?? name}`)) ?? []) : []) {
        // An entry in a list of references is no footnote, and stays in its list.
        const isNote =
          holder &&
          textIn(holder).length <= MAX_NOTE &&
          descendants(holder, 'cite', 'h1', 'h2', 'h3').length === 0;
        if (isNote && !descendants(holder, 'a').includes(call)) notes.set(call, holder!);
      }
      if (element.name === 'a' && href?.includes('#') && MARK.test(textIn(element)))
        waiting.set(address(href), [...(waiting.get(address(href)) ?? []), element]);
      for (const inner of childrenOf(element)) visit(inner, holder);
    };
    visit(root);
  }
  return notes;
}
