// Finds the rows of a table that only name the rows after them, such as "Current assets:".

import type { Table } from '../blocks.ts';
import { withoutCalls } from '../inline.ts';
import { kindOf, leadsToDate } from './figures.ts';
import { figureColumns, isLone, textsIn, widthOf, type Row } from './grid.ts';

/** A line that sums up what is above it. It names itself, and is in no group. */
const SUM =
  /^(?:total \w|net cash|operating (?:income|loss|profit)|gross (?:profit|margin)|(?:income|earnings|profit|loss)\b.* before )/i;

/** `from` is the first row under the headers. */
export function groupsOf(rows: readonly Row[], from: number): Table['groups'] {
  const ofFigures = 2 * figureColumns(rows.slice(from)).length >= widthOf(rows) - 1;
  const labelOf = (i: number): string => withoutCalls(rows[i]![0]?.text ?? '');
  /** Undefined for a row with no label. */
  const indent = (i: number): number | undefined => rows[i]?.[0] && (rows[i][0].indent ?? 0);

  const labels = textsIn(rows.slice(from), 0);
  // Labels that come again can be told apart only by their groups.
  const ofAccounts =
    !rows[0]![0] ||
    leadsToDate(labelOf(0)) ||
    (new Set(labels).size < labels.length && isLone(rows[from]!));

  const isHeading = (i: number): boolean => {
    const [cell, second] = rows[i]!;
    if (!cell || !isLone(rows[i]!) || cell === rows[i - 1]?.[0]) return false;
    const looksIt =
      cell === second || (cell.strong && !rows[i + 1]?.[0]?.strong) || indent(i + 1)! > indent(i)!;
    if (looksIt || (labelOf(i).endsWith(':') && (ofFigures || from > 0))) return true;
    // In a list of records, a plain label may be one whose values are missing. In accounts it is a heading.
    const isRemark = /\d/.test(labelOf(i)) && kindOf(labelOf(i)) !== 'period';
    return ofFigures && !isRemark && (cell.indent !== undefined || ofAccounts);
  };

  /** A group is the rows that are set in under its heading, or else those up to a sum or the next heading. */
  const endOf = (heading: number): number => {
    const isSetIn = (i: number): boolean => (indent(i) ?? Infinity) > indent(heading)!;
    const indented = indent(heading + 1)! > indent(heading)!;
    let end = heading + 1;
    for (; end < rows.length; end++) {
      const isNet =
        /^net\b/i.test(labelOf(end)) && (!indented || indent(end) !== indent(heading + 1));
      // A plain "Total" needs its group, and is the last in it.
      const closed = SUM.test(labelOf(end)) || isNet || /^totals?$/i.test(labelOf(end - 1));
      const outside = indented
        ? !isSetIn(end)
        : indent(end)! < indent(heading)! || (isHeading(end) && !isSetIn(end));
      if (outside || (closed && end > heading + 1)) break;
    }
    return end;
  };

  const groups: Table['groups'] = [];
  for (let row = from; row < rows.length - 1; row++) {
    const end = isHeading(row) ? endOf(row) : row;
    if (end > row + 1) groups.push({ row, end });
  }
  return groups;
}
