// Reads plain text and Markdown into sections.

import { Lexer, type Token, type Tokens } from 'marked';
import type { Section } from './chunk.ts';
import { rowText } from './grid.ts';
import { Outline } from './outline.ts';

const LIST_ITEM = /^\s*(?:[-*•]|\d{1,3}[.)])\s/;

/** Lines that were wrapped to a width are joined again; paragraphs and list items keep their own. */
export function readPlainText(text: string): Section[] {
  const lines = text.split('\n').map((line) => line.trim());
  const joined = lines.map((line, i) => {
    const next = lines[i + 1] ?? '';
    const wrapped =
      line && next && !LIST_ITEM.test(next) && (line.length > 45 || /^\p{Ll}/u.test(next));
    return line + (wrapped ? ' ' : '\n');
  });
  return [{ headings: [], text: joined.join('') }];
}

function words(tokens: readonly Token[] = []): string {
  return tokens.map(plain).join('');
}

function plain(token: Token): string {
  switch (token.type) {
    case 'table': {
      const { header, rows } = token as Tokens.Table;
      const cells = (row: Tokens.TableCell[]): string[] => row.map((cell) => words(cell.tokens));
      return [
        ...(rows.length > 0 ? [] : [rowText(cells(header))]),
        ...rows.map((row) => rowText(cells(row), cells(header))),
      ].join('\n');
    }
    case 'list':
      return (token as Tokens.List).items.map((item) => `\n${words(item.tokens)}\n`).join('');
    case 'paragraph':
    case 'blockquote':
      return `${words(token.tokens)}\n`;
    case 'code':
      return `${(token as Tokens.Code).text}\n`;
    case 'html':
      return token.raw.replace(/<!--[^]*?(?:-->|$)|<[^<>]*>/g, ' ');
    case 'br':
    case 'space':
      return '\n';
    default:
      if ('tokens' in token && token.tokens) return words(token.tokens);
      return 'text' in token ? String(token.text).replaceAll('\n', ' ') : '';
  }
}

export function readMarkdown(text: string): Section[] {
  const outline = new Outline();
  const frontMatter = /^---\n(?:[\w-]+:.*\n)[^]*?(?<=\n)---\n/;
  for (const token of Lexer.lex(text.replace(frontMatter, ''))) {
    if (token.type === 'heading')
      outline.heading((token as Tokens.Heading).depth, words(token.tokens).trim());
    else outline.paragraph(plain(token));
  }
  return outline.sections();
}
