// What to mark in a text, or on its page.

import type { Passage } from '../../core/ports.ts';
import type { Span } from '../../core/text/sentences.ts';

/** Marked and unmarked runs, so that it can be shown without any markup in strings. */
export function highlight<Mark extends Span>(
  text: string,
  spans: readonly Mark[],
): { text: string; mark?: Mark }[] {
  const runs: { text: string; mark?: Mark }[] = [];
  let at = 0;
  for (const mark of spans.toSorted((a, b) => a.start - b.start)) {
    if (mark.end <= at) continue;
    const start = Math.max(at, mark.start);
    runs.push({ text: text.slice(at, start) }, { text: text.slice(start, mark.end), mark });
    at = mark.end;
  }
  return [...runs, { text: text.slice(at) }].filter((run) => run.text);
}

/** The words to find on its page: with no spans, all. A row is printed without the headers and units that its passage adds. */
export function printedQuotes({ text, table }: Passage, spans: readonly Span[]): string[] {
  const wanted = spans.length > 0 ? spans : (table?.rows ?? [{ start: 0, end: text.length }]);
  return wanted.map(({ start, end }) => {
    const cells = table?.rows.find((row) => row.start === start)?.cells;
    const printed = cells?.map((cell) =>
      text.slice(cell.start, cell.end).replace(cell.unit ? /(?<=\d) \p{L}.*/u : /$/, ''),
    );
    return printed?.join(' ') ?? text.slice(start, end);
  });
}
