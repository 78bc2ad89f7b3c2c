// A report's paired tests, as tables.

import { count } from '../../core/text/units.ts';
import type { Comparison } from './compare.ts';
import { describeDifferences } from './differences.ts';
import { pValue, signedRange } from './figures.ts';
import type { Table } from './layout.ts';
import { labelOf, type MeasureName } from './measures.ts';

const PARTS_OF_F1: MeasureName[] = ['citation_recall', 'citation_precision'];
const FIGURES = ['Items', 'Difference', 'Corrected p', 'Verdict'];

function figures(c: Comparison): string[] {
  return [String(c.items), signedRange(c.difference, c.interval), pValue(c.p_adjusted), c.verdict];
}

function byMeasure(comparisons: readonly Comparison[]): Comparison[] {
  const metrics = [...new Set(comparisons.map(({ metric }) => metric))];
  return metrics.flatMap((metric) => comparisons.filter((c) => c.metric === metric));
}

/** It has a column for what each is compared with, unless that is the same throughout. */
function testTable(title: string, comparisons: readonly Comparison[], named?: string): Table {
  const varies = comparisons.some(({ against }) => against !== named);
  const names = ['Strategy', ...(varies ? ['Against'] : []), 'Measure'];
  return {
    title,
    head: [...names, ...FIGURES],
    rows: byMeasure(comparisons).map((c) => [
      c.strategy,
      ...(varies ? [c.against] : []),
      labelOf(c.metric),
      ...figures(c),
    ]),
    words: [...names.keys(), names.length + FIGURES.length - 1],
  };
}

function differenceTable(comparisons: readonly Comparison[]): Table {
  const pairs = new Map(comparisons.map((c) => [`${c.strategy} ${c.against}`, c]));
  return {
    title: 'What differs in each comparison',
    note: 'In brackets is the other side’s setting. A result can be put down to one setting only where nothing else differs.',
    head: ['Strategy', 'Against', 'Differs in'],
    rows: [...pairs.values()].map((c) => [c.strategy, c.against, describeDifferences(c.differs)]),
    words: [0, 1, 2],
  };
}

/** `reference` is what the title says that they are compared with. */
export function comparisonTables(all: readonly Comparison[], reference: string): Table[] {
  const main = all.filter(({ metric }) => !PARTS_OF_F1.includes(metric));
  const plain = main.filter(({ isolates }) => !isolates);
  const named = reference === 'the draft' ? 'draft' : reference;
  const ofDraft = plain.filter(({ against }) => against === 'draft');
  const title =
    named === 'draft' && ofDraft.length < plain.length
      ? 'Differences'
      : `Differences from ${reference}`;
  const parts = all.filter(({ metric }) => PARTS_OF_F1.includes(metric));
  return [
    {
      ...testTable(title, plain, named),
      note: `Paired by item. The verdict follows p, which is corrected for ${count(all.length, 'test')}; the 95% intervals are not.`,
    },
    {
      title: 'When, or what?',
      note: 'Citation F1. “When” changes only the trigger: against chance at the same rate, or against always revising. “What” changes only the critique.',
      head: ['Changes', 'Strategy', 'Against', ...FIGURES],
      rows: main.flatMap((c) =>
        c.isolates
          ? [[c.isolates === 'when' ? 'When' : 'What', c.strategy, c.against, ...figures(c)]]
          : [],
      ),
      words: [0, 1, 2, 6],
    },
    differenceTable(all),
    { ...testTable('Tests of citation recall and precision', parts, named), detail: true },
  ];
}
