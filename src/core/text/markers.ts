// Recognises the many ways in which a model cites by number, and lifts such marks out of the text.

import type { Span } from './sentences.ts';

/** One citation mark, where it stands in a text. */
export interface Mark extends Span {
  /** As written, so possibly out of range. Empty for a copied placeholder such as `[source]`. */
  numbers: number[];
  /** What stands for it where the sentence needs it, if not "passage 2". */
  words?: string;
}

/** Marks that stand together, as in `[1], [2]`. Its span is in the text that they were lifted from. */
export interface Marker<M extends Mark = Mark> extends Span {
  /** Its position in the text that remains. */
  at: number;
  numbers: number[];
  marks: M[];
  /** Whether the sentence needs it, as in "According to [2], …". */
  needed: boolean;
}

export interface Lifted<M extends Mark = Mark> {
  text: string;
  markers: Marker<M>[];
  /** For each character that remains, where it stood. Words for a marker stand at its start. */
  origins: number[];
}

const LABEL = '(?:source|passage|document|doc|reference|ref|citation|cite|context|web|id)s?';
/** A place within a source, as in ", p. 12", ", pp. 3–5" or ", Table 2". */
export const LOCATOR = String.raw`[,:]? ?(?:(?:pp?|pgs?|sec|ch|para|fig)\.? ?|(?:page|slide|section|chapter|table|figure)s? |§§? ?)\d+(?:\.\d+)*(?: ?[–—-] ?\d+)?`;
/** Perplexity puts the number of the turn first, as in `[^1_2]`. */
const TURN = String.raw`\^\d{1,2}_`;
const NUMBER = `(?:${LABEL}[ _:#.-]{0,3}|${TURN}|[\\^#])?\\d{1,3}(?:${LOCATOR})?`;
const JOIN = ' {0,2}(?:,? ?and|[,;，、&–—-]|to) {0,2}';
const LIST = `${NUMBER}(?:${JOIN}${NUMBER}){0,30}`;
const PLACEHOLDER = `${LABEL}(?:[ _-]?(?:id|number|no|n|x|needed|start|end|#))?|n`;
const BRACKETED = [
  `\\[\\[(?:${LIST})\\]\\]`,
  `\\\\?[\\[【［] ?(?:(?:see )?${LIST}(?:(?::\\d+)?†[^\\]】\\n]{0,100})?|${PLACEHOLDER}) ?\\\\?[\\]】］]`,
  // Round brackets need a label or square ones inside: "(2)" is too often something else.
  `[(（](?:see )?(?:(?=${LABEL})${LIST}|(?:${LABEL}:? ?)?(?:\\[${LIST}\\][, ]{0,2}){1,10})[)）]`,
].join('|');
/** ChatGPT's own marks, which mean nothing outside the conversation. */
const INTERNAL = [
  String.raw`\ue200?(?:file)?cite(?:\ue202?turn\d+[a-z]+\d+(?:\ue202?L\d+-L\d+)?)+\ue201?`,
  String.raw`(?::contentReference)?\[oaicite:\d+\](?:\{index=\d+\})?`,
].join('|');
const RAISED = '[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}(?:[,˒–-][¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}){0,9}(?![\\p{Ll}⁰⁺⁻])';
const MARK = new RegExp(`${BRACKETED}|(?<internal>${INTERNAL})|(?<raised>${RAISED})`, 'giu');
/** What may stand between two marks of one group, as in `[1], [2]` or `[1]-[3]`. */
const BETWEEN = /^ ?(?:,? ?and|[,;–-])? ?$/;
/** A word that needs the marker as its object, as in "According to [2], …". */
const LEAD_IN =
  /(?:\b(?:according to|based on|as (?:stated|noted|mentioned|described|shown) in|per|see|in|from)|\b(?:passage|source|document)s?) $/i;

function numbersIn(mark: string): number[] {
  const found: number[] = [];
  const list = mark
    .normalize('NFKC')
    .replace(new RegExp(`(?::\\d+)?†.*|${LOCATOR}|${TURN}`, 'gi'), '');
  for (const [, from, to] of list.matchAll(/(\d+)(?: *(?:[–—-]|to) *[^\d,;]*?(\d+))?/g)) {
    const [first, last] = [Number(from), Number(to ?? from)];
    for (let n = Math.min(first, last); n <= Math.max(first, last); n++) found.push(n);
  }
  return found;
}

/** Whether a raised number after this text is a power, as in 10⁶, km² or x². After a year it is not. */
export function takesPower(before: string): boolean {
  return (
    /(?:\d|[⁰-⁹¹²³⁺⁻]|(?<![\p{L}'’])(?:[kcmdµμn]m|ft|in|mi|yd|mc|\p{L}))$/u.test(before) &&
    !/\b(?:1[5-9]|20)\d\d$/.test(before)
  );
}

/** Code such as `a[0]`, `x[1]` or `` `rows[2]` ``. */
function isCode(before: string, mark: string, after: string): boolean {
  if (mark[0] !== '[') return false;
  if (/`[^`\s]*$/.test(before) && /^[^`\s]*`/.test(after)) return true;
  if (/\w$/.test(before) && /^\[(?:0|n)\]/.test(mark)) return true;
  return /(?:^|[\s(=])[a-z](?:\[\d+\])*$/.test(before) && !/\d [a-z]$/.test(before);
}

export function findMarks(text: string): Mark[] {
  const marks: Mark[] = [];
  for (const { 0: mark, index: start, groups } of text.matchAll(MARK)) {
    const end = start + mark.length;
    const [before, after] = [
      text.slice(Math.max(0, start - 200), start),
      text.slice(end, end + 2000),
    ];
    if (start < (marks.at(-1)?.end ?? 0)) continue;
    if (groups!.raised ? takesPower(before.slice(-8)) : isCode(before, mark, after)) continue;
    const [address = ''] = (mark[0] === '[' && /^\((?:[^\s()]|\([^\s()]*\))*\)/.exec(after)) || [];
    // "See [1](url) for more" is a link for the reader, and no citation.
    if (address && /\bsee $/i.test(before)) continue;
    marks.push({
      start,
      end: end + address.length,
      numbers: groups!.internal ? [] : numbersIn(mark),
    });
  }
  return marks;
}

function grouped<M extends Mark>(
  text: string,
  marks: readonly M[],
): Omit<Marker<M>, 'at' | 'needed'>[] {
  const groups: ReturnType<typeof grouped<M>> = [];
  for (const given of marks) {
    const last = groups.at(-1);
    const gap = last && given.start - last.end < 8 ? text.slice(last.end, given.start) : undefined;
    if (!last || gap === undefined || !BETWEEN.test(gap)) {
      groups.push({
        start: given.start,
        end: given.end,
        numbers: [...given.numbers],
        marks: [given],
      });
      continue;
    }
    const isRange = /[–-]/.test(gap) && last.numbers.length > 0 && given.numbers.length > 0;
    const between = isRange
      ? numbersIn(`${last.numbers.at(-1)}-${given.numbers[0]}`).slice(1, -1)
      : [];
    const mark = { ...given, numbers: [...between, ...given.numbers] };
    last.numbers.push(...mark.numbers);
    last.marks.push(mark);
    last.end = mark.end;
  }
  return groups;
}

/**
 * Removes these marks, with the space before them, and says where they stood.
 * One that the sentence needs for its grammar becomes words: "According to passage 2, …".
 */
export function lift<M extends Mark>(text: string, found: readonly M[]): Lifted<M> {
  const lifted: Lifted<M> = { text: '', markers: [], origins: [] };
  let from = 0;
  const keep = (to: number): void => {
    lifted.text += text.slice(from, to);
    for (let at = from; at < to; at++) lifted.origins.push(at);
  };
  const put = (words: string, at: number): void => {
    lifted.text += words;
    lifted.origins.push(...Array<number>(words.length).fill(at));
  };
  for (const group of grouped(text, found)) {
    const { start, end, numbers, marks } = group;
    const [before, after] = [
      text.slice(Math.max(from, start - 24), start),
      text.slice(end, end + 40),
    ];
    const leadIn = LEAD_IN.exec(before)?.[0];
    const opensLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 8), start));
    const words = marks[0]!.words ?? [...new Set(numbers)].join(' and ');
    if (leadIn && words && /^(?:,| \p{Ll})/u.test(after)) {
      const isNamed = marks[0]!.words || /passage|source|document/i.test(leadIn);
      keep(start);
      put(isNamed ? words : `passage ${words}`, start);
      lifted.markers.push({ ...group, at: lifted.origins.length, needed: true });
      from = end;
    } else if (opensLine && /^:? *[\p{L}\p{N}"“]/u.test(after)) {
      // "[1] Lima is the capital." Step inside, so that it is not read as trailing the line above.
      keep(start);
      lifted.markers.push({ ...group, at: lifted.origins.length + 1, needed: false });
      from = end + /^:? */.exec(after)![0].length;
    } else {
      keep(start - / {0,8}$/.exec(before)![0].length);
      lifted.markers.push({ ...group, at: lifted.origins.length, needed: false });
      // "A is red. [1]." has one full stop too many; "1889.[1]It" has a space too few.
      const doubled = /[.!?]/.test(text[lifted.origins.at(-1)!] ?? '') && /^\.(?!\.)/.test(after);
      if (/^[\p{Lu}\p{Ll}\p{N}]/u.test(after)) put(' ', start);
      from = end + Number(doubled);
    }
  }
  keep(text.length);
  return lifted;
}

export function liftMarkers(text: string): Lifted {
  return lift(text, findMarks(text));
}

/** Rewrites a document's own marks, such as a footnote `[3]`, so that a copy of one cites nothing. */
export function disarmMarkers(text: string): string {
  let [disarmed, from] = ['', 0];
  for (const { start, end } of findMarks(text)) {
    const inside = text
      .slice(start, end)
      .normalize('NFKC')
      .replace(/\]\(/, ' ')
      .replace(/[[\]【】()\\]/g, '');
    disarmed += `${text.slice(from, start)}{${inside}}`;
    from = end;
  }
  return disarmed + text.slice(from);
}

/** Takes out of a reply the footnote marks that it copied from these documents, as `disarmMarkers` wrote them. */
export function withoutCopiedFootnotes(reply: string, documents: readonly string[]): string {
  const isFootnote = (number: string): boolean =>
    documents.some((text) => text.includes(`[${number}]`)) &&
    !documents.some((text) => text.includes(`{${number}}`));
  // One that follows a space may be a word of its sentence, as in "as {2} shows".
  return reply.replace(/(?<=\S)\{(\d{1,3})\}/g, (mark, number: string) =>
    isFootnote(number) ? '' : mark,
  );
}
