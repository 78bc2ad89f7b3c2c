// Puts a table's rows into words, each cell after its column's name, so that a row stands by itself.

export type Grid = string[][];

/** How many rows of titles and notes may stand above the header. */
export const MAX_PREAMBLE = 20;

export function filled(row: readonly string[]): number {
  return row.filter(Boolean).length;
}

/** Figures are data, unless they are years over columns. */
export function couldBeHeader(row: readonly string[]): boolean {
  const figures = row.filter((cell) => /\d/.test(cell) && !/\p{L}/u.test(cell));
  const years =
    figures.length > 1 && figures.every((cell) => /^(?:1[89]|20)\d\d(?:\D\d{2,4})?$/.test(cell));
  return (figures.length === 0 || years) && row.every((cell) => cell.length <= 200);
}

/** The first row that is as wide as most, and at least half full. The rows above it are titles. */
export function firstFullRow(rows: Grid): number {
  const top = rows.slice(0, MAX_PREAMBLE);
  const reach = (row: string[]): number => row.findLastIndex(Boolean) + 1;
  const reaches = top
    .filter((row) => filled(row) > 1)
    .map(reach)
    .sort((a, b) => a - b);
  const width = reaches[reaches.length >> 1] ?? 0;
  return Math.max(
    0,
    top.findIndex((row) => reach(row) >= width && filled(row) >= Math.max(2, width / 2)),
  );
}

export function rowText(row: readonly string[], names: readonly string[] = []): string {
  const cells = row.flatMap((cell, i) => {
    const name = names[i]?.replace(/\s*:$/, '');
    return cell ? [(name ? `${name}: ${cell}` : cell).replace(/\s+/g, ' ')] : [];
  });
  const text = cells.join('; ');
  return !text || /[.!?。！？]$/.test(text) ? text : `${text}.`;
}
