// A report as one HTML file with its charts and traces. It has no script and loads nothing.

import { caveats, story } from '../../answer/describe.ts';
import { parseRun } from '../../answer/run.ts';
import { writeSentence } from '../../core/text/answer.ts';
import { count } from '../../core/text/units.ts';
import { verdictWords } from '../../core/verify/verdicts.ts';
import type { Outcome } from '../entries.ts';
import { meaningOf } from '../glossary.ts';
import { partsOf, treeOf, type Branch, type Table } from './layout.ts';
import { el, Markup, type Child } from '../../core/text/markup.ts';
import type { Report } from './report.ts';

/** Traces of more items than this, in each group, would make a file that is slow to open. */
export const TRACED_ITEMS = 200;

const STYLE = `
:root{color-scheme:light dark;--card:#fff;--ink:#1f2328;--soft:#5b616b;--line:#e0ddd4}
@media screen and (prefers-color-scheme:dark){:root{--card:#15171b;--ink:#e8e6e1;--soft:#a5aab3;--line:#33373f}}
body{font:16px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--card);max-width:64rem;margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}
h1,h2{font-family:Charter,Georgia,serif}h2{margin-top:2.5rem}h3{font-size:1rem;margin:1.5rem 0 .4rem}h4{margin:1rem 0 0}
.scroll{overflow-x:auto}table{border-collapse:collapse;font-size:.875rem;font-variant-numeric:tabular-nums;overflow-wrap:normal}
td,th{padding:.3rem .7rem;border-bottom:1px solid var(--line);text-align:right;white-space:nowrap}.words{text-align:left;white-space:normal}
.soft{color:var(--soft);font-size:.875rem}.caveat{border-left:3px solid #c99a2e;padding-left:.75rem}
figure{display:inline-block;vertical-align:top;margin:1.5rem 1rem 0 0}figcaption{font-weight:600}svg{max-width:100%;height:auto}
details{border-bottom:1px solid var(--line);padding:.35rem 0}details details{border:0}details p{white-space:pre-line;margin:.3rem 0}summary{cursor:pointer}
.terms{columns:20rem;font-size:.8rem}.terms p{margin:0 0 .25rem;break-inside:avoid}
@page{margin:15mm}@media print{:root{color-scheme:light}body{font-size:10.5pt;margin:0;padding:0}.scroll{overflow:visible}table{width:100%;font-size:8pt}
td,th{padding:.2rem .3rem}th{white-space:normal}.words{overflow-wrap:anywhere}th.words{min-width:5em}tr,figure{break-inside:avoid}h2,h3{break-after:avoid}}`;

export function htmlTable({ title, note, head, rows, words, terms = [] }: Table): Child {
  const line = (tag: string, cells: string[]): Markup =>
    el(
      'tr',
      {},
      cells.map((text, c) => el(tag, { class: words.includes(c) ? 'words' : undefined }, text)),
    );
  return [
    el('h3', {}, title),
    el(
      'div',
      { class: 'scroll' },
      el(
        'table',
        {},
        line('th', head),
        rows.map((cells) => line('td', cells)),
      ),
    ),
    note && el('p', { class: 'soft' }, note),
    terms.length > 0 &&
      el(
        'div',
        { class: 'soft terms' },
        terms.map((term) => el('p', {}, el('b', {}, term.name), ` ${meaningOf(term)}`)),
      ),
  ];
}

function list(branches: Branch[]): Child {
  return (
    branches.length > 0 &&
    el(
      'ul',
      {},
      branches.map((b) => el('li', {}, b.text, list(b.branches))),
    )
  );
}

const soft = (text: string): Markup => el('p', { class: 'soft' }, text);

function trace(outcome: Outcome): Child {
  if (outcome.format === 'citeloop-failure') return el('p', {}, `Failed: ${outcome.message}`);
  if (outcome.format === 'citeloop-reasoning') {
    return outcome.iterations.map(({ feedback, reply, outcome: grade }, i) => [
      feedback !== null && soft(`Feedback: ${feedback}`),
      el('p', {}, el('b', {}, `${i ? `Iteration ${i}` : 'Draft'}, ${grade}: `), reply),
    ]);
  }
  const run = parseRun(outcome);
  const passages = run.passages.map(({ title, text }, i) => soft(`[${i + 1}] ${title}\n${text}`));
  return [
    run.sentences.map((s) => el('p', {}, el('b', {}, `${verdictWords(s)}: `), writeSentence(s))),
    [...caveats(run), ...story(run)].map(soft),
    el(
      'details',
      {},
      el('summary', { class: 'soft' }, 'Draft and passages'),
      el('p', {}, run.draft?.text),
      passages,
    ),
  ];
}

/** `traces` holds, for each group, the outcomes of each of its first items. */
export function toHtml(report: Report, traces: Outcome[][][]): string {
  const tree = treeOf(report);
  const parts = partsOf(report).map(({ title, about, caveats, tables, charts }, g) => [
    el('h2', {}, title),
    soft(about),
    caveats.map((caveat) => el('p', { class: 'caveat' }, caveat)),
    tables.slice(0, 1).map(htmlTable),
    charts.map((chart) => el('figure', {}, el('figcaption', {}, chart.title), chart.draw(490).svg)),
    tables.slice(1).map(htmlTable),
    traces[g] &&
      el(
        'h3',
        {},
        traces[g].length < TRACED_ITEMS ? 'Items' : `The first ${count(TRACED_ITEMS, 'item')}`,
      ),
    traces[g]?.map((outcomes) =>
      el(
        'details',
        {},
        el('summary', {}, outcomes[0]!.question),
        outcomes.map((o) => [el('h4', {}, o.strategy), trace(o)]),
      ),
    ),
  ]);
  return htmlPage('Citeloop report', [
    tree.length > 0 && [el('h2', {}, 'What to deploy'), list(tree)],
    parts,
  ]);
}

export function htmlPage(title: string, content: Child): string {
  const head = new Markup(
    `<head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">` +
      `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">` +
      `${el('title', {}, title).source}<style>${STYLE}</style></head>`,
  );
  const body = el('body', {}, el('h1', {}, title), content);
  return `<!doctype html>\n${el('html', { lang: 'en' }, head, body).source}\n`;
}
