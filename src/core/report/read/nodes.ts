// Parses a report's Markdown, or the plain text that stands in for it, into headings, lists and tables of lines.

import type { Definition, List, Nodes, Root, RootContent, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { FRONT_MATTER, isTag } from '../../documents/markup/tags.ts';
import { stripThinking } from '../../text/think.ts';
import { treeOfHtml } from './html.ts';
import { lineOf, sliceOf, spanOf, type Line, type Source } from './line.ts';
import { typedNodes } from './typed.ts';

export interface ListItem {
  /** As it is written, even if the list skips some. */
  number?: number;
  nodes: Node[];
}

export type Node =
  | { kind: 'heading'; level: number; line: Line }
  | { kind: 'paragraph'; line: Line }
  | { kind: 'list'; items: ListItem[] }
  | { kind: 'quote'; nodes: Node[] }
  /** The first row is its header. */
  | { kind: 'table'; rows: Line[][] }
  | { kind: 'code'; text: string }
  | { kind: 'rule' }
  /** An entry in a list of sources. `label` is what citations call it, as "2" or "^ferry". */
  | { kind: 'entry'; label?: string; line: Line };

/** A whole report in one block of code, which is marked as Markdown or holds no code. */
const WHOLE_FENCE =
  /^(\s*(`{3,})(?:markdown|md|(?:text)?(?![^]*[{};=]|[^]*\n```[^]*\n```))[ \t\r]*\n)([^]*\n)(\2\s*)$/i;
const FIRST_YEAR = 1000;
const CHECK_BOX = /^\[[ xX]\] /;
/** How ChatGPT marks a name: `entity["city","Lima","in Peru"]`, between private characters. */
const ENTITY = /(\ue200entity\ue202\["[^"]*", ?")([^"]*)("[^\ue201\n]*\ue201)/g;

/** Blanks out what is no part of the report, and respells what Markdown would not know. Every offset stays. */
function masked(markdown: string): string {
  const gone = (text: string): string => '\n'.repeat(text.length);
  const reply = stripThinking(markdown);
  const text =
    markdown.endsWith(reply) && /\S/.test(markdown.slice(0, -reply.length))
      ? reply.padStart(markdown.length, '\n')
      : markdown;
  return text
    .replace(/<(think|thinking)>[^]*?(?:<\/\1>|$)/g, gone)
    .replace(/^\ufeff/, gone)
    .replace(/\r(?=\r*\n)|[\u00a0\0]/g, ' ')
    .replace(FRONT_MATTER, gone)
    .replace(
      WHOLE_FENCE,
      (_, open: string, __, inside: string, close: string) => gone(open) + inside + gone(close),
    )
    .replace(/^([ \t]*)[•◦▪●‣](?=[ \t])/gm, '$1-')
    .replace(
      ENTITY,
      (_, open: string, name: string, close: string) =>
        '\u200b'.repeat(open.length) + name + '\u200b'.repeat(close.length),
    );
}

function parse(markdown: string, disabled: string[] = []): Root {
  return fromMarkdown(markdown, {
    // One tilde more often means "about" or "to".
    extensions: [
      gfmTable(),
      gfmFootnote(),
      gfmStrikethrough({ singleTilde: false }),
      { disable: { null: disabled } },
    ],
    mdastExtensions: [
      gfmTableFromMarkdown(),
      gfmFootnoteFromMarkdown(),
      gfmStrikethroughFromMarkdown(),
    ],
  });
}

function* everyNode(node: Nodes): Generator<Nodes> {
  yield node;
  if ('children' in node) for (const child of node.children) yield* everyNode(child);
}

/** Markdown's rules that would take this text's sentences for something else, and so leave them unchecked. */
function misleading(tree: Root, markdown: string): string[] {
  const isProse = (text: string): boolean =>
    /\p{L}+ \p{L}+ .*(?:[.!?]| \[\^?\d+\])\s*$/mu.test(text) && !/[{};=]/.test(text);
  const rules = [...everyNode(tree)].flatMap((node) => {
    const { start = 0, end = 0 } = spanOf(node) ?? {};
    if (node.type === 'code' && !/[`~]/.test(markdown[start]!) && isProse(node.value))
      return 'codeIndented';
    const isUnderlined = node.type === 'heading' && markdown[start] !== '#';
    return isUnderlined && isProse(markdown.slice(start, end)) ? 'setextUnderline' : [];
  });
  return [...new Set(rules)];
}

class Reading {
  constructor(
    private readonly source: Source,
    /** Where the HTML starts, if that is what is being read. */
    private readonly shift?: number,
  ) {}

  nodes(contents: readonly RootContent[]): Node[] {
    return contents.flatMap((content) => this.#node(content));
  }

  #node(node: RootContent): Node | Node[] {
    const { source, shift } = this;
    switch (node.type) {
      case 'heading':
        return { kind: 'heading', level: node.depth, line: lineOf(node.children, source, shift) };
      case 'paragraph':
        return typedNodes(lineOf(node.children, source, shift), source.markdown);
      case 'list':
        // "1974. It was a wet year." is no list.
        if ((node.start ?? 0) >= FIRST_YEAR && shift === undefined) {
          const { start, end } = spanOf(node)!;
          const value = source.markdown.slice(start, end);
          return typedNodes(
            lineOf([{ type: 'text', value, position: node.position }], source),
            source.markdown,
          );
        }
        return { kind: 'list', items: this.#items(node) };
      case 'blockquote':
        return { kind: 'quote', nodes: this.nodes(node.children) };
      case 'table':
        return { kind: 'table', rows: this.#rows(node) };
      case 'code':
        return { kind: 'code', text: node.value };
      case 'thematicBreak':
        return { kind: 'rule' };
      case 'html':
        return this.#html(node);
      case 'definition': {
        const value = [node.title, node.url].filter(Boolean).join(', ');
        return {
          kind: 'entry',
          label: node.label!,
          line: lineOf([{ ...node, type: 'text', value }], source),
        };
      }
      case 'footnoteDefinition': {
        const words = [...everyNode(node)].flatMap((one) =>
          one.type === 'paragraph' ? [...one.children, { type: 'break' as const }] : [],
        );
        return { kind: 'entry', label: `^${node.label}`, line: lineOf(words, source) };
      }
      default:
        return typedNodes(lineOf([node as never], source, shift), source.markdown);
    }
  }

  #html(node: RootContent & { type: 'html' }): Node[] {
    const { start = 0, end = 0 } = spanOf(node) ?? {};
    const html = this.source.markdown.slice(start, end);
    const name = /^\s*<\/?([a-z][\w-]*)/i.exec(html)?.[1];
    // A tag that we do not know, such as <answer>, is kept out of the way of its Markdown.
    const tree =
      !name || isTag(name) || name === 'html'
        ? treeOfHtml(html)
        : parse(
            html.replace(/^\s*<\/?[\w-]+[^<>\n]*>\s*$/gm, (tag) => '\n'.repeat(tag.length)),
            ['htmlFlow'],
          );
    return this.shift === undefined ? new Reading(this.source, start).nodes(tree.children) : [];
  }

  #items({ children, ordered, start }: List): ListItem[] {
    const written = children.map((item) =>
      parseInt(this.source.markdown.slice(spanOf(item, this.shift)?.start).slice(0, 12)),
    );
    // A list may number every item 1, and leave the counting to Markdown.
    const counts = new Set(written).size < written.length || written.some(Number.isNaN);
    return children.map((item, i) => {
      const nodes = this.nodes(item.children);
      const [first] = nodes;
      if (first?.kind === 'paragraph' && CHECK_BOX.test(first.line.text))
        first.line = sliceOf(first.line, 4);
      return { nodes, ...(ordered && { number: counts ? (start ?? 1) + i : written[i]! }) };
    });
  }

  #rows({ children }: Table): Line[][] {
    const rows = children.map((row) =>
      row.children.map((cell) => lineOf(cell.children, this.source, this.shift)),
    );
    // HTML without header cells is given an empty header.
    return rows.length > 2 && this.shift !== undefined && rows[0]!.every(({ text }) => !text)
      ? rows.slice(1)
      : rows;
  }
}

export function nodesOf(written: string): Node[] {
  const markdown = masked(written);
  let tree = parse(markdown);
  const rules = misleading(tree, markdown);
  if (rules.length > 0) tree = parse(markdown, rules);
  const definitions = new Map<string, Definition>();
  for (const node of everyNode(tree))
    if (node.type === 'definition' && !definitions.has(node.identifier))
      definitions.set(node.identifier, node);
  return new Reading({ markdown, definitions }).nodes(tree.children);
}
