// Makes passages from blocks, the same for every type of file.

import type { Passage } from '../passage.ts';
import { sentences, sentenceSpans } from '../text/sentences.ts';
import { together, type Block, type Item, type Place, type Table, type Words } from './blocks.ts';
import { chunk, PASSAGE_WORDS, sizeOf, TIE } from './chunk.ts';
import { withBoxesInWords } from './inline.ts';
import { passagesOfTable } from './tables/lines.ts';
import { stemOf } from './types.ts';

type Prose = Exclude<Block, { kind: 'table' | 'record' }>;

/** A passage that has no place in its file yet, and the blocks that it was made from. */
type Piece = Pick<Passage, 'text' | 'table' | 'origin'> & { from: Place[] };

/** A lead-in that is longer takes too much of each passage to be repeated. */
const MAX_LEAD_IN = 40;

/** Each footnote follows the sentence that calls it, and no cut can come between them. */
function withNotes({ text, notes = [] }: Words): string {
  const spans = notes.length > 0 ? sentenceSpans(text) : [];
  return notes.reduceRight((whole, note) => {
    const end = spans.find((span) => span.end >= note.at)?.end ?? text.length;
    const tied = ` (Note: ${note.text.replace(/[^.!?。]$/u, '$&.')})`.replace(
      /^ |(?<=[.!?]["”’)]?) /g,
      TIE,
    );
    return whole.slice(0, end) + tied + whole.slice(end);
  }, text);
}

function lineOfItem(item: Item): string {
  return (item.marker ? item.marker + TIE : '') + withNotes(item);
}

function textOf(block: Prose): string {
  if (block.kind === 'list') return block.items.map(lineOfItem).join('\n');
  return block.kind === 'note' ? `${block.label}: ${block.text}` : withNotes(block);
}

/** Those of the blocks that have some of their words in this piece of their text. */
function sourcesOf(piece: string, blocks: readonly Prose[]): Place[] {
  if (!blocks[0]!.scan) return [blocks[0]!];
  const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
  const [held, edge] = [bare(piece), 30];
  const sources = blocks.filter((block) => {
    const own = bare(textOf(block));
    return held.includes(own.slice(0, edge)) || own.includes(held.slice(0, edge));
  });
  return sources.length > 0 ? sources : [...blocks];
}

/** A list that is too long for one passage repeats its lead-in in each. */
function piecesOfProse(blocks: readonly Prose[]): Piece[] {
  const texts: string[] = [];
  let lines: string[] = [];
  for (const block of blocks) {
    const text = withBoxesInWords(textOf(block));
    const leadIn =
      block.kind === 'list' && lines.at(-1)?.endsWith(':') && sentences(lines.at(-1)!).at(-1)!;
    if (leadIn && sizeOf(leadIn) <= MAX_LEAD_IN && sizeOf(text) > PASSAGE_WORDS - sizeOf(leadIn)) {
      for (const before of chunk(lines.join('\n').slice(0, -leadIn.length))) texts.push(before);
      for (const items of chunk(text, PASSAGE_WORDS - sizeOf(leadIn)))
        texts.push(`${leadIn.replaceAll(TIE, ' ')} ${items}`);
      lines = [];
    } else {
      lines.push(text);
    }
  }
  return [...texts, ...chunk(lines.join('\n'))].map((text) => ({
    text,
    from: sourcesOf(text, blocks),
  }));
}

function recognisedIn({ text, from }: Piece): Passage['recognised'] {
  const scans = from.flatMap(({ scan }) => scan ?? []);
  const doubtful = scans.flatMap((scan) => scan.doubtful).filter((figure) => text.includes(figure));
  return scans.length > 0
    ? { boxes: scans.map(({ box }) => box), doubtful: [...new Set(doubtful)] }
    : undefined;
}

class Gathering {
  readonly passages: Passage[] = [];
  readonly #open: Extract<Block, { kind: 'heading' }>[] = [];
  #prose: Prose[] = [];
  /** Whether nothing stands under the last heading yet. */
  #bare = false;

  constructor(private readonly name: string) {}

  add(block: Block): void {
    const [first] = this.#prose;
    if (block.kind === 'heading') {
      this.close(block.level);
      this.#open.push(block);
    } else if (block.kind === 'record' || block.kind === 'table') {
      this.#flush();
      if (block.kind === 'table') this.#addTable(block);
      else if (block.id)
        this.passages.push({
          id: block.id,
          title: block.title,
          text: block.text,
          source: this.name,
          ...(block.origin && { origin: block.origin }),
        });
      else
        chunk(block.text).forEach((text, i) =>
          this.#push(
            { text, origin: block.origin, from: [block] },
            block.title,
            block.number && `${block.number}.${i + 1}`,
          ),
        );
    } else {
      if (first && !together(first, block)) this.#flush();
      this.#prose.push(block);
    }
    this.#bare = block.kind === 'heading';
  }

  /** Ends the sections of this level and below. A heading with nothing under it is kept as text. */
  close(level: number): void {
    if (this.#bare && this.#open.at(-1)!.level >= level) this.#prose.push(this.#open.pop()!);
    this.#flush();
    while (this.#open.length > 0 && this.#open.at(-1)!.level >= level) this.#open.pop();
  }

  #titleAt({ sheet }: Place, caption = ''): string {
    // A company's name may head both the document and a page of it.
    const headings = this.#open.flatMap(({ text }, i) => {
      const above = this.#open[i - 1]?.text.toLowerCase();
      if (text.toLowerCase() === above) return [];
      return text.toLowerCase().startsWith(`${above}: `) ? text.slice(above!.length + 2) : text;
    });
    const path = headings.length > 0 ? [...headings] : [stemOf(this.name)];
    // A caption may repeat the name of its sheet, or a part of the heading above it.
    if (sheet && !caption.startsWith(sheet)) path.push(sheet);
    if (caption && !headings.at(-1)?.includes(caption)) path.push(caption);
    return path.join(': ');
  }

  #addTable(table: Table): void {
    const title = this.#titleAt(table, table.caption);
    for (const piece of passagesOfTable(table)) this.#push({ ...piece, from: [table] }, title);
  }

  #flush(): void {
    if (this.#prose.length > 0) for (const piece of piecesOfProse(this.#prose)) this.#push(piece);
    this.#prose = [];
  }

  #push(piece: Piece, title?: string, number?: string | number): void {
    const [{ text, table, origin }, place, recognised] = [
      piece,
      piece.from[0]!,
      recognisedIn(piece),
    ];
    this.passages.push({
      id: `${this.name}#${number ?? this.passages.length + 1}`,
      title: title || this.#titleAt(place),
      text,
      source: this.name,
      ...(origin && { origin }),
      ...(place.page && { page: place.page }),
      ...(place.slide && { slide: place.slide }),
      ...(table && { table }),
      ...(recognised && { recognised }),
    });
  }
}

/**
 * Ids are `NAME#1`, `NAME#2`, … The title is the headings, or the file's name without any, and then
 * a table's caption. No passage spans two pages or slides, or mixes a table with prose.
 */
export function passagesOf(blocks: readonly Block[], name: string): Passage[] {
  const gathering = new Gathering(name);
  for (const block of blocks) gathering.add(block);
  gathering.close(0);
  return gathering.passages;
}
