// Chooses, among the checked sentences written on each part of a document, those that make the answer.
// None is reworded, so each keeps its verdict.

import type { Passage } from '../../core/ports.ts';
import type { CitedSentence } from '../../core/text/answer.ts';
import { sentences } from '../../core/text/sentences.ts';
import { overlap, terms } from '../../core/text/words.ts';
import type { CheckedSentence } from '../../core/verify/verdicts.ts';
import { quoted } from '../toolkit/prompts.ts';

export const MAX_ITEMS = 200;
const MAX_QUOTE_CHARACTERS = 500;
const SUMMARY_SENTENCES = { least: 5, most: 16 };
/** A sentence with this share of its words in an earlier one says nothing new. */
const REPEATS = { summary: 0.8, list: 1 };

/** Its citations and evidence number the passages of the whole document. */
export type Note = CheckedSentence;

export function isRepeat(note: Note, notes: readonly Note[], kind: keyof typeof REPEATS): boolean {
  return notes.some(({ text }) => overlap(note.text, text) >= REPEATS[kind]);
}

export function inDocumentOrder(notes: readonly Note[]): Note[] {
  return notes.toSorted((a, b) => a.citations[0]! - b.citations[0]!);
}

/** How much the document dwells on each of its words. */
export function themesOf(passages: readonly Passage[]): Map<string, number> {
  const held = new Map<string, number>();
  for (const { text } of passages)
    for (const term of new Set(terms(text)))
      if (!/^\d/.test(term)) held.set(term, (held.get(term) ?? 0) + 1);
  return new Map([...held].map(([term, times]) => [term, Math.log(1 + times)]));
}

/** How much a sentence says on those themes, for its length. */
function worthOf(text: string, themes: ReadonlyMap<string, number>): number {
  const own = terms(text);
  const sum = [...new Set(own)].reduce((total, term) => total + (themes.get(term) ?? 0), 0);
  return sum / (own.length + 10);
}

/** The sentence of prose in these passages that is closest to the themes, with its citation. */
export function keySentence(
  part: readonly Passage[],
  themes: ReadonlyMap<string, number>,
): CitedSentence[] {
  return part
    .flatMap(({ text, table }, i) =>
      table ? [] : sentences(quoted(text)).map((own) => ({ text: own, citations: [i + 1] })),
    )
    .filter(({ text }) => text.length <= MAX_QUOTE_CHARACTERS)
    .sort((a, b) => worthOf(b.text, themes) - worthOf(a.text, themes))
    .slice(0, 1);
}

/** From each stretch of the document, the note that is closest to its themes and repeats the others least. */
export function summaryOf(notes: readonly Note[], themes: ReadonlyMap<string, number>): Note[] {
  const { least, most } = SUMMARY_SENTENCES;
  const wanted = Math.min(notes.length, most, least + Math.floor(Math.sqrt(notes.length)));
  const [ordered, left] = [inDocumentOrder(notes), new Map(themes)];
  const worth = ({ text }: Note): number => worthOf(text, left);
  return Array.from({ length: wanted }, (_, i) => {
    const [from, to] = [i, i + 1].map((edge) => Math.floor((edge * ordered.length) / wanted));
    const chosen = ordered.slice(from, to).reduce((a, b) => (worth(b) > worth(a) ? b : a));
    for (const term of new Set(terms(chosen.text))) left.set(term, (left.get(term) ?? 0) / 2);
    return chosen;
  });
}

/** The same note, with other numbers for its passages. */
export function renumbered(note: Note, numberOf: (passage: number) => number): Note {
  return {
    ...note,
    citations: note.citations.map(numberOf).sort((a, b) => a - b),
    evidence: note.evidence.map((span) => ({ ...span, passage: numberOf(span.passage) })),
  };
}
