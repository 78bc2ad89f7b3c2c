// Writes an equation on one line: Word's own markup, or MathML.

import { child, childrenOf, textIn, valueAt, type Element } from './markup/tree.ts';

/** In brackets, unless it is one number or name. */
function term(text = ''): string {
  return /^-?[\p{L}\p{N}.]*$|^\([^()]*\)$/u.test(text) ? text : `(${text})`;
}

/** `parts` are the element's arguments in order, each already written. */
type Form = (parts: string[], element: Element) => string;

const fraction: Form = ([top, bottom]) => ` ${term(top)}/${term(bottom)} `;
const power: Form = ([base, exponent]) => `${base}^${term(exponent)}`;
const index: Form = ([base, below]) => `${base}_${term(below)}`;
const limits = (below = '', above = ''): string =>
  (below && `_${term(below)}`) + (above && `^${term(above)}`);
const both: Form = ([base, below, above]) => base + limits(below, above);
const root = (under = '', degree = ''): string =>
  degree ? `${term(under)}^(1/${degree})` : `√${term(under)}`;
const list =
  (separator: string): Form =>
  (parts) =>
    parts.join(separator);

const FORMS: Record<string, Form> = {
  f: fraction,
  mfrac: fraction,
  sSup: power,
  msup: power,
  limUpp: power,
  sSub: index,
  msub: index,
  limLow: index,
  munder: index,
  sSubSup: both,
  msubsup: both,
  munderover: both,
  rad: (parts) => root(parts.at(-1), parts.at(-2)),
  mroot: ([under, degree]) => root(under, degree),
  msqrt: (parts) => root(parts.join('')),
  nary: ([below, above, body], element) =>
    `${valueAt(element, 'naryPr', 'chr') ?? '∫'}${limits(below, above)} ${body ?? ''}`,
  d(parts, element) {
    const sign = (name: string, usual: string): string =>
      valueAt(child(element, 'dPr'), name) ?? usual;
    return sign('begChr', '(') + parts.join(sign('sepChr', '|')) + sign('endChr', ')');
  },
  mfenced: (parts) => `(${parts.join(', ')})`,
  func: list(' '),
  m: list('; '),
  mtable: list('; '),
  eqArr: list('; '),
  mr: list(', '),
  mtr: list(', '),
};

function written(element: Element): string {
  if (/^(?:t|m[inos]|mtext)$/.test(element.name)) return textIn(element);
  const parts = childrenOf(element).filter(({ name }) => !/Pr$|^annotation|^del$/.test(name));
  return (Object.hasOwn(FORMS, element.name) ? FORMS[element.name]! : list(''))(
    parts.map((part) => (element.name in FORMS ? written(part).trim() : written(part))),
    element,
  );
}

/** @example "x = (a+b)/2" */
export function mathText(equation: Element): string {
  return written(equation)
    .replace(/[\u2061-\u2064]/g, '')
    .trim();
}
