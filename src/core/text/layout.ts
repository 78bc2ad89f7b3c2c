// The lists and tables of a writer's reply. An item or a cell becomes a sentence that stands by itself,
// with its lead-in or its headers, since "copper" alone is borne out by any passage that has the word.

import { liftMarkers } from './markers.ts';
import { NARROWING_HEADER, NO_VALUE, PLAIN_HEADER, SOURCE_COLUMN } from './table-words.ts';

/** Where a sentence stands in a list or a table. Its own words begin at `from`, after those that it inherits. */
export type Place =
  | { kind: 'item'; from: number; depth: number }
  | { kind: 'cell'; from: number; head: string[]; row: number; label: string; column: number };

export interface CitedSentence {
  /** Plain text: no markers, bullets or emphasis. */
  text: string;
  /** Passage numbers from 1, ascending, each once, in range. */
  citations: number[];
  /** Set on a Markdown heading that cites nothing, and on a lead-in that is checked with its items. */
  heading?: true;
  place?: Place;
}

/** A header row, the rule under it, and the rows. */
export const TABLE = /^([ \t]*\|.*\n[ \t]*\|?[ \t]*:?-+:?[ \t]*\|[-:| \t]*(?:\n[ \t]*\|.*)+)/m;
/** Words that only announce a list. */
const ANNOUNCING =
  /^(?:(?:based on|according to) the \w+, )|^(?:here|below) (?:is|are) |^here['’]s | (?:as follows|the following)$/gi;
const SENTENCE_WORDS = 5;

export function ownWords({ text, place }: CitedSentence): string {
  return place?.kind === 'cell' ? text.slice(place.from, -1) : text.slice(place?.from);
}

/** `indents` has an entry for each sentence: how far it is indented if it opens an item, and else undefined. */
export function withLeadIns(
  sentences: readonly CitedSentence[],
  indents: readonly (number | undefined)[],
): CitedSentence[] {
  const read: CitedSentence[] = [];
  /** What the next item may stand under, outermost first: places in `read`. */
  let above: { at: number; indent: number; citations: number[] }[] = [];
  sentences.forEach((sentence, at) => {
    const [indent, { text }] = [indents[at], sentence];
    const leads = sentence.heading || /[:：]$/.test(text);
    if (indent === undefined) {
      if (leads) above = [{ at, indent: -1, citations: sentence.citations }];
      else if (above.at(-1)?.indent === -1) above = [];
      return void read.push(sentence);
    }
    above = above.filter((one) => one.indent < indent);
    const parent = above.at(-1);
    const said = parent ? read[parent.at]!.text.replace(/[:：]$/, '') : '';
    const bare = said.replace(ANNOUNCING, '');
    const isSentence = (words: string): boolean =>
      /[.!?。]$/.test(words) && words.split(' ').length >= SENTENCE_WORDS;
    const lead =
      !said || isSentence(said) || (bare !== said && isSentence(text)) ? '' : `${bare}: `;
    const citations =
      sentence.citations.length > 0 || !lead ? sentence.citations : parent!.citations;
    if (lead) read[parent!.at] = { ...read[parent!.at]!, citations: [], heading: true };
    const depth = above.filter((one) => one.indent >= 0).length;
    read.push({ text: lead + text, citations, place: { kind: 'item', from: lead.length, depth } });
    above.push({ at, indent, citations });
  });
  return read;
}

/** A sentence for each cell after the first of its row. One that cites nothing takes its row's citations. */
export function cellsOf(table: string, inRange: (numbers: number[]) => number[]): CitedSentence[] {
  const [names = [], , ...body] = table.split('\n').map((line) =>
    line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/)
      .map((cell) => {
        const { text, markers } = liftMarkers(cell.replaceAll('\\|', '|').trim());
        return {
          text: text.trim().replace(/\.$/, ''),
          numbers: markers.flatMap(({ numbers }) => numbers),
        };
      }),
  );
  const isSource = (column: number): boolean =>
    SOURCE_COLUMN.test(names[column]?.text ?? '') ||
    /^passages?(?: numbers?)?$/i.test(names[column]?.text ?? '');
  const width = Math.max(names.length, ...body.map(({ length }) => length));
  const columns = Array.from({ length: width }, (_, i) => i).filter((column) => !isSource(column));
  const head = columns.map((column) => names[column]?.text ?? '');
  const hasRepeats = new Set(body.map((cells) => cells[columns[0]!]?.text)).size < body.length;

  return body.flatMap((cells, row) => {
    const ofRow = cells.flatMap(({ text, numbers }, column) =>
      isSource(column) ? [...numbers, ...(text.match(/\d+/g) ?? []).map(Number)] : numbers,
    );
    const [label = '', ...values] = columns.map((column) => cells[column]?.text ?? '');
    if (values.length === 0) {
      const place = { kind: 'item', from: head[0]!.length + 2, depth: 0 } as const;
      return label ? [{ text: `${head[0]}: ${label}`, citations: inRange(ofRow), place }] : [];
    }
    const labels = [label];
    return values.flatMap((value, i): CitedSentence[] => {
      if (NO_VALUE.test(value)) return [];
      const [column, name] = [i + 1, head[i + 1]!];
      const about = [...labels, PLAIN_HEADER.test(name) ? '' : name.toLowerCase()]
        .filter(Boolean)
        .join(', ');
      // "Apple | 2019 | 260" is not true of Apple alone.
      if (NARROWING_HEADER.test(name) || (hasRepeats && column === 1)) labels.push(value);
      const own = cells[columns[column]!]!.numbers;
      const place = { kind: 'cell', from: about.length + 2, head, row, label, column } as const;
      return [
        { text: `${about}: ${value}.`, citations: inRange(own.length > 0 ? own : ofRow), place },
      ];
    });
  });
}

/** A sentence, or a table. Each sentence goes by its place in the answer. */
export type Laid =
  { at: number } | { head: string[]; rows: { label: string; cells: (number | undefined)[] }[] };

export function layOut(sentences: readonly CitedSentence[]): Laid[] {
  const laid: Laid[] = [];
  sentences.forEach(({ place }, at) => {
    if (place?.kind !== 'cell') return void laid.push({ at });
    const before = sentences[at - 1]?.place;
    const sameTable =
      before?.kind === 'cell' &&
      before.row <= place.row &&
      before.head.join('|') === place.head.join('|');
    if (!sameTable) laid.push({ head: place.head, rows: [] });
    const { rows } = laid.at(-1) as Exclude<Laid, { at: number }>;
    if (!sameTable || before.row !== place.row || before.column >= place.column)
      rows.push({ label: place.label, cells: place.head.slice(1).map(() => undefined) });
    rows.at(-1)!.cells[place.column - 1] = at;
  });
  return laid;
}
