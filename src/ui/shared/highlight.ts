// Cuts a text into marked and unmarked runs, so that it can be shown without any markup in strings.

import type { Span } from '../../core/text/sentences.ts';

export function highlight(
  text: string,
  spans: readonly Span[],
): { text: string; marked: boolean }[] {
  const runs: { text: string; marked: boolean }[] = [];
  let at = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= at) continue;
    runs.push({ text: text.slice(at, Math.max(at, start)), marked: false });
    runs.push({ text: text.slice(Math.max(at, start), end), marked: true });
    at = end;
  }
  return [...runs, { text: text.slice(at), marked: false }].filter((run) => run.text);
}
