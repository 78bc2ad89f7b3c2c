// Looks up the cells that a claim speaks of, and puts each into a sentence with its headers.

import { terms } from '../../text/words.ts';
import type { Evidence, Source } from '../evidence.ts';
import { knownIn, type Known } from './agree.ts';
import { cellsGiven, figuresOf, knownOf, operandOf, subjectOf, wordCells } from './cells.ts';
import { chooseColumns, chooseRows } from './choose.ts';
import { namedColumns, yearsIn } from './naming.ts';
import { parted, type Cell, type Row } from './rows.ts';
import { seriesOf } from './series.ts';
import { needsWorking, type Series } from './working.ts';

export interface Lookup {
  evidence: Evidence[];
  /** The cells in words, under their titles. */
  text: string;
  /** The figures of those cells, and of their headers. */
  known: Known[];
  series: Series[];
}

const MAX_CELLS = 16;

/** Of a row's words, those to mark: the cells whose header or value the claim gives. */
function wordsNamed(claim: string, row: Row): Cell[] {
  const [cells, said] = [wordCells(row), new Set(terms(claim))];
  const named = namedColumns(
    claim,
    row.cells.map(({ header }) => header),
  );
  return cells.filter(
    ({ header, text }) =>
      row.cells.length === 1 ||
      named.includes(header) ||
      terms(text).every((word) => said.has(word)),
  );
}

/** What a row says besides its figures. */
function inWords(row: Row): string {
  const { label, cells, note } = row;
  const words = wordCells(row).map(({ header, text }) => (header ? `${header}: ${text}` : text));
  const said =
    words.length > 0 &&
    `${label && subjectOf(row)}${cells[0]!.header ? ';' : ':'} ${words.join('; ')}.`;
  return [said, cells.length === 0 && label, note].filter(Boolean).join(' ');
}

export function lookUp(
  claim: string,
  citations: readonly number[],
  sources: readonly Source[],
): Lookup | undefined {
  const rows = citations.flatMap((passage) => {
    const source = sources[passage - 1]!;
    return parted(source).rows.map((row) => ({ ...row, passage, title: source.title }));
  });
  const chosen = rows.length > 0 ? chooseRows(claim, rows) : [];
  if (chosen.length === 0) return undefined;
  const columns = chooseColumns(claim, chosen);
  const lookup: Lookup = {
    evidence: [],
    text: '',
    known: [],
    series: needsWorking(claim) ? seriesOf(chosen, columns, rows) : [],
  };
  // "Over the 3 years" counts the columns.
  if (columns.length > 1 && claim.includes(`${columns.length} years`))
    lookup.known.push(...knownIn(String(columns.length)));
  let heading = '';
  for (const row of chosen) {
    const { passage, start, end, title, caption } = row;
    const figures = figuresOf(row)
      .filter(({ header }) => columns.includes(header))
      .slice(0, MAX_CELLS / chosen.length + 1);
    const operands = figures.map((cell) => operandOf(row, cell));
    const own = [title, caption].filter(Boolean).join('. ');
    const words = inWords(row);
    const context = [own === heading ? '' : `${own}.`, words].filter(Boolean);
    heading = own;
    const stated = operands.map(({ name, text }) => `${name} was ${text}.`);
    lookup.text += `${[...context, ...stated].join(' ')}\n`;
    lookup.known.push(
      ...figures.map((cell) => knownOf(row, cell)),
      ...knownIn(
        [...context, ...operands.map(({ name }) => `${name} ${yearsIn(name).join(' ')}`)].join(
          '; ',
        ),
      ),
    );
    // The reader also sees where a misplaced figure came from.
    const cells = [
      ...new Set([...figures, ...cellsGiven(claim, row), ...wordsNamed(claim, row)]),
    ].map(({ start, end }) => ({ start, end }));
    lookup.evidence.push({
      passage,
      start,
      end,
      ...(cells.length > 0 && { cells: cells.sort((a, b) => a.start - b.start) }),
      ...(!sources[passage - 1]!.table && { reads: [words, ...stated].join(' ').trim() }),
    });
  }
  return lookup;
}
