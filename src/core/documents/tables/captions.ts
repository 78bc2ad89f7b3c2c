// Gives each table what stands above it: its title and unit, or the headers of the table that it continues.

import { sentences } from '../../text/sentences.ts';
import type { Block, Table } from '../blocks.ts';
import { kindOf, usualKind } from './figures.ts';
import { isUnitLine, unitIn } from './units.ts';

const MAX_LINES = 3;
const MAX_TITLE = 100;
const MAX_LEAD_IN = 240;
const NUMBERED = /^(?:Table|Exhibit|Schedule) [\dA-Z][\d.-]*\b/;
const CONTINUED = /\bcont(?:inued|['’]?d|\.)\)?\s*$/i;

function together(a: Block, b: Block): boolean {
  return a.slide === b.slide && a.sheet === b.sheet && a.page === b.page;
}

/** Takes the short lines above the table out of `before`. The sentence that leads in to it also stays. */
function captionAbove(before: Block[], table: Table): string[] {
  const lines: string[] = [];
  while (lines.length < MAX_LINES) {
    const block = before.at(-1);
    if (
      !block ||
      !(together(block, table) || (block.kind === 'paragraph' && block.text.endsWith(':')))
    )
      break;
    if (block.kind === 'heading' && isUnitLine(block.text)) lines.unshift(block.text);
    else if (block.kind !== 'paragraph') break;
    else {
      const { text, notes } = block;
      const isTitle = text.length <= MAX_TITLE && !/[.!?:。]$/.test(text);
      if (
        !notes &&
        (isTitle ||
          isUnitLine(text) ||
          (NUMBERED.test(text) && text.length <= MAX_LEAD_IN && lines.length === 0))
      ) {
        lines.unshift(text);
      } else {
        const last = sentences(text).at(-1) ?? '';
        if (last.length <= MAX_LEAD_IN && (last.endsWith(':') || unitIn(last)))
          lines.unshift(last.replace(/[:.]$/, ''));
        else if (unitIn(last))
          lines.unshift(/\([^()]*\)[:.]?$/.exec(last)?.[0].replace(/[:.]$/, '') ?? '');
        break;
      }
    }
    before.pop();
  }
  return lines;
}

/** A heading such as "Results (in millions)" gives its unit to the table right under it. */
function unitOfHeading(block: Block | undefined): string {
  if (block?.kind !== 'heading' || !unitIn(block.text)) return '';
  return /\([^()]*\)$/.exec(block.text)?.[0] ?? block.text;
}

function widthOf({ rows }: Table): number {
  return rows.reduce((most, row) => Math.max(most, row.length), 0);
}

/** Whether its own first row is one more row of the table before, and was only taken for a header. */
function goesOn(earlier: Table, table: Table): boolean {
  if (earlier.headerRows === 0 || widthOf(earlier) !== widthOf(table)) return false;
  const body = earlier.rows.slice(earlier.headerRows);
  const first = table.rows[0]!;
  const repeats = earlier.rows
    .slice(0, earlier.headerRows)
    .some((row) => row.join() === first.join());
  const alike = first.every(
    (text, column) =>
      kindOf(text) === 'nothing' || kindOf(text) === usualKind(body.map((row) => row[column])),
  );
  return (
    table.headerRows === 0 || (alike && !repeats && table.headerRows === 1 && table.caption === '')
  );
}

function withHeadersOf(earlier: Table, table: Table): Table {
  const shift = earlier.headerRows;
  return {
    ...table,
    headerRows: shift,
    rows: [...earlier.rows.slice(0, shift), ...table.rows],
    merges: [
      ...earlier.merges.filter(({ row }) => row < shift),
      ...table.merges.map((merge) => ({ ...merge, row: merge.row + shift })),
    ],
    groups: table.groups.map(({ row, end }) => ({ row: row + shift, end: end + shift })),
    notes: table.notes.map((note) => ({ ...note, row: note.row + shift })),
  };
}

/** On pages, a table that follows another with nothing between them is a further part of it. */
function continued(before: readonly Block[], table: Table): Table {
  const earlier = before.findLast(
    (block, i) =>
      i < before.length - MAX_LINES ||
      !('text' in block) ||
      (block.kind !== 'note' && !CONTINUED.test(block.text)),
  );
  if (earlier?.kind !== 'table' || !table.page || !earlier.page || table.page - earlier.page > 1)
    return table;
  const titled = table.caption !== '' && !CONTINUED.test(table.caption);
  if (titled) return table;
  const whole =
    goesOn(earlier, { ...table, caption: '' }) &&
    (table.page > earlier.page || table.headerRows === 0)
      ? withHeadersOf(earlier, table)
      : table;
  return {
    ...whole,
    caption: widthOf(earlier) === widthOf(table) ? earlier.caption : table.caption,
  };
}

export function withCaptions(blocks: readonly Block[]): Block[] {
  const done: Block[] = [];
  for (const block of blocks) {
    if (block.kind !== 'table') {
      done.push(block);
      continue;
    }
    // A sheet's reader has already given each table the titles that are its own.
    const lines = [...(block.cell ? [] : captionAbove(done, block)), block.caption];
    if (!unitIn(lines.join(' '))) lines.push(unitOfHeading(done.at(-1)));
    done.push(continued(done, { ...block, caption: lines.filter(Boolean).join(' ') }));
  }
  return done;
}
