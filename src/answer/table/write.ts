// A table of answers in plain words, and as a CSV or an HTML file.

import { writeCsv } from '../../core/text/csv.ts';
import { el, htmlFile, type Child } from '../../core/text/markup.ts';
import { fails, verdictWords, type CheckedSentence } from '../../core/verify/verdicts.ts';
import { caveats, describeSource } from '../describe.ts';
import type { Run } from '../run.ts';
import { gridOf, type AnswerTable } from './table.ts';

export const NOT_STATED = 'Not stated';
const NOT_ASKED = 'Not asked yet';

export interface Entry {
  /** None if the document does not state it. */
  claims: CheckedSentence[];
  /** The claim whose verdict is the cell's: the worst. */
  weakest?: CheckedSentence;
  verdict: string;
  quotes: string[];
  notes: string[];
}

export function entryOf(run: Run): Entry {
  const claims = run.sentences.filter(({ verdict }) => verdict !== 'no-claim');
  const weakest =
    claims.find(({ verdict }) => verdict === 'contradicted') ?? claims.find(fails) ?? claims[0];
  if (!weakest) return { claims, verdict: NOT_STATED, quotes: [], notes: [] };
  const quotes = claims.flatMap(({ evidence }) =>
    evidence.map(({ passage, start, end }) => {
      const source = run.passages[passage - 1]!;
      const place = describeSource({ ...source, source: undefined });
      return `“${source.text.slice(start, end)}”${place && ` (${place})`}`;
    }),
  );
  const verdict = verdictWords(weakest) + (run.answered === false ? '; may not answer' : '');
  return { claims, weakest, verdict, quotes: [...new Set(quotes)], notes: caveats(run) };
}

/** Where verdicts differ within a cell, each that failed says so. */
export function wordsOf({ claims }: Entry): string {
  const marked = (claim: CheckedSentence): string =>
    claim.text + (claims.length > 1 && fails(claim) ? ` (${verdictWords(claim)})` : '');
  return claims.map(marked).join(claims.some(({ place }) => place) ? '\n' : ' ') || NOT_STATED;
}

export function tableAsCsv(table: AnswerTable): string {
  const names = (question: string): string[] => [
    question,
    `${question} (verdict)`,
    `${question} (evidence)`,
  ];
  const columns = ['Document name', ...table.questions.flatMap(names)];
  const rows = gridOf(table).map((cells, row) => {
    const values = cells.flatMap((cell) => {
      const entry = cell && entryOf(cell.run);
      return entry
        ? [wordsOf(entry), entry.verdict, [...entry.quotes, ...entry.notes].join('\n')]
        : ['', NOT_ASKED, ''];
    });
    return Object.fromEntries(
      [table.documents[row], ...values].map((value, i) => [columns[i], value]),
    );
  });
  return writeCsv(rows, columns);
}

const STYLE = `
body{font:10.5pt/1.45 system-ui,sans-serif;color:#1f2328;margin:2rem}h1{font:600 1.6em Charter,Georgia,serif;margin:0}
table{border-collapse:collapse;width:100%;margin-top:1rem}th,td{border:1px solid #c9c7c0;padding:.4rem .6rem;text-align:start;vertical-align:top}
thead th{background:#f1efe9}tbody th{overflow-wrap:anywhere;min-width:8rem}td{min-width:12rem}tr{break-inside:avoid}p{margin:0 0 .3rem;white-space:pre-line}.soft{color:#5b616b;font-size:.85em}
.verdict{font-size:.8em;font-weight:600;color:#7d5200}.supported{color:#1a6b3c}.contradicted{color:#a8261c}@page{size:landscape;margin:14mm}@media print{body{margin:0}td{min-width:0}}`;

function cellAsHtml(run?: Run): Child {
  const entry = run && entryOf(run);
  if (!entry?.weakest)
    return el('td', {}, el('p', { class: 'soft' }, entry ? NOT_STATED : NOT_ASKED));
  return el(
    'td',
    { dir: 'auto' },
    el('p', {}, wordsOf(entry)),
    el(
      'p',
      { class: `verdict ${run!.answered === false ? '' : entry.weakest.verdict}` },
      entry.verdict,
    ),
    [...entry.quotes, ...entry.notes].map((text) => el('p', { class: 'soft' }, text)),
  );
}

export function tableAsHtml(table: AnswerTable, title = 'Table of answers'): string {
  const models = [
    ...new Set(
      table.cells.map(({ run }) => `${run.models.generator}, checked by ${run.models.verifier}`),
    ),
  ];
  const head = ['Document', ...table.questions].map((name) =>
    el('th', { scope: 'col', dir: 'auto' }, name),
  );
  const rows = gridOf(table).map((cells, row) =>
    el(
      'tr',
      {},
      el('th', { scope: 'row', dir: 'auto' }, table.documents[row]),
      cells.map((cell) => cellAsHtml(cell?.run)),
    ),
  );
  return htmlFile(title, STYLE, [
    el('h1', { dir: 'auto' }, title),
    el(
      'p',
      { class: 'soft' },
      models.length > 0 && `Written by ${models.join('; ')}. `,
      `A verdict is evidence, not proof. “${NOT_STATED}” means that the passages closest to the question gave no answer.`,
    ),
    el('table', {}, el('thead', {}, el('tr', {}, head)), el('tbody', {}, rows)),
  ]);
}
