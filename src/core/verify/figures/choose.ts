// Chooses the rows and columns to show a verifier.

import { cellsGiven, figuresOf, isTotal, showsChange, wordCells, type CitedRow } from './cells.ts';
import { namedColumns, namedRows, spannedYears, yearsIn } from './naming.ts';
import type { Row } from './rows.ts';
import { AVERAGE, CHANGE, TOTAL } from './working.ts';

/** Of rows that fit a name equally well. */
const MAX_TIED = 3;
/** A total or an average may be of this many, as of the months of a year. */
const MAX_ADDED = 12;

function addsUp(claim: string): boolean {
  return AVERAGE.test(claim) || (TOTAL.test(claim) && !CHANGE.test(claim));
}

/** The rows that the claim names, in its own order. If it names none in full, also those with its figures. */
export function chooseRows(claim: string, rows: readonly CitedRow[]): CitedRow[] {
  const holds = (row: Row): boolean => cellsGiven(claim, row).length > 0;
  const named = namedRows(
    claim,
    rows.map((row) => ({
      label: row.label || (figuresOf(row).length > 0 ? 'Total' : ''),
      around: [
        row.title,
        row.caption,
        row.group,
        row.note,
        ...wordCells(row).map(({ text }) => text),
      ].join(' '),
    })),
  );
  const chosen = named
    .flatMap((tied) =>
      tied
        .toSorted((a, b) => Number(holds(rows[b.index]!)) - Number(holds(rows[a.index]!)))
        .slice(0, addsUp(claim) ? MAX_ADDED : MAX_TIED),
    )
    .sort((a, b) => Math.min(...a.places) - Math.min(...b.places) || 0)
    .map(({ index }) => rows[index]!);
  if (named.some(([match]) => match!.share > 0.7)) return chosen;
  if (chosen.length === 0 && addsUp(claim) && rows.length <= MAX_ADDED)
    return rows.filter((row) => !isTotal(row));
  // The model then decides whether "sales" means the row "Revenue".
  const others =
    chosen.length === 0 && rows.length <= MAX_TIED ? rows : rows.filter(holds).slice(0, MAX_TIED);
  return [...new Set([...chosen, ...others])];
}

/** The same header for the year before, if the table has it. */
function yearBefore(header: string, headers: readonly string[]): string[] {
  const letters = (text: string): string => text.replace(/\(\w\)|\P{L}/gu, '');
  const [year = NaN] = yearsIn(header);
  return headers.filter(
    (other) => yearsIn(other)[0] === year - 1 && letters(other) === letters(header),
  );
}

export function chooseColumns(claim: string, rows: readonly Row[]): string[] {
  const all = [...new Set(rows.flatMap(figuresOf).map(({ header }) => header))];
  const spans = addsUp(claim) || /\b(?:since|every|each)\b/i.test(claim);
  const named = namedColumns(`${claim} ${spans ? spannedYears(claim).join(' ') : ''}`, all);
  const [years, dated] = [yearsIn(claim), all.flatMap(yearsIn)];
  // With no column named, or only one of changes, all are given.
  if (named.every(showsChange)) return all;
  const beyondLabels = rows.reduce(
    (rest, { label }) => rest.replace(label.toLowerCase(), ''),
    claim.toLowerCase(),
  );
  if (!CHANGE.test(beyondLabels)) return named;
  const printed = all.filter(
    (header) =>
      showsChange(header) &&
      yearsIn(header).every((year) => [0, 1].includes(Math.max(...years) - year)),
  );
  // "It rose 5% in 2019" compares with the year before.
  const lone =
    new Set(years.filter((year) => dated.includes(year))).size === 1 && rows.length === 1;
  const earlier = lone ? named.flatMap((header) => yearBefore(header, all)) : [];
  return [...new Set([...named, ...earlier, ...printed])];
}
