// Ties each raised mark on a page to the note that starts with it. A mark with no note is a power.

import { CALL, called, withoutCalls } from '../inline.ts';
import type { Outline } from '../outline.ts';
import type { Paragraph } from './paragraphs.ts';

/** A paragraph, or a table's cell. */
interface Worded {
  text: string;
}

function keyOf(mark: string): string {
  return mark.replace(/[()]/g, '');
}

/** The mark that the paragraph starts with, and its text after that. */
function asNote({ text, size }: Paragraph, body: number): [mark: string, note: string] | undefined {
  const [first] = text.matchAll(CALL);
  if (first?.index === 0) return [first[1]!, text.slice(first[0].length)];
  const [start, mark] = /^(\(\w{1,2}\)|[*†‡§]{1,3})\s*/.exec(text) ?? [];
  if (mark) return [mark, text.slice(start!.length)];
  // A plain number starts a note only in smaller type.
  const [number, rest] = /^(\d{1,3})\.?\s(.*)/.exec(text)?.slice(1) ?? [];
  return number && size < 0.95 * body ? [number, rest!] : undefined;
}

/**
 * `parts` are those of one page, in order: paragraphs, and the cells of each table. A note that is
 * called is emptied. Its text goes into `notes`, and each call then holds its position there.
 */
export function tieFootnotes(
  parts: readonly (Paragraph | Worded[])[],
  body: number,
  notes: string[],
  outline: Outline,
): void {
  const found = parts.map((part) => (Array.isArray(part) ? undefined : asNote(part, body)));
  const used = new Set<number>();
  parts.forEach((part, i) => {
    for (const holder of Array.isArray(part) ? part : [part]) {
      holder.text = holder.text.replace(CALL, (_, mark: string, at: number, text: string) => {
        if (at === 0) return `${mark} `;
        const before = withoutCalls(text.slice(0, at));
        const isPower = /(?:^|\D)10$/.test(before) && /^\d+$/.test(mark);
        const note = isPower
          ? -1
          : found.findIndex((one, place) => place > i && one && keyOf(one[0]) === keyOf(mark));
        if (note < 0) return /^\(/.test(mark) ? '' : outline.raised(mark, before);
        used.add(note);
        return called(String(notes.push(withoutCalls(found[note]![1])) - 1));
      });
    }
  });
  for (const place of used) (parts[place] as Paragraph).text = '';
}

/** Puts the notes themselves in the place of their positions. */
export function withNotes(text: string, notes: readonly string[]): string {
  return text.replace(CALL, (_, position: string) => called(notes[Number(position)] ?? ''));
}
