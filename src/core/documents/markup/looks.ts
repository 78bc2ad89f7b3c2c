// How an element of a web page looks, as far as that changes what it says.

import type { Element } from './tree.ts';

export interface Look {
  hidden: boolean;
  struck: boolean;
  strong: boolean;
  raised: boolean;
  /** Styled as a block, whatever its tag. */
  block: boolean;
  /** Its children are laid out apart from one another. */
  spreads: boolean;
  indent: number;
}

/** Declarations by selector. Only plain selectors count: `tag`, `.class`, `tag.class` and `#id`. */
export type StyleSheet = Map<string, string>;

export function readStyleSheet(css: string): StyleSheet {
  const sheet: StyleSheet = new Map();
  let [depth, selectors] = [0, ''];
  for (const [, text = '', brace] of css
    .replace(/\/\*[^]*?(?:\*\/|$)/g, '')
    .matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{' && depth++ === 0) selectors = text.slice(text.lastIndexOf(';') + 1);
    // Rules inside `@media` hold only for some screens.
    if (brace !== '}' || --depth > 0) continue;
    depth = 0;
    for (const selector of selectors.split(',').map((one) => one.trim()))
      if (/^\w*(?:[.#][\w-]+)?$/.test(selector))
        sheet.set(selector, `${sheet.get(selector) ?? ''};${text}`);
  }
  return sheet;
}

export function lookOf({ name, attributes }: Element, sheet: StyleSheet): Look {
  const classes =
    attributes.class?.split(/\s+/).flatMap((one) => [`.${one}`, `${name}.${one}`]) ?? [];
  // A page that hides a whole tag or its body shows it again by script.
  const selectors = /^(?:html|body)$/.test(name) ? [] : [...classes, `#${attributes.id}`];
  const declared = `${selectors.map((selector) => sheet.get(selector) ?? '').join(';')};${attributes.style ?? ''}`;
  const style = new Map(
    [...declared.matchAll(/(?:^|;)\s*([\w-]+)\s*:\s*([^;!]*)/g)].map(([, key, value]) => [
      key!.toLowerCase(),
      value!.trim().toLowerCase(),
    ]),
  );
  const has = (key: string, pattern: RegExp): boolean => pattern.test(style.get(key) ?? '');
  const laidOut = /^(?:div|ul|ol|p|section|table|td)$/.test(name);
  return {
    hidden:
      ('hidden' in attributes && attributes.hidden !== 'until-found') ||
      has('display', /^none/) ||
      has('visibility', /^(?:hidden|collapse)/) ||
      (!laidOut && (has('font-size', /^0[a-z%]*$/) || has('opacity', /^0$/))),
    struck:
      /^(?:s|strike|del)$/.test(name) ||
      has('text-decoration', /line-through/) ||
      has('text-decoration-line', /line-through/),
    strong: /^(?:b|strong|th)$/.test(name) || has('font-weight', /bold|[6-9]00/),
    raised: name === 'sup' || has('vertical-align', /^super/),
    block:
      has('display', /^(?:block|flex|grid|table|list-item|inline-block)/) ||
      has('float', /left|right/),
    spreads: has('display', /flex|grid/),
    indent: ['padding-left', 'margin-left', 'text-indent'].reduce(
      (sum, key) => sum + (parseFloat(style.get(key) ?? '') || 0),
      0,
    ),
  };
}
