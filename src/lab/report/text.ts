// A report as Markdown, and as plain text for a terminal.

import { meaningOf } from '../glossary.ts';
import { partsOf, treeOf, type Branch, type Table } from './layout.ts';
import type { Report } from './report.ts';

interface Style {
  /** Makes someone else's text safe on one line. */
  inline(text: string): string;
  heading(text: string, level: number): string;
  table(lines: string[][], words: number[]): string;
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

const MARKDOWN: Style = {
  inline: (text) => oneLine(text).replace(/[\\`*_[\]<>|&~$#]|:(?=\/\/)/g, '\\$&'),
  heading: (text, level) => `${'#'.repeat(level)} ${text}`,
  table([head = [], ...rows], words) {
    const rule = head.map((_, c) => (words.includes(c) ? '---' : '---:'));
    return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  },
};

const PLAIN: Style = {
  inline: oneLine,
  heading: (text, level) => (level > 2 ? text : `${text}\n${'='.repeat(text.length)}`),
  table(lines, words) {
    const widths = lines[0]!.map((_, c) => Math.max(...lines.map((cells) => cells[c]!.length)));
    const pad = (text: string, c: number): string =>
      words.includes(c) ? text.padEnd(widths[c]!) : text.padStart(widths[c]!);
    return lines.map((cells) => `  ${cells.map(pad).join('  ')}`.trimEnd()).join('\n');
  },
};

function write(report: Report, { inline, heading, table }: Style): string {
  const list = (branches: Branch[], indent = ''): string[] =>
    branches.flatMap(({ text, branches }) => [
      `${indent}- ${inline(text)}`,
      ...list(branches, `${indent}  `),
    ]);
  const tabulate = ({
    title,
    note,
    head,
    rows,
    words,
    terms = [],
  }: Table): (string | undefined)[] => [
    heading(inline(title), 3),
    table(
      [head, ...rows].map((cells) => cells.map(inline)),
      words,
    ),
    note && inline(note),
    terms.map((term) => `- ${inline(`${term.name}: ${meaningOf(term)}`)}`).join('\n'),
  ];
  const tree = list(treeOf(report)).join('\n');
  const blocks = [
    ...partsOf(report).flatMap(({ title, about, caveats, tables }) => [
      heading(inline(title), 2),
      inline(about),
      caveats.map((caveat) => `- ${inline(caveat)}`).join('\n'),
      ...tables.flatMap(tabulate),
    ]),
    tree && heading('What to deploy', 2),
    tree,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

export function toMarkdown(report: Report): string {
  return `# Citeloop report\n\n${write(report, MARKDOWN)}\n`;
}

export function toPlainText(report: Report): string {
  return write(report, PLAIN);
}
