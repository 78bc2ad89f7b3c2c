// Reads Markdown by way of HTML, which it may also hold.

import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { parse as parseYaml } from 'yaml';
import type { Outline } from '../outline.ts';
import { isFields, linesOfFields } from '../records.ts';
import { PLACE_TAG, readPages } from './html.ts';
import { checkDepth, FRONT_MATTER, isTag } from './tags.ts';
import { parseTree } from './tree.ts';

function escaped(text: string): string {
  return text.replaceAll('<', '&lt;');
}

function withUnknownTagsAsText(html: string): string {
  if (/^<(?:svg|math|style|script)\b/i.test(html.trim())) return html;
  return html.replace(/<\/?([a-z][\w-]*)/gi, (tag, name: string) =>
    isTag(name) ? tag : escaped(tag),
  );
}

/** `notes` gathers the footnotes' HTML, which goes after the text. */
function footnotes(
  notes: string[],
  defined: (label: string) => boolean,
): TokenizerAndRendererExtension[] {
  const id = (label: string): string => `footnote-${encodeURIComponent(label)}`;
  return [
    {
      name: 'footnote',
      level: 'block',
      tokenizer(source) {
        const found =
          /^\[\^([^\]\s]+)\]:[ \t]*(.*(?:\n(?!\[\^|#|\n).+|\n+(?: {2,}|\t).+)*)\n*/.exec(source);
        if (!found) return undefined;
        const tokens = this.lexer.inline(found[2]!.replace(/\s+/g, ' '));
        return { type: 'footnote', raw: found[0], label: found[1], tokens };
      },
      renderer({ label, tokens }) {
        notes.push(
          `<aside id="${id(label as string)}">${this.parser.parseInline(tokens!)}</aside>`,
        );
        return '';
      },
    },
    {
      name: 'call',
      level: 'inline',
      tokenizer(source) {
        const found = /^\[\^([^\]\s]+)\]/.exec(source);
        return found && defined(found[1]!)
          ? { type: 'call', raw: found[0], label: found[1] }
          : undefined;
      },
      renderer: ({ label }) => `<a href="#${id(label as string)}">†</a>`,
    },
  ];
}

/** The title becomes the outermost heading, and the other fields a note. */
function addFrontMatter(yaml: string, outline: Outline): void {
  let fields: unknown;
  try {
    fields = parseYaml(yaml, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false });
  } catch {
    // What is not YAML after all is kept as it stands.
  }
  if (!isFields(fields)) return outline.note('About this document', yaml);
  const { title, ...others } = fields;
  if (typeof title === 'string') outline.heading(0, title);
  outline.note(
    'About this document',
    linesOfFields(typeof title === 'string' ? others : fields).join(' '),
  );
}

export function readMarkdown(whole: string, outline: Outline): void {
  checkDepth(whole, outline.name);
  const [front = '', yaml] = FRONT_MATTER.exec(whole) ?? [];
  if (yaml) addFrontMatter(yaml, outline);
  const text = whole.slice(front.length);

  const notes: string[] = [];
  const labels = new Set([...text.matchAll(/^\[\^([^\]\s]+)\]:/gm)].map(([, label]) => label));
  const [definition, call] = footnotes(notes, (label) => labels.has(label));
  // A definition may follow a paragraph with no blank line, as long as it starts its own.
  const start = (source: string): number | undefined =>
    /\n\[\^[^\]\s]+\]:/.exec(source.slice(0, 5000))?.index;
  const marked = new Marked({
    extensions: labels.size > 0 ? [{ ...definition!, start }, call!] : [],
    renderer: {
      html: ({ text: html }) => withUnknownTagsAsText(html),
      image: ({ text: description }) => escaped(description),
      // One tilde more often means "about" or "to".
      del({ raw, tokens }) {
        return raw.startsWith('~~') ? false : `~${this.parser.parseInline(tokens)}~`;
      },
    },
  });
  let end = front.length;
  const html = marked.lexer(text).map((token) => {
    const from = Math.max(end, whole.indexOf(token.raw.slice(0, 20), end));
    end = from + token.raw.length;
    return `<${PLACE_TAG} start="${from}" end="${from + token.raw.trimEnd().length}"/>${marked.parser([token])}`;
  });
  readPages([{ root: parseTree([...html, ...notes].join(''), { html: true }) }], outline);
}
