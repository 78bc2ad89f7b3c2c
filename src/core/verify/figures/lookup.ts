// Looks up the cells that a claim speaks of, and puts each into a sentence with its headers.

import { terms } from '../../text/words.ts';
import type { Evidence, Source } from '../evidence.ts';
import { backs, knownIn, namesLoss, type Known } from './agree.ts';
import { namedColumns, namedRows, spannedYears, yearsIn } from './naming.ts';
import { quantities } from './quantities.ts';
import { parted, type Cell, type Row } from './rows.ts';
import { AVERAGE, CHANGE, TOTAL, type Operand, type Series } from './working.ts';

export interface Lookup {
  evidence: Evidence[];
  /** The cells in words, under their titles. */
  text: string;
  /** The figures of those cells, and of their headers. */
  known: Known[];
  series: Series[];
}

type Placed = Row & { passage: number; title: string };

/** Of rows that fit a name equally well. */
const MAX_TIED = 3;
/** A total or an average may be of this many, as of the months of a year. */
const MAX_ADDED = 12;
const MAX_CELLS = 16;

function addsUp(claim: string): boolean {
  return AVERAGE.test(claim) || (TOTAL.test(claim) && !CHANGE.test(claim));
}

function figuresOf({ cells }: Row): Cell[] {
  return cells.filter(({ quantity }) => quantity);
}

function wordCells({ cells }: Row): Cell[] {
  return cells.filter(({ quantity, text }) => !quantity && /[\p{L}\d]/u.test(text));
}

function subjectOf({ group, label }: Row): string {
  // A row of figures with no label is the total of those above.
  return [group, label || 'Total'].filter(Boolean).join(', ');
}

function operandOf(row: Row, { header, text, quantity }: Cell): Operand {
  const subject = subjectOf(row);
  if (yearsIn(header).length > 0)
    return { name: `${subject} in ${header}`, text, quantity: quantity! };
  const link = yearsIn(row.label).length > 0 ? 'in' : 'of';
  return { name: header ? `${header} ${link} ${subject}` : subject, text, quantity: quantity! };
}

function knownOf(row: Row, { header, quantity }: Cell): Known {
  const [year, ...others] = yearsIn(header);
  return {
    ...quantity!,
    year: others.length > 0 ? undefined : year,
    from: 'cell',
    isLoss: namesLoss(`${subjectOf(row)} ${header}`),
  };
}

/** The cells whose figures the claim gives, whatever it says of them. */
function cellsGiven(claim: string, row: Row): Cell[] {
  const said = quantities(claim).filter(({ unit, spelled }) => unit !== 'year' && !spelled);
  return figuresOf(row).filter((cell) => said.some((one) => backs(knownOf(row, cell), one, claim)));
}

/** The rows that the claim names, in its own order. If it names none in full, also those with its figures. */
function chooseRows(claim: string, rows: readonly Placed[]): Placed[] {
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

function chooseColumns(claim: string, rows: readonly Row[]): string[] {
  const all = [...new Set(rows.flatMap(figuresOf).map(({ header }) => header))];
  const sums = addsUp(claim) || /\b(?:since|every|each)\b/i.test(claim);
  const named = namedColumns(`${claim} ${sums ? spannedYears(claim).join(' ') : ''}`, all);
  const [years, dated] = [yearsIn(claim), all.flatMap(yearsIn)];
  // A year that the table lacks chooses nothing, and is then a figure that the evidence lacks.
  if (named.length === 0) return all;
  if (
    !CHANGE.test(
      claim.replace(
        new RegExp(rows.map(({ label }) => label.replace(/\W/g, '.') || '$^').join('|'), 'gi'),
        '',
      ),
    )
  )
    return named;
  const printed = all.filter(
    (header) =>
      CHANGE.test(header) && yearsIn(header).every((year) => Math.max(...years) - year in [0, 1]),
  );
  // "It rose 5% in 2019" compares with the year before.
  const lone =
    new Set(years.filter((year) => dated.includes(year))).size === 1 && rows.length === 1;
  const earlier = lone ? named.flatMap((header) => yearBefore(header, all)) : [];
  return [...new Set([...named, ...earlier, ...printed])];
}

function withTimes(operands: Operand[], names: readonly string[]): Operand[] {
  const times = names.map((name) => yearsIn(name).at(-1));
  return new Set(times).size < times.length
    ? operands
    : operands.map((one, i) => ({ ...one, time: times[i] }));
}

function isTotal({ label }: Row): boolean {
  return /^(?:total\b|$)/i.test(label);
}

/** Along each row, and down each column. */
function seriesOf(
  chosen: readonly Placed[],
  columns: readonly string[],
  rows: readonly Placed[],
): Series[] {
  const under = (some: readonly Row[], header: string): [Row, Cell][] =>
    some.flatMap((row) =>
      figuresOf(row)
        .filter((cell) => cell.header === header)
        .map((cell): [Row, Cell] => [row, cell]),
    );
  // Where its year is enough to tell a column from the others, the working calls it by that.
  const brief = (header: string): string => {
    const year = yearsIn(header).join();
    return /^\d{4}$/.test(year) &&
      columns.filter((other) => yearsIn(other).join() === year).length < 2
      ? year
      : header;
  };
  const operands = (cells: [Row, Cell][]): Operand[] =>
    cells.map(([row, cell]) => operandOf(row, { ...cell, header: brief(cell.header) }));
  // Under two rows of headers, "2019, Tonnes" goes with "2018, Tonnes", and not with "2019, Price".
  const kindOf = (header: string): string =>
    /\d{4}\W*, (\D+)$/.exec(header.replace(/\([^()]*\)/g, ''))?.[1]?.trim() ?? '';
  const amounts = columns.filter((header) => !CHANGE.test(header));
  const groups = [...new Set(amounts.map(kindOf))].map((kind) =>
    amounts.filter((header) => kindOf(header) === kind),
  );
  const along = chosen.flatMap((row) =>
    (groups.some(({ length }) => length > 1) ? groups : [amounts]).map((headers) => {
      const cells = headers.flatMap((header) => under([row], header));
      const dated = figuresOf(row).filter(
        ({ header }) =>
          yearsIn(header).length > 0 &&
          !CHANGE.test(header) &&
          kindOf(header) === kindOf(headers[0] ?? ''),
      );
      return {
        subject: subjectOf(row),
        operands: withTimes(
          operands(cells),
          cells.map(([, { header }]) => header),
        ),
        peers: operands(dated.map((cell) => [row, cell])),
      };
    }),
  );
  const down = columns.map((header) => {
    const cells = under(chosen, header);
    const peers = rows.filter((row) => !isTotal(row) && row.group === chosen[0]!.group);
    const total = rows.slice(rows.indexOf(chosen[0]!) + 1).find(isTotal);
    return {
      subject: header,
      operands: withTimes(
        operands(cells),
        cells.map(([{ label }]) => label),
      ),
      peers: operands(under(peers, header)),
      whole: operands(under(total ? [total] : [], header))[0],
    };
  });
  // Two rows that are named are compared with each other, and "Area" is never compared with "Population".
  const ofOneKind = along.filter(
    ({ operands }) => chosen.length === 1 || operands.every(({ time }) => time),
  );
  return chosen.length > 1 ? [...down, ...ofOneKind] : [...ofOneKind, ...down];
}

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
    series: seriesOf(chosen, columns, rows),
  };
  let heading = '';
  for (const row of chosen) {
    const { passage, start, end, title, caption, label, note } = row;
    const figures = figuresOf(row)
      .filter(({ header }) => columns.includes(header))
      .slice(0, MAX_CELLS / chosen.length + 1);
    const operands = figures.map((cell) => operandOf(row, cell));
    const words = wordCells(row).map(({ header, text }) => (header ? `${header}: ${text}` : text));
    const own = [title, caption].filter(Boolean).join('. ');
    const context = [
      own !== heading && `${(heading = own)}.`,
      words.length > 0 &&
        `${label && subjectOf(row)}${row.cells[0]!.header ? ';' : ':'} ${words.join('; ')}.`,
      row.cells.length === 0 && label,
      note,
    ].filter(Boolean);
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
    });
  }
  return lookup;
}
