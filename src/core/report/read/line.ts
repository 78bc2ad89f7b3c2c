// A paragraph or a cell as plain text, in which every character knows its place in the Markdown.

import type { Definition, Nodes, PhrasingContent } from 'mdast';
import { isTag } from '../../documents/markup/tags.ts';
import { takesPower } from '../../text/markers.ts';
import type { Span } from '../../text/sentences.ts';
import type { Look } from '../model.ts';
import { HIDING } from './html.ts';

/** Emphasis, a link or the like. Its own span is in the line, and `source` takes in its signs. */
export interface Wrapper extends Span {
  look: Look;
  source: Span;
  address?: string;
  title?: string;
}

export interface Line {
  /** With single spaces, and with the line breaks that it was written with. */
  text: string;
  /** For each character, its span in the Markdown. */
  places: Span[];
  wrappers: Wrapper[];
}

export interface Source {
  markdown: string;
  definitions: ReadonlyMap<string, Definition>;
}

const LOOK_OF_TAG: Partial<Record<string, Look>> = {
  ...{ b: 'strong', strong: 'strong', i: 'emphasis', em: 'emphasis' },
  ...{ code: 'code', a: 'link', sup: 'raised' },
};
const UNREAD_TAG = /^(?:del|s|strike|script|style)$/;
const BREAKING_TAG = /^(?:br|p|div|li|tr)$/;
/** Or 10<sup>6</sup> would read as 106. */
const POWERS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻';
const ENTITY = /^&(?:#\d{1,7}|#x[\da-f]{1,6}|\w{1,31});/i;
/** How far apart two characters of a text can stand in the Markdown, with a tag or an indent between. */
const MAX_GAP = 2000;

/** `shift` is where the HTML that it was read from starts. */
export function spanOf({ position }: Nodes, shift = 0): Span | undefined {
  return position && { start: shift + position.start.offset!, end: shift + position.end.offset! };
}

class Writing {
  readonly line: Line = { text: '', places: [], wrappers: [] };
  /** The inline tags that are open. */
  readonly #tags: {
    name: string;
    unread: boolean;
    isPower: boolean;
    close?: (end: number) => void;
  }[] = [];
  /** How far the Markdown has been read. */
  #at: number;
  #last = '\n';

  constructor(
    private readonly source: Source,
    private readonly shift: number,
    start: number,
  ) {
    this.#at = start;
  }

  #put(character: string, start: number, end: number): void {
    this.#at = Math.max(this.#at, end);
    if (this.#tags.some(({ unread }) => unread) || /[\u00ad\u200b\ufeff]/.test(character)) return;
    const power =
      this.#tags.some(({ isPower }) => isPower) && POWERS['0123456789+-−'.indexOf(character)];
    const shown =
      power || (/[\n\r\u2028]/.test(character) ? '\n' : /\s/.test(character) ? ' ' : character);
    if (/\s/.test(shown) && /\s/.test(this.#last)) {
      if (shown === '\n' && this.#last === ' ')
        this.line.text = this.line.text.slice(0, -1) + (this.#last = shown);
      return;
    }
    this.line.text += this.#last = shown;
    this.line.places.push({ start, end });
  }

  /** A node's text lacks the backslashes, entities and indents that it was written with. */
  #words(text: string, { start, end }: Span): void {
    const { markdown } = this.source;
    let at = start;
    for (let i = 0; i < text.length; i++) {
      const character = text[i]!;
      const entity = markdown[at] === '&' && ENTITY.exec(markdown.slice(at, at + 34))?.[0];
      let length = 1;
      if (entity && !text.startsWith(entity, i)) length = entity.length;
      else if (
        markdown[at] === '\\' &&
        markdown[at + 1] === character &&
        /[!-/:-@[-`{-~]/.test(character)
      )
        length = 2;
      else if (/\s/.test(character))
        length = /^\s*/.exec(markdown.slice(at, Math.min(end, at + 200)))![0].length;
      else if (markdown[at] !== character) {
        const ahead = markdown.slice(at, Math.min(end, at + MAX_GAP));
        const found = [...ahead.matchAll(/<[^<>]*>|[^]/g)].find(
          ([one]) => one === character || /^[&\\]$/.test(one),
        );
        if (found && found.index > 0) {
          at += found.index;
          i--;
          continue;
        }
        length = 0;
      }
      this.#put(character, at, (at = Math.min(end, at + length)));
    }
  }

  /** Returns how to end it. */
  #open(
    look: Look,
    from: number,
    more: Pick<Wrapper, 'address' | 'title'> = {},
  ): (to: number) => void {
    const start = this.line.places.length;
    return (to) => {
      const end = this.line.places.length - Number(this.#last === ' ');
      if (end > start)
        this.line.wrappers.push({ look, start, end, source: { start: from, end: to }, ...more });
    };
  }

  #tag(html: string, span: Span): void {
    const [, closing, name = ''] = /^<(\/?)([a-z][\w-]*)/i.exec(html) ?? [];
    if (!name) return;
    // Anything else in angle brackets is the author's words, as in `--config <path>`.
    if (!isTag(name)) return this.#words(html, span);
    const tag = name.toLowerCase();
    if (BREAKING_TAG.test(tag)) this.#put('\n', span.start, span.end);
    if (closing) {
      const at = this.#tags.findLastIndex((open) => open.name === tag);
      if (at >= 0) this.#tags.splice(at)[0]!.close?.(span.end);
    } else if (!/^(?:br|img|input|wbr|hr)$/.test(tag) && !html.endsWith('/>')) {
      const address = /\shref=["']?([^"'\s>]+)/i.exec(html)?.[1]?.replaceAll('&amp;', '&');
      const look = LOOK_OF_TAG[tag];
      // A tag that never closes would take the rest of the paragraph out of the check.
      const closes = this.source.markdown
        .slice(span.end, span.end + MAX_GAP)
        .split('\n\n')[0]!
        .includes(`</${name}`);
      const unread = closes && (UNREAD_TAG.test(tag) || HIDING.test(html));
      const isPower =
        tag === 'sup' &&
        takesPower(this.line.text.slice(-8)) &&
        /^(?:<sup[^<>]*>)?[-−+]?\d+</i.test(this.source.markdown.slice(span.end, span.end + 200));
      if (this.#tags.length < 50)
        this.#tags.push({
          name: tag,
          unread,
          isPower,
          close: isPower ? undefined : look && this.#open(look, span.start, { address }),
        });
    }
  }

  #wrapped(
    look: Look,
    span: Span,
    children: readonly PhrasingContent[],
    link?: Pick<Definition, 'url' | 'title'>,
  ): void {
    const close = this.#open(
      look,
      span.start,
      link && { address: link.url, title: link.title ?? undefined },
    );
    for (const child of children) this.add(child);
    close(span.end);
  }

  add(node: PhrasingContent): void {
    const span = spanOf(node, this.shift) ?? { start: this.#at, end: this.#at };
    const written = this.source.markdown.slice(span.start, span.end);
    if (node.type === 'text') this.#words(node.value, span);
    else if (node.type === 'break') this.#put('\n', span.start, span.end);
    else if (node.type === 'html') this.#tag(node.value, span);
    else if (node.type === 'strong' || node.type === 'emphasis')
      this.#wrapped(node.type, span, node.children);
    else if (node.type === 'link') this.#wrapped('link', span, node.children, node);
    else if (node.type === 'inlineCode') {
      const close = this.#open('code', span.start);
      this.#words(node.value, span);
      close(span.end);
    } else if (
      node.type === 'footnoteReference' ||
      (node.type === 'linkReference' && /^(?:\[\^?[\d_]+\])+$/.test(written))
    ) {
      // To Markdown, "[1][2]" is one link. To its author, it is two citations.
      this.#words(written, span);
    } else if (node.type === 'linkReference') {
      this.#wrapped('link', span, node.children, this.source.definitions.get(node.identifier));
    }
    this.#at = Math.max(this.#at, span.end);
  }
}

/** Pictures and struck-out text are left out. */
export function lineOf(nodes: readonly PhrasingContent[], source: Source, shift = 0): Line {
  const start = nodes.map((node) => spanOf(node, shift)).find(Boolean)?.start ?? shift;
  const writing = new Writing(source, shift, start);
  for (const node of nodes) writing.add(node);
  return sliceOf(writing.line, 0, writing.line.text.trimEnd().length);
}

export function sliceOf({ text, places, wrappers }: Line, start: number, end = text.length): Line {
  return {
    text: text.slice(start, end),
    places: places.slice(start, end),
    wrappers: wrappers
      .filter((one) => one.start < end && start < one.end)
      .map((one) => ({ ...one, start: one.start - start, end: one.end - start })),
  };
}

/** Where a part of the line stands in the Markdown, with the signs of any emphasis or link within it. */
export function placeOf({ places, wrappers }: Line, { start, end }: Span): Span {
  const inside = wrappers
    .filter((one) => start <= one.start && one.end <= end)
    .map(({ source }) => source);
  return inside.reduce(
    (whole, one) => ({
      start: Math.min(whole.start, one.start),
      end: Math.max(whole.end, one.end),
    }),
    { start: places[start]!.start, end: places[end - 1]!.end },
  );
}
