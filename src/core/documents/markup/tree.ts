// XML and HTML as a light tree, and the few ways in which the readers look through one.

import { Parser } from 'htmlparser2';

export interface Element {
  /** In XML, names and attributes lose their prefixes, which each program chooses for itself. */
  name: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

/** Deeper elements become siblings, as they do in a browser, so that no walk runs out of stack. */
const MAX_NESTING = 400;

interface Parsing {
  html?: boolean;
  /** Is offered each element as it ends. One that it takes is not kept, which saves memory. */
  take?(element: Element, parent: Element): boolean;
}

const NO_ATTRIBUTES = Object.freeze({});

function unprefixed(attributes: Record<string, string>): Record<string, string> {
  const entries = Object.entries(attributes);
  if (entries.length === 0) return NO_ATTRIBUTES;
  // Of `id` and `r:id`, the prefixed one is what points to another part.
  entries.sort(([a], [b]) => Number(a.includes(':')) - Number(b.includes(':')));
  return Object.fromEntries(
    entries.map(([name, value]) => [name.slice(name.indexOf(':') + 1), value]),
  );
}

/** The root has no name. */
export function parseTree(text: string, { html = false, take }: Parsing = {}): Element {
  const open: Element[] = [{ name: '', attributes: {}, children: [] }];
  const inner = (): Element => open[Math.min(open.length, MAX_NESTING) - 1]!;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const element: Element = html
          ? { name, attributes, children: [] }
          : {
              name: name.slice(name.indexOf(':') + 1),
              attributes: unprefixed(attributes),
              children: [],
            };
        // The parser does not know that a header cell ends the cell before it.
        const parent = html && name === 'th' && inner().name === 'td' ? open.at(-2)! : inner();
        parent.children.push(element);
        open.push(element);
      },
      ontext(piece) {
        const { children } = inner();
        if (typeof children.at(-1) === 'string') children[children.length - 1] += piece;
        else children.push(piece);
      },
      onclosetag() {
        const element = open.pop()!;
        // A list that has grown keeps spare room, which is most of what a large tree would weigh.
        element.children = element.children.slice();
        if (take?.(element, inner())) inner().children.pop();
      },
    },
    { xmlMode: !html, recognizeSelfClosing: true },
  );
  parser.end(text);
  return open[0]!;
}

/** Its child elements, or those of these names. */
export function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element =>
      typeof node !== 'string' && (names.length === 0 || names.includes(node.name)),
  );
}

/** The element at the end of this path of names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(
    (at, name) =>
      at?.children.find((node): node is Element => typeof node !== 'string' && node.name === name),
    parent,
  );
}

/** Those of these names at any depth, but not those inside one another. */
export function descendants(parent: Element | undefined, ...names: string[]): Element[] {
  return childrenOf(parent).flatMap((element) =>
    names.includes(element.name) ? element : descendants(element, ...names),
  );
}

export function textIn(node: Element | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textIn).join('') ?? '');
}

/** The `val` of the element at this path, which is where Office keeps most settings. */
export function valueAt(parent: Element | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes.val;
}

/** An Office switch: on if it is there, unless its value says otherwise. Undefined if it is not there. */
export function switchAt(parent: Element | undefined, ...path: string[]): boolean | undefined {
  const element = child(parent, ...path);
  return element && !/^(?:0|false|off|none)$/.test(element.attributes.val ?? '');
}

export function isOn(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}
