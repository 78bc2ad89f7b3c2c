// Writes the blocks of a Word or PDF file as Markdown, with the links, footnotes and raised numbers that cite.

import type { Block, Item, Table, Words } from '../../documents/blocks.ts';
import { Outline } from '../../documents/outline.ts';
import { columnsOf, filledIn } from '../../documents/tables/lines.ts';
import { takesPower } from '../../text/markers.ts';
import type { Draft } from '../given.ts';
import { isProse } from '../read/lists.ts';
import { escaped } from './markdown.ts';

/** Characters that no text uses. They stand around a position in a list of finished Markdown. */
const HELD = /\ufdd2(\d+)\ufdd3/g;
const STARTS_A_BLOCK = /^(?:[#>|]|[-+](?= )|[-=]+$)|(?<=^\d+)[.)](?= )/;

/** Keeps what a source's outline would drop. `finished` then gives a text of its blocks as Markdown. */
export class CitingOutline extends Outline {
  readonly #held: string[] = [];

  #hold(markdown: string): string {
    return `\ufdd2${this.#held.push(markdown) - 1}\ufdd3`;
  }

  override raised(text: string, before: string): string {
    const numbers = /^[[(]?(\d[\d\s,–-]*)[\])]?$/.exec(text.trim())?.[1];
    if (!numbers || (text[0] !== '[' && takesPower(before))) return super.raised(text, before);
    return text.replace(text.trim(), this.#hold(`[${numbers}]`));
  }

  override linked({ text, address }: { text: string; address: string }): string {
    const words = text.trim();
    if (!words || words === address) return text;
    const safe = address.replace(/[\s<>()|]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
    return text.replace(words, () => `${this.#hold('[')}${words}${this.#hold(`](${safe})`)}`);
  }

  finished(text: string): string {
    return escaped(text).replace(HELD, (_, position: string) => this.#held[Number(position)] ?? '');
  }
}

class Writing {
  readonly footnotes: string[] = [];

  constructor(private readonly outline: CitingOutline) {}

  /** A footnote that explains gets a word for its label, so that it is checked and not looked for. */
  #call(note: string): string {
    const text = this.outline.finished(note);
    const explains = isProse({ text, places: [], wrappers: [] });
    const call = `[^${explains ? 'note' : ''}${this.footnotes.length + 1}]`;
    this.footnotes.push(`${call}: ${text}`);
    return call;
  }

  #words({ text, notes = [] }: Words): string {
    const parts = [...notes, undefined].map(
      (note, i) =>
        this.outline.finished(text.slice(notes[i - 1]?.at ?? 0, note?.at)) +
        (note ? this.#call(note.text) : ''),
    );
    return parts.join('').replace(STARTS_A_BLOCK, '\\$&');
  }

  #list(items: readonly Item[]): string {
    /** The depth of each item that the next may stand under, and how far in its own items start. */
    const open: { depth: number; indent: number }[] = [];
    const lines = items.map((item) => {
      while (open.length > 0 && open.at(-1)!.depth >= item.depth) open.pop();
      const { depth, marker = '' } = item;
      const isNumber = /^\d{1,9}[.)]$/.test(marker);
      const start = `${' '.repeat(open.at(-1)?.indent ?? 0)}${isNumber ? marker : '-'} `;
      open.push({ depth, indent: start.length });
      const kept = isNumber || !/^\[\d+\]|[☐☑☒]/.test(marker) ? '' : `${marker} `;
      return start + kept + this.#words(item);
    });
    return lines.join('\n');
  }

  #table(table: Table): string {
    const filled = filledIn(table);
    const columns = columnsOf(table, filled).map((headers) => headers.join(', '));
    const line = (cells: readonly string[], calls = ''): string => {
      const texts = columns.map((_, i) => this.outline.finished(cells[i] ?? ''));
      texts[Math.max(0, texts.findLastIndex(Boolean))] += calls;
      return `| ${texts.map((text) => text.replaceAll('|', '\\|')).join(' | ')} |`;
    };
    const callsIn = (from: number, to: number): string =>
      table.notes
        .filter(({ row }) => from <= row && row < to)
        .map(({ text }) => this.#call(text))
        .join('');
    const head = line(columns, callsIn(0, table.headerRows));
    const body = filled.slice(table.headerRows).map((cells, i) => {
      const row = table.headerRows + i;
      const isGroup = table.groups.some((group) => group.row === row);
      return line(isGroup ? cells.slice(0, 1) : cells, callsIn(row, row + 1));
    });
    const caption = table.caption && `${this.#words({ text: table.caption })}\n\n`;
    return caption + [head, line(columns.map(() => '---')), ...body].join('\n');
  }

  block(block: Block): string {
    if (block.kind === 'table') return this.#table(block);
    if (block.kind === 'list') return this.#list(block.items);
    if (block.kind !== 'heading') return this.#words(block);
    return `${'#'.repeat(Math.min(6, Math.max(1, block.level)))} ${this.outline.finished(block.text)}`;
  }
}

export function markdownOfBlocks(
  blocks: readonly Block[],
  outline: CitingOutline,
): Pick<Draft, 'markdown' | 'pages'> {
  const writing = new Writing(outline);
  const pages: NonNullable<Draft['pages']> = [];
  let markdown = '';
  for (const block of blocks) {
    const { page } = block;
    if (page && page !== pages.at(-1)?.page) pages.push({ page, start: markdown.length });
    markdown += `${writing.block(block)}\n\n`;
  }
  markdown = `${(markdown + writing.footnotes.join('\n\n')).trimEnd()}\n`;
  return { markdown, ...(pages.length > 0 && { pages }) };
}
