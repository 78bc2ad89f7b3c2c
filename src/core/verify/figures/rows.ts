// The rows of a passage's tables, from its grid or from Markdown, in one shape.

import { Outline } from '../../documents/outline.ts';
import { withCaptions } from '../../documents/tables/captions.ts';
import { kindOf } from '../../documents/tables/figures.ts';
import { plainRow } from '../../documents/tables/grid.ts';
import { passagesOfTable } from '../../documents/tables/lines.ts';
import { addTable } from '../../documents/tables/shape.ts';
import type { Grid } from '../../passage.ts';
import type { Span } from '../../text/sentences.ts';
import type { Source } from '../evidence.ts';
import { quantities, writeLike, type Quantity } from './quantities.ts';

/** Its span is its place in the passage's text. */
export interface Cell extends Span {
  header: string;
  /** With its sign and unit. */
  text: string;
  /** Present if it holds one amount, and not words or a date. */
  quantity?: Quantity;
}

export interface Row extends Span {
  label: string;
  /** The groups of rows that it is in. */
  group: string;
  /** The words above its table, if they are not the passage's title. */
  caption: string;
  cells: Cell[];
  /** Its footnotes, or all its words if it has no cells. */
  note: string;
}

function cellOf(text: string, header: string, unit = ''): Pick<Cell, 'text' | 'quantity'> {
  const [found, ...more] = quantities(text);
  const isAmount =
    found && more.length === 0 && !found.spelled && /^\W*(?:[A-Z]{1,3}\W*)?\d/.test(text);
  const isDate = kindOf(text) === 'period' && (!/^\d+$/.test(text) || /year|date|^$/i.test(header));
  if (!isAmount || isDate || found.unit === 'time' || text.length - found.end > 24) return { text };
  // A unit that a header gives is not among the cell's own words.
  const given = quantities(
    unit.replace(/^(?:[A-Z]{0,2}(\p{Sc}))? ?(?:(USD|EUR|GBP) ?)?/u, '$1$2 1 '),
  )[0]!;
  const scale = found.scale === 1 ? given.scale : 1;
  const quantity = {
    ...found,
    value: found.value * scale,
    step: found.step * scale,
    scale: found.scale * scale,
    unit: found.unit.replace('year', '') || given.unit,
  };
  const same = scale === 1 && (quantity.unit === found.unit || !quantity.unit);
  return { text: same ? text : writeLike(quantity.value, quantity), quantity };
}

function rowsOfGrid(text: string, { columns, headerColumns, rows }: Grid, caption = ''): Row[] {
  return rows.map(({ start, end, groups = [], cells }) => {
    const labels = cells.filter(({ column }) => column < Math.max(1, headerColumns));
    return {
      start,
      end,
      caption,
      group: groups.join(', '),
      label: labels.map((cell) => text.slice(cell.start, cell.end)).join(', '),
      cells: cells.slice(labels.length).map(({ column, start, end, unit }) => {
        const header = columns[column]?.join(', ') ?? '';
        return { start, end, header, ...cellOf(text.slice(start, end), header, unit) };
      }),
      note: text.slice(cells.at(-1)?.end ?? start, end).replace(/^\. ?/, ''),
    };
  });
}

/** Two or more lines with bars, and the line of dashes if there is one. */
const TABLE = /^(?:[^\n|]*\|[^\n]*(?:\n|$)){2,}/gm;
const DASHES = /^[\s|:]*-[-\s|:]*$/;

type Typed = Span & { cells: (Span & { text: string })[] };

function typedLines(table: string, from: number): Typed[] {
  const lines = [...table.matchAll(/[^\r\n]+/g)].filter(([line]) => !DASHES.test(line));
  const opens = /^\s*\|/.test(lines.at(-1)?.[0] ?? '');
  return lines.map(({ 0: line, index }) => {
    const start = from + index;
    const cells = [...`${line}|`.matchAll(/((?:\\\||[^|])*)\|/g)].map((cell) => {
      const at = start + cell.index + cell[1]!.search(/\S|$/);
      const text = cell[1]!.replace(/\*\*|__|`|\\(?=[|$*_])/g, '').replace(/<br ?\/?>/g, ' ');
      return { start: at, end: at + cell[1]!.trim().length, text };
    });
    return { start, end: start + line.length, cells: cells.slice(opens ? 1 : 0) };
  });
}

/** Moves the rows' spans from their wording to the lines that they were read from. */
function placedIn(lines: readonly Typed[], rows: readonly Row[], worded: string): Row[] {
  const bare = (text: string): string => text.replace(/[^\p{L}\d]/gu, '');
  let next = 0;
  return rows.map((row) => {
    const holds = ({ cells }: Typed): Span[] | undefined => {
      let at = -1;
      const found = row.cells.map(({ start, end }) => {
        const own = bare(worded.slice(start, end));
        const place = cells.findIndex(
          ({ text }, i) =>
            i > at &&
            text.trim() &&
            (own ? bare(text) && own.startsWith(bare(text).slice(0, 12)) : !bare(text)),
        );
        return place < 0 ? undefined : cells[(at = place)];
      });
      const labelled = bare(cells.map(({ text }) => text).join('')).includes(
        bare(row.label).slice(0, 6),
      );
      const enough = 2 * found.filter(Boolean).length > found.length;
      return labelled && enough ? found.map((cell) => cell ?? cells[0]!) : undefined;
    };
    // Headers and the names of groups are the only lines that make no row.
    const ahead = lines.slice(next, next + 12).findIndex(holds);
    const line = lines[Math.min(next + Math.max(0, ahead), lines.length - 1)]!;
    next += ahead + 1;
    const spans = holds(line);
    const cells = row.cells.map((cell, i) => {
      const { start, end } = spans?.[i] ?? line;
      return { ...cell, start, end };
    });
    return { ...row, start: line.start, end: line.end, cells };
  });
}

/** Reads it as a file's table is read, so that headers, units and signs come out the same. */
function rowsOfMarkdown({ title, text }: Source, table: string, from: number): Row[] {
  const lines = typedLines(table, from);
  const hasDashes = table.split('\n', 4).some((line) => DASHES.test(line));
  if (!hasDashes && lines.some(({ cells }) => cells.length !== lines[0]!.cells.length)) return [];
  const outline = new Outline(title);
  const above = text
    .slice(Math.max(0, from - 300), from)
    .trim()
    .split('\n')
    .at(-1)!;
  const caption = [title, above.includes('|') ? '' : above.replace(/[#*_]/g, '')].join(' ').trim();
  addTable(
    outline,
    lines.map(({ cells }) => plainRow(cells.map((cell) => cell.text))),
    { caption },
  );
  let worded = '';
  const rows = withCaptions(outline.blocks).flatMap((block) => {
    if (block.kind !== 'table') return [];
    const own = block.caption.replace(title, '').trim();
    return passagesOfTable(block).flatMap((passage) => {
      const shift = worded.length;
      worded += passage.text;
      return rowsOfGrid(passage.text, passage.table, own).map((row) => ({
        ...row,
        cells: row.cells.map((c) => ({ ...c, start: c.start + shift, end: c.end + shift })),
      }));
    });
  });
  return placedIn(lines, rows, worded);
}

export interface Parted {
  rows: Row[];
  /** The passage with blanks in place of its tables, so that offsets still hold. */
  prose: Source;
}

const known = new WeakMap<Source, Parted>();

export function parted(source: Source): Parted {
  if (known.has(source)) return known.get(source)!;
  const { title, text, table } = source;
  let rows = table ? rowsOfGrid(text, table) : [];
  const rest = table
    ? ''
    : text.replace(TABLE, (lines: string, from: number) => {
        const found = rowsOfMarkdown(source, lines, from);
        rows = rows.concat(found);
        return found.length > 0 ? '\n'.repeat(lines.length) : lines;
      });
  const parts = { rows, prose: rows.length > 0 ? { title, text: rest } : source };
  known.set(source, parts);
  return parts;
}
