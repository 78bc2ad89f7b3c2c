// Reads the sheets of an Excel workbook. A formula gives the value that was saved with it.

import readWorkbook from 'read-excel-file/universal';
import { filled } from './grid.ts';
import { withXml } from './office.ts';
import type { Sheet } from './sheet.ts';

/** A time with no date is kept on day 0, of either of Excel's two calendars. */
const NO_DAY = /^(?:1899-|1904-01-01)/;

function cellText(cell: unknown): string {
  if (cell instanceof Date) {
    if (Number.isNaN(cell.getTime())) return '';
    const [day, time = ''] = new Date(Math.round(cell.getTime() / 1000) * 1000)
      .toISOString()
      .split('T');
    const clock = time.slice(0, 8).replace(/:00$/, '');
    return NO_DAY.test(day!) ? clock : clock === '00:00' ? day! : `${day} ${clock}`;
  }
  // Excel shows 15 digits, which hides the error of binary fractions.
  return String(
    typeof cell === 'number' && !Number.isInteger(cell)
      ? Number(cell.toPrecision(15))
      : (cell ?? ''),
  ).trim();
}

export async function readXlsx(bytes: Uint8Array, name: string): Promise<Sheet[]> {
  const book = await withXml(bytes, name, 'xlsx', (archive) => readWorkbook(archive));
  const sheets = book
    .map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((row) => row.map(cellText)).filter((row) => filled(row) > 0),
    }))
    .filter(({ rows }) => rows.length > 0);
  return sheets.length > 1 ? sheets : sheets.map(({ rows }) => ({ rows }));
}
