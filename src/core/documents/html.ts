// Reads a web page into sections: what a visitor would read, without its menus and scripts.

import { Parser } from 'htmlparser2';
import type { Section } from './chunk.ts';
import { couldBeHeader, filled, rowText, type Grid } from './grid.ts';
import { Outline } from './outline.ts';

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));
const UNREAD = words('script style noscript template svg nav select iframe object canvas rt rp');
const UNREAD_ROLES = words('navigation banner contentinfo search');
const BLOCKS = words(
  'p div li ul ol dl dt dd section article main aside header footer blockquote pre figure figcaption caption form fieldset address details summary hr br body',
);
/** A link to a footnote, back from one, or to the heading that it stands in. */
const MARK = /^\s*(?:\[\s*\w{1,4}\s*\]|[↑↩^¶#§]\ufe0e?)\s*$/;
const MAX_SPAN = 100;

interface Table {
  rows: Grid;
  /** For each column, a cell from a row above and how many more rows it covers. */
  covering: ({ text: string; rows: number } | undefined)[];
  /** Whether each row is all `th`, and whether any other starts with one. */
  heads: boolean[];
  sideways: boolean;
  /** It holds a heading or another table, so it only lays the page out. */
  layout: boolean;
}

function tableLines({ rows, heads, sideways }: Table): string[] {
  const at = rows.findIndex((row) => filled(row) > 1);
  const marked = heads[at] && !heads.every(Boolean);
  const guessed = !sideways && at >= 0 && at < rows.length - 1 && couldBeHeader(rows[at]!);
  return rows.flatMap((row, i) => {
    if (marked || guessed) return i === at ? [] : [rowText(row, i > at ? rows[at] : [])];
    return [row.length === 2 && row[1] ? rowText([row[1]], [row[0]!]) : rowText(row)];
  });
}

class Reader {
  readonly outline = new Outline();
  title = '';
  headed = false;
  #text = '';
  /** For each open element, what to do when it closes. */
  readonly #closers: ((() => void) | undefined)[] = [];
  readonly #tables: Table[] = [];
  readonly #within = { unread: 0, pre: 0, article: 0, heading: 0 };

  ontext(text: string): void {
    if (this.#within.unread === 0)
      this.#text += this.#within.pre > 0 ? text : text.replace(/\s+/g, ' ');
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    this.#closers.push(this.#open(tag, attributes));
  }

  onclosetag(): void {
    this.#closers.pop()?.();
  }

  onend(): void {
    this.#break();
  }

  #take(): string {
    const text = this.#text.replaceAll('\u00ad', '').trim();
    this.#text = '';
    return text;
  }

  #break(): void {
    const table = this.#tables.at(-1);
    if (this.#within.heading > 0 || (table && !table.layout)) this.#text += ' ';
    else this.outline.paragraph(this.#take());
  }

  #inside(kind: 'unread' | 'pre' | 'article' | 'heading', after?: () => void): () => void {
    this.#within[kind]++;
    return () => {
      this.#within[kind]--;
      after?.();
    };
  }

  #open(tag: string, attributes: Record<string, string>): (() => void) | undefined {
    const { role = '', style = '', href = '' } = attributes;
    const hidden =
      ('hidden' in attributes && attributes.hidden !== 'until-found') ||
      /display:\s*none/i.test(style);
    const pageFooter = tag === 'footer' && this.#within.article === 0;
    if (
      this.#within.unread > 0 ||
      hidden ||
      pageFooter ||
      UNREAD.has(tag) ||
      UNREAD_ROLES.has(role)
    )
      return this.#inside('unread');
    const close = (): void => this.#break();
    const table = this.#tables.at(-1);

    if (tag === 'title') {
      close();
      return () => void (this.title = this.#take());
    }
    if (tag === 'a' && href.startsWith('#')) {
      const start = this.#text.length;
      return () =>
        void (MARK.test(this.#text.slice(start)) && (this.#text = this.#text.slice(0, start)));
    }
    if (/^h[1-6]$/.test(tag)) {
      // Word's users often style a table's header as a heading.
      if (table && !table.layout && (table.rows.at(-1)?.length || Number(tag[1]) > 2)) return close;
      this.#layOut();
      close();
      this.headed ||= tag === 'h1';
      return this.#inside('heading', () =>
        this.outline.heading(Number(tag[1]), this.#take().replace(/\s+/g, ' ')),
      );
    }
    if (tag === 'table') return this.#openTable();
    if (table && /^t[rdh]$/.test(tag))
      return tag === 'tr' ? this.#openRow(table) : this.#openCell(table, tag, attributes);
    // Or 10<sup>3</sup> would read as 103.
    if (tag === 'sup' && /\d$/.test(this.#text.slice(-1))) {
      const start = this.#text.length;
      return () =>
        void (this.#text =
          this.#text.slice(0, start) + this.#text.slice(start).replace(/^(?=[-−]?\d)/, '^'));
    }
    if (!BLOCKS.has(tag)) return undefined;
    close();
    if (tag === 'caption') return () => this.outline.paragraph(this.#take());
    return tag === 'pre'
      ? this.#inside('pre', close)
      : /^(?:article|main|blockquote|figure)$/.test(tag)
        ? this.#inside('article', close)
        : close;
  }

  /** What the open table has gathered is passed on as paragraphs. */
  #layOut(): void {
    const table = this.#tables.at(-1);
    if (!table || table.layout) return;
    table.layout = true;
    for (const row of table.rows.splice(0)) this.outline.paragraph(rowText(row));
  }

  #openTable(): () => void {
    this.#layOut();
    this.#break();
    const table: Table = { rows: [], covering: [], heads: [], sideways: false, layout: false };
    this.#tables.push(table);
    return () => {
      this.#tables.pop();
      for (const line of tableLines(table)) this.outline.paragraph(line);
      this.#break();
    };
  }

  #openRow(table: Table): () => void {
    if (!table.layout) {
      table.rows.push([]);
      table.heads.push(true);
    }
    return () => this.#cover(table);
  }

  #cover({ rows, covering }: Table): void {
    const row = rows.at(-1);
    for (let above; row && (above = covering[row.length]) && above.rows-- > 0;)
      row.push(above.text);
  }

  #openCell(table: Table, tag: string, { rowspan, colspan }: Record<string, string>): () => void {
    if (table.rows.length === 0) this.#openRow(table);
    this.#cover(table);
    return () => {
      const row = table.rows.at(-1);
      if (!row) return this.#break();
      const text = this.#take();
      if (tag === 'td' && text) {
        table.sideways ||= row.length > 0 && table.heads.at(-1)! && filled(row) > 0;
        table.heads[table.heads.length - 1] = false;
      }
      for (let i = 0; i < Math.min(MAX_SPAN, Number(colspan) || 1); i++) {
        table.covering[row.length] = {
          text: i ? '' : text,
          rows: Math.min(MAX_SPAN, Number(rowspan) || 1) - 1,
        };
        row.push(i ? '' : text);
      }
    };
  }
}

export function readHtml(html: string): Section[] {
  const reader = new Reader();
  new Parser(reader).end(html);
  const sections = reader.outline.sections();
  const { title, headed } = reader;
  return sections.map((section) =>
    title && (!headed || section.headings.length === 0)
      ? { ...section, headings: [title, ...section.headings] }
      : section,
  );
}
