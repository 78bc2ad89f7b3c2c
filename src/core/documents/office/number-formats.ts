// Shows a number as a spreadsheet does: 4.5%, €1,200 or 37:30.

import { format, getFormatFromId, isDateFormat } from 'numfmt';

/** These built-in formats follow the settings of whoever opens the file. ISO dates cannot be misread. */
const LOCAL_DATES: Record<number, string> = { 14: 'yyyy-mm-dd', 22: 'yyyy-mm-dd hh:mm' };
/** Days between Excel's two calendars, which start in 1900 and 1904. */
const LATER_START = 1462;

export function builtInFormat(id: number): string {
  const pattern = getFormatFromId(id);
  // Nor does the file say which currency the built-in ones show.
  return (
    LOCAL_DATES[id] ?? (pattern === 'm/d/yyyy' ? LOCAL_DATES[14]! : pattern.replaceAll('$', ''))
  );
}

export function shownNumber(value: number, pattern: string, from1904 = false): string {
  // Excel keeps 15 digits, which hides the error of binary fractions.
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (/^(?:general|@|)$/i.test(pattern)) return plain;
  try {
    const isDay =
      from1904 && isDateFormat(pattern) && /[dy]/i.test(pattern.replace(/\[.*?\]/g, ''));
    return format(pattern, isDay ? value + LATER_START : value, {
      overflow: plain,
      nbsp: false,
    }).trim();
  } catch {
    return plain;
  }
}
