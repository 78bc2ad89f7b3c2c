// Finds a report's lists of sources, whose entries name things and claim nothing.

import { findMarks } from '../../text/markers.ts';
import { hasVerb } from '../../verify/pronouns.ts';
import { sliceOf, type Line } from './line.ts';
import type { ListItem, Node } from './nodes.ts';
import { ADDRESS, AUTHORS, BY_SURNAME, FILE_NAME, YEAR } from './patterns.ts';

type Entry = Extract<Node, { kind: 'entry' }>;

const NAME = String.raw`(?:(?:key|main|primary|selected|data|cited|list of|further) )?(?:sources?|references?|citations?|bibliography|works cited|reading|links|quellen|fuentes|références|referencias)(?: (?:used|cited|consulted|list|(?:and|&) (?:references|notes|links|further reading)))?`;
const TITLE = new RegExp(
  String.raw`^[^\p{L}]{0,8}(?:${NAME}|(?:foot|end)notes|learn more)[^\p{L}\d]{0,4}$`,
  'iu',
);
/** Under any other, a report may well make claims, as one on energy does under "Sources". */
const SURE_TITLE = /references|citations|bibliography|cited|further reading/i;
/** As in "Source: the timetable, p. 4". */
export const SOURCE_LEAD = new RegExp(`^\\(?(?:${NAME}) ?: ?`, 'iu');
const LABEL =
  /^(?:[[【［]\^?([\w-]{1,30})[\]】］][:.]?|(?:source|reference) (\d{1,3})[:.]|\(?(\d{1,3})[.)](?= )|([¹²³⁴-⁹][⁰¹²³⁴-⁹]?)) ?/i;
const POINTS_SOMEWHERE = new RegExp(`${ADDRESS}|${FILE_NAME}`, 'giu');
const LOOKS_PUBLISHED = new RegExp(
  `^${AUTHORS}[.,]? \\((?:${YEAR})|\\bpp?\\. ?\\d|\\bvol\\. ?\\d|[“"].{8,}[”"]|\\b(?:[Aa]ccessed|[Rr]etrieved|Ibid)\\b`,
  'u',
);

/** Without its links and file names. */
function ownWords({ text, wrappers }: Line): string {
  const isLinked = (i: number): boolean =>
    wrappers.some(({ look, start, end }) => look === 'link' && start <= i && i < end);
  return text
    .replace(/[^]/g, (character, i: number) => (isLinked(i) ? ' ' : character))
    .replace(POINTS_SOMEWHERE, ' ');
}

function pointsSomewhere(line: Line): boolean {
  return ownWords(line) !== line.text;
}

/** A whole sentence, with no sign of being a title. */
export function isProse(line: Line): boolean {
  return (
    /[.!?]$/.test(line.text) &&
    hasVerb(line.text) &&
    !pointsSomewhere(line) &&
    !LOOKS_PUBLISHED.test(line.text)
  );
}

function cites(line: Line): boolean {
  return findMarks(line.text).some(({ start, numbers }) => start > 0 && numbers.length > 0);
}

function entryOf(line: Line, number?: number): Entry {
  const [start = '', ...found] = LABEL.exec(line.text) ?? [];
  const label = found.find(Boolean)?.normalize('NFKC');
  // In a file's name, "[Draft] Plan.pdf", the brackets are no label.
  if (!label || !/\d|\^/.test(start.normalize('NFKC')))
    return { kind: 'entry', label: number?.toString(), line };
  return { kind: 'entry', label, line: sliceOf(line, start.length) };
}

/** One line may hold several: "[1] Timetable; [2] Fares". */
function entriesOf(line: Line): Entry[] {
  const starts = line.text.startsWith('[')
    ? [...line.text.matchAll(/(?<= )\[\d{1,3}\]:? (?=[^\s[])/g)].map(({ index }) => index)
    : [];
  return [0, ...starts].map((start, i) => entryOf(sliceOf(line, start, starts[i])));
}

function joined(lines: readonly Line[]): Line {
  return lines.reduce((a, b) => ({
    text: `${a.text}, ${b.text}`,
    places: [...a.places, ...[1, 2].map(() => a.places.at(-1)!), ...b.places],
    wrappers: [
      ...a.wrappers,
      ...b.wrappers.map((one) => ({
        ...one,
        start: one.start + a.text.length + 2,
        end: one.end + a.text.length + 2,
      })),
    ],
  }));
}

function linesIn(nodes: readonly Node[]): Line[] {
  return nodes.flatMap((node) =>
    'line' in node
      ? node.line
      : node.kind === 'list'
        ? node.items.flatMap((item) => linesIn(item.nodes))
        : [],
  );
}

function entryOfItem({ nodes, number }: ListItem): Entry[] {
  const lines = linesIn(nodes).filter(({ text }) => text);
  const [first] = nodes;
  if (first?.kind === 'entry') return [first];
  if (lines.length === 0) return [];
  // In a PDF, long entries may have run together, each still after its number.
  const [line, entries] = [joined(lines), [] as Entry[]];
  for (let [from, own] = [0, number]; from >= 0; own = own! + 1) {
    const mark = ` ${own! + 1}. `;
    const to = own === undefined || !pointsSomewhere(line) ? -1 : line.text.indexOf(mark, from);
    entries.push(entryOf(sliceOf(line, from, to < 0 ? undefined : to), own));
    from = to < 0 ? to : to + mark.length;
  }
  return entries;
}

/** The entries that a node would hold, if it were a list of sources. */
function candidatesIn(node: Node): Entry[] {
  if (node.kind === 'paragraph') return entriesOf(node.line);
  if (node.kind === 'list') return node.items.flatMap(entryOfItem);
  if (node.kind !== 'table') return [];
  return node.rows.slice(1).flatMap((row) => {
    const cells = row.filter(({ text }) => text);
    const label = cells.length > 1 ? /^\[?(\d{1,3})[\].]?$/.exec(cells[0]!.text)?.[1] : undefined;
    return cells.length > 0
      ? { kind: 'entry' as const, label, line: joined(cells.slice(label ? 1 : 0)) }
      : [];
  });
}

/** `title` is the heading above it. After its sources, a chatbot may go on talking. */
function isListUnderTitle(
  node: Node,
  entries: readonly Entry[],
  title: string,
  cited: ReadonlySet<string>,
): boolean {
  if (entries.some(({ line }) => cites(line))) return false;
  if (entries.some(({ label }) => cited.has(label!))) return true;
  if (
    SURE_TITLE.test(title) &&
    (node.kind !== 'paragraph' ||
      new RegExp(`\\. .*(?:${YEAR})|(?:${YEAR})\\)?\\. `).test(node.line.text))
  )
    return true;
  if (node.kind !== 'paragraph')
    return entries.some(
      ({ label, line }) =>
        !isProse(line) || (label && node.kind === 'list' && /^\[/.test(linesIn([node])[0]!.text)),
    );
  const [{ label, line }] = entries as [Entry];
  return (
    Boolean(label) ||
    LOOKS_PUBLISHED.test(line.text) ||
    (pointsSomewhere(line)
      ? !hasVerb(ownWords(line))
      : !hasVerb(line.text) && !/[.!?:]$/.test(line.text))
  );
}

/** With no title, each entry must plainly be one: a link and little else, or a number that was cited above. */
function isListAlone(node: Node, entries: readonly Entry[], cited: ReadonlySet<string>): boolean {
  const isBracketed = linesIn([node])[0]?.text.startsWith('[');
  return entries.every(({ label, line }) => {
    if (cites(line) || !line.text) return false;
    if (BY_SURNAME.test(line.text)) return true;
    if (label && cited.has(label))
      return pointsSomewhere(line)
        ? !hasVerb(ownWords(line))
        : isBracketed
          ? !isProse(line)
          : LOOKS_PUBLISHED.test(line.text);
    return node.kind === 'list' && !/[\p{L}\p{N}]/u.test(ownWords(line));
  });
}

/** The nodes, with each list of sources as entries under a heading. A footnote that only explains becomes a paragraph. */
export function withEntries(nodes: readonly Node[]): Node[] {
  const cited = new Set<string>();
  let underTitle = '';
  return nodes.flatMap((node): Node[] => {
    if (node.kind === 'entry')
      return node.label!.startsWith('^') &&
        isProse(node.line) &&
        !underTitle &&
        !/^\^[\d_]+$/.test(node.label!)
        ? [{ kind: 'paragraph', line: node.line }]
        : [node];
    if ('line' in node && TITLE.test(node.line.text)) {
      underTitle = node.line.text;
      return [node.kind === 'heading' ? node : { kind: 'heading', level: 3, line: node.line }];
    }
    if (node.kind === 'heading') underTitle = '';
    const lead = node.kind === 'paragraph' && SOURCE_LEAD.exec(node.line.text)?.[0];
    if (lead && /^\[\d+\]:? [^\s[]/.test(node.line.text.slice(lead.length))) {
      underTitle = lead;
      return [
        { kind: 'heading', level: 3, line: sliceOf(node.line, 0, lead.length) },
        ...entriesOf(sliceOf(node.line, lead.length)),
      ];
    }
    const entries = lead ? [] : candidatesIn(node);
    if (
      entries.length > 0 &&
      (underTitle
        ? isListUnderTitle(node, entries, underTitle, cited)
        : node.kind !== 'table' && isListAlone(node, entries, cited))
    )
      return entries;
    for (const { text, wrappers } of node.kind === 'table' ? node.rows.flat() : linesIn([node])) {
      for (const number of findMarks(text).flatMap(({ numbers }) => numbers))
        cited.add(String(number));
      for (const [, name] of text.matchAll(/\[(\p{L}[\w-]{0,30})\]/gu)) cited.add(name!);
      for (const { start, end } of wrappers) cited.add(text.slice(start, end));
    }
    return [node];
  });
}
