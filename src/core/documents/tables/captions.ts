// Gives each table what stands above it: its title and unit, or the headers of the table that it continues.

import { sentences } from '../../text/sentences.ts';
import { countColumns, together, type Block, type Table } from '../blocks.ts';
import { figureOf, usualKind, type Kind } from './figures.ts';
import { isScale, isUnitLine, unitIn } from './units.ts';

const MAX_LINES = 3;
const MAX_TITLE = 100;
const MAX_LEAD_IN = 240;
const NUMBERED = /^(?:Table|Exhibit|Schedule) [\dA-Z][\d.-]*\b/;
const CONTINUED = /\bcont(?:inued|['’]?d|\.)\)?\s*$/i;

/** Takes the short lines above the table out of `before`. The sentence that leads in to it also stays. */
function captionAbove(before: Block[], table: Table): string[] {
  const lines: string[] = [];
  const titled = table.caption !== '' && !table.page && !isUnitLine(table.caption);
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
      const isTitle = !titled && text.length <= MAX_TITLE && !/[.!?:。]$|; .*; /.test(text);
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

function kindsOf({ rows }: Table, from: number, to?: number): Kind[] {
  return Array.from({ length: countColumns(rows) }, (_, column) =>
    usualKind(rows.slice(from, to).map((row) => row[column])),
  );
}

function headersOf({ rows, headerRows }: Table): string[] {
  return rows.slice(0, headerRows).map((row) => row.slice(1).join());
}

/** Whether it has no headers of its own. At the top of a page, one more row may have been taken for them. */
function goesOn(earlier: Table, table: Table): boolean {
  const mistaken =
    table.headerRows === 1 &&
    table.page! > earlier.page! &&
    !headersOf(earlier).includes(headersOf(table)[0]!);
  if (earlier.headerRows === 0 || (table.headerRows > 0 && !mistaken)) return false;
  const usual = kindsOf(earlier, earlier.headerRows);
  return kindsOf(table, 0, mistaken ? 1 : undefined).every(
    (kind, column) => kind === 'nothing' || kind === usual[column],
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
  if (titled || countColumns(earlier.rows) !== countColumns(table.rows)) return table;
  if (goesOn(earlier, table)) return { ...withHeadersOf(earlier, table), caption: earlier.caption };
  // With the same headers, or the same but for their dates, it has the same title and unit.
  const [above, own] = [earlier, table].map((one) => headersOf(one).at(-1)?.replace(/\P{L}/gu, ''));
  return above === own ? { ...table, caption: earlier.caption } : table;
}

/** Reports may state the unit once, in brackets at the top of each page, for all its sums of money. */
function unitOfPage(blocks: readonly Block[], table: Table): string {
  if (!table.page || !table.rows.some((row) => row.some((text) => figureOf(text)?.currency)))
    return '';
  const first = blocks.findIndex(({ page }) => page === table.page);
  const top = blocks.slice(first, first + MAX_LINES + 1).filter(({ page }) => page === table.page);
  return (
    top.flatMap((block) =>
      'text' in block && /^\(.*\)$/.test(block.text) && isUnitLine(block.text) ? block.text : [],
    )[0] ?? ''
  );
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
    const table = continued(done, { ...block, caption: lines.filter(Boolean).join(' ') });
    const inHeaders = table.rows
      .slice(0, table.headerRows)
      .flat()
      .some((text) => isScale(unitIn(text)));
    if (!inHeaders && !unitIn(table.caption))
      table.caption =
        `${table.caption} ${unitOfHeading(done.at(-1)) || unitOfPage(blocks, table)}`.trim();
    done.push(table);
  }
  return done;
}
