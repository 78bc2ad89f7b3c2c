// Reads sources that were pasted into one box, numbered in any of the usual ways or not at all.

import { Problem } from '../errors.ts';
import type { Passage } from '../ports.ts';

export const MAX_SOURCES = 100;
export const MAX_SOURCE_CHARACTERS = 500_000;

/** The first line of the paste picks one, so that a list inside a source does not split it. */
const NUMBERINGS = [
  /^[ \t]*(?:(?:source|passage|document|reference) ?)?[[【]\^?(\d{1,3})[\]】][:.]?[ \t]*/gim,
  /^[ \t]*(?:source|passage|document|reference) #?(\d{1,3})(?:[:.)]|[ \t]*$)[ \t]*/gim,
  /^[ \t]*\(?(\d{1,3})[.)][ \t]+/gm,
];
const HEADING = /^(?:sources|references|passages|documents|citations):?[ \t]*\n\s*/i;

function numbered(text: string): Map<number, string> | null {
  const starts = NUMBERINGS.map((pattern) => [...text.matchAll(pattern)]).find(
    ([first]) => first?.index === 0,
  );
  if (!starts) return null;
  const found = new Map<number, string>();
  const heads = starts.filter(([, number]) => {
    const fresh = Number(number) > 0 && !found.has(Number(number));
    if (fresh) found.set(Number(number), '');
    return fresh;
  });
  if (heads[0]?.index !== 0) return null;
  heads.forEach((head, i) =>
    found.set(Number(head[1]), text.slice(head.index + head[0].length, heads[i + 1]?.index)),
  );
  return found;
}

function toPassage(pasted: string, number: number): Passage {
  // Text copied from a PDF breaks its lines in the middle of sentences.
  const whole = pasted.trim().replace(/(?<=[^\s.!?:])[ \t]?\n(?!https?:)(?=\p{Ll})/gu, ' ');
  // The first line of a table is its header, and no title.
  const [head = '', title = ''] =
    /^(?!.*\|.*\n.*\|)(?:Title: *)?(.{0,119}[^\s.!?。！？])[ \t]*\n\s*/.exec(whole) ?? [];
  return { id: `Source ${number}`, title, text: whole.slice(head.length) };
}

function tidied(pasted: string): string {
  return pasted.replace(/\r\n?/g, '\n').trim().replace(HEADING, '');
}

/** Whether the person gave each its number. */
export function isNumbered(pasted: string): boolean {
  return numbered(tidied(pasted)) !== null;
}

/**
 * Source N is at position N - 1; one whose number was skipped is empty.
 * Without numbers, a blank line starts the next source.
 *
 * @example
 * readPasted('[1] Peru\nLima is the capital.'); // [{ id: 'Source 1', title: 'Peru', text: 'Lima is the capital.' }]
 */
export function readPasted(pasted: string): Passage[] {
  if (pasted.length > MAX_SOURCE_CHARACTERS) {
    throw new Problem(
      'input',
      `The sources have ${pasted.length} characters and the limit is ${MAX_SOURCE_CHARACTERS}. Keep only the parts that the answer draws on.`,
    );
  }
  const text = tidied(pasted);
  const paragraphs = text.split(/\n\s*\n/).filter(Boolean);
  const found = numbered(text) ?? new Map(paragraphs.map((paragraph, i) => [i + 1, paragraph]));
  const last = [...found.keys()].reduce((a, b) => Math.max(a, b), 0);
  if (last > MAX_SOURCES) {
    throw new Problem(
      'input',
      `The sources run to number ${last} and the limit is ${MAX_SOURCES}. Start each with its number, as [1], so that its paragraphs stay together.`,
    );
  }
  return Array.from({ length: last }, (_, i) => toPassage(found.get(i + 1) ?? '', i + 1));
}
