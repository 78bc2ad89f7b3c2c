// HTML as a Markdown tree: for tags within a report, a saved web page, and rich text that is pasted.

import type { Element, ElementContent, Root as HtmlRoot } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { toMdast, type Handle } from 'hast-util-to-mdast';
import type { Root } from 'mdast';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { toMarkdown } from 'mdast-util-to-markdown';
import { parseFragment } from 'parse5';
import { Problem } from '../../errors.ts';

export const HIDING = /display: *none|visibility: *hidden/i;

function textOf(node: ElementContent): string {
  return node.type === 'element'
    ? node.children.map(textOf).join('')
    : node.type === 'text'
      ? node.value
      : '';
}

/** What a reader of the page does not take for its text. A button with a number is a citation. */
function isUnread(element: Element): boolean {
  const { tagName, properties } = element;
  if (tagName === 'button') return !/\d/.test(textOf(element));
  return (
    /^(?:nav|img|noscript|title)$/.test(tagName) ||
    Boolean(properties.hidden) ||
    HIDING.test(String(properties.style))
  );
}

/** Gives the page the tags that say what it means. */
function tidy(parent: HtmlRoot | Element): void {
  parent.children = parent.children.flatMap((node) => {
    if (node.type !== 'element') return node.type === 'text' ? node : [];
    if (isUnread(node)) return [];
    tidy(node);
    const style = String(node.properties.style);
    // Google Docs wraps all that is copied in a bold tag that is not bold.
    if (/font-weight: *normal/.test(style) && node.tagName === 'b') node.tagName = 'div';
    if (/vertical-align: *super/.test(style) || node.tagName === 'button') node.tagName = 'sup';
    if (node.tagName !== 'table') return node;
    const captions = node.children.filter(
      (one): one is Element => 'tagName' in one && one.tagName === 'caption',
    );
    return [...captions.map((caption) => ({ ...caption, tagName: 'p' })), node];
  });
}

/** Markdown has no sign of its own for raised text or a break within a cell. */
const raised: Handle = (state, node) =>
  textOf(node).trim()
    ? [{ type: 'html', value: '<sup>' }, ...state.all(node), { type: 'html', value: '</sup>' }]
    : [];

const NESTING = /<(\/?)(?:div|span|section|blockquote|[uod]l|table|b|i|em|strong|font)\b/gi;
const MAX_NESTING = 500;

function checkNesting(html: string): void {
  let depth = 0;
  for (const [, closing] of html.matchAll(NESTING))
    if ((depth = Math.max(0, depth + (closing ? -1 : 1))) > MAX_NESTING)
      throw new Problem(
        'input',
        `The report’s HTML is nested more than ${MAX_NESTING} deep. Paste it as plain text.`,
      );
}

/** Its positions are within `html`. */
export function treeOfHtml(html: string): Root {
  checkNesting(html);
  const parsed = parseFragment(html, { sourceCodeLocationInfo: true, scriptingEnabled: false });
  // It only turns the file into a string, and the class that it names would bring in Node's modules.
  const page = fromParse5(parsed, { file: html as never }) as HtmlRoot;
  tidy(page);
  return toMdast(page, { handlers: { sup: raised } }) as Root;
}

export function markdownOfHtml(html: string): string {
  const extensions = [gfmTableToMarkdown({ tablePipeAlign: false }), gfmStrikethroughToMarkdown()];
  return (
    toMarkdown(treeOfHtml(html), { bullet: '-', rule: '-', extensions })
      // The library guards every bracket, and "\[1]" is not what the person wrote.
      .replace(/\\(\[[^\]\n]*\](?![(:]))/g, '$1')
      .trim()
  );
}
