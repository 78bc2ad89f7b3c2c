// Reads web pages into blocks: what a visitor would read, without menus and scripts.

import { called, checkBox, numeral, raised } from '../inline.ts';
import { mathText } from '../math.ts';
import type { Outline } from '../outline.ts';
import { gridOf, type Spanning } from '../tables/grid.ts';
import { addTable } from '../tables/shape.ts';
import { footnotesOf, MARK, type Page } from './footnotes.ts';
import { lookOf, readStyleSheet, type Look, type StyleSheet } from './looks.ts';
import { BLOCKS } from './tags.ts';
import { childrenOf, descendants, parseTree, textIn, type Element } from './tree.ts';

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));
const UNREAD = words(
  'title script style noscript template svg nav iframe object canvas rt rp datalist',
);
const UNREAD_ROLES = words('navigation banner contentinfo search doc-pagebreak doc-backlink');
/** Not a tag of HTML. Markdown's reader puts one before each block, to say where that stood. */
export const PLACE_TAG = 'source-place';

class Reader {
  #text = '';
  /** For each open list, the marker that its current item has not yet been given. */
  #lists: { marker?: string }[] = [];
  /** The names of the open elements. */
  readonly #open: string[] = [];
  /** Whether any words that are not bold have been met since this was last cleared. */
  #plain = false;
  #strong = 0;
  readonly #noteHolders: Set<Element>;

  constructor(
    private readonly outline: Outline,
    private readonly styles: StyleSheet,
    private readonly notes: Map<Element, Element>,
  ) {
    this.#noteHolders = new Set(notes.values());
  }

  readPage(root: Element): void {
    this.#read(root);
    this.#flush();
  }

  #flush(): void {
    const list = this.#lists.at(-1);
    if (list && this.#text.trim()) {
      this.outline.item(this.#text, this.#lists.length - 1, list.marker);
      list.marker = undefined;
    } else {
      this.outline.paragraph(this.#text);
    }
    this.#text = '';
  }

  #lineOf(element: Element): string {
    const outer = [this.#text, this.#lists] as const;
    [this.#text, this.#lists] = ['', []];
    const line = this.outline.lineOf(() => {
      this.#children(element);
      this.#flush();
    });
    [this.#text, this.#lists] = outer;
    return line;
  }

  #children(element: Element, apart = false): void {
    element.children.forEach((node, i) => {
      if (typeof node === 'string') return this.#words(node);
      // Styled pieces that would run two figures into one are laid out apart, by rules that are elsewhere.
      const before = element.children[i - 1];
      const abuts = typeof before === 'object' && before.attributes.class && node.attributes.class;
      if (apart || (abuts && /\d$/.test(this.#text) && /^\d/.test(textIn(node)))) this.#text += ' ';
      this.#read(node);
    });
  }

  #words(text: string): void {
    this.#plain ||= this.#strong === 0 && text.trim() !== '';
    const [first, ...lines] = this.#open.includes('pre') ? text.split('\n') : [text];
    this.#text += first;
    for (const line of lines) {
      this.#flush();
      this.#text = line;
    }
  }

  /** Null if a visitor would not read it. */
  #visible(element: Element): Look | null {
    const { name, attributes } = element;
    const pageFooter =
      name === 'footer' &&
      !this.#open.some((open) => /^(?:article|main|blockquote|figure)$/.test(open));
    const pageBreak = attributes['epub:type'] === 'pagebreak';
    if (UNREAD.has(name) || UNREAD_ROLES.has(attributes.role!) || pageFooter || pageBreak)
      return null;
    if (this.#noteHolders.has(element)) return null;
    const look = lookOf(element, this.styles);
    if (!look.hidden && !look.struck) return look;
    if (textIn(element).trim()) this.outline.leaveOut(look.struck ? 'struck' : 'hidden');
    return null;
  }

  #read(element: Element): void {
    const look = this.#visible(element);
    if (!look) return;
    const isBlock = BLOCKS.has(element.name) || /^h[1-6]$/.test(element.name) || look.block;
    if (isBlock) this.#flush();
    this.#open.push(element.name);
    this.#strong += Number(look.strong);
    this.#content(element, look);
    this.#strong -= Number(look.strong);
    this.#open.pop();
    if (isBlock) this.#flush();
  }

  #content(element: Element, look: Look): void {
    const { name, attributes } = element;
    if (/^h[1-6]$/.test(name)) return this.outline.heading(Number(name[1]), this.#lineOf(element));
    if (name === 'table' && isTableOfData(element)) return this.#table(element);
    if (name === 'ol' || name === 'ul') return this.#list(element);
    if (name === 'dl') return this.#definitions(element);
    if (name === PLACE_TAG) {
      this.#flush();
      this.outline.place = { start: Number(attributes.start), end: Number(attributes.end) };
      return;
    }
    const note = this.notes.get(element);
    if (note) this.#text += called(this.#noteText(element, note));
    else if (name === 'a' && attributes.href?.includes('#') && isOnlyAMark(textIn(element))) return;
    else if (name === 'math') this.#text += mathText(element);
    else if (name === 'input' || name === 'select') this.#text += ` ${valueOfField(element)} `;
    else if (look.raised) this.#text += raised(this.#lineOf(element), this.#text);
    else this.#children(element, look.spreads);
  }

  #noteText(call: Element, note: Element): string {
    // A note that calls another, or itself, would never end.
    if (this.#open.includes('footnote')) return '';
    const mark = textIn(call).replace(/[^\w*†‡]/g, '');
    this.#open.push('footnote');
    const text = this.#lineOf(note);
    this.#open.pop();
    const own = /^[\^[(]*([\w*†‡]+)[\]).:]*\s*/.exec(text);
    return own?.[1] === mark ? text.slice(own[0].length) : text;
  }

  #list(list: Element): void {
    const { start, type = '1', reversed } = list.attributes;
    const step = reversed === undefined ? 1 : -1;
    let number =
      (parseInt(start ?? '') ||
        (step < 0 ? childrenOf(list, 'li').length : start === '0' ? 0 : 1)) - step;
    const open: { marker?: string } = {};
    this.#lists.push(open);
    for (const node of list.children) {
      if (typeof node !== 'string' && node.name === 'li') {
        number = parseInt(node.attributes.value ?? '') || number + step;
        open.marker = list.name === 'ol' ? `${numeral(number, type)}.` : undefined;
      }
      this.#children({ ...list, children: [node] });
    }
    this.#flush();
    this.#lists.pop();
  }

  /** Each description follows its term. */
  #definitions(list: Element): void {
    const entries = descendants(list, 'dt', 'dd').filter((entry) => this.#visible(entry));
    if (entries.length === 0 || descendants(list, 'table', 'dl', 'pre').length > 0)
      return this.#children(list);
    let term = '';
    entries.forEach((entry, i) => {
      const line = this.#lineOf(entry);
      if (entry.name === 'dd') this.outline.paragraph(term ? `${term}: ${line}` : line);
      else if (entries[i + 1]?.name === 'dd') term = line.replace(/:$/, '');
      else this.outline.paragraph(line);
    });
  }

  #cell(cell: Element): Spanning {
    const look = this.#visible(cell);
    this.#plain = false;
    const text = look ? this.#lineOf(cell) : '';
    const indent = [cell, ...childrenOf(cell).slice(0, 1)].reduce(
      (sum, one) => sum + lookOf(one, this.styles).indent,
      0,
    );
    const span = (value = ''): number => Math.max(1, parseInt(value) || 1);
    return {
      text,
      strong: look?.strong || !this.#plain,
      ...(indent > 0 && { indent }),
      rows: cell.attributes.rowspan === '0' ? Infinity : span(cell.attributes.rowspan),
      columns: span(cell.attributes.colspan),
    };
  }

  #table(table: Element): void {
    const listed: Spanning[][] = [];
    let [caption, headerRows] = ['', 0];
    const gather = (parent: Element, inHead: boolean): void => {
      for (const node of parent.children) {
        if (typeof node === 'string') this.#text += ` ${node}`;
        else if (node.name === 'td' || node.name === 'th') {
          if (parent.name !== 'tr' && listed.length === 0) listed.push([]);
          if (listed.length > 0) listed.at(-1)!.push(this.#cell(node));
        } else if (!this.#visible(node)) continue;
        else if (node.name === 'caption') caption += ` ${this.#lineOf(node)}`;
        else if (node.name === 'tr') {
          const cells = childrenOf(node, 'td', 'th').filter((cell) => textIn(cell).trim());
          if (headerRows === listed.length && (inHead || cells.every(({ name }) => name === 'th')))
            headerRows++;
          listed.push([]);
          gather(node, inHead);
        } else if (descendants(node, 'tr', 'td', 'th').length > 0)
          gather(node, inHead || node.name === 'thead');
        else if (node.name !== PLACE_TAG) this.#text += ` ${this.#lineOf(node)}`;
      }
    };
    gather(table, false);
    // What stands between the cells is shown above the table.
    this.#flush();
    const grid = gridOf(listed, this.outline.name);
    addTable(this.outline, grid, {
      caption: caption.trim(),
      headerRows: grid.slice(0, headerRows),
    });
  }
}

/** A link back from a footnote, to a list of references, or to the heading that it stands in. */
function isOnlyAMark(text: string): boolean {
  return MARK.test(text) && !/^\s*\(?\w+\)?\s*$/.test(text);
}

/** Old pages and e-mails use tables to lay everything out. */
function isTableOfData(table: Element): boolean {
  const cells = descendants(table, 'td', 'th');
  if (table.attributes.role === 'presentation' || cells.length < 2) return false;
  const laysOut = cells.some((cell) => descendants(cell, 'table', 'h1', 'h2').length > 0);
  return !laysOut || cells.some(({ name }) => name === 'th');
}

function valueOfField(field: Element): string {
  const { type = 'text', value = '', checked } = field.attributes;
  if (field.name === 'select')
    return descendants(field, 'option')
      .filter(({ attributes }) => 'selected' in attributes)
      .map(textIn)
      .join(', ');
  if (type === 'checkbox' || type === 'radio') return checkBox(checked !== undefined);
  return /^(?:hidden|password|submit|button|reset|image|search)$/i.test(type) ? '' : value;
}

/** Pages that link to one another, as the chapters of a book do. `css` is what they load. */
export function readPages(pages: readonly Page[], outline: Outline, css = ''): void {
  const own = pages.flatMap(({ root }) =>
    descendants(root, 'style').filter(({ attributes }) => attributes.media !== 'print'),
  );
  const reader = new Reader(
    outline,
    readStyleSheet([css, ...own.map(textIn)].join('\n')),
    footnotesOf(pages),
  );
  for (const { root } of pages) reader.readPage(root);
}

function addressOf(root: Element, html: string): string | undefined {
  const said = descendants(root, 'link', 'meta').map(
    ({ attributes: { rel, href, property, content } }) =>
      rel === 'canonical' ? href : property === 'og:url' ? content : undefined,
  );
  const saved = /<!-- saved from url=\(\d+\)(\S+)/.exec(html.slice(0, 1000))?.[1];
  return [saved, ...said].find((address) => /^https?:\/\/\S{1,500}$/.test(address ?? ''));
}

export function readHtml(html: string, outline: Outline): void {
  const root = parseTree(html, { html: true });
  const [title] = descendants(root, 'title', 'svg').filter(({ name }) => name === 'title');
  outline.address = addressOf(root, html);
  // The page's own first heading takes the place of a title that also names the site.
  outline.heading(1, textIn(title));
  const titled = outline.blocks.length;
  readPages([{ root }], outline);
  const next = outline.blocks[titled];
  if (titled && next?.kind === 'heading' && next.level === 1) outline.blocks.shift();
}
