// Gathers a document's blocks as a reader meets them, and keeps count of what it leaves out.

import { Problem } from '../errors.ts';
import { count } from '../text/units.ts';
import type { Block, Item, Place } from './blocks.ts';
import { raised, tidy, withCalls, withoutCalls, wordsOf } from './inline.ts';
import { linesOfTable } from './tables/lines.ts';

/** A longer one is a paragraph that someone styled as a heading. */
const MAX_HEADING = 300;

/** What a reader may leave out, and what it is counted in. */
const OMISSIONS = {
  struck: ['Struck-out or deleted text is', 'place'],
  hidden: ['Hidden text is', 'place'],
  rows: ['Hidden rows are', 'row'],
  columns: ['Hidden columns are', 'column'],
  slides: ['Hidden slides are', 'slide'],
  comments: ['Reviewers’ comments are', 'comment'],
} as const;
export type Omission = keyof typeof OMISSIONS;

export class Outline {
  blocks: Block[] = [];
  /** Given to each block that is added from now on. */
  place: Place = {};
  /** Where a saved web page says that it is from. */
  address?: string;
  readonly #warnings = new Set<string>();
  readonly #omitted = new Map<Omission, number>();

  /** `name` is the file's, for messages. */
  constructor(readonly name: string) {}

  add(block: Block): void {
    this.blocks.push({ ...this.place, ...block });
  }

  /** Level 1 is outermost. Here and below, a text may hold footnotes, as `called` writes them. */
  heading(level: number, marked: string): void {
    const { text, notes = [] } = wordsOf(tidy(marked));
    if (!text || text.length > MAX_HEADING) return this.paragraph(marked);
    this.add({ kind: 'heading', level, text: text.replace(/(?<=.):$/, '') });
    for (const note of notes) this.note('Note', note.text);
  }

  paragraph(marked: string): void {
    const words = wordsOf(tidy(marked));
    if (words.text || words.notes) this.add({ kind: 'paragraph', ...words });
  }

  /** Items that follow one another on a page make one list. */
  item(marked: string, depth: number, marker?: string): void {
    const item: Item = { ...wordsOf(tidy(marked)), depth, ...(marker && { marker }) };
    if (!item.text && !item.notes) return;
    const [last, { page, slide, start, scan }] = [this.blocks.at(-1), this.place];
    const goesOn = last?.kind === 'list' && last.page === page && last.slide === slide;
    if (goesOn && last.start === start && !scan) last.items.push(item);
    else this.add({ kind: 'list', items: [item] });
  }

  note(label: string, marked: string): void {
    const text = tidy(withoutCalls(marked));
    if (text) this.add({ kind: 'note', label, text });
  }

  /** What a text holds for words set above the line. A report under review keeps more than a source. */
  raised(text: string, before: string): string {
    return raised(text, before);
  }

  /** The same, for the words of a link. */
  linked({ text }: { text: string; address: string }): string {
    return text;
  }

  /** What `read` adds, as one line instead of as blocks: the content of a cell or a footnote. */
  lineOf(read: () => void): string {
    const outer = this.blocks;
    const inner: Block[] = (this.blocks = []);
    read();
    this.blocks = outer;
    return inner.map(flatten).join(' ');
  }

  leaveOut(what: Omission, times = 1): void {
    if (times > 0) this.#omitted.set(what, (this.#omitted.get(what) ?? 0) + times);
  }

  /** `text` is a whole sentence. */
  warn(text: string): void {
    this.#warnings.add(text);
  }

  get warnings(): string[] {
    const omitted = [...this.#omitted].map(
      ([what, times]) => `${OMISSIONS[what][0]} left out (${count(times, OMISSIONS[what][1])}).`,
    );
    return [...omitted, ...this.#warnings].map((text) => `${this.name}: ${text}`);
  }

  /** `cause` follows the file's name, and ends with the remedy. */
  refusal(cause: string): Problem {
    return new Problem('input', `${this.name} ${cause}.`);
  }
}

function flatten(block: Block): string {
  if (block.kind === 'table')
    return linesOfTable(block)
      .map(({ text }) => text)
      .join(' ');
  if (block.kind !== 'list') return withCalls(block);
  const items = block.items.map((item) => [item.marker, withCalls(item)].filter(Boolean).join(' '));
  return items.reduce((line, item) => `${line}${/[.,;:!?]$/.test(line) ? '' : ','} ${item}`);
}
