// What both readers of Markdown must know of it: its tags, its front matter, and how deep it may nest.

import { MAX_DEPTH, tooDeep } from '../limits.ts';

export const BLOCKS: ReadonlySet<string> = new Set(
  'p div li ul ol dl dt dd section article main aside header footer blockquote pre figure figcaption caption form fieldset legend address details summary hr br body center table tr td th'.split(
    ' ',
  ),
);
/** Anything else in angle brackets is the author's words, as in `--config <path>` or `List<Sack>`. */
const TAGS = new Set([
  ...BLOCKS,
  ...`a abbr b big cite code col colgroup del em font h1 h2 h3 h4 h5 h6 i iframe img input ins kbd mark
  picture q s samp script small source span strike strong style sub sup tbody tfoot thead tt u var
  video wbr`.split(/\s+/),
]);
export const FRONT_MATTER = /^---[ \t]*\n((?:[\w-]+:.*\n)[^]*?)(?<=\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const DEEP = new RegExp(
  String.raw`^(?:(?: {0,3}(?:>|[-*+] |\d+[.)] )){${MAX_DEPTH}}|[ \t]{${4 * MAX_DEPTH}}[ \t]*[-*+\d])`,
  'm',
);

/** A capital marks a type or a placeholder, as in `Map<S>`, unless the whole tag is in capitals. */
export function isTag(name: string): boolean {
  return TAGS.has(name) || (TAGS.has(name.toLowerCase()) && /^[A-Z\d]{2,}$/.test(name));
}

export function checkDepth(markdown: string, name: string): void {
  const deep = DEEP.exec(markdown);
  if (deep)
    throw tooDeep(
      `${name}, line ${markdown.slice(0, deep.index).split('\n').length}`,
      'its lists or quotations',
    );
}
