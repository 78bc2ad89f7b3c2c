// The decision tree: for each kind of retrieval, budget and backbone, what these results support.

import { MIN_ITEMS } from '../statistics.ts';
import { NO_EVIDENCE, type Comparison } from './compare.ts';
import { signedRange } from './figures.ts';
import { MEASURE_WORDS } from '../glossary.ts';
import type { Row, Section } from './report.ts';

/** The most tokens, as a multiple of the reference's. */
export const BUDGETS = { tight: 1.1, moderate: 1.5, any: Infinity } as const;
export type Budget = keyof typeof BUDGETS;

export const BUDGET_WORDS: Record<Budget, string> = {
  tight: 'Up to 1.1× the tokens',
  moderate: 'Up to 1.5× the tokens',
  any: 'Any cost',
};

export interface Recommendation {
  group: string;
  retrieval: 'clean' | 'noisy' | 'unlabelled';
  budget: Budget;
  backbone: string;
  /** Null if there is not enough evidence for any. */
  strategy: string | null;
  /** One sentence. */
  reason: string;
}

function choose(
  section: Section,
  rows: Row[],
  budget: Budget,
): Pick<Recommendation, 'strategy' | 'reason'> {
  const { reference, comparisons } = section;
  const tests = ({ strategy }: Row): Comparison[] =>
    comparisons.filter(
      (c) => c.strategy === strategy && !c.isolates && /^(?:citation_f1|str_em)$/.test(c.metric),
    );
  const shows = (row: Row, verdict: string): boolean =>
    tests(row).some((c) => c.verdict === verdict);
  const base = rows.find(({ strategy }) => strategy === reference);
  const cost = (row: Row): number =>
    (row.tokens_per_item ?? Infinity) / (base?.tokens_per_item || 1);
  const affordable = rows.filter(
    (row) => row !== base && row.items > 0 && cost(row) <= BUDGETS[budget],
  );
  const none = (why: string): Pick<Recommendation, 'strategy' | 'reason'> => ({
    strategy: null,
    reason: `There is ${NO_EVIDENCE}: ${why}.`,
  });

  if (Math.max(0, ...comparisons.map(({ items }) => items)) < MIN_ITEMS) {
    return none(`it takes two strategies on at least ${MIN_ITEMS} scored items`);
  }
  if (affordable.length === 0) return none(`nothing but ${reference} was run within this budget`);
  const [best, ...others] = affordable
    .filter((row) => shows(row, 'better') && !shows(row, 'worse'))
    .sort((a, b) => (b.citation_f1 ?? 0) - (a.citation_f1 ?? 0) || cost(a) - cost(b));
  if (!best) {
    return affordable.every((row) => shows(row, 'worse'))
      ? {
          strategy: reference,
          reason: 'Everything else within this budget cited worse or gave fewer right answers.',
        }
      : none(`nothing within this budget is shown to beat ${reference}`);
  }
  const effects = tests(best).map(({ metric, difference, interval, verdict }) => {
    const name = MEASURE_WORDS[metric][0]!.toLowerCase();
    const change = signedRange(difference, interval);
    return verdict === 'better'
      ? `scores ${change} points on ${name}`
      : `is not shown to differ on ${name}`;
  });
  const doubts = [
    section.flattered.includes(best.strategy) && 'its scores are flattered by the judge',
    best.failed + (base?.failed ?? 0) > 0 && 'failed runs count as 0',
    others.length > 0 &&
      `it was not tested against ${others.map((row) => row.strategy).join(', ')}, which also beat ${reference}`,
  ].filter(Boolean);
  const reason = `Against ${reference}, it ${effects.join(' and ')}, for ${cost(best).toFixed(2)}× the tokens`;
  return {
    strategy: best.strategy,
    reason: `${reason}${doubts.length > 0 ? `, though ${doubts.join(', and ')}` : ''}.`,
  };
}

/** Retrieval is clean if at least half of the passages shown are labelled relevant. */
export function recommend(section: Section, rows: Row[]): Recommendation[] {
  if (section.task !== 'cited') return [];
  const { label: group, relevant, models } = section;
  const retrieval = relevant === null ? 'unlabelled' : relevant >= 50 ? 'clean' : 'noisy';
  return (Object.keys(BUDGETS) as Budget[]).map((budget) => {
    return {
      group,
      retrieval,
      budget,
      backbone: models.generator,
      ...choose(section, rows, budget),
    };
  });
}
