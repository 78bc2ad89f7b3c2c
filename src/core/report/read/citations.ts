// Finds the citations in one line of a report: numbers, footnotes, links, file names, and authors with years.

import { findMarks, LOCATOR, takesPower, type Mark } from '../../text/markers.ts';
import type { Span } from '../../text/sentences.ts';
import { terms } from '../../text/words.ts';
import { hasVerb } from '../../verify/pronouns.ts';
import { placeOf, type Line, type Wrapper } from './line.ts';
import { A_FILE, citedBy, NARRATIVE, WHOLE_ADDRESS } from './names.ts';
import { ADDRESS, EXTENSION, pagesIn, plainAddress } from './patterns.ts';
import type { Reference, References } from './references.ts';

export interface Citation {
  label: string;
  reference: Reference;
  pages: number[];
  /** In Markdown, as it would stand alone. */
  written: string;
  /** It may be no citation at all, as a link on a word or "(Paris, 2015)" may not. */
  doubtful?: boolean;
}

export interface CitingMark extends Mark {
  citations: Citation[];
  /** Whether its words are part of the sentence, as in "Smith (2020) found…". */
  inText?: boolean;
}

const LEAD = String.raw`(?:(?:see(?: also)?|cf\.|e\.g\.,?|via|per|from|according to) |sources?: ?)`;
const NAMES_NO_THING =
  /^(?:sources?|links?|ref\.?|references?|here|read more|[\w-]+(?:\.[\w-]+)+(?: ?\+\d+)?)$/i;
/** Stands in for the marks that have been found, so that no other search finds them again. */
const TAKEN = '\ufffc';

class Finder {
  readonly marks: CitingMark[] = [];
  #rest: string;

  constructor(
    private readonly line: Line,
    private readonly references: References,
    private readonly markdown: string,
  ) {
    this.#rest = line.text;
  }

  #isFree({ start, end }: Span): boolean {
    return !this.#rest.slice(start, end).includes(TAKEN);
  }

  #take({ start, end }: Span): void {
    this.#rest = this.#rest.slice(0, start) + TAKEN.repeat(end - start) + this.#rest.slice(end);
  }

  #add(span: Span, citations: Citation[], inText = false): void {
    const numbers = citations.flatMap(({ reference }) => reference.number ?? []);
    const byName = citations.some(({ label }) => !/^\[[\^\d]/.test(label));
    const words = byName ? citations.map(({ label }) => label).join(' and ') : undefined;
    this.marks.push({ start: span.start, end: span.end, citations, numbers, words, inText });
    this.#take(span);
  }

  #written(span: Span): string {
    const { start, end } = placeOf(this.line, span);
    return this.markdown.slice(start, end);
  }

  #wrappers(look: Wrapper['look']): Wrapper[] {
    return this.line.wrappers.filter(
      (one) =>
        one.look === look &&
        one.start >= 0 &&
        one.end <= this.line.text.length &&
        this.#isFree(one),
    );
  }

  /** `shown` is the mark as a reader sees it. */
  #byNumbers(span: Span, numbers: number[], shown: string, address?: string): void {
    const at = this.line.places[span.start]!.start;
    const parts = shown.split(/;|, ?(?=\d+, ?p)/);
    const citations = numbers.map((number) => {
      const own =
        parts.find((part) => new RegExp(`^\\D*${number}\\b`).test(part)) ??
        (numbers.length === 1 ? shown : '');
      const label = numbers.length === 1 ? shown.replace(/^\d+$/, '[$&]') : `[${number}]`;
      const written = numbers.length === 1 ? this.#written(span) : label;
      return {
        label,
        reference: this.references.numbered(number, at, address),
        pages: pagesIn(own),
        written,
      };
    });
    this.#add(span, citations);
  }

  code(): void {
    for (const code of this.#wrappers('code'))
      if (!A_FILE.test(this.line.text.slice(code.start, code.end))) this.#take(code);
  }

  #standsApart({ start, end, address }: Wrapper, label: string): boolean {
    const [before, after] = [
      this.#rest.slice(Math.max(0, start - 40), start),
      this.#rest.slice(end, end + 3),
    ];
    const endsHere =
      /^(?:[.,;]?$|[.,;]? ?[\p{Lu}\ufffc]|\. )/u.test(after) ||
      this.line.wrappers.some((next) => next.look === 'link' && next.start === end + 1);
    if (endsHere && /[.!?\ufffc]["”]? ?$/.test(before) && label.length < 80) return true;
    const site = plainAddress(address!).split('/')[0]!.split('.');
    const namesSite =
      NAMES_NO_THING.test(label) ||
      WHOLE_ADDRESS.test(label) ||
      A_FILE.test(label) ||
      site.includes(label.toLowerCase().replace(/\W/g, ''));
    return (
      endsHere &&
      (/ [–—-] $/.test(before) || (namesSite && terms(/\S*\s*$/.exec(before)![0]).length > 0))
    );
  }

  links(): void {
    for (const link of this.#wrappers('link')) {
      const [label, { address = '' }] = [this.line.text.slice(link.start, link.end), link];
      const before = this.line.text.slice(Math.max(0, link.start - 8), link.start);
      const [mark] = findMarks(` [${label.replace(/^\[(.*)\]$/, '$1')}]`);
      const outside =
        address && !/^(?:#|mailto:|tel:|javascript:|data:)/i.test(address) ? address : undefined;
      if (mark?.numbers.length && !/\bsee $/i.test(before)) {
        this.#byNumbers(link, mark.numbers, label, outside);
      } else if (outside) {
        const reference = this.references.linked(outside, label, link.title);
        const apart = this.#standsApart(link, label);
        const written = apart ? this.#written(link) : `(${this.#written(link)})`;
        const dash = apart && / [–—-] $/.test(before) ? 2 : 0;
        this.#add(
          { start: link.start - dash, end: link.end },
          [{ label, reference, pages: pagesIn(`${label} ${outside}`), written, doubtful: !apart }],
          !apart,
        );
      }
    }
  }

  footnotes(): void {
    for (const { 0: label, 1: name, index: start } of this.#rest.matchAll(
      /\[\^([^\]\s]{1,60})\]/g,
    )) {
      const reference = this.references.labelled(name!, this.line.places[start]!.start);
      const span = { start, end: start + label.length };
      if (reference)
        this.#add(span, [{ label, reference, pages: reference.pages ?? [], written: label }]);
      else if (!/^[\d_]+$/.test(name!)) this.#add(span, []);
    }
  }

  /** "(2)" and "[S1]" are citations only if the list of sources has such entries. */
  labels(): void {
    for (const { 0: whole, 1: round, 2: square, index: start } of this.#rest.matchAll(
      /(?<=\p{L}{2}[.,]? ?)\((\d{1,3}(?:, ?\d{1,3})*)\)(?=[.,;]|$| \p{Lu})|\[(\p{L}[\w-]{0,30})\]/gu,
    )) {
      const citations = (round ?? square!).split(/, ?/).map((name) => {
        const [reference, label] = [
          this.references.labelled(name, this.line.places[start]!.start),
          round ? `(${name})` : whole,
        ];
        return reference && { label, reference, pages: [], written: label };
      });
      if (citations.every((one) => one !== undefined))
        this.#add({ start, end: start + whole.length }, citations);
    }
  }

  numbers(): void {
    const { text } = this.line;
    for (const mark of findMarks(this.#rest)) {
      const shown = text.slice(mark.start, mark.end);
      const file = /†(.*)[\]】]$/.exec(shown)?.[1] ?? '';
      if (A_FILE.test(file))
        this.#add(mark, [
          { label: file, reference: this.references.named(file), pages: [], written: shown },
        ]);
      else
        this.#byNumbers(
          mark,
          mark.numbers,
          shown.replace(/(?<=\])\(.*/, ''),
          /\]\((.*)\)$/.exec(shown)?.[1],
        );
    }
    const raised: Span[] = [
      ...this.#wrappers('raised'),
      // Pandoc's "^1^", and a superscript that was lost in copying, as in "at nine.1 The…".
      ...[
        ...this.#rest.matchAll(/\^\d[\d,]{0,20}\^|(?<=\p{Ll}{2}[.!?]["”]?)\d{1,3}(?=$| \p{Lu})/gu),
      ]
        .filter(([found]) => found[0] === '^' || this.references.labelled(found, 0))
        .map(({ 0: found, index }) => ({ start: index, end: index + found.length })),
    ];
    for (const span of raised) {
      const shown = `[${text.slice(span.start, span.end).replaceAll('^', '')}]`;
      const [mark] = findMarks(` ${shown}`);
      if (
        mark &&
        this.#isFree(span) &&
        !takesPower(text.slice(Math.max(0, span.start - 8), span.start))
      )
        this.#byNumbers(span, mark.numbers, shown);
    }
  }

  /** Reads the whole span as a list of names, or leaves it alone. `inside` is the span without its brackets. */
  #names(span: Span, inside: string, isAnnounced = false): void {
    const lead = new RegExp(`^${LEAD}`, 'i').exec(inside)?.[0] ?? '';
    const parts = inside
      .slice(lead.length)
      .split(new RegExp(`; ?|(?<=${EXTENSION})(?:,| and) (?!pp?\\.|pages? )`, 'iu'));
    const found = parts.map((part) =>
      citedBy(part.trim(), this.references, isAnnounced || /^source/i.test(lead)),
    );
    if (found.includes(undefined)) return;
    const [open, close] = /[[^]/.test(this.line.text[span.start]!) ? '[]' : '()';
    const citations = found.flat() as Omit<Citation, 'written'>[];
    // Lifted out, a place and a date that only look like a citation would go unchecked under the real one.
    const endsClause = /^(?:[.,;:]|$)/.test(this.#rest.slice(span.end, span.end + 1));
    const hasOther = /^[^.!?]*(?:[.!?] ?)?\ufffc/.test(this.#rest.slice(span.end, span.end + 500));
    if (
      (hasOther || (!endsClause && this.marks.length > 0)) &&
      citations.every(({ doubtful }) => doubtful)
    )
      return;
    this.#add(
      span,
      citations.map((one) => ({
        ...one,
        written: `${open}${/^source/i.test(lead) ? lead : ''}${one.label}${close}`,
      })),
    );
  }

  brackets(): void {
    for (const { 0: whole, index: start } of this.#rest.matchAll(
      /\((?:[^()\ufffc]|\([^()\ufffc]{1,40}\)){2,300}\)|\[[^[\]\ufffc]{2,300}\]/g,
    )) {
      // Pandoc writes a footnote within the line as "^[…]".
      const isNote = this.#rest[start - 1] === '^';
      this.#names(
        { start: start - Number(isNote), end: start + whole.length },
        whole.slice(1, -1),
        isNote,
      );
    }
    const closing = /(?<=[.!?] )sources?: [^\ufffc]{2,200}$/i.exec(this.#rest);
    if (closing && !hasVerb(closing[0]))
      this.#names({ start: closing.index, end: this.#rest.length }, closing[0].replace(/\.$/, ''));
  }

  whole(): void {
    const { text } = this.line;
    const [span, [mark]] = [{ start: 0, end: text.length }, findMarks(` [${text}]`)];
    if (mark) this.#byNumbers(span, mark.numbers, text);
    else this.#names(span, text.replace(/\.$/, ''), true);
  }

  narrative(): void {
    for (const { 0: label, 1: words, 2: year, index } of this.#rest.matchAll(NARRATIVE)) {
      // The pattern also takes in the capital that starts the sentence, as in "However, Smith (2020)".
      const starts = [...words!.matchAll(/(?<=^| )\p{Lu}/gu)].map((found) => found.index);
      const from =
        starts.find((at) => this.references.isKnown(words!.slice(at), year!)) ??
        (/et al/.test(words!) ? starts.at(-1) : undefined);
      if (from === undefined) continue;
      const authors = words!.slice(from);
      const citation = {
        label: label.slice(from),
        reference: this.references.authored(authors, year!),
        pages: pagesIn(label),
        written: `(${authors}, ${year})`,
      };
      this.#add({ start: index + from, end: index + label.length }, [citation], true);
    }
  }

  addresses(): void {
    for (const { 0: address, index: start } of this.#rest.matchAll(new RegExp(ADDRESS, 'giu'))) {
      const link = { start, end: start + address.length, address } as Wrapper;
      if (!this.#isFree(link)) continue;
      const apart = start === 0 || this.#standsApart(link, 'link');
      this.#add(
        link,
        [
          {
            label: address,
            reference: this.references.linked(address, address),
            pages: [],
            written: `(${address})`,
            doubtful: !apart,
          },
        ],
        !apart,
      );
    }
  }

  /** Marks that share a bracket become one, as in "([Reuters](…), [BBC](…))" or "(Source: [2])". */
  enclose(): void {
    const inside = `${LEAD}?(?:${TAKEN}+(?!${TAKEN})(?:${LOCATOR})?(?:[,;]? (?:and )?|[,;])?)+`;
    const pattern = new RegExp(
      `\\(${inside}\\)|\\[${inside}\\]|(?<=[.!?] )(?=sources?:)${inside}\\.?$`,
      'gi',
    );
    for (const { 0: whole, index: start } of this.#rest.matchAll(pattern)) {
      const end = start + whole.length;
      const within = this.marks.filter((mark) => start < mark.start && mark.end <= end);
      if (within.length === 0) continue;
      for (const mark of within) this.marks.splice(this.marks.indexOf(mark), 1);
      const pages = pagesIn(whole);
      const citations = within.sort((a, b) => a.start - b.start).flatMap((mark) => mark.citations);
      const alone = citations.length === 1 && {
        written: this.#written({ start, end }),
        ...(pages.length > 0 && { pages }),
      };
      this.#add(
        { start, end },
        citations.map((one) => ({ ...one, ...alone, doubtful: false })),
      );
    }
  }
}

/** In the order of the line. With `isAnnounced`, it is known to name sources, as a "Source" column's cell does. */
export function findCitations(
  line: Line,
  references: References,
  markdown: string,
  isAnnounced = false,
): CitingMark[] {
  const finder = new Finder(line, references, markdown);
  finder.code();
  finder.links();
  finder.footnotes();
  finder.numbers();
  finder.labels();
  finder.narrative();
  finder.brackets();
  finder.addresses();
  finder.enclose();
  if (isAnnounced && finder.marks.length === 0 && line.text) finder.whole();
  return finder.marks.sort((a, b) => a.start - b.start);
}
