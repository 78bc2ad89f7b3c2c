// Makes true and false claims about TAT-QA's tables. It reads them in its own plain way, and not
// with Citeloop's readers, so that a misreading of theirs counts as a mistake.

import { seeded, shuffled } from '../../src/core/random.ts';
import type { Arguments } from '../../src/terminal/arguments.ts';
import { dataFile, rowsOf, splitOf, type Split } from './files.ts';
import type { Marked } from './ragtruth.ts';
import { PROSE, WORDINGS, type Kind } from './table-wordings.ts';

export interface Row {
  group: string;
  table: string[][];
  questions: { question: string; answer: unknown; answer_from: string; scale: string }[];
}

/** A row of figures, for the later year and the earlier one. */
interface Line {
  label: string;
  values: [number, number];
  /** With its unit: `scale` replaces the table's own. */
  write: (value: number, scale?: string) => string;
  scale: string;
  percent: boolean;
}

const FIGURE = /^\$? ?(\(|-)?\$? ?(\d[\d,]*(?:\.(\d+))?) ?(%?)\)? ?(%?)$/;
const SCALES: [string, RegExp][] = [
  ['thousand', /thousands|['’‘]000|\$000/i],
  ['billion', /billions/i],
  ['million', /millions?\b|[$€£] ?m\b/i],
];
/** The table's scale may not apply to these. */
const UNSCALED = /\bper\b|share|price|rate|%|number|days|years?\b|ratio|eps/i;
/** People say these with or without a minus, so neither is wrong. */
const DEDUCTION =
  /expense|loss|cost|less|used|paid|payment|purchase|depreciation|amorti[sz]ation|allowance/i;

export function readLines({ table }: Row): { years: [string, string]; lines: Line[] } | undefined {
  const yearIn = (cell = ''): string[] => cell.match(/\b20[012]\d\b/g) ?? [];
  const headers = table.filter((row) => row.slice(1).some((cell) => yearIn(cell).length > 0));
  const years = headers[0]?.map((cell, i) => (i > 0 ? yearIn(cell).join() : '')) ?? [];
  const dated = years.filter((year) => year.length === 4).sort((a, b) => b.localeCompare(a));
  if (headers.length !== 1 || dated.length < 2 || new Set(dated).size < dated.length) return;
  const top = table.slice(0, 4).flat().join(' ');
  const stated = SCALES.find(([, pattern]) => pattern.test(top))?.[0] ?? '';
  const currency = /[$€£]/.exec(table.flat().join(''))?.[0] ?? '';
  const labels = table.map(([label]) => label!.replace(/\s*\(\w\)|[:*]/g, '').trim());

  const lines = table.flatMap((row, i): Line[] => {
    const label = labels[i]!;
    const cells = dated.slice(0, 2).map((year) => FIGURE.exec(row[years.indexOf(year)]!.trim()));
    const unique = labels.filter((other) => other.toLowerCase() === label.toLowerCase()).length < 2;
    if (row === headers[0] || !/^\p{L}[^.]{2,70}$/u.test(label) || !unique) return [];
    if (!cells[0] || !cells[1]) return [];
    const percent = Boolean(cells[0][4] || cells[0][5]);
    const plain = percent || UNSCALED.test(label);
    const [sign, scale] = plain ? ['', ''] : [currency, stated];
    const places = Math.max(...cells.map((cell) => cell![3]?.length ?? 0));
    const values = cells.map((cell) => Number(cell![2]!.replaceAll(',', '')) * (cell![1] ? -1 : 1));
    const write = (value: number, word = scale): string => {
      const digits = Math.abs(value).toLocaleString('en', {
        minimumFractionDigits: places,
        maximumFractionDigits: places + 1,
      });
      return `${value < 0 ? '-' : ''}${sign}${digits}${percent ? '%' : ''} ${word}`.trim();
    };
    return [{ label, values: values as Line['values'], write, scale, percent }];
  });
  const usable = lines.filter(({ values: [now, before] }) => now && before && now !== before);
  return usable.length > 1 ? { years: [dated[0]!, dated[1]!], lines: usable } : undefined;
}

type Slots = Record<string, string> & { rises?: string };

/** What is true of these two rows, and each way to get it wrong. None if the kind does not suit them. */
function slotsFor(kind: Kind, row: Line, other: Line): [Slots, Record<string, Slots>] | undefined {
  const [now, before] = row.values;
  const compared = kind === 'rows' ? other.values[0] : before;
  const results: Partial<Record<Kind, (line: Line) => string>> = {
    difference: ({ values: [a, b] }) => row.write(Math.abs(a - b)),
    percent: ({ values: [a, b] }) => `${Math.abs((100 * (a - b)) / b).toFixed(1)}%`,
    total: ({ values: [a, b] }) => row.write(a + b),
    average: ({ values: [a, b] }) => row.write((a + b) / 2),
    'total of rows': (line) => row.write(line.values[line === row ? 0 : 1] + other.values[0]),
  };
  const result = results[kind];
  const alike = row.scale === other.scale && row.percent === other.percent;
  if (kind !== 'cell' && (now < 0 || before < 0 || compared < 0 || now === compared)) return;
  if ((result && row.percent) || (/rows/.test(kind) && !alike)) return;

  const [VALUE, EARLIER, RESULT] = [row.write(now), row.write(before), result?.(row) ?? ''];
  const right = { VALUE, EARLIER, RESULT, rises: now > compared ? 'yes' : '' };
  const scale = row.scale === 'million' ? 'thousand' : 'million';
  const wrong: Record<string, Slots> = {};
  if (/^cell/.test(kind)) {
    wrong.year = { VALUE: EARLIER, EARLIER: VALUE };
    wrong.row = { VALUE: row.write(other.values[0]) };
  }
  if (kind === 'cell' && !DEDUCTION.test(row.label)) wrong.sign = { VALUE: row.write(-now) };
  if (kind === 'cell' && row.scale) wrong.unit = { VALUE: row.write(now, scale) };
  if (result) wrong.result = { RESULT: result(other) };
  if (result && row.scale && kind !== 'percent')
    wrong.unit = { RESULT: RESULT.replace(row.scale, scale) };
  wrong.direction = { rises: right.rises ? '' : 'yes' };
  return [right, wrong];
}

function fill(wording: string, slots: Slots): string {
  const text = wording
    .replace(/(\w+)\/(\w+)/, slots.rises ? '$1' : '$2')
    .replace(/\b[A-Z]{3,}\b/g, (slot) => slots[slot]!);
  return text[0]!.toUpperCase() + text.slice(1);
}

export function inMarkdown(table: readonly string[][]): string {
  const [head, ...body] = table.map((row) => `| ${row.join(' | ')} |`);
  return [head, `|${' --- |'.repeat(table[0]!.length)}`, ...body].join('\n');
}

/** The same figures as a report's text would give them. */
function inProse(
  lines: readonly Line[],
  [year, before]: [string, string],
  random: () => number,
): string {
  const told = shuffled(lines, random).map(({ label, values, write }) => {
    const [VALUE, EARLIER] = values.map((value) => write(value)) as [string, string];
    const slots = { ROW: label, YEAR: year, BEFORE: before, VALUE, EARLIER };
    return fill(shuffled(PROSE, random)[0]!, slots);
  });
  return told.join(' ');
}

function marked(
  { group, table }: Row,
  split: Split,
  kind: string,
  claim: string,
  text = inMarkdown(table),
): Marked {
  const faults = [kind.includes('wrong') ? [{ start: 0, end: claim.length }] : []];
  const output = claim.replace(/\.$/, ' [1].');
  return { split, group, kind, output, docs: [{ title: '', text }], faults };
}

/** For each table, `pairs` true claims and as many false ones. A third of the tables is held out. */
export async function tableClaims(
  args: Arguments,
  pairs: number,
  form: 'table' | 'prose' = 'table',
): Promise<Marked[]> {
  const kinds = ['cell', 'cell', 'cell', ...Object.keys(WORDINGS)] as Kind[];
  return (await rowsOf<Row>(dataFile(args, 'tatqa/dev-half.jsonl'))).flatMap((table) => {
    const [read, split, random] = [
      readLines(table),
      splitOf(table.group, 3),
      seeded(table.group, form),
    ];
    const claims: Marked[] = [];
    for (let tries = 0; read && tries < 10 * pairs && claims.length < 2 * pairs; tries++) {
      const [kind, [row, other]] = [shuffled(kinds, random)[0]!, shuffled(read.lines, random)];
      const [right, wrong] = slotsFor(kind, row!, other!) ?? [];
      if (!right) continue;
      const [ROW, OTHER] = [row!, other!].map(({ label }) =>
        label.replace(/\b\p{Lu}\p{Ll}+/gu, (word) => word.toLowerCase()),
      ) as [string, string];
      const slots = { ROW, OTHER, YEAR: read.years[0], BEFORE: read.years[1], ...right };
      const wording = shuffled(WORDINGS[kind][split], random)[0]!;
      const claim = fill(wording, slots);
      const [mistake] = shuffled(Object.entries(wrong!), random)
        .map(([name, changes]) => ({ name, claim: fill(wording, { ...slots, ...changes }) }))
        .filter((changed) => changed.claim !== claim);
      if (!mistake) continue;
      const text = form === 'prose' ? inProse([row!, other!], read.years, random) : undefined;
      claims.push(
        marked(table, split, kind, claim, text),
        marked(table, split, `${kind}, wrong ${mistake.name}`, mistake.claim, text),
      );
    }
    return claims;
  });
}

/**
 * TAT-QA's own questions that have a figure for an answer, as statements. People wrote them, so their
 * wording and arithmetic range wider. The false twin is off by a tenth or more.
 */
export async function tableAnswers(args: Arguments): Promise<Marked[]> {
  return (await rowsOf<Row>(dataFile(args, 'tatqa/dev-half.jsonl'))).flatMap((table) =>
    table.questions.flatMap(({ question, answer, answer_from, scale }) => {
      const [, verb, subject] = /^What (is|was) (the [^?.]+)\?\s*$/.exec(question) ?? [];
      if (!subject || answer_from !== 'table' || typeof answer !== 'number' || !answer) return [];
      const unit = scale === 'percent' ? '%' : scale && ` ${scale}`;
      const off = answer * (1.1 + seeded(question)() / 2);
      return [answer, Number(off.toFixed(Number.isInteger(answer) ? 0 : 2))]
        .filter((value, i) => i === 0 || value !== answer)
        .map((value, i) => {
          const claim = `T${subject.slice(1)} ${verb} ${value.toLocaleString('en')}${unit}.`;
          return marked(table, splitOf(table.group, 3), i ? 'wrong answer' : 'answer', claim);
        });
    }),
  );
}
