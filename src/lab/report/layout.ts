// A report laid out as headings, tables and charts, for the page, the terminal, Markdown and HTML alike.

import { count } from '../../core/text/units.ts';
import { conditionTerm, MEASURE_WORDS, OTHER_WORDS, type Term } from '../glossary.ts';
import type { Across } from './across.ts';
import type { Chart } from './charts.ts';
import { comparisonTables } from './comparison-tables.ts';
import type { Rate } from './curves.ts';
import { points } from './figures.ts';
import { shortName } from './groups.ts';
import { labelOf, MEASURE_NAMES, type MeasureName } from './measures.ts';
import { plotsOf } from './plots.ts';
import { BUDGET_WORDS, type Recommendation } from './recommend.ts';
import type { Report, Row, Section } from './report.ts';

export interface Table {
  title: string;
  note?: string;
  head: string[];
  rows: string[][];
  /** The columns that hold words, and not figures. */
  words: number[];
  /** Whether a page may fold it away. */
  detail?: boolean;
  /** Those that it uses, and no table above it has explained. */
  terms?: Term[];
}

export interface Part {
  title: string;
  about: string;
  caveats: string[];
  tables: Table[];
  charts: Chart[];
}

const FAILURES_SHOWN = 20;

/** Gives each term to the first of these tables that uses it, and that is not folded away. */
export function explained(tables: readonly Table[], conditions: readonly Term[] = []): Table[] {
  const measures = MEASURE_NAMES.map((name): Term => {
    const [plain, text] = MEASURE_WORDS[name];
    return { name: labelOf(name), plain, text };
  });
  const others = Object.entries(OTHER_WORDS).map(([name, text]) => ({ name, text }));
  let left: Term[] = [...conditions, ...measures, ...others];
  return tables.map((table) => {
    const used = new Set([table.head, ...table.rows].flat());
    const terms = left.filter(({ name }) => used.has(name));
    if (!table.detail) left = left.filter((term) => !terms.includes(term));
    return { ...table, terms };
  });
}

function cell(row: Row, name: MeasureName, intervals: boolean): string {
  const [value, interval] = [row[name], row.intervals[name]];
  if (value !== null && name === 'tokens_per_item') return Math.round(value).toLocaleString('en');
  if (value !== null && /^(?:calls|mean)_/.test(name)) return value.toFixed(2);
  return (
    points(value) +
    (intervals && interval ? ` (${interval.map((end) => end.toFixed(0)).join('–')})` : '')
  );
}

function scoreTables(section: Section, rows: Row[]): Table[] {
  const some = (...names: MeasureName[]): MeasureName[] =>
    names.filter((name) => rows.some((row) => row[name] !== null));
  const main = [
    ...some('accuracy', 'citation_f1', 'str_em', 'rfcp', 'trigger_rate', 'retrieval_rate'),
    'tokens_per_item' as const,
  ];
  const failing = rows.some(({ failed }) => failed > 0);
  const details = (title: string, names: MeasureName[]): Table[] => {
    const body = rows.map((row) => [row.strategy, ...names.map((name) => cell(row, name, true))]);
    const head = ['Strategy', ...names.map(labelOf)];
    return names.length > 0 ? [{ title, head, rows: body, words: [0], detail: true }] : [];
  };
  const against = section.task === 'cited' ? section.reference : 'the draft';
  const chance = rows.find(({ strategy }) => strategy === section.reference)?.rfcp_chance ?? null;
  return [
    {
      title: 'Scores',
      note:
        `From 0 to 100, with 95% intervals. Helped and harmed count items, against ${against}.` +
        (chance === null ? '' : ` Citing at random would score ${points(chance)} on RFCP.`),
      head: [
        'Strategy',
        'Items',
        ...(failing ? ['Failed'] : []),
        ...main.map(labelOf),
        'Helped',
        'Harmed',
      ],
      rows: rows.map((row) => [
        row.strategy,
        ...[row.items, ...(failing ? [row.failed] : [])].map(String),
        ...main.map((name) => cell(row, name, true)),
        ...[row.helped, row.harmed].map((items) => String(items ?? '–')),
      ]),
      words: [0],
    },
    ...details(
      'Citations and answers in detail',
      some('citation_recall', 'citation_precision', 'str_hit', 'rfcp_chance'),
    ),
    ...details(
      'Self-RAG’s own ratings',
      some('mean_relevance', 'mean_support', 'mean_utility'),
    ).map((table) => ({
      ...table,
      rows: table.rows.filter((_, i) => rows[i]!.retrieval_rate !== null),
      note: 'Means over each answer’s segments. Relevance and support run from 0 to 1, and utility from −1 to 1.',
      detail: false,
    })),
    ...details(
      'GaRAGe’s labels',
      some(
        'rfcp_strict',
        'rfcp_strict_chance',
        'attribution_precision',
        'attribution_recall',
        'attribution_f1',
      ),
    ),
    ...details(some('length').length > 0 ? 'Declining, length and cost' : 'Cost', [
      ...some('abstention_rate'),
      ...(some('abstention_unanswerable').length > 0
        ? some('abstention_unanswerable', 'abstention_answerable')
        : []),
      ...some('length', 'calls_per_item', 'seconds_per_item'),
    ]),
  ];
}

function iterationTable(rows: Row[]): Table {
  const fraction = ({ count, of }: Rate): string => (of > 0 ? `${count} of ${of}` : '–');
  return {
    title: 'By iteration',
    note: 'The last three columns count those now right, by what they were one iteration before.',
    head: [
      'Strategy',
      'Iteration',
      'Right',
      'Wrong',
      'Unreadable',
      'Best so far',
      'Were right',
      'Were wrong',
      'Were unreadable',
    ],
    rows: rows.flatMap(({ strategy, iterations = [] }) =>
      iterations.map((step) => [
        strategy,
        ...[
          step.iteration || 'Draft',
          step.accuracy.count,
          step.wrong,
          step.unreadable,
          step.best_so_far.count,
        ].map(String),
        ...[step.after_right, step.after_wrong, step.after_unreadable].map(fraction),
      ]),
    ),
    words: [0],
  };
}

function failureTable({ failures }: Section): Table {
  return {
    title: 'Failed runs',
    note:
      failures.length > FAILURES_SHOWN
        ? `The first ${FAILURES_SHOWN} of ${failures.length}.`
        : undefined,
    head: ['Item', 'Strategy', 'Cause'],
    rows: failures.slice(0, FAILURES_SHOWN).map((f) => [String(f.item_id), f.strategy, f.failure!]),
    words: [0, 1, 2],
  };
}

function about(section: Section): string {
  const { models, settings, collection, relevant, citeloop_version, prompts_digest } = section;
  return [
    `Written by ${models.generator} on ${models.runtime}.`,
    models.verifier &&
      `Verifier: ${shortName(models.verifier)}${models.heads ? `, with heads ${models.heads}` : ''}.`,
    models.judge && `Judge: ${shortName(models.judge)}${settings.alce ? ', by ALCE’s rules' : ''}.`,
    collection && `Passages from ${collection}.`,
    settings.noise > 0 && `Up to ${count(settings.noise, 'distractor')} added to each question.`,
    relevant !== null && `${Math.round(relevant)}% of the passages are relevant.`,
    `Seed ${settings.seed}.`,
    citeloop_version &&
      `Citeloop ${citeloop_version}, data ${section.dataset.digest}, ${settings.prompts ? 'changed ' : ''}prompts ${prompts_digest}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function acrossPart({ dataset, groups, reference, comparisons }: Across, all: Row[]): Part {
  const rows = all.filter(({ group }) => groups.includes(group));
  const sides = new Set(comparisons.map(({ against }) => against));
  const against = sides.size === 1 ? [...sides][0]! : reference;
  return {
    title: `${dataset.name}, side by side`,
    about: `The same items under ${groups.join('; ')}.`,
    caveats: [],
    tables: comparisonTables(comparisons, against).filter((table) => table.rows.length > 0),
    charts: plotsOf(rows, comparisons, against),
  };
}

/** One for each group, in their order, and then one for each set of groups that ran the same items. */
export function partsOf({ groups, strategies, across }: Report): Part[] {
  const own = groups.map((section) => {
    const rows = strategies.filter(({ group }) => group === section.label);
    const [scores, ...details] = scoreTables(section, rows);
    const tables = [
      scores!,
      iterationTable(rows),
      ...comparisonTables(
        section.comparisons,
        section.task === 'cited' ? section.reference : 'the draft',
      ),
      ...details,
      failureTable(section),
    ];
    const { name } = section.dataset;
    return {
      title: section.label.includes(name)
        ? section.label
        : [name, section.label].filter(Boolean).join(', '),
      about: about(section),
      caveats: section.caveats,
      tables: explained(
        tables.filter((table) => table.rows.length > 0),
        rows.map(({ strategy }) => conditionTerm(strategy, section.task)),
      ),
      charts: plotsOf(rows, section.comparisons, section.reference),
    };
  });
  return [...own, ...across.map((one) => acrossPart(one, strategies))];
}

export const RETRIEVAL_WORDS: Record<Recommendation['retrieval'], string> = {
  clean: 'Mostly relevant passages',
  noisy: 'Mostly irrelevant passages',
  unlabelled: 'Passages as retrieved',
};

export interface Branch {
  text: string;
  branches: Branch[];
}

/** Retrieval, then budget, then backbone. Neighbouring budgets with the same advice are one branch. */
export function treeOf({ recommendations }: Report): Branch[] {
  const kinds = [...new Set(recommendations.map(({ retrieval }) => retrieval))];
  return kinds.map((kind) => {
    const own = recommendations.filter(({ retrieval }) => retrieval === kind);
    const budgets = Object.entries(BUDGET_WORDS).map(([budget, text]): Branch => {
      const leaves = own.filter((leaf) => leaf.budget === budget);
      const branches = leaves.map(({ backbone, group, strategy, reason }) => ({
        text: `${leaves.filter((leaf) => leaf.backbone === backbone).length > 1 ? group : shortName(backbone)}: ${strategy ? `use ${strategy}. ` : ''}${reason}`,
        branches: [],
      }));
      return { text, branches };
    });
    const advice = (branch?: Branch): string => JSON.stringify(branch?.branches);
    return {
      text: RETRIEVAL_WORDS[kind],
      branches: budgets.filter((branch, i) => advice(branch) !== advice(budgets[i + 1])),
    };
  });
}
