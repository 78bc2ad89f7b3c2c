// Finds the structure that people type without Markdown: a line for each point, wrapped lines, and columns.

import { findMarks, liftMarkers } from '../../text/markers.ts';
import type { Span } from '../../text/sentences.ts';
import { terms } from '../../text/words.ts';
import { sliceOf, type Line } from './line.ts';
import type { Node } from './nodes.ts';
import { ADDRESS, BY_SURNAME, FILE_NAME } from './patterns.ts';

const NAMES_A_SOURCE = new RegExp(`${ADDRESS}|${FILE_NAME}`, 'iu');
/** Editors wrap at between these many characters. */
const WRAPPED = { least: 55, most: 125 };

function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** Cut at bars, tabs and wide gaps. A line's own text has only single spaces, so gaps show in the Markdown. */
function cellsOf(line: Line, markdown: string): Line[] {
  const { text, places } = line;
  const gaps = spansOf(text, / ?\| ?| /g).filter(
    ({ start, end }) =>
      text.slice(start, end).includes('|') ||
      /\t|(?<![.!?]) {2}/.test(
        markdown.slice((places[start - 1]?.end ?? 1) - 1, places[end]?.start),
      ),
  );
  const cells = [...gaps, undefined].map((gap, i) =>
    sliceOf(line, gaps[i - 1]?.end ?? 0, gap?.start),
  );
  return cells.slice(Number(text.startsWith('|')), cells.length - Number(text.endsWith('|')));
}

function goesOn(line: string, next: string, isWrapped: boolean): boolean {
  if (!/[\p{L}\p{N}]/u.test(liftMarkers(next).text)) return true;
  if (NAMES_A_SOURCE.exec(next)?.index === 0)
    return /^\W*\d/.test(line) && !NAMES_A_SOURCE.test(line);
  if (findMarks(next)[0]?.start === 0 || /^\d+[.)] /.test(next) || /[:：]$/.test(line))
    return false;
  if (BY_SURNAME.test(next) && !/[,&]$/.test(line)) return false;
  const lastWord = /\b[a-z]+$/.exec(line)?.[0];
  const isUnfinished =
    /[,;(]$/.test(line) || (lastWord !== undefined && terms(lastWord).length === 0);
  const isLabelled = /^[^.:]{1,40}: /.test(next) && /^\p{Lu}/u.test(next);
  const endsInMark = findMarks(line).at(-1)?.end === line.length;
  return (
    /^\p{Ll}(?!\p{Lu}|\) )/u.test(next) || isUnfinished || (isWrapped && !isLabelled && !endsInMark)
  );
}

/** A paragraph for each line that stands by itself, and a table for lines that have the same columns. */
export function typedNodes(whole: Line, markdown: string): Node[] {
  const spans = spansOf(whole.text, /.+/g).filter(
    ({ start, end }) => !/^[-=+|: ]+$/.test(whole.text.slice(start, end)),
  );
  const lines = spans.map(({ start, end }) => sliceOf(whole, start, end));
  const cells = lines.map((line) => (lines.length > 1 ? cellsOf(line, markdown) : []));
  const widths = lines.map(({ places }) => places.at(-1)!.end - places[0]!.start);
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  // Points on lines of their own all lack a full stop, or all have one.
  const isProse = widest <= WRAPPED.most && /[.!?]\S*(?: \S+)?$/.test(whole.text);

  const nodes: Node[] = [];
  for (let i = 0, last = 0; i < lines.length; i = ++last) {
    while (cells[i]!.length > 1 && cells[last + 1]?.length === cells[i]!.length) last++;
    if (last > i) {
      nodes.push({ kind: 'table', rows: cells.slice(i, last + 1) });
      continue;
    }
    const isWrapped = (): boolean =>
      isProse && widths[last]! >= Math.max(WRAPPED.least, 0.75 * widest);
    while (lines[last + 1] && goesOn(lines[last]!.text, lines[last + 1]!.text, isWrapped())) last++;
    const line = sliceOf(whole, spans[i]!.start, spans[last]!.end);
    nodes.push({ kind: 'paragraph', line: { ...line, text: line.text.replaceAll('\n', ' ') } });
  }
  return nodes;
}
