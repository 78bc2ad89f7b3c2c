// Turns pages of positioned words into blocks: headings, paragraphs, lists and tables, in reading order.

import type { Place } from '../blocks.ts';
import type { Outline } from '../outline.ts';
import type { Cell } from '../tables/grid.ts';
import { addTable } from '../tables/shape.ts';
import { inReadingOrder } from './columns.ts';
import { readsFromRight } from './direction.ts';
import { tieFootnotes, withNotes } from './footnotes.ts';
import { findHeadings } from './headings.ts';
import { withoutMargins, type Lined } from './margins.ts';
import { finishSentences, ITEM_NUMBER, paragraphsOf, type Paragraph } from './paragraphs.ts';
import { rowsOf, type FoundTable, type Row } from './rows.ts';
import { withRuledTables } from './ruled.ts';
import { boxOn, extentOf, right, usualSize, type Piece, type Sheet } from './sheet.ts';
import { findTables } from './tables.ts';
import { spellingsIn } from './wrapping.ts';

type Part = Paragraph | (FoundTable & { sheet: Sheet });

/** Two headings in a row, as a company's name above a statement's, are one if they are this short together. */
const MAX_JOINED_HEADING = 160;

/** A page that is read from the right is mirrored, so that all that follows can read from the left. */
function lined(sheet: Sheet): Lined {
  const fromRight = readsFromRight(sheet.pieces);
  const rows = rowsOf(withRuledTables(sheet, fromRight), fromRight);
  if (!fromRight) return { ...sheet, pieces: [], rows };
  return {
    ...sheet,
    pieces: [],
    rows: rows.map((row) => row.map((run) => ({ ...run, x: sheet.width - right(run) })).reverse()),
    rules: sheet.rules.map((rule) => ({
      ...rule,
      left: sheet.width - rule.right,
      right: sheet.width - rule.left,
    })),
  };
}

/** `last` is what the page before ends with. */
function partsOf(sheet: Lined, known: ReadonlySet<string>, last?: Part): Part[] {
  const earlier =
    last && 'grid' in last && last.sheet.number === sheet.number - 1 ? last : undefined;
  return inReadingOrder(sheet.rows).flatMap((column, i) => {
    const edge = extentOf(column.flat()).right;
    const prose = (rows: Row[]): Part[] => {
      const at = rows.findIndex((row) => row.some(({ table }) => table));
      if (at < 0) return paragraphsOf(rows, sheet, edge, known);
      const beside = rows[at]!.filter(({ table }) => !table);
      return [
        ...prose(rows.slice(0, at)),
        ...rows[at]!.flatMap(({ table }) => (table ? { ...table, sheet } : [])),
        ...prose([...(beside.length > 0 ? [beside] : []), ...rows.slice(at + 1)]),
      ];
    };
    return findTables(column, sheet.rules, i === 0 ? earlier : undefined).flatMap((part) =>
      Array.isArray(part) ? prose(part) : { ...part, sheet },
    );
  });
}

function cellsOf({ grid }: FoundTable): Cell[] {
  return [...new Set(grid.flat())].filter((cell) => cell !== undefined);
}

function placeOf(sheet: Sheet, pieces: readonly Piece[]): Place {
  const doubtful = pieces.flatMap((piece) => piece.doubtful ?? []);
  return {
    page: sheet.number,
    ...(sheet.recognised && { scan: { box: boxOn(sheet, extentOf(pieces)), doubtful } }),
  };
}

function addParagraph({ text, level, listed, sheet }: Paragraph, outline: Outline): void {
  const last = outline.blocks.at(-1);
  const follows = last?.kind === 'heading' && last.level === level && last.page === sheet.number;
  if (follows && last.text.length + text.length < MAX_JOINED_HEADING) {
    outline.blocks.pop();
    outline.heading(level, `${last.text}: ${text}`);
  } else if (level) {
    outline.heading(level, text);
  } else if (listed) {
    outline.item(text.replace(ITEM_NUMBER, ''), 0, ITEM_NUMBER.exec(text)?.[1]);
  } else {
    outline.paragraph(text);
  }
}

/** Takes the sheets one at a time, so that only their rows are kept and not every word. */
export class Layout {
  readonly #sheets: Lined[] = [];

  add(sheet: Sheet): void {
    this.#sheets.push(lined(sheet));
  }

  writeTo(outline: Outline): void {
    const sheets = this.#sheets.sort((a, b) => a.number - b.number);
    const runs = sheets.flatMap(({ rows }) => rows.flat());
    // Tables are often in smaller type than the text.
    const ofProse = runs.filter(({ text }) => text.length > 60);
    const body = usualSize(
      ofProse.length > 5 ? ofProse : runs.flatMap((run) => run.table?.pieces ?? run),
    );
    const known = spellingsIn(runs.map(({ text }) => text));
    const notes: string[] = [];
    const parts: Part[] = [];
    for (const sheet of withoutMargins(sheets, body)) {
      const own = partsOf(sheet, known, parts.at(-1));
      tieFootnotes(
        own.map((part) => ('grid' in part ? cellsOf(part) : part)),
        body,
        notes,
        outline,
      );
      parts.push(...own.filter((part) => 'grid' in part || part.text));
    }
    const paragraphs = parts.map((part) => ('grid' in part ? undefined : part));
    findHeadings(
      paragraphs.filter((paragraph) => paragraph !== undefined),
      body,
    );
    finishSentences(paragraphs, body, known);

    for (const part of parts) {
      outline.place = placeOf(part.sheet, 'grid' in part ? part.pieces : part.lines);
      for (const holder of 'grid' in part ? cellsOf(part) : [part])
        holder.text = withNotes(holder.text, notes);
      if ('grid' in part)
        addTable(outline, part.grid, {
          caption: part.caption,
          headerRows: part.grid.slice(0, part.headerRows),
        });
      else if (part.text) addParagraph(part, outline);
    }
  }
}
