// Cuts a text into marked and unmarked runs, so that it can be shown without any markup in strings.

import type { Span } from '../../core/text/sentences.ts';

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
