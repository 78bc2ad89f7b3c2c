// The files that a report can be saved as.

import type { Outcome, ScoredRun } from '../entries.ts';
import type { Result } from '../results.ts';
import { chartSheet, type Chart } from './charts.ts';
import { itemsCsv, summaryCsv } from './csv.ts';
import type { Group } from './groups.ts';
import { toHtml, TRACED_ITEMS } from './html.ts';
import { partsOf } from './layout.ts';
import type { Report } from './report.ts';
import { toMarkdown } from './text.ts';

export interface Study {
  groups: Group[];
  report: Report;
  /** The whole of what a result sums up. */
  open(result: Result): Promise<Outcome>;
}

export interface Export {
  label: string;
  /** Safe on any system. */
  file: string;
  type: string;
  write(): string | Promise<string>;
}

/** Each item's results, in the order of the conditions. */
export function byItem({ conditions }: Group): Result[][] {
  const items = new Map<string, Result[]>();
  for (const result of [...conditions.values()].flat()) {
    const id = String(result.item_id);
    items.set(id, [...(items.get(id) ?? []), result]);
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return [...items].sort(([a], [b]) => compare(a, b)).map(([, results]) => results);
}

/** ALCE's scorer reads one line, and takes `docs` for the passages that could be cited. */
function alceItem(outcome: ScoredRun | Exclude<Outcome, { iterations: unknown }>): object {
  const { item_id, question, gold } = outcome;
  const run = outcome.format === 'citeloop-run' ? outcome : undefined;
  return {
    sample_id: item_id,
    question,
    // Its scorer leaves an empty output out of the citation averages, so a failure says that it is one.
    output: run?.answer.replaceAll('\n', ' ') ?? 'Failed.',
    docs: run?.passages.map(({ id, title, text }) => ({ id, title, text })) ?? [],
    qa_pairs: gold?.answers?.map((short_answers) => ({ short_answers })) ?? null,
  };
}

export function fileName(text: string): string {
  return text
    .replace(/[^\w.=-]+/g, '-')
    .replace(/^[.-]+|[.-]+$/g, '')
    .slice(0, 100);
}

/** A file a condition. Questions that should be declined are left out, as they are of our own scores. */
export function alceExports({ groups, open }: Study): Export[] {
  return groups.flatMap((group, g) => {
    if (group.experiments[0].task !== 'cited') return [];
    return [...group.conditions].map(([strategy, results]) => ({
      label: [strategy, group.label].filter(Boolean).join(', '),
      file: `alce-${groups.length > 1 ? `${g + 1}-` : ''}${fileName(strategy)}.json`,
      type: 'application/json',
      async write() {
        const outcomes = (await Promise.all(results.map(open))).filter(
          (o) => o.format !== 'citeloop-reasoning',
        );
        const data = outcomes.filter(({ gold }) => !gold?.unanswerable).map(alceItem);
        const [{ dataset, models }] = group.experiments;
        return `${JSON.stringify({ args: { strategy, dataset: dataset.name, ...models }, data })}\n`;
      },
    }));
  });
}

/** Away from its report, a chart must say which task it is of. */
function titled(chart: Chart, task: string): Chart {
  return { ...chart, title: `${chart.title}: ${task}` };
}

export function figureExport(chart: Chart, task: string): Export {
  const whole = titled(chart, task);
  const file =
    `${fileName(task).slice(0, 60)}-${fileName(chart.title).slice(0, 60)}.svg`.toLowerCase();
  return { label: whole.title, file, type: 'image/svg+xml', write: () => chartSheet([whole]) };
}

/** A file for each chart, numbered through the report. */
export function figureExports({ report }: Study): Export[] {
  return partsOf(report)
    .flatMap(({ title, charts }) => charts.map((chart) => figureExport(chart, title)))
    .map((figure, i) => ({ ...figure, file: `figure-${i + 1}-${figure.file}` }));
}

export function reportExports({ groups, report, open }: Study): Export[] {
  const traces = (group: Group): Promise<Outcome[][]> =>
    Promise.all(
      byItem(group)
        .slice(0, TRACED_ITEMS)
        .map((results) => Promise.all(results.map(open))),
    );
  const svg = (): string =>
    chartSheet(
      partsOf(report).flatMap(({ title, charts }) => charts.map((chart) => titled(chart, title))),
    );
  const html = async (): Promise<string> => toHtml(report, await Promise.all(groups.map(traces)));
  return [
    { label: 'HTML', file: 'report.html', type: 'text/html', write: html },
    {
      label: 'Markdown',
      file: 'report.md',
      type: 'text/markdown',
      write: () => toMarkdown(report),
    },
    { label: 'CSV', file: 'report.csv', type: 'text/csv', write: () => summaryCsv(report) },
    {
      label: 'CSV of items',
      file: 'items.csv',
      type: 'text/csv',
      write: () => itemsCsv(groups, open),
    },
    { label: 'SVG', file: 'plots.svg', type: 'image/svg+xml', write: svg },
  ];
}
