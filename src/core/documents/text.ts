// Reads plain text, in which only blank lines, list marks, underlining and lining up give structure.

import type { Outline } from './outline.ts';
import { addTable } from './tables/shape.ts';
import { typedGrid } from './tables/typed.ts';

const LIST_ITEM = /^(?:[-*•]|(\d{1,3}[.)]))\s+/;
const UNDERLINE = /^([=-])\1{2,}$/;

/** Lines that were wrapped to a width are joined again; paragraphs and list items keep their own. */
function readLines(lines: readonly string[], offset: number, outline: Outline): void {
  let [start, end, joined] = [offset, offset, ''];
  lines.forEach((raw, i) => {
    const [line, next] = [raw.trim(), lines[i + 1]?.trim() ?? ''];
    joined += UNDERLINE.test(line) ? '' : `${line} `;
    end += raw.length + 1;
    const breaks = LIST_ITEM.test(next) || UNDERLINE.test(next) || UNDERLINE.test(line);
    if (line && next && !breaks && (line.length > 45 || /^\p{Ll}/u.test(next))) return;
    const item = LIST_ITEM.exec(joined);
    // The items of a list share the place of the first.
    if (!item || outline.blocks.at(-1)?.kind !== 'list') outline.place = { start, end: end - 1 };
    else outline.blocks.at(-1)!.end = end - 1;
    const underlined = UNDERLINE.test(next) && Math.abs(next.length - joined.length) < 5;
    if (underlined) outline.heading(next.startsWith('=') ? 1 : 2, joined);
    else if (item) outline.item(joined.slice(item[0].length), 0, item[1]);
    else outline.paragraph(joined);
    [start, joined] = [end, ''];
  });
}

export function readPlainText(text: string, outline: Outline): void {
  let start = 0;
  for (const paragraph of text.split(/(?<=\S[ \t]{0,80}\n)(?=[ \t]*\n)/)) {
    const lines = paragraph.split('\n');
    const grid = typedGrid(lines.filter((line) => line.trim()));
    outline.place = { start, end: start + paragraph.length };
    if (grid) addTable(outline, grid);
    else readLines(lines, start, outline);
    start += paragraph.length;
  }
}
