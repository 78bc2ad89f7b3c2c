// Finds the things that a question lists, as in "the currencies of Ghana, Laos and Peru". English only.

import type { Span } from './sentences.ts';
import { terms } from './words.ts';

export const MAX_SUBJECTS = 8;

export interface Listed {
  /** As the question writes it. */
  name: string;
  /** The question with only this one of the list. */
  question: string;
}

interface Token extends Span {
  text: string;
}

const TOKEN = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}'’&-]|[.,](?=\p{N})|\.(?=\p{L}\.?))*|\S/gu;
const JOINS = /^(?:and|or|vs|versus|&)$/i;
/** Small words that can stand inside a name. */
const INSIDE_NAME = /^(?:of|the|de|da|del|van|von|der)$/;
const MAX_WORDS = 6;

const isWord = (text = ''): boolean => /^[\p{L}\p{N}]/u.test(text) && !JOINS.test(text);
const isContent = (text = ''): boolean => isWord(text) && terms(text).length > 0;

export function isName(text = ''): boolean {
  return /^(?:\p{Lu}|\d{4}$|\p{L}'\p{Lu})/u.test(text) && isContent(text);
}

const ASKS =
  /\b(?:what|which|whose|who|how)\b|^(?:when|where|why|is|are|was|were|do|does|did|can|please|I|tell|list|name|give|show|find|compare|contrast|describe|explain|summari[sz]e|state|identify|provide)\b|\?/i;
/** It ends in a full stop, and has a verb that only a sentence has. "Currencies of Ghana and Peru." does not. */
const STATES = /\b(?:is|are|was|were|has|have|had|can|may|will|must|\p{Ll}{3,}ed)\b.*\.$/u;

/** A sentence whose source is being looked for. It has one source, and so no subjects and no second step. */
export function isStatement(query: string): boolean {
  return !ASKS.test(query) && STATES.test(query.trim());
}

/** How far an item reaches from the token at `from`, in the direction `step`. It returns the last one's place. */
function reach(tokens: readonly Token[], from: number, step: 1 | -1, words: number): number {
  const at = (i: number): string | undefined => tokens[i]?.text;
  let end = from;
  if (!isName(at(from))) {
    while (Math.abs(end - from) < words - 1 && isContent(at(end + step))) end += step;
    return end;
  }
  for (let next = from + step; Math.abs(next - from) < MAX_WORDS; next += step) {
    // The question's first word has a capital whatever it is, and "Peru's" ends a name.
    if (next === 0 || /['’]s$/.test(at(step > 0 ? next - 1 : next) ?? '')) break;
    if (isName(at(next)) && /^\d/.test(at(next)!) === /^\d/.test(at(from)!)) end = next;
    else if (!INSIDE_NAME.test(at(next) ?? '')) break;
  }
  return end;
}

/** The items on both sides of each comma or "and" in a row of them, which ends at the token `last`. */
function listEndingAt(tokens: readonly Token[], last: number): Span[] {
  const at = (i: number): string | undefined => tokens[i]?.text;
  const skip = (i: number, step: 1 | -1): number =>
    /^(?:[,;.]|the|and|or|vs|versus|&)$/i.test(at(i) ?? '') ? skip(i + step, step) : i;
  const span = (a: number, b: number): Span => ({ start: tokens[a]!.start, end: tokens[b]!.end });
  const items: Span[] = [];
  const next = skip(last, 1);
  if (!isContent(at(next))) return [];
  let widest = 1;
  for (let end = skip(last, -1); isContent(at(end));) {
    // An item between two commas is all that stands there.
    let start = end;
    while (isWord(at(start - 1)) && end - start < MAX_WORDS) start--;
    const own = reach(tokens, end, -1, at(end + 1) === ',' && items.length === 0 ? 1 : widest);
    const between = tokens.slice(start, own).every(({ text }) => /^the$/i.test(text));
    const isWhole = isName(at(end))
      ? between
      : tokens.slice(start, end).every((t) => isContent(t.text));
    // "Which is larger, Peru or Chile?" lists two things.
    if (items.length > 0 && isName(at(next)) && !isName(at(end))) break;
    const goesOn = isWhole && /^(?:[,;&]|and|or)$/i.test(at(start - 1) ?? '');
    items.unshift(span(goesOn || (start === 0 && isWhole && items.length > 0) ? start : own, end));
    if (!goesOn) break;
    widest = Math.max(widest, end - start + 1);
    end = skip(start - 1, -1);
  }
  return items.length > 0 ? [...items, span(next, reach(tokens, next, 1, widest))] : [];
}

/**
 * The question's longest list, or none. `isPhrase` says whether words such as "Trinidad and Tobago"
 * stand together in the collection, and so name one thing.
 */
export function listedIn(question: string, isPhrase: (words: string) => boolean): Listed[] {
  const tokens = Array.from(question.matchAll(TOKEN), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  const words = ({ start, end }: Span): string => question.slice(start, end);
  const joined = (items: Span[]): Span[] =>
    items.reduce<Span[]>((kept, item) => {
      const last = kept.at(-1);
      const both = last && { start: last.start, end: item.end };
      const isOne = both && !/[,;]/.test(words(both)) && isPhrase(words(both));
      return isOne ? kept.with(-1, both) : [...kept, item];
    }, []);
  const worth = (items: Span[]): number =>
    items.length + Number(items.every((item) => isName(words(item)))) / 2;
  const [items = []] = tokens
    .flatMap(({ text }, i) => {
      if (!JOINS.test(text) && text !== ',') return [];
      const list = joined(listEndingAt(tokens, i));
      // "Lima, Peru" is one place.
      return list.length >= (text === ',' ? 3 : 2) ? [list] : [];
    })
    .sort((a, b) => worth(b) - worth(a));
  const [before, after] = [question.slice(0, items[0]?.start), question.slice(items.at(-1)?.end)];
  const owns = /['’]s$/.exec(question.slice(0, items.at(-1)?.end))?.[0] ?? '';
  return items.map((item) => {
    const name = words(item).replace(/['’]s$/, '');
    return { name, question: before + name + owns + after };
  });
}
