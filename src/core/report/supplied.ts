// Makes a report's sources from files, a collection or pasted text.

import { isNumbered, readPasted } from '../documents/pasted.ts';
import { sourceNameOf } from '../passage.ts';
import type { Passage } from '../ports.ts';
import { marks } from '../text/answer.ts';
import { hasVerb } from '../verify/pronouns.ts';

export interface Supplied {
  /** No two have the same. For a file, it is the file's. */
  name: string;
  passages: Passage[];
  /** What "[2]" means, if the person gave the source that number. */
  number?: number;
  /** The same, if that is only its place among the others. */
  position?: number;
}

/** One source for each file, and for each record of a data file. */
export function byDocument(passages: readonly Passage[]): Supplied[] {
  const found = new Map<string, Passage[]>();
  for (const passage of passages) {
    const name = sourceNameOf(passage);
    if (!found.has(name)) found.set(name, []);
    found.get(name)!.push(passage);
  }
  return [...found].map(([name, own]) => ({ name, passages: own }));
}

/** The same, in an order that the person chose. */
export function inOrder(sources: readonly Supplied[]): Supplied[] {
  return sources.map((source, i) => ({ ...source, position: i + 1 }));
}

const LINK = /https?:\/\/\S+|www\.\S+/g;
/** A link with less than this beside it names a source, and is not its text. */
const TITLE_CHARACTERS = 80;

function isOnlyLink({ text }: Passage): boolean {
  const words = text.replace(LINK, '');
  return (
    words !== text && words.length < TITLE_CHARACTERS && !(hasVerb(words) && /\.\s/.test(words))
  );
}

/** Sources that were pasted into one box. A mere link is left out, with a note. */
export function pastedSources(pasted: string): { sources: Supplied[]; notes: string[] } {
  const key = isNumbered(pasted) ? 'number' : 'position';
  const all = readPasted(pasted).flatMap((passage, i): Supplied[] =>
    passage.text ? [{ name: passage.id, passages: [passage], [key]: i + 1 }] : [],
  );
  const links = all.filter(({ passages }) => isOnlyLink(passages[0]!));
  const note = `Only a link was given for ${marks(links.map((one) => one[key]!))}. Citeloop opens no links: paste the text itself.`;
  return {
    sources: all.filter((one) => !links.includes(one)),
    notes: links.length > 0 ? [note] : [],
  };
}
